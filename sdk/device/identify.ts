import { toHex } from "@exodus/bytes/hex.js";
import { deviceIdBytes } from "../../assembly/layout/board.js";
import { ImageKind, hashBytes, publicKeyBytes } from "../../assembly/layout/image.js";
import { PackField } from "../../assembly/layout/pack.js";
import {
  Command,
  Fault,
  HeldField,
  IdentityField,
  LabelField,
  Operation,
  identityMagic,
  identityVersion,
} from "../../assembly/layout/smp.js";
import { UtterkitError } from "../errors.js";
import { versionOf } from "../pack.js";
import type { PackIdentity } from "../result.js";
import { DeviceFault } from "./faults.js";
import { bytesAt, numberAt } from "./fields.js";
import type { Link } from "./link.js";

/** The engine, pack and lesson that are running, or that gave a result. */
export interface Label {
  engine: string;
  pack: PackIdentity | null;
  lesson: { title: string; sha256: string } | null;
}

/** What a device holds, and has room for, of one kind of image. */
export interface Slots {
  bytes: number;
  /** The newest format that it reads. */
  format: number;
  /** The lowest security counter that it accepts. */
  counter: number;
  /** The running image's hash, as `imgtool verify` prints it. */
  hash: string | null;
  onTrial: boolean;
}

export interface DeviceInfo extends Label {
  id: string;
  /** Results that wait to be collected. */
  results: number;
  lastSequence: number;
  logFreeBytes: number;
  /** The RAM that the engine may use. */
  workBytes: number;
  /** Raw Ed25519 public keys, in hex. */
  keys: { pack: string; lesson: string | null };
  slots: { pack: Slots; lesson: Slots };
  /** Whether a self-test is running. */
  testing: boolean;
  /** Why it last refused or dropped an image. */
  fault: Fault;
}

/** Null for all zeros. */
function hexAt(record: Uint8Array, index: number, count: number): string | null {
  const bytes = bytesAt(record, index, count);
  return bytes.some(Boolean) ? toHex(bytes) : null;
}

export function readLabel(label: Uint8Array): Label {
  const text = (index: number, count: number): string => new TextDecoder().decode(bytesAt(label, index, count));
  const name = text(LabelField.PackName, (PackField.Count - PackField.Name) * 4).split("\0")[0];
  const title = text(LabelField.Count, numberAt(label, LabelField.TitleBytes));
  const [pack, lesson] = [LabelField.PackSha256, LabelField.LessonSha256].map((at) => hexAt(label, at, hashBytes));
  return {
    engine: versionOf(numberAt(label, LabelField.Engine)),
    pack: pack === null ? null : { name, version: versionOf(numberAt(label, LabelField.PackRelease)), sha256: pack },
    lesson: lesson === null ? null : { title, sha256: lesson },
  };
}

function readSlots(identity: Uint8Array, kind: ImageKind): Slots {
  const held = identity.subarray((IdentityField.Held + kind * HeldField.Count) * 4);
  return {
    bytes: numberAt(held, HeldField.SlotBytes),
    format: numberAt(held, HeldField.Format),
    counter: numberAt(held, HeldField.Counter),
    hash: hexAt(held, HeldField.Hash, hashBytes),
    onTrial: numberAt(held, HeldField.OnTrial) === 1,
  };
}

export async function identify(link: Link): Promise<DeviceInfo> {
  const { data } = await link.request(Operation.Read, Command.Identify);
  if (!(data instanceof Uint8Array) || data.length < 8 || numberAt(data, IdentityField.Magic) !== identityMagic) {
    throw new DeviceFault(Fault.NotSupported); // another product may use the same group
  }
  if (numberAt(data, IdentityField.Version) > identityVersion) {
    throw new UtterkitError("device", "the device runs a later release. Upgrade Utterkit on this computer.");
  }
  const lastSequence = numberAt(data, IdentityField.Logged);
  return {
    id: toHex(bytesAt(data, IdentityField.Id, deviceIdBytes)).replace(/.{4}(?=.)/g, "$&-"),
    ...readLabel(data.subarray(IdentityField.Count * 4)),
    results: lastSequence - numberAt(data, IdentityField.Collected),
    lastSequence,
    logFreeBytes: numberAt(data, IdentityField.LogFreeBytes),
    workBytes: numberAt(data, IdentityField.WorkBytes),
    keys: {
      pack: toHex(bytesAt(data, IdentityField.PackKey, publicKeyBytes)),
      lesson: hexAt(data, IdentityField.LessonKey, publicKeyBytes),
    },
    slots: { pack: readSlots(data, ImageKind.Pack), lesson: readSlots(data, ImageKind.Lesson) },
    testing: numberAt(data, IdentityField.Testing) === 1,
    fault: numberAt(data, IdentityField.Fault),
  };
}

const maxTestMs = 60_000;

/** `identify`, once any self-test is over. */
export async function identifyAtRest(link: Link): Promise<DeviceInfo> {
  for (const started = performance.now(); performance.now() - started < maxTestMs;) {
    const info = await identify(link);
    if (!info.testing) return info;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new UtterkitError("device", "the device's self-test does not end. Restart it, which drops the new image.");
}
