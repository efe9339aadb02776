// The shipped packs, on synthetic voices. `evaluate` measures the same on real learners.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readAudio } from "../../host/read-audio.js";
import { createScorer } from "../../sdk/index.js";
import { addNoise, gain, hiss, hum, joinAudio, reverse } from "../../training/conditions/index.js";
import { createRandom } from "../../training/random.js";
import { scratchFolder } from "../support/command.js";
import { speak } from "../support/speech.js";

const folder = scratchFolder();
const say = async (text) => (await readAudio(speak(text, join(folder, "said.wav"), "rms"))).samples;
const text = "My brother keeps seven yellow birds in the garden.";
const story = [
  text,
  "Every morning they sing before breakfast.",
  "Our teacher visited us on Sunday with her little daughter and a basket of apples.",
  "Nobody wanted the day to finish.",
];
const spoken = {
  right: await say(text),
  skipped: await say(text.replace("yellow ", "")),
  stopped: await say("My brother keeps seven"),
  repeated: await say(text.replace("seven", "seven, seven")),
  inserted: await say(text.replace("yellow", "fantastic yellow")),
  replaced: await say(text.replace("birds", "goats")),
  other: await say("Please open the window when it is hot."),
  story: await say([story[0], story[1], story[1], story[3]].join(" ")),
  hesitant: joinAudio([
    await say("My brother keeps"),
    new Int16Array(24000),
    await say("seven yellow birds in the garden."),
  ]),
};
const withError = ({ words }, error) => words.filter((word) => word.error === error).map((word) => word.text);
const miscues = (result) => result.miscues.map(({ kind, word }) => `${kind} ${result.words[word].text}`);

describe.each(["standard", "tiny", "papers"])("%s", async (pack) => {
  const scorer = await createScorer({ pack });
  const score = (audio) => scorer.score(audio, text);
  const right = score(spoken.right);
  // The smaller models miss some of these cases, at the rates that the model card gives.
  const [withNetwork, withStandard] = [it.runIf(pack !== "papers"), it.runIf(pack === "standard")];

  it("scores a good reading high, with no miscue", () => {
    expect(right.scores.accuracy).toBeGreaterThan(75);
    expect([right.scores.completeness, right.miscues]).toEqual([100, []]);
  });

  it("marks a skipped word, and only that one", () => {
    expect(withError(score(spoken.skipped), "omitted")).toEqual(["yellow"]);
  });

  it("lowers overall for an unread ending, and leaves the read words alone", () => {
    const result = score(spoken.stopped);
    expect(withError(result, "omitted")).toEqual(["yellow", "birds", "in", "the", "garden"]);
    expect(result.scores.completeness).toBe(44);
    expect(result.scores.overall).toBeLessThan(45);
    expect(Math.min(...result.words.slice(0, 4).map((word) => word.score))).toBeGreaterThan(70);
  });

  withNetwork("lists a repetition, an insertion and a pause", () => {
    expect(miscues(score(spoken.repeated))).toEqual(["repetition seven"]);
    expect(miscues(score(spoken.inserted))).toContain("insertion yellow");
    expect(miscues(score(spoken.hesitant))).toContain("pause seven");
  });

  withStandard("hears nothing inserted in a pause", () => {
    expect(miscues(score(spoken.hesitant))).toEqual(["pause seven"]);
  });

  withStandard("flags another word in a word's place", () => {
    expect(score(spoken.replaced).words[5].error).not.toBe("none");
  });

  it("leaves out talk before the reading", () => {
    const result = score(joinAudio([spoken.other, new Int16Array(8000), spoken.right]));
    expect(result.scores.completeness).toBe(100);
    expect(result.words[0].start).toBeGreaterThan(spoken.other.length / 16000);
  });

  withNetwork("finds its place after a repeated sentence and a skipped one", () => {
    const result = scorer.score(spoken.story, story.join(" "));
    expect(result.sentences.map(({ scores }) => scores.completeness)).toEqual([100, 100, 0, 100]);
    expect(miscues(result)).toContain("repetition breakfast");
  });

  it("refuses what deserves no score, with advice", () => {
    const random = createRandom(1);
    const refusals = [
      ["no-speech", new Int16Array(32000)],
      ["no-speech", hiss(48000, random)],
      ["no-speech", hum(48000, 50)],
      ["off-prompt", spoken.other],
      ["off-prompt", reverse(spoken.right)],
      ["too-noisy", addNoise(spoken.right, hiss(48000, random), -3, random)],
      ["clipped", gain(spoken.right, 30)],
    ];
    const results = refusals.map(([, audio]) => score(audio));
    if (pack !== "papers") expect(results.map(({ status }) => status)).toEqual(refusals.map(([status]) => status));
    for (const { scores, advice } of results) expect([scores, typeof advice]).toEqual([null, "string"]);
  });
});
