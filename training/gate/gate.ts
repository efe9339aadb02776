// The gate: a small classifier from a whole reading's evidence to a verdict. The twin of assembly/score/gate.ts.
import { GateInput, headOutputs } from "../../assembly/layout/model.js";
import { Verdict } from "../../assembly/layout/result.js";
import type { Block } from "../../sdk/pack.js";
import type { Outcome } from "../cases/case-task.js";
import type { CasePlan } from "../cases/study.js";
import { fitStandardiser, foldStandardiser, standardise } from "../heads/standardise.js";
import { affineOf } from "../layers/affine.js";
import { AdamW, Graph, type Tensor, dense, denseLayer, relu, softmaxCrossEntropy } from "../layers/index.js";
import { quantile } from "../metrics/index.js";
import { quantiseDense } from "../packs/quantise.js";
import { createRandom, pick } from "../random.js";

const learnerCases = {
  text: 1,
  room: 0.6,
  singleWord: 0.3,
  extraWord: 0.2,
  oneMistake: 0.3,
  missingWord: 0.6,
  garbled: 1.5,
  amidOtherThings: 0.4,
  otherText: 1.3,
  backwards: 0.5,
  noSpeech: 0.5,
  tooNoisy: 0.2,
};
export const gatePlan: CasePlan = {
  adults: learnerCases,
  children: { ...learnerCases, manyMistakes: 0.15 },
  natives: { room: 1, otherText: 0.6, backwards: 0.3, singleWord: 0.3 },
  nativeRecordings: 300,
};

const width = 48;
const schedule = { steps: 6000, batch: 256, learningRate: 5e-3 };

const isPoor = ({ clip }: Outcome): boolean => (clip.sentence?.accuracy ?? 10) <= 5;

/** The shares of validation cases that may be refused though right, and scored though off the prompt. */
const tolerated = { refused: 0.004, offPrompt: 0.02 };
/** In nats: how much more readily than it was taught the gate says that nobody spoke. */
const noSpeechShift = 2;

/**
 * What to add to the scores of `OffPrompt` and `TooNoisy`. A refusal costs a poor reader more than a low score costs
 * a reader of another text, so they are as lenient as either tolerance asks.
 */
function chooseStrictness(outcomes: readonly Outcome[], scores: Tensor): number {
  const leads = (test: (outcome: Outcome) => boolean): number[] =>
    outcomes.flatMap((outcome, i) => {
      const row = scores.row(i);
      return test(outcome) ? row[Verdict.Scored] - Math.max(row[Verdict.OffPrompt], row[Verdict.TooNoisy]) : [];
    });
  const [right, wrong] = [leads(({ kind }) => kind === "text"), leads(({ kind }) => kind === "otherText")];
  return Math.min(quantile(right, tolerated.refused), quantile(wrong, 1 - tolerated.offPrompt));
}

/** `Section.Gate`. How readily it scores is chosen on `validation`. */
export function trainGate(training: readonly Outcome[], validation: readonly Outcome[], seed: number): Block[] {
  const [known, held] = [training, validation].map((outcomes) =>
    outcomes.filter(({ gateInputs }) => gateInputs.length > 0),
  );
  const graph = new Graph({ seed, mebibytes: 64 });
  const standardiser = fitStandardiser(
    known.map(({ gateInputs }) => gateInputs),
    GateInput.Count,
  );
  const [hidden, output] = [
    denseLayer(graph, "hidden", GateInput.Count, width),
    denseLayer(graph, "output", width, headOutputs, 0.3),
  ];
  const forward = (outcomes: readonly Outcome[]): Tensor => {
    const x = graph.output(outcomes.length, GateInput.Count);
    standardise(
      standardiser,
      outcomes.map(({ gateInputs }) => gateInputs),
      x.data,
    );
    return dense(relu(dense(x, hidden)), output);
  };

  // Poor readers are rare and must not be refused; speech played backwards is what most resembles them.
  const poor = known.filter((outcome) => outcome.verdict === Verdict.Scored && isPoor(outcome));
  const [pool, random] = [
    [...known, ...poor, ...poor, ...known.filter(({ kind }) => kind === "backwards")],
    createRandom(`gate ${seed}`),
  ];
  const optimiser = new AdamW(graph.parameters, { weightDecay: 0.1 });
  for (let step = 0; step < schedule.steps; step++) {
    const batch = Array.from({ length: schedule.batch }, () => pick(random, pool));
    graph.begin("training");
    softmaxCrossEntropy(
      forward(batch),
      batch.map(({ verdict }) => verdict),
    );
    graph.backward();
    optimiser.step(schedule.learningRate * (1 - step / schedule.steps));
  }

  graph.begin("inference");
  const strictness = chooseStrictness(held, forward(held));
  [0, noSpeechShift, strictness, strictness].forEach((shift, verdict) => (output.bias.data[verdict] += shift));
  return [quantiseDense(foldStandardiser(affineOf(hidden), standardiser), 16), quantiseDense(affineOf(output), 16)];
}
