import { loadAsset, openAsset, sha256 } from "#assets";
import {
  BlockField,
  type BlockKind,
  PackField,
  type Section,
  maxPackBytes,
  packMagic,
} from "../assembly/layout/pack.js";
import { Status } from "../assembly/layout/status.js";
import type { Asset } from "./asset.js";
import type { Engine } from "./engine.js";
import { UtterkitError } from "./errors.js";
import type { PackIdentity } from "./result.js";
import { errorFor, expectOk } from "./status.js";

export const packNames = ["standard", "tiny", "papers"] as const;
export type PackName = (typeof packNames)[number];
export const defaultPack: PackName = "standard";

export interface Block {
  kind: BlockKind;
  rows: number;
  columns: number;
  data: Uint8Array;
}

export interface Pack {
  name: string;
  version: string;
  sections: Map<Section, Block[]>;
}

function packFile(name: string): string {
  if (packNames.includes(name as PackName)) return `models/${name}.ukp`;
  throw new UtterkitError(
    "bad-pack",
    `There is no pack "${name}". Name ${packNames.join(", ")}, or give a pack's bytes.`,
  );
}

export async function loadPack(name: string): Promise<Uint8Array> {
  return loadAsset(packFile(name));
}

export function expectPackBytes(pack: unknown): Uint8Array {
  if (pack instanceof Uint8Array) return pack;
  throw new UtterkitError("bad-call", "A pack is a name or a Uint8Array. Wrap an ArrayBuffer in a Uint8Array.");
}

/** What the `pack` option names, ready for `installPack`. */
export async function openPack(pack: string | Uint8Array): Promise<Uint8Array | Asset> {
  return typeof pack === "string" ? openAsset(packFile(pack)) : expectPackBytes(pack);
}

/** Copies a pack into the engine's memory, has the engine check all of it, and returns its address. */
export function installPack(engine: Engine, bytes: Uint8Array | Asset): number {
  if (bytes.length > maxPackBytes) throw errorFor(Status.NotAPack);
  const address = engine.place(bytes);
  expectOk(engine.exports.checkPack(address, bytes.length));
  return address;
}

/** Spells out a release of 8, 8 and 16 bits. */
export function versionOf(release: number): string {
  return `${release >>> 24}.${(release >> 16) & 255}.${release & 65535}`;
}

/** Takes a pack apart. Only `installPack` checks the checksum and the models' shapes. */
export function readPack(bytes: Uint8Array): Pack {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const field = (index: number): number => {
    if (4 * index + 4 > bytes.length) throw errorFor(index === PackField.Magic ? Status.NotAPack : Status.DamagedPack);
    return view.getUint32(4 * index, true);
  };
  if (field(PackField.Magic) !== packMagic) throw errorFor(Status.NotAPack);
  const sections = new Map<Section, Block[]>();
  for (let index = 0; index < field(PackField.BlockCount); index++) {
    const entry = (which: BlockField): number => field(PackField.Count + index * BlockField.Count + which);
    const [kind, rows, columns, offset] = [BlockField.Kind, BlockField.Rows, BlockField.Columns, BlockField.Offset].map(
      entry,
    );
    const data = bytes.subarray(offset, offset + entry(BlockField.Bytes));
    if (!sections.has(entry(BlockField.Section))) sections.set(entry(BlockField.Section), []);
    sections.get(entry(BlockField.Section))!.push({ kind, rows, columns, data });
  }
  const name = String.fromCharCode(...bytes.subarray(4 * PackField.Name, 4 * PackField.Count)).replace(/[^ -~]/g, "");
  return { name, version: versionOf(field(PackField.Release)), sections };
}

export async function identifyPack(bytes: Uint8Array): Promise<PackIdentity> {
  const { name, version } = readPack(bytes);
  return { name, version, sha256: await sha256(bytes) };
}
