// The experiments of Zhang, Pan, Dong and Yan, "A novel discriminative method for pronunciation quality assessment".
import type { PackNotes, Result, WordResult } from "../../../sdk/index.js";
import { ratersPrompt } from "../../corpora/clip.js";
import { phoneLevel, wordLevel } from "../../corpora/levels.js";
import { balancedDifference, gopLevel, mean, meanAbsoluteError, type Pair, pearson } from "../../metrics/index.js";
import { linePlot, scatterPlot } from "../../plots/svg.js";
import { createRandom, shuffled } from "../../random.js";
import {
  allLearners,
  fromRatersPhones,
  fromText,
  type PhoneItem,
  phoneItems,
  withRatedPhones,
  type WordItem,
  wordItems,
} from "../readings.js";
import { figure, type Probe, rate, type Suite, type Table } from "../suite.js";

type Values = (number | null)[];

const baselineFromText: Probe<Result> = {
  name: "baseline text",
  clips: allLearners,
  run: ({ baseline, pcm, clip, sampleRate }) => baseline?.score(pcm, clip.text, { sampleRate }),
};

const baselineFromRatersPhones: Probe<Result> = {
  name: "baseline raters",
  clips: withRatedPhones,
  run: ({ baseline, pcm, clip, sampleRate }) => baseline?.score(pcm, ratersPrompt(clip), { sampleRate }),
};

/** Every item counts: one that a method gave no value counts as the mean of that method's values. */
function filled(values: Values): number[] {
  const usual = mean(values.filter((value) => value !== null));
  return values.map((value) => value ?? usual);
}

interface Row {
  method: string;
  difference: number;
  balanced: number;
  r: number;
}

/** `continuous` is the value behind `levels`, which r uses. */
function row(
  method: string,
  levels: number[],
  truths: number[],
  continuous: number[] = levels,
  ratings: number[] = truths,
): Row {
  const pairs = levels.map((score, index): Pair => ({ score, truth: truths[index] }));
  return {
    method,
    difference: meanAbsoluteError(pairs),
    balanced: balancedDifference(pairs),
    r: pearson(continuous, ratings),
  };
}

interface Comparison {
  kind: keyof PackNotes["gopCuts"];
  gop: Values;
  tpda: Values;
  /** The baseline pack's, or none. */
  withoutMmie: Values;
  ratings: number[];
  levelOf(rating: number): number;
}

function compare({ kind, gop, tpda, withoutMmie, ratings, levelOf }: Comparison, notes: PackNotes): Row[] {
  const truths = ratings.map(levelOf);
  const gops = filled(gop);
  const gopRow = (method: string, all?: PackNotes["gopCuts"]): Row => {
    const cuts = all?.[kind];
    return row(
      method,
      gops.map((value) => (cuts ? gopLevel(value, cuts) : NaN)),
      truths,
      gops,
      ratings,
    );
  };
  const tpdaRow = (method: string, values: number[]): Row => row(method, values, truths, values, ratings);
  return [
    gopRow("GOP", notes.gopCuts),
    gopRow("GOP, cut with the levels weighted equally", notes.gopCutsBalanced),
    tpdaRow("Two-pass", filled(tpda)),
    row(
      "Always level 3",
      truths.map(() => 3),
      truths,
    ),
    ...(withoutMmie.length > 0 ? [tpdaRow("Two-pass, maximum likelihood alone", filled(withoutMmie))] : []),
  ];
}

function table(title: string, rows: Row[]): Table {
  const columns = ["method", "scoring difference", "averaged over levels", "r"];
  return { title, columns, rows: rows.map(({ method, difference, balanced, r }) => [method, difference, balanced, r]) };
}

/** Equations 7 and 8: the mean level of the confident phones, or of all if none is confident. */
function wordScoreAt({ phones }: WordResult, threshold: number): number | null {
  const trained = phones.flatMap(({ tpda }) => tpda ?? []);
  const confident = trained.filter(({ confidence }) => confidence >= threshold);
  return trained.length > 0 ? mean((confident.length > 0 ? confident : trained).map(({ level }) => level)) : null;
}

