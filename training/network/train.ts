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
  /** Between these stages the network realigns the learners. */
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

/** Trains one network stage by stage, and keeps its weights after each. */
class School {
  constructor(
    private readonly workshop: Workshop,
    private readonly network: AcousticNetwork,
    private readonly natives: Sample[],
  ) {}

  hearNatives(stage: string, course: Course): Promise<void> {
    return this.fit(stage, { ...course, epochs: new Array<Sample[]>(course.nativeEpochs).fill(this.natives) });
  }

  hearLearners(stage: string, takes: readonly AlignedTake[], epochs: number): Promise<void> {
    const [own, random] = [samplesOf(takes), createRandom(`${stage} ${this.workshop.seed}`)];
    const someNatives = (): Sample[] => shuffled(random, this.natives).slice(0, adaptation.nativeShare * own.length);
    const mixed = Array.from({ length: epochs }, () => [...own, ...own, ...someNatives()]);
    return this.fit(stage, { ...adaptation, epochs: mixed });
  }

  private async fit(stage: string, schedule: Omit<Schedule, "name">): Promise<void> {
    const { workshop, network } = this;
    const weights = await workshop.checkpoints.keep(`${stage} network`, async () => {
      await fitNetwork(network, workshop, { ...schedule, name: `${stage} ${workshop.seed}` });
      return saveCheckpoint(network.graph);
    });
    restoreCheckpoint(weights, network.graph);
  }
}

function halvesOf(takes: readonly AlignedTake[]): Set<string>[] {
  const clips = takes.map(({ clip }) => clip);
  const half = heldOutSpeakers(clips, 2);
  return [half, new Set([...bySpeaker(clips).keys()].filter((speaker) => !half.has(speaker)))];
}

export async function trainNetwork(workshop: Workshop, name: string, recipe: NetworkRecipe): Promise<TrainedNetwork> {
  const network = new AcousticNetwork(recipe, workshop.seed);
  const school = new School(workshop, network, samplesOf(await alignByAm1(workshop, "natives")));
  const byAm1 = await alignByAm1(workshop, "learners");
  const sections = (): Sections => sectionsOf(network, byAm1);
  const standIns: StandIn[] = [];
  let learners = byAm1;

  async function makeStandIns(stage: string, epochs: number): Promise<void> {
    const start = saveCheckpoint(network.graph);
    for (const [place, hears] of halvesOf(learners).entries()) {
      const others = learners.filter(({ clip }) => !hears.has(clip.speaker));
      await school.hearLearners(`${stage} stand-in ${place + 1}`, others, epochs);
      standIns.push({ hears, sections: sections() });
      restoreCheckpoint(start, network.graph);
    }
  }

  async function realign(stage: string): Promise<void> {
    const alignments = await workshop.checkpoints.keep(`${stage} alignments`, () =>
      alignTakes(new Map([...workshop.base, ...sections()]), workshop.learners, workshop.jobs),
    );
    learners = withAlignments(workshop.learners, alignments);
  }

  for (const [place, course] of recipe.courses.entries()) {
    await school.hearNatives(`${name} ${place + 1} native`, course);
    for (const [round, epochs] of course.learnerEpochs.entries()) {
      const stage = `${name} ${place + 1} learners ${round + 1}`;
      const isLast = place === recipe.courses.length - 1 && round === course.learnerEpochs.length - 1;
      if (isLast) await makeStandIns(stage, epochs);
      await school.hearLearners(stage, learners, epochs);
      if (!isLast) await realign(stage);
    }
  }
  return { network, sections: sections(), standIns };
}
