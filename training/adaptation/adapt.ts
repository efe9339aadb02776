import { Section } from "../../assembly/layout/pack.js";
import { readNotes } from "../../sdk/describe-pack.js";
import { UtterkitError } from "../../sdk/errors.js";
import { readPack } from "../../sdk/pack.js";
import { type Clip, bySpeaker, heldOutSpeakers } from "../corpora/index.js";
import { meanRatings } from "../evaluation/material.js";
import { type Reading, scorePairs } from "../evaluation/readings.js";
import { errorParts, notesBlocks } from "../packs/notes.js";
import { writePack } from "../packs/write-pack.js";
import { adaptAcoustics } from "./acoustics.js";
import { adaptGate } from "./gate.js";
import { adaptScale } from "./scale.js";
import { type Standing, isBetter, lossOf, readAll, standingOf } from "./standing.js";

export interface Adaptation {
  /** Absent if nothing did better on the held-out speakers than the pack that was given. */
  pack?: Uint8Array;
  heldOut: string[];
  before: Standing;
  /** Each way that was tried, on the held-out speakers. */
  tried: { change: string; standing: Standing; chosen: boolean }[];
}

const heldOutOneIn = 4;
const mostRecordings = 20_000;

/** Gives the adapted pack its own name, and the error that it showed on the user's ratings. */
function relabel(bytes: Uint8Array, description: string, readings: readonly Reading[]): Uint8Array {
  const pack = readPack(bytes);
  const notes = readNotes(pack);
  const pairs = scorePairs(readings, "overall", meanRatings(readings.map(({ clip }) => clip)));
  const speakers = [...bySpeaker(pairs).values()].map((own) =>
    own.map(({ score, truth }) => ({ score: score / 100, truth: truth / 100 })),
  );
  const error = pairs.length > 0 ? errorParts(speakers) : notes.error;
  pack.sections.set(
    Section.Notes,
    notesBlocks({ ...notes, error, training: { ...notes.training, adapted: description } }),
  );
  return writePack({ ...pack, name: `${pack.name.replace(/-adapted$/, "")}-adapted` });
}

/** Adapts a pack to a list's microphone and voices, and to its ratings if it has any. Nothing is kept on disk. */
export async function adaptPack(
  original: Uint8Array,
  clips: readonly Clip[],
  { jobs = 1, seed = 1 } = {},
): Promise<Adaptation> {
  const speakers = bySpeaker(clips).size;
  if (speakers < heldOutOneIn) {
    throw new UtterkitError(
      "bad-input",
      `Adapting needs at least ${heldOutOneIn} speakers, so that some can be held out; the list has ${speakers}.`,
    );
  }
  if (clips.length > mostRecordings) {
    throw new UtterkitError(
      "bad-input",
      `The list has ${clips.length} recordings. Adapt on at most ${mostRecordings}.`,
    );
  }
  const heldOut = heldOutSpeakers(clips, heldOutOneIn);
  const [held, known] = [true, false].map((side) => clips.filter(({ speaker }) => heldOut.has(speaker) === side));
  const before = standingOf(await readAll(original, held));

  const acoustics = await adaptGate(await adaptAcoustics(original, known, jobs, seed), known, jobs);
  const candidates = new Map([["microphone and voices", acoustics]]);
  if (before.rated.length > 0) {
    candidates.set("ratings", await adaptScale(original, known, jobs, seed));
    candidates.set("microphone, voices and ratings", await adaptScale(acoustics, known, jobs, seed));
  }
  const tried = [];
  for (const [change, pack] of candidates) {
    const readings = await readAll(pack, held);
    tried.push({ change, pack, readings, standing: standingOf(readings) });
  }
  const best = tried
    .filter(({ standing }) => isBetter(standing, before))
    .sort((a, b) => lossOf(a.standing) - lossOf(b.standing))
    .at(0);
  return {
    pack: best && relabel(best.pack, `to the ${best.change} of ${known.length} recordings`, best.readings),
    heldOut: [...heldOut].sort(),
    before,
    tried: tried.map(({ change, standing }) => ({ change, standing, chosen: change === best?.change })),
  };
}
