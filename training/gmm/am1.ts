// AM1: flat start, tied triphone GMM-HMMs on native speech, then MAP adaptation to learners.
import { SenoneBlock, cepstraCount, featureLimitQ8, senonesPerGmmBlock } from "../../assembly/layout/model.js";
import { Section, statesPerPhone } from "../../assembly/layout/pack.js";
import { bandCount } from "../../assembly/layout/status.js";
import { groupBy } from "../../host/group-by.js";
import type { Block } from "../../sdk/pack.js";
import { phones } from "../../sdk/phones.js";
import { readPrompt } from "../../sdk/prompt/index.js";
import { type Segment, triphonesOf } from "../alignment/align-task.js";
import { type AlignedTake, type Take, alignTakes, rootAt, soundSegments, withAlignments } from "../alignment/align.js";
import { changeSurroundings, changeVoice } from "../features/augment.js";
import { voicedFlag } from "../features/front-end.js";
import { matrixProduct } from "../layers/index.js";
import { type Sections, observationWidth } from "../packs/draft.js";
import { type Affine, q8, quantiseDense, table16 } from "../packs/quantise.js";
import { createRandom, shuffled, uniform } from "../random.js";
import type { Workshop } from "../workshop.js";
import { type Mixture, asAffine, fitMixture, reestimate } from "./mixture.js";
import { createMoments, observe } from "./moments.js";
import { type Context, type TreeNode, TyingTree } from "./tying-tree.js";

export interface Am1 {
  nodes: TreeNode[];
  mixtures: Mixture[];
  /** Each senone's share of the training steps. */
  priors: number[];
}

const rootCount = phones.length * statesPerPhone;
const senoneCount = 384;
const gaussians = 8;
const flatStart = { takes: 700, longestFrames: 600, gaussians: [1, 1, 1, 1, 2, 2, 4, 4] };
const triphoneTakes = 2400;
const leastSenoneSteps = 300;
const mapCount = 15;
/** Neighbouring steps are far from independent, so a log density overstates its evidence. */
const acousticScale = 0.25;

/** `Section.Senones`, for senones whose roots are `roots`; any beyond them are silence. */
export function senoneBlocks(tree: TyingTree, logPriors: number[]): Block[] {
  const roots = tree.roots(rootCount);
  const blocks: Block[] = [];
  blocks[SenoneBlock.Phones] = table16(logPriors.map((_, senone) => Math.floor((roots[senone] ?? 0) / statesPerPhone)));
  blocks[SenoneBlock.LogPriors] = table16(logPriors, logPriors.length, q8);
  blocks[SenoneBlock.Tree] = tree.block();
  blocks[SenoneBlock.Kinds] = table16(phones.map(({ vowel }, phone) => (phone === 0 ? 0 : vowel ? 1 : 2)));
  return blocks;
}

export const monophoneTree = (): TyingTree => TyingTree.untied(Array.from({ length: rootCount }, (_, root) => root));

/** Each block of `Section.Gmm`, before quantisation. */
function am1Layers({ mixtures, priors }: Am1): Affine[] {
  const [size, inputs] = [mixtures[0].length, 2 * cepstraCount];
  return Array.from({ length: Math.ceil(mixtures.length / senonesPerGmmBlock) }, (_, block) => {
    const weights = new Float32Array(size * senonesPerGmmBlock * inputs);
    const biases = new Float32Array(size * senonesPerGmmBlock).fill(-120); // a senone without data never wins
    for (let own = 0, senone = block * senonesPerGmmBlock; own < senonesPerGmmBlock; own++, senone++) {
      if (!priors[senone]) continue;
      const densities = asAffine(mixtures[senone]);
      densities.biases.forEach((bias, gaussian) => {
        const row = gaussian * senonesPerGmmBlock + own;
        biases[row] = acousticScale * bias;
        weights.set(
          densities.weights.subarray(gaussian * inputs, (gaussian + 1) * inputs).map((w) => acousticScale * w),
          row * inputs,
        );
      });
    }
    return { inputs, weights, biases };
  });
}

