import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bandCount } from "../../../assembly/layout/status.js";
import { Checkpoints } from "../../../training/checkpoints.js";
import { FrontEnd } from "../../../training/features/front-end.js";
import { fitNetwork } from "../../../training/network/fit.js";
import { AcousticNetwork } from "../../../training/network/model.js";
import { portionsOf } from "../../../training/network/samples.js";
import { createRandom, gaussian, pick } from "../../../training/random.js";
import { scratchFolder } from "../../support/command.js";
import { bandMeans } from "../../support/random-packs.js";

/** Three made-up sounds, each loud in bands of its own, for ten steps at a time. */
function sample(seed) {
  const random = createRandom(seed);
  const senones = Array.from({ length: 12 }, () => pick(random, [2, 4, 6]));
  const labels = Int16Array.from({ length: 120 }, (_, step) => senones[Math.floor(step / 10)]);
  const bands = Int16Array.from({ length: 2 * bandCount * labels.length }, (_, at) => {
    const isOwn = Math.floor((at % bandCount) / 13) === labels[Math.floor(at / bandCount / 2)] / 2 - 1;
    return 3000 + 1500 * Number(isOwn) + 100 * gaussian(random);
  });
  return { bands, labels, words: Int16Array.of(0, 30), native: true };
}

const folder = scratchFolder();
const samples = Array.from({ length: 12 }, (_, seed) => sample(seed));

async function trained(epochs, classroom, batchSteps = 1024) {
  const network = new AcousticNetwork({ width: 16, dilations: [1] }, 1);
  const schedule = { name: "test", epochs: new Array(epochs).fill(samples), learningRate: 0.02, batchSteps };
  await fitNetwork(network, { bandMeans, jobs: 1, ...classroom }, schedule);
  return network;
}

const weightsOf = ({ graph }) => graph.parameters.flatMap(({ data }) => [...data]);

describe("the acoustic network", () => {
  it("learns sounds that it can then tell apart in a new recording", async () => {
    const [network, { bands, labels }] = [await trained(20), sample(99)];
    network.graph.begin("inference");
    const { scores } = network.forward([(await FrontEnd.open(bandMeans)).normalise(bands).bands]);
    const right = labels.filter((label, step) => scores.row(step)[label] === Math.max(...scores.row(step)));
    expect(right.length / labels.length).toBeGreaterThan(0.9);
  });

  it("learns the same on two threads as on one", async () => {
    const [start, one, two] = [await trained(0), await trained(3), await trained(3, { jobs: 2 })].map(weightsOf);
    const distance = (a, b) => Math.hypot(...a.map((weight, i) => weight - b[i]));
    expect(distance(one, two)).toBeLessThan(distance(one, start) / 1000);
  });

  it("goes on from a checkpoint as if it had never stopped", async () => {
    const checkpoints = new Checkpoints(folder);
    const stopping = Object.assign(Object.create(checkpoints), {
      save(name, value) {
        checkpoints.save(name, value);
        throw new Error("stopped");
      },
    });
    await expect(trained(10, { checkpoints: stopping }, 100)).rejects.toThrow("stopped");
    expect(weightsOf(await trained(10, { checkpoints }, 100))).toEqual(weightsOf(await trained(10, {}, 100)));
  });
});

it("a batch's portions hold each cut once, and differ by at most the longest cut", () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1, maxLength: 40 });
  const property = fc.property(lengths, fc.integer({ min: 1, max: 16 }), (ends, count) => {
    const batch = ends.map((end, sample) => ({ sample, start: 0, end, tempo: 1, alone: false }));
    const portions = portionsOf(batch, count);
    expect(portions.flatMap(({ cuts }) => cuts).sort((a, b) => a.sample - b.sample)).toEqual(batch);
    const [shares, steps] = [portions.map(({ share }) => share), ends.reduce((sum, end) => sum + end)];
    expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1);
    expect((Math.max(...shares) - Math.min(...shares)) * steps).toBeLessThan(Math.max(...ends) + 0.01);
  });
  fc.assert(property, { seed: 1 });
});