/** The best of three levels never has a log posterior below −1.1. */
function sweep(words: WordItem[]): Table {
  const ratings = words.map(({ rated }) => rated.accuracy);
  const rows = Array.from({ length: 12 }, (_, step) => {
    const threshold = (step - 11) / 10;
    const scores = filled(words.map(({ scored }) => wordScoreAt(scored, threshold)));
    const { difference, balanced, r } = row("", scores, ratings.map(wordLevel), scores, ratings);
    return [threshold, difference, balanced, r];
  });
  return {
    title: "Figure 5: word scores by confidence threshold",
    columns: ["threshold", ...table("", []).columns.slice(1)],
    rows,
  };
}

/** Figure 4, with 50 phones of each rated level: a plain draw of 150 would hold about six poor ones. */
function phonePlots(phones: PhoneItem[]): Record<string, string> {
  const random = createRandom("figure 4");
  const usable = shuffled(random, phones).filter(({ scored }) => scored.gop !== null && scored.tpda);
  const ofLevel = (items: PhoneItem[], level: number): PhoneItem[] =>
    items.filter(({ rated }) => phoneLevel(rated.rating) === level);
  const drawn = shuffled(
    random,
    [1, 2, 3].flatMap((level) => ofLevel(usable, level).slice(0, 50)),
  );
  const plot = (title: string, y: string, value: (item: PhoneItem) => number): string =>
    scatterPlot(
      { title, x: "Phone", y },
      [1, 2, 3].map((level) => ({
        label: `rated level ${level}`,
        points: ofLevel(drawn, level).map((item) => [drawn.indexOf(item), value(item)]),
      })),
    );
  return {
    "figure-4a.svg": plot("Phones scored by GOP", "GOP per frame", ({ scored }) => scored.gop!),
    "figure-4b.svg": plot("Phones scored by the two-pass method", "Level", ({ scored }) => scored.tpda!.level),
  };
}

export const twoPass: Suite = {
  title: "The two-pass paper",
  probes: [fromText, fromRatersPhones, baselineFromText, baselineFromRatersPhones],
  report({ of, notes }) {
    const words = wordItems(of(fromText));
    const wordRows = compare(
      {
        kind: "word",
        gop: words.map(({ scored }) => scored.gop),
        tpda: words.map(({ scored }) => scored.tpda),
        withoutMmie: wordItems(of(baselineFromText)).map(({ scored }) => scored.tpda),
        ratings: words.map(({ rated }) => rated.accuracy),
        levelOf: wordLevel,
      },
      notes,
    );
    const phones = phoneItems(of(fromRatersPhones));
    const levels = (items: PhoneItem[]): Values => items.map(({ scored }) => scored.tpda?.level ?? null);
    const phoneValues = {
      gop: phones.map(({ scored }) => scored.gop),
      tpda: levels(phones),
      withoutMmie: levels(phoneItems(of(baselineFromRatersPhones))),
    };
    const copied = compare(
      { ...phoneValues, kind: "copied", ratings: phones.map(({ word }) => word.accuracy), levelOf: wordLevel },
      notes,
    );
    const real = compare(
      { ...phoneValues, kind: "phone", ratings: phones.map(({ rated }) => rated.rating), levelOf: phoneLevel },
      notes,
    );

    const [gop, , tpda, , withoutMmie] = wordRows;
    const thresholds = sweep(words);
    const curves = thresholds.columns.slice(1).map((label, column) => ({
      label,
      points: thresholds.rows.map((cells) => [Number(cells[0]), Number(cells[column + 1])] as const),
    }));
    return {
      figures: [
        rate("trained", "Phones with a two-pass level", phones, ({ scored }) => scored.tpda !== null),
        figure("r", "Words: two-pass r", tpda.r, "ratio", words.length),
        figure("margin", "Words: two-pass r less GOP's", tpda.r - gop.r, "ratio", words.length),
        figure(
          "difference",
          "Words: two-pass scoring difference less GOP's",
          tpda.difference - gop.difference,
          "ratio",
          words.length,
        ),
        ...(withoutMmie
          ? [figure("mmie", "Words: r that MMIE adds", tpda.r - withoutMmie.r, "ratio", words.length)]
          : []),
      ],
      tables: [
        ...(phones.length > 0
          ? [
              table("Table 1: phones, each with its word's rating", copied),
              table("Table 1: phones, with their own ratings", real),
            ]
          : []),
        table("Table 2: words, from the text alone", wordRows),
        thresholds,
      ],
      plots: {
        ...(phones.length > 0 && phonePlots(phones)),
        "figure-5.svg": linePlot(
          { title: "Word scores by confidence threshold", x: "Threshold (log posterior)", y: "" },
          curves,
        ),
      },
    };
  },
};