export function am1Sections(model: Am1): Sections {
  const blocks = am1Layers(model).map((layer) => quantiseDense(layer, 16));
  const logPriors = new Array<number>(blocks.length * senonesPerGmmBlock).fill(0);
  return new Map([
    [Section.Senones, senoneBlocks(new TyingTree(model.nodes), logPriors)],
    [Section.Gmm, blocks],
  ]);
}

/** Pass 1 in floating point, the twin of assembly/acoustic/gmm.ts: from `Trace.Observation`s to senone scores. */
export function am1Scorer(model: Am1): (observations: Int16Array) => Float32Array {
  const layers = am1Layers(model);
  const senones = layers.length * senonesPerGmmBlock;
  return (observations) => {
    const rows = observations.length / observationWidth;
    const x = Float32Array.from({ length: rows * 2 * cepstraCount }, (_, at) => {
      const value = cepstrumAt(observations, Math.floor(at / (2 * cepstraCount)), at % cepstraCount);
      return at % (2 * cepstraCount) < cepstraCount ? value : value * value;
    });
    const scores = new Float32Array(rows * senones).fill(-Infinity);
    layers.forEach(({ inputs, weights, biases }, block) => {
      const densities = new Float32Array(rows * biases.length);
      matrixProduct(densities, x, weights, { rows, columns: biases.length, depth: inputs, transposeB: true });
      densities.forEach((density, at) => {
        const to = Math.floor(at / biases.length) * senones + block * senonesPerGmmBlock + (at % senonesPerGmmBlock);
        scores[to] = Math.max(scores[to], density + biases[at % biases.length]);
      });
    });
    return scores;
  };
}

function cepstrumAt(observations: Int16Array, step: number, index: number): number {
  return Math.max(-featureLimitQ8, Math.min(featureLimitQ8, observations[step * observationWidth + index])) / q8;
}

interface Steps {
  cepstra: Float32Array;
  /** Where each context's steps start in `cepstra`. */
  contexts: (Omit<Context, "moments"> & { places: number[] })[];
}

function gatherSteps(takes: readonly AlignedTake[]): Steps {
  const cepstra = new Float32Array(takes.reduce((sum, { steps }) => sum + steps, 0) * cepstraCount);
  const contexts = new Map<number, Steps["contexts"][number]>();
  let at = 0;
  for (const take of takes) {
    for (const segment of soundSegments(take)) {
      for (let step = segment.start; step < segment.end; step++) {
        const [root, { left, right }] = [rootAt(segment, step), segment];
        const key = (root * 64 + left) * 64 + right;
        if (!contexts.has(key)) contexts.set(key, { root, left, right, places: [] });
        contexts.get(key)!.places.push(at);
        for (let i = 0; i < cepstraCount; i++) cepstra[at++] = cepstrumAt(take.observations, step, i);
      }
    }
  }
  return { cepstra, contexts: [...contexts.values()] };
}

/** Fits every senone of `tree` to its steps. */
function fitSenones(tree: TyingTree, steps: Steps, fit: (places: number[], senone: number) => Mixture): Am1 {
  const tied = groupBy(steps.contexts, ({ root, left, right }) => tree.classOf(root, left, right));
  const places = Array.from(
    { length: tree.classCount },
    (_, senone) => tied.get(senone)?.flatMap((own) => own.places) ?? [],
  );
  const total = steps.cepstra.length / cepstraCount;
  return { nodes: tree.nodes, mixtures: places.map(fit), priors: places.map(({ length }) => length / total) };
}

function fitAfresh(tree: TyingTree, steps: Steps, size: number): Am1 {
  return fitSenones(tree, steps, (places) => fitMixture(steps.cepstra, places, cepstraCount, size));
}

