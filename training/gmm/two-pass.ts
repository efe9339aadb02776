// Trains pass 2 in several ways, and chooses among them, and tunes the GOP baseline, on validation speakers.
import { cepstraCount, featureLimitQ8 } from "../../assembly/layout/model.js";
import { groupBy } from "../../host/group-by.js";
import type { GopCuts } from "../../sdk/describe-pack.js";
import { phones } from "../../sdk/phones.js";
import type { Segment } from "../alignment/align-task.js";
import { type AlignedTake, ratedPhones, rootAt } from "../alignment/align.js";
import { phoneLevel, wordLevel } from "../corpora/index.js";
import { fitGopCuts, gopLevel, mean, pearson } from "../metrics/index.js";
import { observationWidth } from "../packs/draft.js";
import { type Affine, applyAffine, q8 } from "../packs/quantise.js";
import { type Am2, type Features, type Sample, fitAm2, judgeLevels, refineByMmie } from "./am2.js";
import { fitProjection } from "./projection.js";

export interface TwoPassChoice {
  labels: "word" | "phone";
  source: "cepstra" | "posteriors";
  /** 0 drops the priors, as equation 3 does. */
  priorWeight: number;
}

export interface TwoPassSize {
  dimensions: number;
  classes: number;
}

/** A rated phone's segment. */
interface Rated extends Segment {
  first: number;
  /** Natural log, per step. */
  gop: number;
  rating: number;
  /** Its word's number among all the words, and rating. */
  wordId: number;
  accuracy: number;
}

export interface RatedSegments {
  observations: Float32Array;
  segments: Rated[];
  words: Rated[][];
}

export interface Tuned {
  model: Am2;
  threshold: number;
  /** Against validation words' accuracy, and their levels. */
  r: number;
  difference: number;
}

export interface TwoPass extends Tuned {
  choice: TwoPassChoice;
  projection: Affine;
  /** The same without MMIE. */
  baseline: Tuned;
}

const acousticScale = 1;
const mmieRounds = 6;
const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, i) => from + i);
const sources: Record<TwoPassChoice["source"], number[]> = {
  cepstra: range(0, cepstraCount),
  posteriors: range(cepstraCount, observationWidth),
};

/** Equation 1, per step, from a segment's phone costs. */
function segmentGop(phone: number, steps: number, costAt: (step: number, phone: number) => number): number {
  const totals = phones.map((_, other) => range(0, steps).reduce((sum, step) => sum + costAt(step, other), 0));
  const least = Math.min(...totals);
  return (least - totals[phone] - Math.log(totals.reduce((sum, total) => sum + Math.exp(least - total), 0))) / steps;
}

export function rateSegments(takes: readonly AlignedTake[]): RatedSegments {
  const spoken = takes.map(({ segments }) => segments.filter(({ phone }) => phone > 0));
  const observations = new Float32Array(
    spoken.flat().reduce((sum, { start, end }) => sum + end - start, 0) * observationWidth,
  );
  let [rows, words] = [0, 0];
  const segments = takes.flatMap((take, i) => {
    const [rated, firstWord] = [ratedPhones(take.clip), words];
    words += take.clip.words!.length;
    return spoken[i].map((segment) => {
      const { start, end, phone, place, word } = segment;
      const first = rows;
      take.observations
        .subarray(start * observationWidth, end * observationWidth)
        .forEach((value, at) => (observations[first * observationWidth + at] = value / q8));
      rows += end - start;
      const gop = segmentGop(
        phone,
        end - start,
        (step, other) => 4 * observations[(first + step) * observationWidth + cepstraCount + other],
      );
      return {
        ...segment,
        first,
        gop,
        rating: rated[place].rating,
        wordId: firstWord + word,
        accuracy: take.clip.words![word].accuracy,
      };
    });
  });
  return { observations, segments, words: [...groupBy(segments, ({ wordId }) => wordId).values()] };
}

const wordGop = (word: Rated[], floor: number): number => mean(word.map(({ gop }) => Math.max(gop, -floor)));

/** The floor under a phone's GOP that gives the best word r. */
export function tuneGop({ words }: RatedSegments): { floor: number; r: number } {
  const truths = words.map(([{ accuracy }]) => accuracy);
  const tried = [1, 2, 3, 4, 6, 8, 12, 16].map((floor) => ({
    floor,
    r: pearson(
      words.map((word) => wordGop(word, floor)),
      truths,
    ),
  }));
  return tried.reduce((best, next) => (next.r > best.r ? next : best));
}

export function gopCutsOf({ segments, words }: RatedSegments, floor: number, balanced: boolean): GopCuts {
  const forPhones = (truth: (segment: Rated) => number): [number, number] =>
    fitGopCuts(
      segments.map((segment) => ({ score: Math.max(segment.gop, -floor), truth: truth(segment) })),
      balanced,
    );
  return {
    phone: forPhones(({ rating }) => phoneLevel(rating)),
    copied: forPhones(({ accuracy }) => wordLevel(accuracy)),
    word: fitGopCuts(
      words.map((word) => ({ score: wordGop(word, floor), truth: wordLevel(word[0].accuracy) })),
      balanced,
    ),
  };
}

