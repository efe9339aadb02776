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

export interface NetworkRecipe extends NetworkShape {
  nativeEpochs: number;
  learningRate: number;
}

export interface TrainedNetwork {
  network: AcousticNetwork;
  sections: Sections;
}

/** Epochs on AM1's alignments, then on the network's own. Each has the learners twice and this many native takes. */
const adaptation = { epochs: [2, 3], nativeTakes: 900 };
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
  const learners = await alignByAm1(workshop, "learners");
  const weights = await checkpoints.keep(`${name} network`, async () => {
    const natives = samplesOf(await alignByAm1(workshop, "natives"));
    const fit = (stage: string, epochs: Sample[][], learningRate: number): Promise<void> =>
      fitNetwork(network, workshop, { name: `${name} ${stage} ${seed}`, epochs, learningRate, batchSteps: 8192 });
    await fit("native", new Array<Sample[]>(recipe.nativeEpochs).fill(natives), recipe.learningRate);

    const random = createRandom(`${name} ${seed}`);
    const mixed = (own: Sample[], epochs: number): Sample[][] =>
      Array.from({ length: epochs }, () => [
        ...own,
        ...own,
        ...shuffled(random, natives).slice(0, adaptation.nativeTakes),
      ]);
    await fit("learners", mixed(samplesOf(learners), adaptation.epochs[0]), recipe.learningRate / 2);
    const realigned = await checkpoints.keep(`${name} alignments`, () =>
      alignTakes(new Map([...workshop.base, ...sectionsOf(network, learners)]), workshop.learners, jobs),
    );
    await fit(
      "realigned",
      mixed(samplesOf(withAlignments(workshop.learners, realigned)), adaptation.epochs[1]),
      recipe.learningRate / 3,
    );
    return saveCheckpoint(network.graph);
  });
  restoreCheckpoint(weights, network.graph);
  return { network, sections: sectionsOf(network, learners) };
}
