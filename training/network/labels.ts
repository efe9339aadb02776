// What the network should say of each step, and its loss.
import { Cue } from "../../assembly/layout/model.js";
import { statesPerPhone } from "../../assembly/layout/pack.js";
import { Stress, phoneIndexMask, stressShift } from "../../assembly/layout/prompt.js";
import { phones } from "../../sdk/phones.js";
import { readPrompt } from "../../sdk/prompt/index.js";
import { type AlignedTake, ratedPhones, rootAt, soundSegments } from "../alignment/align.js";
import { type Tensor, ruleOut, sigmoid, softmaxCrossEntropy } from "../layers/index.js";

/** A label is a senone with any of these flags, or else `unlabelled`. */
const [senoneMask, stressed, unstressed, backward, wrong] = [0xff, 0x100, 0x200, 0x400, 0x800];
export const unlabelled = -1;
export const silenceLabel = 0;
/** Beside a weight of 1 for the senone. Backward steps are few, so each counts for more. */
const cueWeights = { stress: 0.2, forward: 0.05, backward: 0.5 };
/** A phone that raters gave at most this rating teaches what that phone does not sound like, with this weight. */
const counterExample = { rating: 1, weight: 1.5 };

export const senoneOf = (label: number): number =>
  label < 0 || label & (backward | wrong) ? unlabelled : label & senoneMask;
export const asBackward = (label: number): number => (label > silenceLabel ? backward : unlabelled);

/** For each of a prompt's phones: only the vowels of a longer word, where the prompt gives its stress, have a flag. */
function stressFlags(prompt: Uint8Array): number[] {
  const isVowel = (byte: number): boolean => phones[byte & phoneIndexMask].vowel;
  const flags: Record<number, number> = { [Stress.Primary]: stressed, [Stress.None]: unstressed };
  return readPrompt(prompt)
    .words.flatMap(({ variants }) => variants)
    .flatMap((bytes) =>
      bytes.map((byte) => (isVowel(byte) && bytes.filter(isVowel).length > 1 ? (flags[byte >> stressShift] ?? 0) : 0)),
    );
}

export function labelsOf(take: AlignedTake): Int16Array {
  const [labels, flags] = [new Int16Array(take.steps).fill(unlabelled), stressFlags(take.prompt)];
  for (const segment of soundSegments(take)) {
    for (let step = segment.start; step < segment.end; step++)
      labels[step] = rootAt(segment, step) | (flags[segment.place] ?? 0);
  }
  const rated = ratedPhones(take.clip);
  for (const { phone, place, start, end } of rated.length > 0 ? take.segments : []) {
    if (phone > 0 && rated[place].rating <= counterExample.rating)
      labels.fill(wrong | (phone * statesPerPhone), start, end);
  }
  return labels;
}

/** Adds the gradient of `weight` × the mean loss to the outputs', and gives the senones' cross-entropy. */
export function addLosses(
  { scores, cues }: Record<"scores" | "cues", Tensor>,
  labels: number[],
  weight: number,
): number {
  const { data, grad } = cues;
  labels.forEach((label, row) => {
    const pull = (cue: Cue, target: number, own: number): void => {
      const at = row * Cue.Count + cue;
      grad[at] += (weight * own * (sigmoid(data[at]) - target)) / labels.length;
    };
    if (label <= silenceLabel) return;
    if (label & wrong) {
      const first = label & senoneMask;
      ruleOut(scores, row, first, first + statesPerPhone, (weight * counterExample.weight) / labels.length);
    }
    if (label & backward) pull(Cue.BackwardLogit, 1, cueWeights.backward);
    else pull(Cue.BackwardLogit, 0, cueWeights.forward);
    if (label & (stressed | unstressed)) pull(Cue.StressLogit, label & stressed ? 1 : 0, cueWeights.stress);
  });
  return softmaxCrossEntropy(scores, labels.map(senoneOf), weight).loss;
}