export function gopDifference({ words }: RatedSegments, floor: number, cuts: GopCuts): number {
  return mean(words.map((word) => Math.abs(gopLevel(wordGop(word, floor), cuts.word) - wordLevel(word[0].accuracy))));
}

export function project({ observations }: Pick<RatedSegments, "observations">, projection: Affine): Features {
  const [dimensions, limit] = [projection.biases.length, featureLimitQ8 / q8];
  const x = new Float32Array((observations.length / observationWidth) * dimensions);
  for (let row = 0; row * dimensions < x.length; row++)
    x.set(applyAffine(projection, observations, row * observationWidth), row * dimensions);
  return { x: x.map((value) => Math.max(-limit, Math.min(limit, value))), dimensions };
}

export function samplesOf({ segments }: RatedSegments, labels: TwoPassChoice["labels"]): Sample[] {
  return segments.map(({ phone, left, right, first, start, middle, end, rating, accuracy }) => ({
    ...{ phone, left, right, first, steps: end - start, firstStateSteps: middle - start },
    level: (labels === "word" ? wordLevel(accuracy) : phoneLevel(rating)) - 1,
  }));
}

/** Equations 4 to 8 for one word, from its phones' log posteriors of the levels, which `biases` shift. */
export function wordTpda(
  posteriors: (number[] | undefined)[],
  threshold: number,
  biases: number[] = [0, 0, 0],
): number {
  let [all, trained, sure, confident] = [0, 0, 0, 0];
  for (const own of posteriors) {
    if (!own) continue;
    const [poor, average, good] = [own[0] + biases[0], own[1] + biases[1], own[2] + biases[2]];
    const best = Math.max(poor, average, good);
    const level = best === good ? 3 : best === average ? 2 : 1;
    [all, trained] = [all + level, trained + 1];
    if (-Math.log(Math.exp(poor - best) + Math.exp(average - best) + Math.exp(good - best)) >= -threshold)
      [sure, confident] = [sure + level, confident + 1];
  }
  return confident > 0 ? sure / confident : trained > 0 ? all / trained : 3;
}

/** What the choice maximises: r, less a steep price on any scoring difference that is not clearly below GOP's. */
const merit = ({ r, difference }: Pick<Tuned, "r" | "difference">, gop: number): number =>
  r - 4 * Math.max(0, difference - 0.97 * gop);

/** Sweeps the confidence threshold, and a bias for each of the two lower levels. */
function tune(model: Am2, features: Features, validation: RatedSegments, gop: number): Tuned {
  const posteriors = judgeLevels(model, features, samplesOf(validation, "word"));
  let next = 0;
  const words = validation.words.map((word) => posteriors.slice(next, (next += word.length)));
  const truths = validation.words.map(([{ accuracy }]) => accuracy);
  const shifts = [-5, -4, -3, -2, -1, 0, 1, 2];
  const tried = [1.1, 0.8, 0.6, 0.45, 0.3].flatMap((threshold) =>
    shifts.flatMap((poor) =>
      shifts.map((average) => {
        const scores = words.map((word) => wordTpda(word, threshold, [poor, average, 0]));
        const difference = mean(scores.map((score, i) => Math.abs(score - wordLevel(truths[i]))));
        return { threshold, biases: [poor, average, 0], r: pearson(scores, truths) || 0, difference };
      }),
    ),
  );
  const { biases, ...best } = tried.reduce((a, b) => (merit(b, gop) > merit(a, gop) ? b : a));
  return {
    ...best,
    model: { ...model, offsets: model.offsets.map((own) => own.map((offset, level) => offset + biases[level])) },
  };
}

/** `gop` is the baseline's scoring difference on the validation words. */
export function trainTwoPass(
  training: RatedSegments,
  validation: RatedSegments,
  choice: TwoPassChoice,
  size: TwoPassSize,
  gop: number,
): TwoPass {
  const samples = samplesOf(training, choice.labels);
  const classes = training.segments.flatMap((segment, i) =>
    range(segment.start, segment.end).map((step) => 2 * rootAt(segment, step) + Number(samples[i].level === 2)),
  );
  const projection = fitProjection(training.observations, classes, sources[choice.source], size.dimensions);
  const [features, held] = [project(training, projection), project(validation, projection)];
  const likeliest = fitAm2(features, samples, size.classes, acousticScale, choice.priorWeight);
  const { model } = refineByMmie(likeliest, features, samples, mmieRounds);
  return {
    ...tune(model, held, validation, gop),
    choice,
    projection,
    baseline: tune(likeliest, held, validation, gop),
  };
}

export function bestTwoPass(tried: readonly TwoPass[], gop: number): TwoPass {
  return tried.reduce((best, next) => (merit(next, gop) > merit(best, gop) ? next : best));
}
