// The acoustic network's schooling: native speech first, then learners' voices without their mistakes.
import { Section, statesPerPhone } from "../../assembly/layout/pack.js";
import { phones } from "../../sdk/phones.js";
import { type AlignedTake, alignTakes, withAlignments } from "../alignment/align.js";
import { am1Sections, monophoneTree, senoneBlocks, trainAm1 } from "../gmm/am1.js";
import { restoreCheckpoint, saveCheckpoint } from "../layers/index.js";
import type { Sections } from "../packs/draft.js";
import { createRandom, shuffled } from "../random.js";
import type { Workshop } from "../workshop.js";
import { fitNetwork } from "./fit.js";
import { labelsOf, senoneOf } from "./labels.js";
import { AcousticNetwork, type NetworkShape } from "./model.js";
import { type Sample, samplesOf } from "./samples.js";

/** Native speech, then learners'. */
export interface Course {
  nativeEpochs: number;
  learningRate: number;
  /** In a batch of native speech. Each 512 can keep one more core busy. */
  batchSteps: number;
}

export interface NetworkRecipe extends NetworkShape {
  /** Each goes on from the one before. */
  courses: Course[];
}

export interface TrainedNetwork {
  network: AcousticNetwork;
  sections: Sections;
}

/** Epochs on AM1's alignments, then on the network's own. Each has the learners twice and this many native takes. */
const adaptation = {
  stages: { learners: { count: 2, learningRate: 1e-3 }, realigned: { count: 3, learningRate: 7e-4 } },
  nativeTakes: 900,
  batchSteps: 2048,
};
/** How much of a senone's log prior the aligner takes off, so that silence does not eat into words. */
const priorWeight = 0.4;

async function alignByAm1(workshop: Workshop, who: "natives" | "learners"): Promise<AlignedTake[]> {
  const alignments = await workshop.checkpoints.keep(`alignments-${who}-am1`, async () => {
    const sections = new Map([...workshop.base, ...am1Sections(await trainAm1(workshop))]);
    return alignTakes(sections, workshop[who], workshop.jobs);
  });
  return withAlignments(workshop[who], alignments);
}

function sectionsOf(network: AcousticNetwork, takes: readonly AlignedTake[]): Sections {
  const counts = new Array<number>(phones.length * statesPerPhone).fill(1);
  for (const take of takes) for (const senone of labelsOf(take).map(senoneOf)) if (senone >= 0) counts[senone]++;
  const total = counts.reduce((sum, count) => sum + count);
  const logPriors = counts.map((count) => priorWeight * Math.log(count / total));
  return new Map([
    [Section.Senones, senoneBlocks(monophoneTree(), logPriors)],
    [Section.Network, network.blocks()],
  ]);
}

async function takeCourse(workshop: Workshop, network: AcousticNetwork, name: string, course: Course): Promise<void> {
  const { checkpoints, seed, jobs } = workshop;
  const { nativeEpochs, learningRate, batchSteps } = course;
  const [natives, learners] = [
    samplesOf(await alignByAm1(workshop, "natives")),
    await alignByAm1(workshop, "learners"),
  ];
  const epochs = new Array<Sample[]>(nativeEpochs).fill(natives);
  await fitNetwork(network, workshop, { name: `${name} native ${seed}`, epochs, learningRate, batchSteps });

  const random = createRandom(`${name} ${seed}`);
  async function adapt(stage: keyof typeof adaptation.stages, takes: readonly AlignedTake[]): Promise<void> {
    const [own, { count, learningRate }] = [samplesOf(takes), adaptation.stages[stage]];
    const mixed = (): Sample[] => [...own, ...own, ...shuffled(random, natives).slice(0, adaptation.nativeTakes)];
    await fitNetwork(network, workshop, {
      name: `${name} ${stage} ${seed}`,
      epochs: Array.from({ length: count }, mixed),
      learningRate,
      batchSteps: adaptation.batchSteps,
    });
  }
  await adapt("learners", learners);
  const realigned = await checkpoints.keep(`${name} alignments`, () =>
    alignTakes(new Map([...workshop.base, ...sectionsOf(network, learners)]), workshop.learners, jobs),
  );
  await adapt("realigned", withAlignments(workshop.learners, realigned));
}

export async function trainNetwork(workshop: Workshop, name: string, recipe: NetworkRecipe): Promise<TrainedNetwork> {
  const network = new AcousticNetwork(recipe, workshop.seed);
  for (const [place, course] of recipe.courses.entries()) {
    const weights = await workshop.checkpoints.keep(`${name} ${place + 1} network`, async () => {
      await takeCourse(workshop, network, `${name} ${place + 1}`, course);
      return saveCheckpoint(network.graph);
    });
    restoreCheckpoint(weights, network.graph);
  }
  return { network, sections: sectionsOf(network, await alignByAm1(workshop, "learners")) };
}
