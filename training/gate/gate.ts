// The gate: a small classifier from a whole reading's evidence to a verdict. The twin of assembly/score/gate.ts.
import { GateInput, headOutputs } from "../../assembly/layout/model.js";
import { Verdict } from "../../assembly/layout/result.js";
import type { Block } from "../../sdk/pack.js";
import type { Outcome } from "../cases/case-task.js";
import type { CasePlan } from "../cases/study.js";
import { fitStandardiser, foldStandardiser, standardise } from "../heads/standardise.js";
import { affineOf } from "../layers/affine.js";
import { AdamW, Graph, type Tensor, dense, denseLayer, relu, softmaxCrossEntropy } from "../layers/index.js";
import { quantiseDense } from "../packs/quantise.js";
import { createRandom, pick } from "../random.js";
import { setStrictness } from "./strictness.js";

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
  noSpeech: 2.5,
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

/** `Section.Gate`. How readily it scores is chosen on `validation`. */
export function trainGate(training: readonly Outcome[], validation: readonly Outcome[], seed: number): Block[] {
  const known = training.filter(({ gateInputs }) => gateInputs.length > 0);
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

  const layers = [foldStandardiser(affineOf(hidden), standardiser), affineOf(output)];
  const gate = layers.map((layer) => quantiseDense(layer, 16));
  return setStrictness(gate, validation);
}
