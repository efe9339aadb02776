// The acoustic network's schooling: native speech first, then learners' voices without their mistakes.
import { Section, statesPerPhone } from "../../assembly/layout/pack.js";
import { phones } from "../../sdk/phones.js";
import { type AlignedTake, alignTakes, withAlignments } from "../alignment/align.js";
import { bySpeaker, heldOutSpeakers } from "../corpora/index.js";
import { am1Sections, monophoneTree, senoneBlocks, trainAm1 } from "../gmm/am1.js";
import { restoreCheckpoint, saveCheckpoint } from "../layers/index.js";
import type { Sections } from "../packs/draft.js";
import { createRandom, shuffled } from "../random.js";
import type { Workshop } from "../workshop.js";
import { type Schedule, fitNetwork } from "./fit.js";
import { labelsOf, senoneOf } from "./labels.js";
import { AcousticNetwork, type NetworkShape } from "./model.js";
import { type Sample, samplesOf } from "./samples.js";

/** Native speech, then learners'. */
export interface Course {
  nativeEpochs: number;
  learningRate: number;
  /** In a batch of native speech. Each 512 can keep one more core busy. */
  batchSteps: number;
  /** After each of these stages the network realigns the learners. */
  learnerEpochs: number[];
}

export interface NetworkRecipe extends NetworkShape {
  /** Each goes on from the one before. */
  courses: Course[];
}

/**
 * A network fits the speakers that it learnt from better than it will fit anyone else, and heads that learnt from
 * those fits would trust it too much. So each half of them is heard by a stand-in that learnt from the other half.
 */
export interface StandIn {
  hears: ReadonlySet<string>;
  sections: Sections;
}

export interface TrainedNetwork {
  network: AcousticNetwork;
  sections: Sections;
  standIns: StandIn[];
}

/** An epoch has each learner's take twice, and this many native takes for each. */
const adaptation = { nativeShare: 0.25, learningRate: 1e-3, batchSteps: 2048 };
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

export async function trainNetwork(workshop: Workshop, name: string, recipe: NetworkRecipe): Promise<TrainedNetwork> {
  const { checkpoints, seed, jobs } = workshop;
  const network = new AcousticNetwork(recipe, seed);
  const [natives, byAm1] = [samplesOf(await alignByAm1(workshop, "natives")), await alignByAm1(workshop, "learners")];

  async function fit(stage: string, schedule: Omit<Schedule, "name">): Promise<void> {
    const weights = await checkpoints.keep(`${stage} network`, async () => {
      await fitNetwork(network, workshop, { ...schedule, name: `${stage} ${seed}` });
      return saveCheckpoint(network.graph);
    });
    restoreCheckpoint(weights, network.graph);
  }

  function adapt(stage: string, takes: readonly AlignedTake[], length: number): Promise<void> {
    const [own, random] = [samplesOf(takes), createRandom(`${stage} ${seed}`)];
    const mixed = (): Sample[] => [...own, ...own, ...shuffled(random, natives).slice(0, adaptation.nativeShare * own.length)];
    return fit(stage, { ...adaptation, epochs: Array.from({ length }, mixed) });
  }

  async function makeStandIns(stage: string, takes: readonly AlignedTake[], epochs: number): Promise<StandIn[]> {
    const clips = takes.map(({ clip }) => clip);
    const [start, half] = [saveCheckpoint(network.graph), heldOutSpeakers(clips, 2)];
    const halves = [half, new Set([...bySpeaker(clips).keys()].filter((speaker) => !half.has(speaker)))];
    const made: StandIn[] = [];
    for (const [place, hears] of halves.entries()) {
      await adapt(`${stage} stand-in ${place + 1}`, takes.filter(({ clip }) => !hears.has(clip.speaker)), epochs);
      made.push({ hears, sections: sectionsOf(network, byAm1) });
      restoreCheckpoint(start, network.graph);
    }
    return made;
  }

  let [learners, standIns] = [byAm1, new Array<StandIn>()];
  for (const course of recipe.courses) {
    const label = `${name} ${recipe.courses.indexOf(course) + 1}`;
    await fit(`${label} native`, { ...course, epochs: new Array<Sample[]>(course.nativeEpochs).fill(natives) });
    for (const [round, epochs] of course.learnerEpochs.entries()) {
      const stage = `${label} learners ${round + 1}`;
      const isLast = course === recipe.courses.at(-1) && round === course.learnerEpochs.length - 1;
      if (isLast) standIns = await makeStandIns(stage, learners, epochs);
      await adapt(stage, learners, epochs);
      if (isLast) break;
      const alignments = await checkpoints.keep(`${stage} alignments`, () =>
        alignTakes(new Map([...workshop.base, ...sectionsOf(network, byAm1)]), workshop.learners, jobs),
      );
      learners = withAlignments(workshop.learners, alignments);
    }
  }
  return { network, sections: sectionsOf(network, byAm1), standIns };
}
