// A span as the heads see it, beside what they should say of it.
import { PathField, Trace } from "../../assembly/layout/model.js";
import { phoneIndexMask } from "../../assembly/layout/prompt.js";
import { WordField } from "../../assembly/layout/result.js";
import { phones } from "../../sdk/phones.js";
import type { Traces } from "../alignment/lab.js";
import type { Clip, RatedWord } from "../corpora/index.js";

/** Every target runs from 0 to 1, and is NaN where nobody gave it. */
export interface WordTargets {
  phones: number[];
  total: number;
  accuracy: number;
  wrongStress: number;
  omitted: number;
  fault: number;
}

export interface Example {
  /** `Trace.SpanRows`, `Trace.SpanPhones` without their stress, and `Trace.SpanInputs`. */
  rows: Int16Array;
  phones: Uint8Array;
  inputs: Int16Array;
  words: WordTargets[];
  /** In the order of `SpanOutput`. */
  span: number[];
  offPrompt: number;
}

/** Stands among a clip's words for one that its prompt has and its audio lacks. */
export const unspokenWord: RatedWord = { text: "", accuracy: NaN, total: NaN };

/** Raters give a word with a wrong sound at most this accuracy. */
const faultyAccuracy = 6;

/** Phone ratings count only where the aligner took the phones that were rated. A native's phones are all good. */
function wordTargets(word: RatedWord | undefined, aligned: Uint8Array, native: boolean): WordTargets {
  const { phones: rated, total = NaN, accuracy = NaN, stress = NaN } = word ?? {};
  const same = rated?.length === aligned.length && rated.every(({ phone }, i) => phone === phones[aligned[i]].name);
  return {
    phones: Array.from(aligned, (_, i) => (same ? rated[i].rating / 2 : native && total === 10 ? 1 : NaN)),
    total: total / 10,
    accuracy: accuracy / 10,
    wrongStress: (10 - stress) / 5,
    omitted: word ? Number(word === unspokenWord) : NaN,
    fault: word === unspokenWord ? 1 : Number.isNaN(accuracy) ? NaN : Number(accuracy <= faultyAccuracy),
  };
}

/** The spans of one reading of `clip`. */
export function examplesOf(clip: Clip, traces: Traces, offPrompt: boolean = false): Example[] {
  const [path, words] = [traces.values(Trace.Path), traces.each(Trace.SpanWord)];
  const [rows, inputs] = [traces.each(Trace.SpanRows), traces.each(Trace.SpanInputs)];
  const { total, accuracy, fluency, prosody } = clip.sentence ?? {};
  return traces.each(Trace.SpanPhones).map((bytes, span) => {
    const aligned = bytes.map((byte) => byte & phoneIndexMask);
    const own: WordTargets[] = [];
    for (let first = 0; first < aligned.length;) {
      const word = new Int16Array(words.shift()!.buffer);
      const rated = clip.words?.[path[word[WordField.Start] * PathField.Count + PathField.Word]];
      own.push(wordTargets(rated, aligned.subarray(first, (first += word[WordField.PhoneCount])), clip.native));
    }
    return {
      rows: new Int16Array(rows[span].buffer),
      phones: aligned,
      inputs: new Int16Array(inputs[span].buffer),
      words: own,
      span: [total, accuracy, fluency, prosody].map((rating = NaN) => rating / 10),
      offPrompt: Number(offPrompt),
    };
  });
}
