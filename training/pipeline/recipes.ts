// What makes each shipped pack. Every choice here was made on validation speakers.
import type { PackName } from "../../sdk/pack.js";
import type { TwoPassChoice, TwoPassSize } from "../gmm/two-pass.js";
import type { NetworkRecipe } from "../network/train.js";
import type { Settings } from "../packs/settings.js";

export interface Recipe {
  /** Without one, pass 1 is AM1. */
  network?: NetworkRecipe;
  /** Pass 2 is trained in each of these ways, and the best is kept. */
  twoPass: TwoPassSize & { choices: TwoPassChoice[] };
  heads: number;
  aligner: Partial<Settings>;
}

export const packRelease = "1.0.0";

const paperChoices = (["word", "phone"] as const).flatMap((labels) =>
  [0, 1].map((priorWeight): TwoPassChoice => ({ labels, source: "cepstra", priorWeight })),
);
const networkChoices: TwoPassChoice[] = [
  { labels: "word", source: "cepstra", priorWeight: 0 },
  { labels: "word", source: "posteriors", priorWeight: 0 },
  { labels: "phone", source: "posteriors", priorWeight: 1 },
];

export const recipes: Record<PackName, Recipe> = {
  papers: {
    twoPass: { dimensions: 24, classes: 80, choices: paperChoices },
    heads: 3,
    aligner: { CostKnee: 4, FillerCost: 1.7, FillerPenalty: 10, SkipPenalty: 12, RepeatPenalty: 16 },
  },
  tiny: {
    network: {
      width: 128,
      dilations: [1, 2, 3, 2],
      courses: [
        { nativeEpochs: 6, learningRate: 3e-3, batchSteps: 2048, learnerEpochs: [2, 3] },
        { nativeEpochs: 3, learningRate: 2e-3, batchSteps: 4096, learnerEpochs: [8] },
      ],
    },
    twoPass: { dimensions: 16, classes: 48, choices: networkChoices },
    heads: 2,
    aligner: {},
  },
  standard: {
    network: {
      width: 256,
      dilations: [1, 1, 2, 1, 2, 1, 3, 1],
      courses: [
        { nativeEpochs: 7, learningRate: 2e-3, batchSteps: 2048, learnerEpochs: [2, 3] },
        { nativeEpochs: 6, learningRate: 1.2e-3, batchSteps: 4096, learnerEpochs: [10] },
      ],
    },
    twoPass: { dimensions: 24, classes: 60, choices: networkChoices },
    heads: 8,
    aligner: {},
  },
};
