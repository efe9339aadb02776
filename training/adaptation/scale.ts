// Teaches a pack's heads a user's ratings.
import { HeadBlock, SpanOutput, WordOutput, headOutputs } from "../../assembly/layout/model.js";
import { Section } from "../../assembly/layout/pack.js";
import { readPack } from "../../sdk/pack.js";
import { studyReadings } from "../cases/study.js";
import type { Clip } from "../corpora/index.js";
import type { Example } from "../heads/example.js";
import { fitHead } from "../heads/fit.js";
import { type Measured, judge } from "../heads/measure.js";
import { Head, predict } from "../heads/model.js";
import { fitStandardiser } from "../heads/standardise.js";
import { sigmoid } from "../layers/index.js";
import { meanSignedError } from "../metrics/index.js";
import { phoneInputWidth } from "../packs/draft.js";
import { writePack } from "../packs/write-pack.js";

const schedule = { learningRate: 6e-4, weightDecay: 0, dropout: { inputs: 0.15, states: 0.15 } };
const examplesSeen = 8000;

const ratedOutputs: [Measured, HeadBlock, number][] = [
  ["word", HeadBlock.WordOutput, WordOutput.Score],
  ["overall", HeadBlock.SpanOutput, SpanOutput.Overall],
  ["accuracy", HeadBlock.SpanOutput, SpanOutput.Accuracy],
  ["fluency", HeadBlock.SpanOutput, SpanOutput.Fluency],
  ["prosody", HeadBlock.SpanOutput, SpanOutput.Prosody],
];

/** Takes out how much stricter or milder the raters are. Left to learning, that would unsettle the readings' order. */
function levelWith(head: Head, examples: readonly Example[]): void {
  const { pairs } = judge([head], examples);
  for (const [name, block, output] of ratedOutputs) {
    if (pairs[name].length > 0) head.scaleOutput(block, output, 1, -meanSignedError(pairs[name]));
  }
}

/** Whatever the user did not rate is held where the head has it now. */
function anchored(head: Head, examples: readonly Example[]): Example[] {
  const { words, spans } = predict([head], examples);
  const or = (rating: number, own: number): number => (Number.isNaN(rating) ? Math.min(own, 1) : rating);
  let word = 0;
  return examples.map((example, row) => ({
    ...example,
    span: example.span.map((rating, output) => or(rating, spans[row * headOutputs + output])),
    offPrompt: sigmoid(spans[row * headOutputs + SpanOutput.OffPromptLogit]),
    words: example.words.map((rated) => {
      const own = words.subarray(word * headOutputs, ++word * headOutputs);
      const [wrongStress, omitted, fault] = [
        WordOutput.WrongStressLogit,
        WordOutput.OmittedLogit,
        WordOutput.FaultLogit,
      ].map((output) => sigmoid(own[output]));
      return {
        ...rated,
        total: or(rated.total, own[WordOutput.Score]),
        accuracy: or(rated.accuracy, own[WordOutput.Accuracy]),
        wrongStress,
        omitted,
        fault,
      };
    }),
  }));
}

export async function adaptScale(
  bytes: Uint8Array,
  clips: readonly Clip[],
  jobs: number,
  seed: number,
): Promise<Uint8Array> {
  const examples = (await studyReadings(bytes, clips, jobs)).flatMap((outcome) => outcome.examples);
  if (examples.length === 0) return bytes;

  const pack = readPack(bytes);
  const [stored, standardiser] = [
    pack.sections.get(Section.Heads)!,
    fitStandardiser(
      examples.map(({ rows }) => rows),
      phoneInputWidth,
    ),
  ];
  const blocks = Array.from({ length: stored.length / HeadBlock.Count }, (_, index) => {
    const head = Head.fromBlocks(stored.slice(index * HeadBlock.Count), standardiser, seed + index);
    levelWith(head, examples);
    head.freezeEvidence();
    const epochs = Math.ceil(examplesSeen / Math.max(examples.length, 100));
    fitHead(
      head,
      [{ examples: anchored(head, examples), share: 1 }],
      { ...schedule, epochs },
      `Head ${index + 1} (seed ${seed})`,
    );
    return head.blocks();
  });
  pack.sections.set(Section.Heads, blocks.flat());
  return writePack(pack);
}
