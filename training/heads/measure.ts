// How floating-point heads agree with raters, on the words that the aligner found.
import { HeadBlock, PhoneOutput, SpanOutput, WordOutput, headOutputs } from "../../assembly/layout/model.js";
import { phoneLevel } from "../corpora/index.js";
import { sigmoid } from "../layers/index.js";
import { type Pair, correlation, detection, mean, quantile } from "../metrics/index.js";
import type { Example } from "./example.js";
import { type Head, predict } from "./model.js";

export type Measured = "phone" | "word" | "overall" | "accuracy" | "fluency" | "prosody";

export interface Judged {
  pairs: Record<Measured, Pair[]>;
  /** The chance of being mispronounced beside the phone's rating, and of a word's fault beside its accuracy. */
  phoneChances: Pair[];
  wordChances: Pair[];
  /** The chance that a word was not read, beside 1 if so. */
  omissions: Pair[];
  expectedErrors: Record<"word" | "overall", Pair[]>;
}

/** Of the words that raters gave full marks, this share may be flagged. */
const toleratedFlags = 0.04;
/** A word that is wrongly omitted scores 0: three in a thousand cost 0.06 of word r on the validation speakers. */
const toleratedOmissions = 0.001;
const toleratedF1 = 0.005;
const leastOmittedChance = 0.2;
const capped = (score: number): number => Math.max(0, Math.min(1, score));

export function judge(heads: readonly Head[], examples: readonly Example[]): Judged {
  const outputs = predict(heads, examples);
  const words = examples.flatMap((example) => example.words);
  const ratings = words.flatMap(({ phones }) => phones);
  const beside = (rows: Float32Array, output: number, truths: number[], turn = capped): Pair[] =>
    truths.flatMap((truth, row) =>
      Number.isNaN(truth) ? [] : { score: turn(rows[row * headOutputs + output]), truth },
    );
  const ofSpans = (output: SpanOutput, rating = output): Pair[] =>
    beside(
      outputs.spans,
      output,
      examples.map(({ span }) => span[rating]),
    );
  const totals = words.map(({ total }) => total);
  return {
    pairs: {
      phone: beside(outputs.phones, PhoneOutput.Score, ratings),
      word: beside(outputs.words, WordOutput.Score, totals),
      overall: ofSpans(SpanOutput.Overall),
      accuracy: ofSpans(SpanOutput.Accuracy),
      fluency: ofSpans(SpanOutput.Fluency),
      prosody: ofSpans(SpanOutput.Prosody),
    },
    phoneChances: beside(outputs.phones, PhoneOutput.MispronouncedLogit, ratings, sigmoid),
    wordChances: beside(
      outputs.words,
      WordOutput.FaultLogit,
      words.map(({ accuracy }) => accuracy),
      sigmoid,
    ),
    omissions: beside(
      outputs.words,
      WordOutput.OmittedLogit,
      words.map(({ omitted }) => omitted),
      sigmoid,
    ),
    expectedErrors: {
      word: beside(outputs.words, WordOutput.ExpectedError, totals),
      overall: ofSpans(SpanOutput.ExpectedError, SpanOutput.Overall),
    },
  };
}

export function agreementOf({ pairs }: Judged): Record<Measured, number> {
  return Object.fromEntries(Object.entries(pairs).map(([name, own]) => [name, correlation(own)])) as Record<
    Measured,
    number
  >;
}

/** Of the thresholds whose F1 is about the best, the one that flags most. F1 is smoothed, so that a few items cannot sway it. */
export function phoneFlag({ phoneChances }: Judged): { threshold: number; f1: number } {
  const tried = Array.from({ length: 41 }, (_, i) => 0.1 + 0.02 * i).map((threshold) => {
    const flags = phoneChances.map(({ score, truth }) => ({
      flagged: score >= threshold,
      wrong: phoneLevel(2 * truth) === 1,
    }));
    return { threshold, f1: detection(flags).f1 || 0 };
  });
  const smoothed = tried.map((_, i) => mean(tried.slice(Math.max(0, i - 2), i + 3).map(({ f1 }) => f1)));
  return tried[smoothed.findIndex((f1) => f1 >= Math.max(...smoothed) - toleratedF1)];
}

/** The least chance at which few enough of the faultless words are flagged. */
export function wordFlag({ wordChances }: Judged): number {
  return quantile(
    wordChances.flatMap(({ score, truth }) => (truth === 1 ? score : [])),
    1 - toleratedFlags,
  );
}

/** The least chance at which few enough of the words that were read count as omitted. */
export function omittedFlag({ omissions }: Judged): number {
  const chances = omissions.flatMap(({ score, truth }) => (truth === 0 ? score : []));
  return Math.max(leastOmittedChance, quantile(chances, 1 - toleratedOmissions));
}

/** Heads learn their own errors on speakers whom they know. This scales them to those on the speakers in `judged`. */
export function calibrateErrors(heads: readonly Head[], { pairs, expectedErrors }: Judged): void {
  const outputs = [
    ["word", HeadBlock.WordOutput, WordOutput.ExpectedError],
    ["overall", HeadBlock.SpanOutput, SpanOutput.ExpectedError],
  ] as const;
  for (const [level, block, output] of outputs) {
    const actual = mean(pairs[level].map(({ score, truth }) => Math.abs(score - truth)));
    const expected = mean(expectedErrors[level].map(({ score }) => score));
    if (expected > 0) for (const head of heads) head.scaleOutput(block, output, actual / expected);
  }
}
