import { describe, expect, it } from "vitest";
import { Trace, cepstraCount } from "../../assembly/layout/model.js";
import { phones } from "../../sdk/phones.js";
import { compilePrompt } from "../../sdk/prompt/index.js";
import { Lab } from "../../training/alignment/lab.js";
import { FrontEnd } from "../../training/features/front-end.js";
import { AcousticNetwork } from "../../training/network/model.js";
import { observationWidth } from "../../training/packs/draft.js";
import { lexicon } from "../support/prompts.js";
import { bandMeans, randomNetwork, randomPack } from "../support/random-packs.js";
import { bear, bearText } from "../support/signals.js";

const frontEnd = await FrontEnd.open(bandMeans);
const prompt = compilePrompt(bearText, lexicon);

/** Each phone's negative log posterior at each step. */
function floatCosts(network: AcousticNetwork, samples: Int16Array) {
  network.graph.begin("inference");
  const { scores } = network.forward([frontEnd.normalise(frontEnd.extract(samples)).bands]);
  return Array.from({ length: scores.rows }, (_, step) => {
    const odds = scores.row(step).map(Math.exp);
    const total = odds.reduce((sum, value) => sum + value);
    return phones.map((_, phone) => -Math.log((odds[2 * phone] + odds[2 * phone + 1]) / total));
  }).flat();
}

function engineCosts(lab: Lab, samples: Int16Array) {
  const observations = [...lab.read(prompt, { samples }).values(Trace.Observation)];
  return observations.filter((_, at) => at % observationWidth >= cepstraCount).map((quarter) => (quarter + 0.5) / 64);
}

describe.each([
  { width: 256, dilations: [1, 1, 2, 1, 2, 1, 3, 1] },
  { width: 128, dilations: [1, 2, 3, 2] },
  { width: 24, dilations: [4, 4, 4, 4, 4, 4] },
])("a network $width wide with dilations $dilations", async (shape) => {
  const network = randomNetwork(shape);
  const lab = await Lab.open(randomPack(network));
  const twin = AcousticNetwork.fromBlocks(network.blocks(), 1);

  function errors(reference: AcousticNetwork, samples: Int16Array) {
    const [expected, actual] = [floatCosts(reference, samples), engineCosts(lab, samples)];
    expect(actual).toHaveLength(expected.length);
    return actual.map((cost, at) => Math.abs(cost - expected[at]));
  }

  it("stays within 0.02 nats of floating point on the same weights, from a recording's first step to its last", () => {
    for (const frames of [2, 3, 5, 16, 17, 31, 32, 33, 50, 120]) {
      const worst = Math.max(...errors(twin, bear.subarray(3000, 3000 + 160 * frames)));
      expect(worst).toBeLessThan(0.02);
    }
  });

  it("stays within 0.04 nats of the weights before quantisation", () => {
    const worst = Math.max(...errors(network, bear));
    expect(worst).toBeLessThan(0.04);
  });
});
