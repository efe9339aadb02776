import type { PackName } from "../../sdk/pack.js";
import type { Bands } from "../features/front-end.js";
import { am1Scorer, am1Sections, trainAm1 } from "../gmm/am1.js";
import { type StandIn, trainNetwork } from "../network/train.js";
import type { Sections } from "../packs/draft.js";
import type { Workshop } from "../workshop.js";
import { recipes } from "./recipes.js";

export interface PassOne {
  sections: Sections;
  standIns: StandIn[];
  /** Each step's senone scores before quantisation, from a recording's raw bands and its `Trace.Observation`s. */
  floatScores(raw: Bands, observations: Int16Array): Float32Array;
}

export async function trainPassOne(workshop: Workshop, name: PackName): Promise<PassOne> {
  const recipe = recipes[name].network;
  if (!recipe) {
    const model = await trainAm1(workshop);
    const score = am1Scorer(model);
    return { sections: am1Sections(model), standIns: [], floatScores: (_, observations) => score(observations) };
  }
  const { network, sections, standIns } = await trainNetwork(workshop, name, recipe);
  return {
    sections,
    standIns,
    floatScores(raw) {
      network.graph.begin("inference");
      return network.forward([workshop.frontEnd.normalise(raw).bands]).scores.data;
    },
  };
}
