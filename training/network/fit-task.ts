// One thread's part in training the acoustic network.
import type { Surroundings } from "../features/augment.js";
import { FrontEnd } from "../features/front-end.js";
import * as layers from "../layers/index.js";
import { createRandom } from "../random.js";
import { addLosses } from "./labels.js";
import { AcousticNetwork, type NetworkShape } from "./model.js";
import { makePiece } from "./pieces.js";
import type { Cut, Portion, Sample } from "./samples.js";

export interface FitSetup {
  name: string;
  shape: NetworkShape;
  /** The weights to start from, with the optimiser's state. */
  checkpoint: Uint8Array;
  samples: readonly Sample[];
  bandMeans: Int16Array;
  /** Without them, room and microphone stay as recorded. */
  surroundings?: Surroundings;
  team: layers.Team;
}

/** A thread's portions of some batches. All threads of the team need one at once. */
export interface Round {
  rank: number;
  batches: { portions: Portion[]; learningRate: number }[];
}

export interface RoundResult {
  /** This thread's part of the batches' mean loss. */
  loss: number;
  /** From rank 0. */
  checkpoint?: Uint8Array;
}

export function optimiserOf({ graph }: AcousticNetwork): layers.AdamW {
  return new layers.AdamW(graph.parameters, { weightDecay: 0.05, clipNorm: 2, beta2: 0.99 });
}

export default async function setUp(setup: FitSetup): Promise<(round: Round) => RoundResult> {
  const { name, samples, surroundings, team } = setup;
  const [network, frontEnd] = [new AcousticNetwork(setup.shape, 0), await FrontEnd.open(setup.bandMeans)];
  const [graph, optimiser] = [network.graph, optimiserOf(network)];
  layers.restoreCheckpoint(setup.checkpoint, graph, optimiser);

  function learn(cuts: Cut[], share: number): number {
    const pieces = cuts.map((cut) => {
      const random = createRandom(`${name} ${optimiser.steps} ${cut.sample} ${cut.start}`);
      return makePiece(samples[cut.sample], cut, { frontEnd, surroundings }, random);
    });
    graph.begin("training");
    const outputs = network.forward(pieces.map(({ bands }) => bands));
    const loss = addLosses(
      outputs,
      pieces.flatMap(({ labels }) => [...labels]),
      share,
    );
    graph.backward();
    return share * loss;
  }

  return ({ rank, batches }) => {
    let loss = 0;
    for (const { portions, learningRate } of batches) {
      for (const { cuts, share } of portions) loss += learn(cuts, share) / batches.length;
      layers.sumGradients(team, rank, graph.parameters);
      optimiser.step(learningRate);
    }
    return { loss, checkpoint: rank === 0 ? layers.saveCheckpoint(graph, optimiser) : undefined };
  };
}
