import { BlockKind, Section } from "../assembly/layout/pack.js";
import { Status } from "../assembly/layout/status.js";
import { loadEngine } from "./engine.js";
import { type Pack, expectPackBytes, identifyPack, installPack, readPack } from "./pack.js";
import type { PackIdentity } from "./result.js";
import { errorFor } from "./status.js";

/** The two GOP values that part the three levels. */
export type GopCuts = Record<"phone" | "word" | "copied", [number, number]>;

/** What the trainer recorded. */
export interface PackNotes {
  phones: string[];
  /** Standard deviations, in points of `overall`, of the error's part that is new in each sentence and of the rest. */
  error: { sentence: number; speaker: number };
  gopCuts: GopCuts;
  gopCutsBalanced: GopCuts;
  tpdaThreshold: number;
  /** Data and choices, in words. */
  training: Record<string, string>;
}

export interface PackDescription extends PackIdentity {
  bytes: number;
  passOne: "gmm" | "network";
  sections: { name: string; bytes: number; parameters: number }[];
  notes: PackNotes;
}

export function readNotes({ sections }: Pack): PackNotes {
  try {
    return JSON.parse(new TextDecoder().decode(sections.get(Section.Notes)![0].data)) as PackNotes;
  } catch {
    throw errorFor(Status.DamagedPack);
  }
}

export async function describePack(bytes: Uint8Array): Promise<PackDescription> {
  installPack(await loadEngine(), expectPackBytes(bytes));
  const pack = readPack(bytes);
  const sections = [...pack.sections].map(([section, blocks]) => ({
    name: Section[section] ?? `Section ${section}`,
    bytes: blocks.reduce((sum, { data }) => sum + data.length, 0),
    parameters: blocks.reduce(
      (sum, { kind, rows, columns }) => sum + (kind === BlockKind.Bytes ? 0 : rows * columns),
      0,
    ),
  }));
  const passOne = pack.sections.has(Section.Gmm) ? "gmm" : "network";
  return { ...(await identifyPack(bytes)), bytes: bytes.length, passOne, sections, notes: readNotes(pack) };
}