/** Shares the voiced part of a take equally among the phones of its words' first variants. */
function flatAlignment(take: AlignedTake, { frontEnd }: Workshop): AlignedTake {
  const { flags } = frontEnd.normalise(take.bands);
  const isVoiced = (own: number): boolean => (own & voicedFlag) !== 0;
  const [start, end] = [Math.max(flags.findIndex(isVoiced), 0) >> 1, Math.max(flags.findLastIndex(isVoiced), 0) >> 1];
  const { words } = readPrompt(take.prompt);
  const spoken = [...groupBy(triphonesOf(take.prompt), ({ word }) => word)].flatMap(([word, own]) =>
    own.slice(0, words[word].variants[0].length),
  );
  const at = (place: number): number => Math.round(start + ((end - start) * place) / spoken.length);
  const silence = (from: number, to: number): Segment => ({
    phone: 0,
    left: 0,
    right: 0,
    place: -1,
    word: -1,
    start: from,
    middle: to,
    end: to,
  });
  const segments = spoken.map((own, place) => ({
    ...own,
    place,
    start: at(place),
    middle: at(place + 0.5),
    end: at(place + 1),
  }));
  return { ...take, segments: [silence(0, start), ...segments, silence(end, take.steps)] };
}

export async function trainAm1(workshop: Workshop): Promise<Am1> {
  const { checkpoints, base, jobs, surroundings } = workshop;
  const random = createRandom(`am1 ${workshop.seed}`);
  const realign = async (model: Am1, takes: readonly Take[]): Promise<Steps> =>
    gatherSteps(withAlignments(takes, await alignTakes(new Map([...base, ...am1Sections(model)]), takes, jobs, true)));
  const natives = shuffled(random, workshop.natives);

  const monophones = await checkpoints.keep("am1-monophones", async () => {
    const takes = natives
      .filter(({ bands }) => bands.length <= flatStart.longestFrames * bandCount)
      .slice(0, flatStart.takes);
    const blank = fitAfresh(monophoneTree(), { cepstra: new Float32Array(0), contexts: [] }, 1);
    const observed = await alignTakes(new Map([...base, ...am1Sections(blank)]), takes, jobs, true);
    const flat = takes.map((take, i) => flatAlignment({ ...take, ...observed[i] }, workshop));
    let model = fitAfresh(monophoneTree(), gatherSteps(flat), 1);
    for (const size of flatStart.gaussians) model = fitAfresh(monophoneTree(), await realign(model, takes), size);
    return model;
  });

  const triphones = await checkpoints.keep("am1-triphones", async () => {
    // Half of the adults speak with a shorter vocal tract, as children do.
    const takes = natives
      .slice(0, triphoneTakes)
      .map((take, i) => (i % 2 ? take : { ...take, bands: changeVoice(take.bands, uniform(random, 1.05, 1.25)) }));
    const steps = await realign(monophones, takes);
    const contexts = steps.contexts.map(({ places, ...triphone }) => {
      const moments = createMoments(cepstraCount);
      for (const at of places) observe(moments, steps.cepstra, at, 1);
      return { ...triphone, moments };
    });
    const tree = TyingTree.grow(rootCount, contexts, senoneCount, leastSenoneSteps);
    const second = await realign(fitAfresh(tree, steps, 2), takes);
    return fitAfresh(tree, second, gaussians);
  });

  return checkpoints.keep("am1-adapted", async () => {
    // Every second learner is heard again in another room, so that silence learns noise too.
    const again = workshop.learners.filter((_, i) => i % 2 === 0);
    const takes = [
      ...workshop.learners,
      ...again.map((take) => ({ ...take, bands: changeSurroundings(take.bands, surroundings, random) })),
    ];
    let model = triphones;
    for (let round = 0; round < 3; round++) {
      const [steps, { mixtures }] = [await realign(model, takes), model];
      const adapt = (mixture: Mixture, places: number[], senone: number): Mixture =>
        reestimate(mixture, steps.cepstra, places, mapCount, triphones.mixtures[senone]);
      const adapted = fitSenones(new TyingTree(model.nodes), steps, (places, senone) =>
        adapt(adapt(mixtures[senone], places, senone), places, senone),
      );
      model = { ...adapted, priors: adapted.priors.map((prior, senone) => (prior + triphones.priors[senone]) / 2) };
    }
    return model;
  });
}
