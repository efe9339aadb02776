import { openPool } from "../../host/pool.js";
import { startProgress } from "../../host/progress.js";
import type { Checkpoints } from "../checkpoints.js";
import { createTeam, restoreCheckpoint, saveCheckpoint } from "../layers/index.js";
import { createRandom } from "../random.js";
import { type FitSetup, type Round, type RoundResult, optimiserOf } from "./fit-task.js";
import type { AcousticNetwork } from "./model.js";
import { type Cut, type Sample, batchesOf, cutsOf, portionsOf } from "./samples.js";

export interface Schedule {
  /** Names the run in progress lines and checkpoints, and seeds it. */
  name: string;
  /** The samples of each epoch. */
  epochs: (readonly Sample[])[];
  /** It falls linearly to 0. */
  learningRate: number;
  batchSteps: number;
}

export interface Classroom extends Pick<FitSetup, "bandMeans" | "surroundings"> {
  jobs: number;
  checkpoints?: Checkpoints;
}

const warmUpBatches = 100;
const batchesPerCheckpoint = 100;
/** A portion of about this many steps stays in the cache, and is worth a thread's share in summing gradients. */
const portionSteps = 512;

function planBatches({ name, epochs, batchSteps }: Schedule, samples: readonly Sample[]): Cut[][] {
  const [random, places] = [createRandom(name), new Map(samples.map((sample, place) => [sample, place]))];
  return epochs.flatMap((own) => {
    const cuts = own.flatMap((sample) => cutsOf(sample, places.get(sample)!, random));
    return batchesOf(cuts, batchSteps, random);
  });
}

/** Trains on frame cross-entropy with AdamW, going on from the run's checkpoint if there is one. */
export async function fitNetwork(network: AcousticNetwork, classroom: Classroom, schedule: Schedule): Promise<void> {
  const { bandMeans, surroundings, jobs, checkpoints } = classroom;
  const { name, learningRate, batchSteps } = schedule;
  const { graph, shape } = network;
  const optimiser = optimiserOf(network);
  let checkpoint = checkpoints?.load<Uint8Array>(`${name} progress`) ?? saveCheckpoint(graph, optimiser);
  restoreCheckpoint(checkpoint, graph, optimiser);

  const samples = [...new Set(schedule.epochs.flat())];
  const batches = planBatches(schedule, samples);
  const rateAt = (batch: number): number =>
    learningRate * Math.min((batch + 1) / Math.min(warmUpBatches, batches.length / 10), 1 - batch / batches.length);
  const portionCount = Math.ceil(batchSteps / portionSteps);
  const threads = Math.min(jobs, portionCount);
  const team = createTeam(graph.parameters, threads);
  const setup: FitSetup = { name, shape, checkpoint, samples, bandMeans, surroundings, team };
  const pool = await openPool<Round, RoundResult>("dist/training/network/fit-task.js", setup, threads);
  const progress = startProgress(name, batches.length - optimiser.steps);
  try {
    for (let first = optimiser.steps; first < batches.length; first += batchesPerCheckpoint) {
      const dealt = batches.slice(first, first + batchesPerCheckpoint).map((batch) => portionsOf(batch, portionCount));
      const roundOf = (rank: number): Round => ({
        rank,
        batches: dealt.map((portions, i) => ({
          portions: portions.filter((_, place) => place % threads === rank),
          learningRate: rateAt(first + i),
        })),
      });
      const results = await Promise.all(Array.from({ length: threads }, (_, rank) => pool.run(roundOf(rank))));
      checkpoint = results[0].checkpoint!;
      checkpoints?.save(`${name} progress`, checkpoint);
      progress.tick(dealt.length, `loss ${results.reduce((sum, { loss }) => sum + loss, 0).toFixed(3)}`);
    }
  } finally {
    progress.finish();
    await pool.close();
  }
  restoreCheckpoint(checkpoint, graph);
}
