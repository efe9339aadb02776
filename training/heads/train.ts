// Trains a pack's heads: first without the validation speakers, who then set the thresholds, and then on everyone.
import { groupBy } from "../../host/group-by.js";
import type { Outcome } from "../cases/case-task.js";
import type { CaseKind } from "../cases/kinds.js";
import type { CasePlan } from "../cases/study.js";
import { restoreCheckpoint } from "../layers/index.js";
import { phoneInputWidth } from "../packs/draft.js";
import { runTask } from "../run-task.js";
import type { Workshop } from "../workshop.js";
import type { Example } from "./example.js";
import type { FitSetup } from "./fit-task.js";
import type { HeadSchedule, Portion } from "./fit.js";
import { Head, type HeadShape } from "./model.js";
import { fitStandardiser } from "./standardise.js";

const learnerCases = {
  raters: 1,
  text: 1,
  room: 2,
  oneMistake: 1.1,
  singleWord: 0.6,
  extraWord: 0.3,
  missingWord: 1.3,
  garbled: 1,
  otherText: 1,
};
export const headPlan: CasePlan = {
  adults: { ...learnerCases, manyMistakes: 0.2 },
  children: { ...learnerCases, manyMistakes: 0.8 },
  // Without many mistakes of their own, fluent readers would be given the benefit of every doubt.
  natives: { text: 0.6, room: 0.8, oneMistake: 1.8, manyMistakes: 0.9, singleWord: 1.1 },
  nativeRecordings: 1200,
};

export interface HeadRecipe extends HeadSchedule {
  width: number;
  /** The share of each kind's cases that an epoch takes. */
  shares: Partial<Record<CaseKind | "native", number>>;
}

export const headRecipe: HeadRecipe = {
  width: 48,
  epochs: 10,
  learningRate: 4e-3,
  weightDecay: 0.1,
  dropout: { inputs: 0.3, states: 0.2 },
  shares: {
    raters: 1,
    text: 0.7,
    room: 0.6,
    oneMistake: 0.7,
    manyMistakes: 0.3,
    singleWord: 0.4,
    extraWord: 0.4,
    missingWord: 0.8,
    garbled: 0.4,
    otherText: 0.4,
    native: 0.25,
  },
};

export function examplesIn(outcomes: readonly Outcome[], kind: CaseKind): Example[] {
  return outcomes.flatMap((outcome) => (outcome.kind === kind && !outcome.clip.native ? outcome.examples : []));
}

/** One head for each seed. */
export async function trainHeads(
  workshop: Pick<Workshop, "checkpoints" | "jobs">,
  name: string,
  outcomes: readonly Outcome[],
  recipe: HeadRecipe,
  seeds: number[],
): Promise<Head[]> {
  const { width, shares } = recipe;
  const portions = [...groupBy(outcomes, ({ kind, clip }) => (clip.native ? "native" : kind))].map(
    ([kind, own]): Portion => ({ examples: own.flatMap(({ examples }) => examples), share: shares[kind] ?? 0 }),
  );
  const rows = (["raters", "text"] as const).flatMap((kind) => examplesIn(outcomes, kind).map(({ rows }) => rows));
  const shape: HeadShape = {
    width,
    standardiser: fitStandardiser(rows, phoneInputWidth),
  };
  const setup: FitSetup = { name, shape, portions, schedule: recipe };
  const weights = await workshop.checkpoints.keep(name, () =>
    runTask<number, Uint8Array>(name, "heads/fit-task.js", setup, seeds, Math.min(workshop.jobs, seeds.length)),
  );
  return weights.map((saved, i) => {
    const head = new Head(shape, seeds[i]);
    restoreCheckpoint(saved, head.graph);
    return head;
  });
}
