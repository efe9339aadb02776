// What the network learns from: recordings with a label for each step, and how they are cut into batches.
import { groupBy } from "../../host/group-by.js";
import type { Segment } from "../alignment/align-task.js";
import type { AlignedTake } from "../alignment/align.js";
import type { Bands } from "../features/front-end.js";
import { type Random, randomIndex, shuffled, uniform } from "../random.js";
import { shareArrays } from "../shared-memory.js";
import { labelsOf } from "./labels.js";

/** An aligned take, in a form that is cheap to hand to a thread. */
export interface Sample {
  bands: Bands;
  /** See labels.ts. */
  labels: Int16Array;
  /** Each word's first step, then its end. */
  words: Int16Array;
  /** Its longest silence. */
  quiet?: Pick<Segment, "start" | "end">;
  native: boolean;
  child?: boolean;
}

/** Steps `start` to `end` of a sample, spoken `tempo` times as fast. With `alone`, they are one word, to be set in silence. */
export interface Cut {
  sample: number;
  start: number;
  end: number;
  tempo: number;
  alone: boolean;
}

export interface Portion {
  cuts: Cut[];
  /** Of its batch. */
  share: number;
}

/** The most silence that is put on each side of a word. */
export const marginSteps = 20;

export function samplesOf(takes: readonly AlignedTake[]): Sample[] {
  const labels = shareArrays(takes.map(labelsOf));
  return takes.map(({ bands, segments, clip }, i) => {
    const [silences, spoken] = [true, false].map((silent) => segments.filter(({ phone }) => (phone === 0) === silent));
    const words = [...groupBy(spoken, ({ word }) => word).values()].flatMap((own) => [own[0].start, own.at(-1)!.end]);
    const quiet = silences.sort((a, b) => b.end - b.start - (a.end - a.start)).at(0);
    return { bands, labels: labels[i], words: Int16Array.from(words), quiet, native: clip.native, child: clip.child };
  });
}

/** A long sample is cut to the lengths that learners read, since normalisation starts afresh in each. */
export function cutsOf({ labels, words, native }: Sample, sample: number, random: Random): Cut[] {
  const cut = (start: number, end: number, alone: boolean): Cut => {
    const tempo = random() < 0.5 ? 1 : native ? uniform(random, 0.65, 1.1) : uniform(random, 0.85, 1.2);
    return { sample, start, end, tempo, alone };
  };
  const cuts: Cut[] = [];
  for (let start = 0; start < labels.length; start = cuts.at(-1)!.end) {
    const length = Math.round(uniform(random, 100, 400));
    cuts.push(cut(start, labels.length - start < length + 80 ? labels.length : start + length, false));
  }
  const word = 2 * randomIndex(random, words.length / 2);
  if (random() < 0.5) cuts.push(cut(words[word], words[word + 1], true));
  return cuts;
}

/** About how many steps a cut becomes. */
function stepsOf({ start, end, tempo, alone }: Cut): number {
  return (end - start + (alone ? marginSteps : 0)) / tempo;
}

export function batchesOf(cuts: readonly Cut[], batchSteps: number, random: Random): Cut[][] {
  const batches: Cut[][] = [];
  let steps = Infinity;
  for (const cut of shuffled(random, cuts)) {
    if (steps >= batchSteps) [steps] = [0, batches.push([])];
    batches.at(-1)!.push(cut);
    steps += stepsOf(cut);
  }
  return batches;
}

/** Divides a batch evenly: the longest cut first, each to the smallest portion. */
export function portionsOf(batch: readonly Cut[], count: number): Portion[] {
  const portions = Array.from({ length: count }, (): Portion => ({ cuts: [], share: 0 }));
  const steps = batch.reduce((sum, cut) => sum + stepsOf(cut), 0);
  for (const cut of batch.toSorted((a, b) => stepsOf(b) - stepsOf(a))) {
    const portion = portions.reduce((least, next) => (next.share < least.share ? next : least));
    portion.cuts.push(cut);
    portion.share += stepsOf(cut) / steps;
  }
  return portions.filter(({ cuts }) => cuts.length > 0);
}
