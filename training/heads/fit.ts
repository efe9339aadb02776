import { PhoneOutput, SpanOutput, WordOutput, headOutputs } from "../../assembly/layout/model.js";
import { startProgress } from "../../host/progress.js";
import { phoneLevel } from "../corpora/index.js";
import { AdamW, type Tensor, sigmoid } from "../layers/index.js";
import { createRandom, shuffled } from "../random.js";
import type { Example } from "./example.js";
import { type Dropout, type Head, type HeadOutputs } from "./model.js";

/** An epoch takes `share` of the examples, at random. */
export interface Portion {
  examples: readonly Example[];
  share: number;
}

export interface HeadSchedule {
  epochs: number;
  learningRate: number;
  weightDecay: number;
  dropout: Dropout;
}

const batchSpans = 32;
/** Each loss's weight beside the squared error of a score. */
const lossWeights = {
  mispronounced: 0.12,
  stress: 0.1,
  omitted: 0.6,
  fault: 0.1,
  offPrompt: 0.05,
  accuracy: 0.5,
  span: 0.3,
  expectedError: 0.15,
};

/** Adds to the outputs' gradients, averaging over rows. A NaN target adds nothing. */
function lossesOn(
  outputs: Tensor,
): Record<"score" | "logit" | "expectedError", (row: number, output: number, target: number, weight: number) => void> {
  const { data, grad, rows } = outputs;
  const pull = (at: number, gap: number, weight: number): void => {
    if (!Number.isNaN(gap)) grad[at] += (weight * gap) / rows;
  };
  return {
    // The engine caps scores, so overshooting full marks costs nothing.
    score(row, output, target, weight) {
      const at = row * headOutputs + output;
      pull(at, 2 * ((target === 1 ? Math.min(data[at], 1) : data[at]) - target), weight);
    },
    logit: (row, output, target, weight) =>
      pull(row * headOutputs + output, sigmoid(data[row * headOutputs + output]) - target, weight),
    // Of the row's first output.
    expectedError(row, output, target, weight) {
      const error = Math.abs(Math.min(data[row * headOutputs], 1) - target);
      pull(row * headOutputs + output, 2 * (data[row * headOutputs + output] - error), weight);
    },
  };
}

function addLosses(outputs: HeadOutputs<Tensor>, examples: readonly Example[]): void {
  const [onPhones, onWords, onSpans] = [outputs.phones, outputs.words, outputs.spans].map(lossesOn);
  let [phone, word] = [0, 0];
  examples.forEach(({ words, span, offPrompt }, row) => {
    span.forEach((target, output) => onSpans.score(row, output, target, lossWeights.span));
    onSpans.expectedError(row, SpanOutput.ExpectedError, span[SpanOutput.Overall], lossWeights.expectedError);
    onSpans.logit(row, SpanOutput.OffPromptLogit, offPrompt, lossWeights.offPrompt);
    for (const { phones, total, accuracy, wrongStress, omitted, fault } of words) {
      onWords.score(word, WordOutput.Score, total, 1 - lossWeights.accuracy);
      onWords.score(word, WordOutput.Accuracy, accuracy, lossWeights.accuracy);
      onWords.logit(word, WordOutput.WrongStressLogit, wrongStress, lossWeights.stress);
      onWords.logit(word, WordOutput.OmittedLogit, omitted, lossWeights.omitted);
      onWords.logit(word, WordOutput.FaultLogit, fault, lossWeights.fault);
      onWords.expectedError(word++, WordOutput.ExpectedError, total, lossWeights.expectedError);
      for (const target of phones) {
        const wrong = Number.isNaN(target) ? NaN : Number(phoneLevel(2 * target) === 1);
        onPhones.score(phone, PhoneOutput.Score, target, 1);
        onPhones.logit(phone++, PhoneOutput.MispronouncedLogit, wrong, lossWeights.mispronounced);
      }
    }
  });
}

/** Trains a head on all its ratings at once. `name` labels its progress and seeds it. */
export function fitHead(head: Head, portions: readonly Portion[], schedule: HeadSchedule, name: string): void {
  const { epochs, learningRate, weightDecay, dropout } = schedule;
  const optimiser = new AdamW(head.graph.parameters, { weightDecay, clipNorm: 1, beta2: 0.99 });
  const [random, progress] = [createRandom(name), startProgress(name, epochs)];
  for (let epoch = 0; epoch < epochs; epoch++) {
    const drawn = portions.flatMap(({ examples, share }) => examples.filter(() => random() < share));
    const examples = shuffled(random, drawn);
    for (let first = 0; first < examples.length; first += batchSpans) {
      const batch = examples.slice(first, first + batchSpans);
      const done = (epoch + first / examples.length) / epochs;
      head.graph.begin("training");
      addLosses(head.forward(batch, dropout), batch);
      head.graph.backward();
      optimiser.step(learningRate * Math.min(0.1 + 20 * done, 1 - done));
    }
    progress.tick();
  }
  progress.finish();
}
