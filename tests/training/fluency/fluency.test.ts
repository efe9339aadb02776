import { join } from "node:path";
import { expect, test } from "vitest";
import { Section } from "../../../assembly/layout/pack.js";
import { bandCount } from "../../../assembly/layout/status.js";
import { readAudio } from "../../../host/read-audio.js";
import { createFluencyScorer } from "../../../sdk/index.js";
import { Checkpoints } from "../../../training/checkpoints.js";
import { joinAudio } from "../../../training/conditions/index.js";
import { FrontEnd } from "../../../training/features/front-end.js";
import { loadSurroundings } from "../../../training/features/surroundings.js";
import { channels, throughChannels } from "../../../training/fluency/channels.js";
import { runExperiments } from "../../../training/fluency/experiments.js";
import { ratedPairs } from "../../../training/fluency/measures.js";
import { addPauses, changeTempo } from "../../../training/fluency/pace.js";
import { FluencyTrainer, shippedRecipe, trainFluency } from "../../../training/fluency/train.js";
import { frontEndTables } from "../../../training/packs/front-end-tables.js";
import { createRandom } from "../../../training/random.js";
import { scratchFolder } from "../../support/command.js";
import { withQNet } from "../../support/qnet.js";
import { bandMeans, randomPack } from "../../support/random-packs.js";
import { noise } from "../../support/signals.js";
import { speak } from "../../support/speech.js";

const folder = scratchFolder();
const frontEnd = await FrontEnd.open(bandMeans);
const say = async (text, voice) => (await readAudio(speak(text, join(folder, "said.wav"), voice))).samples;
const texts = ["We walked along the river and looked for a boat.", "My sister keeps three yellow birds in her room."];
const [one, other, unseen] = [await say(texts[0], "slt"), await say(texts[1], "rms"), await say(texts[1], "slt")];

/** With a pause after every half second. */
const halt = (pcm, pauseSamples) =>
  joinAudio([0, 1, 2, 3, 4].flatMap((i) => [pcm.subarray(i * 8000, (i + 1) * 8000), noise(pauseSamples, 3)]));
const take = (pcm, speaker, fluency?) => ({ clip: { speaker, sentence: { fluency } }, bands: frontEnd.extract(pcm) });
const natives = [take(one, "a"), take(other, "b")];
const workshop = async (name) => ({
  natives,
  learners: [take(halt(one, 5000), "c"), take(halt(other, 7000), "d")],
  validation: [0, 4000, 9000].map((pause) => take(halt(unseen, pause), `v${pause}`, 10 - pause / 1000)),
  frontEnd,
  surroundings: await loadSurroundings(undefined, [natives[0].bands], new Checkpoints(folder)),
  checkpoints: new Checkpoints(join(folder, name)),
  base: new Map([[Section.FrontEnd, frontEndTables(bandMeans)]]),
  seed: 1,
});
const short = { ...shippedRecipe, pieces: 12, ganSteps: 2, tuningSteps: 40 };

test("the InfoGAN learns to recover its codes, which an untrained Q cannot", async () => {
  const trainer = new FluencyTrainer(await workshop("gan"));
  const recipe = { ...short, shape: { kernel: 4, pool: 1, slots: 5, codes: 10 }, classifier: "softmax" as const };
  expect((await trainer.train({ ...recipe, ganSteps: 0 })).codeRecovery).toBeLessThan(0.2);
  expect((await trainer.train({ ...recipe, ganSteps: 200 })).codeRecovery).toBeGreaterThan(0.6);
});

test("training gives a Q-net of at most 64 KiB that tells fluent speech from halting, the same every time", async () => {
  const blocks = await trainFluency(await workshop("first"), short);
  expect(blocks.reduce((sum, { data }) => sum + data.length, 0)).toBeLessThanOrEqual(65536);
  const scorer = await createFluencyScorer({ pack: withQNet(randomPack(), blocks) });
  const [fluent, halting] = [unseen, halt(unseen, 9000)].map((pcm) => scorer.score(pcm));
  expect(fluent.mean - halting.mean).toBeGreaterThan(30);
  expect(fluent.js).toBeLessThan(halting.js);
  expect(await trainFluency(await workshop("second"), short)).toEqual(blocks);
});

test("a finished Q-net comes back from its checkpoint without training again", async () => {
  const [shop, recipe] = [await workshop("kept"), { ...short, tuningSteps: 1 }];
  const trained = withQNet(randomPack(), await trainFluency(shop, recipe));
  const kept = withQNet(randomPack(), await trainFluency({ ...shop, learners: [] }, recipe));
  expect(Buffer.compare(kept, trained)).toBe(0);
});

test("the experiments fill the paper's table and draw its figures", async () => {
  const shop = await workshop("experiments");
  const versions = await throughChannels(unseen, [noise(16000, 500)], createRandom(1));
  expect(versions.child.length / versions.clean.length).toBeCloseTo(1, 1);
  const changed = Object.fromEntries(channels.map((channel) => [channel, frontEnd.extract(versions[channel])]));
  const { tables, plots } = await runExperiments(shop, { learners: shop.validation, natives: [changed] }, short);

  const [first, , , quantisation] = tables;
  const sweep = first.rows.filter(([model]) => model === "Q + softmax");
  expect(sweep.map(([, codes]) => codes)).toEqual([2, 3, 5, 7, 10, 12, 14]);
  const best = sweep.reduce((a, b) => (b[3] > a[3] ? b : a));
  expect(first.rows.at(-1).slice(0, 2)).toEqual(["Untrained Q + softmax", best[1]]);
  expect(quantisation.rows[1][1]).toBeGreaterThan(0.7);
  expect(quantisation.rows[0][1]).toBeCloseTo(quantisation.rows[1][1], 1);
  expect(Object.values(plots).filter((svg) => /<polyline points="\d/.test(svg))).toHaveLength(5);
});

test("a recording without a score counts as the mean of the others", () => {
  const own = [20, null, 60].map((mean, fluency) => ({
    clip: { speaker: "a", sentence: { fluency } },
    outcome: { mean },
  }));
  const pairs = ratedPairs([{ own, together: { mean: 40, js: 0.5 } }]);
  expect(pairs.UTT_MEAN.map(({ score }) => score)).toEqual([20, 40, 60]);
  expect(pairs.SPK_JS).toEqual([{ speaker: "a", truth: 1, score: 0.5 }]);
});

test("a slower copy lies between the frames, and pauses leave the speech whole", () => {
  const levels = (bands) => [...bands].filter((_, i) => i % bandCount === 0);
  const ramp = Int16Array.from({ length: 300 * bandCount }, (_, i) => 10 * Math.floor(i / bandCount));
  expect(levels(changeTempo(ramp, 0.5)).slice(0, 4)).toEqual([0, 5, 10, 15]);
  const paused = levels(addPauses(ramp, createRandom(1)));
  expect(paused.length).toBeGreaterThan(320);
  expect(paused.filter((level) => level >= 100)).toEqual(levels(ramp).slice(10));
});
