// How readily a gate refuses: shifts of its verdicts' scores, chosen on cases that it did not learn from.
import { Verdict } from "../../assembly/layout/result.js";
import type { Block } from "../../sdk/pack.js";
import type { Outcome } from "../cases/case-task.js";
import { quantile } from "../metrics/index.js";
import { applyAffine, dequantiseDense, q8, quantiseDense } from "../packs/quantise.js";

/** The shares of cases that may be refused though right, and scored though off the prompt. */
const tolerated = { refused: 0.004, offPrompt: 0.02 };
/** In nats: how much more readily than it was taught the gate says that nobody spoke. */
const noSpeechShift = 2;

/** The shift of `verdict` at which it beats `Scored` in `share` of the cases. */
function shiftFor(gate: Block[], outcomes: readonly Outcome[], verdict: Verdict, share: number): number {
  const [hidden, output] = gate.map(dequantiseDense);
  const leads = outcomes.flatMap(({ gateInputs }) => {
    if (gateInputs.length === 0) return [];
    const inputs = Float32Array.from(gateInputs, (value) => value / q8);
    const states = applyAffine(hidden, inputs).map((value) => Math.max(value, 0));
    const scores = applyAffine(output, states);
    return scores[Verdict.Scored] - scores[verdict];
  });
  return leads.length > 0 ? quantile(leads, share) : 0;
}

function shifted([hidden, last]: Block[], verdict: Verdict, shift: number): Block[] {
  const output = dequantiseDense(last);
  output.biases[verdict] += shift;
  return [hidden, quantiseDense(output, 16)];
}

/** Makes the gate lenient enough to call hardly any of these readings too noisy. */
export function tolerateNoise(gate: Block[], readings: readonly Outcome[]): Block[] {
  return shifted(gate, Verdict.TooNoisy, Math.min(0, shiftFor(gate, readings, Verdict.TooNoisy, tolerated.refused)));
}

/** A refusal costs a poor reader more than a low score costs a reader of another text, so the milder limit holds. */
export function setStrictness(gate: Block[], cases: readonly Outcome[]): Block[] {
  const [right, other, inRooms] = ["text", "otherText", "room"].map((own) => cases.filter(({ kind }) => kind === own));
  const offPromptShift = Math.min(
    shiftFor(gate, right, Verdict.OffPrompt, tolerated.refused),
    shiftFor(gate, other, Verdict.OffPrompt, 1 - tolerated.offPrompt),
  );
  const strict = shifted(shifted(gate, Verdict.NoSpeech, noSpeechShift), Verdict.OffPrompt, offPromptShift);
  return tolerateNoise(strict, inRooms);
}
