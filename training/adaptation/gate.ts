// Keeps a pack from refusing a microphone's own noise.
import { Section } from "../../assembly/layout/pack.js";
import { readPack } from "../../sdk/pack.js";
import { studyReadings } from "../cases/study.js";
import type { Clip } from "../corpora/index.js";
import { tolerateNoise } from "../gate/strictness.js";
import { writePack } from "../packs/write-pack.js";

export async function adaptGate(bytes: Uint8Array, clips: readonly Clip[], jobs: number): Promise<Uint8Array> {
  const pack = readPack(bytes);
  const readings = await studyReadings(bytes, clips, jobs);
  pack.sections.set(Section.Gate, tolerateNoise(pack.sections.get(Section.Gate)!, readings));
  return writePack(pack);
}
