import { describe, expect, it } from "vitest";
import { HeadBlock, PhoneOutput, SpanOutput, WordOutput, headOutputs } from "../../../assembly/layout/model.js";
import { Section } from "../../../assembly/layout/pack.js";
import { readAudio } from "../../../host/read-audio.js";
import { createScorer } from "../../../sdk/index.js";
import { loadPack, readPack } from "../../../sdk/pack.js";
import { Lab } from "../../../training/alignment/lab.js";
import { makeMistakes } from "../../../training/cases/mistakes.js";
import { examplesOf } from "../../../training/heads/example.js";
import { fitHead } from "../../../training/heads/fit.js";
import { Head, predict } from "../../../training/heads/model.js";
import { fitStandardiser } from "../../../training/heads/standardise.js";
import { phoneInputWidth } from "../../../training/packs/draft.js";
import { errorParts } from "../../../training/packs/notes.js";
import { writePack } from "../../../training/packs/write-pack.js";
import { createRandom, gaussian } from "../../../training/random.js";

const text = "We call it bear.";
const ratings = [9, 3, 10, 6];
const clip = {
  text,
  sentence: { total: 4, accuracy: 5, fluency: 9, prosody: 7 },
  words: ratings.map((total) => ({ total, accuracy: total })),
};
const pack = await loadPack("tiny");
const audio = await readAudio("examples/bear.wav");
const scorer = await createScorer({ pack });
const examples = examplesOf(clip, (await Lab.open(pack)).read(scorer.compile(text), audio));
const standardiser = fitStandardiser([examples[0].rows], phoneInputWidth);
const points = (rows, output) =>
  [...rows].filter((_, at) => at % headOutputs === output).map((value) => 100 * Math.max(0, Math.min(1, value)));

function expectNear(actual, expected, tolerance) {
  expect(actual).toHaveLength(expected.length);
  actual.forEach((value, i) => expect(Math.abs(value - expected[i])).toBeLessThanOrEqual(tolerance));
}

describe("the heads", () => {
  it("give the same scores in the engine as in floating point", () => {
    const blocks = readPack(pack).sections.get(Section.Heads);
    const heads = Array.from({ length: blocks.length / HeadBlock.Count }, (_, i) =>
      Head.fromBlocks(blocks.slice(i * HeadBlock.Count), standardiser, 1),
    );
    const [float, { words, scores }] = [predict(heads, examples), scorer.score(audio.samples, text, audio)];
    expectNear(
      words.flatMap(({ phones }) => phones.map(({ score }) => score)),
      points(float.phones, PhoneOutput.Score),
      1.5,
    );
    expectNear(
      words.map(({ score }) => score),
      points(float.words, WordOutput.Score),
      1.5,
    );
    expectNear([scores.fluency], points(float.spans, SpanOutput.Fluency), 1.5);
  });

  it("learn ratings, which the engine then gives", async () => {
    const head = new Head({ width: 16, standardiser }, 1);
    fitHead(
      head,
      [{ examples, share: 1 }],
      { epochs: 300, learningRate: 5e-3, weightDecay: 0, dropout: { inputs: 0, states: 0 } },
      "test",
    );
    const changed = readPack(pack);
    changed.sections.set(Section.Heads, head.blocks());
    changed.sections.set(
      Section.Gate,
      changed.sections.get(Section.Gate).map((block) => ({ ...block, data: new Uint8Array(block.data.length) })),
    );
    const { words, scores } = (await createScorer({ pack: writePack(changed) })).score(audio.samples, text, audio);
    expectNear(
      words.map(({ score }) => score),
      [90, 30, 100, 60],
      4,
    );
    expectNear([scores.overall, scores.accuracy, scores.fluency, scores.prosody], [40, 50, 90, 70], 4);
  });
});

it("a made-up mistake lowers the labels of the words that it changes, and no others", () => {
  const spellings = { CAT: ["K", "AE1", "T"], SAT: ["S", "AE1", "T"], DOWN: ["D", "AW1", "N"] };
  const words = Object.keys(spellings).map((word) => ({ text: word, accuracy: 10, total: 10 }));
  const good = { text: "CAT SAT DOWN", words, sentence: { total: 9, fluency: 8 } };
  for (let seed = 0; seed < 50; seed++) {
    const made = makeMistakes(
      good,
      { share: 0.3, wordShare: 0.4 },
      (word) => spellings[word.text],
      () => ["F", "IH1", "SH"],
      createRandom(seed),
    );
    const changed = words.map((word) => !made.prompt.includes(`${word.text}{${spellings[word.text].join(" ")}}`));
    expect(made.clip.words.map(({ total }) => total < 6)).toEqual(changed);
    expect(made.clip.sentence.total < 9).toBe(changed.includes(true));
    expect(8 - made.clip.sentence.fluency).toBeLessThanOrEqual(9 - made.clip.sentence.total);
  }
});

it("a pack's error is split into the sentence's part and the speaker's", () => {
  const random = createRandom(1);
  const speakers = Array.from({ length: 400 }, () => {
    const bias = 0.03 * gaussian(random);
    return Array.from({ length: 20 }, () => ({ truth: 0.7, score: 0.7 + bias + 0.08 * gaussian(random) }));
  });
  const { sentence, speaker } = errorParts(speakers);
  expectNear([sentence, speaker], [8, 3], 0.3);
});
