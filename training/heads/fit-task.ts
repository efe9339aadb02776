// Trains whole heads, on one thread.
import { saveCheckpoint } from "../layers/index.js";
import { type HeadSchedule, type Portion, fitHead } from "./fit.js";
import { Head, type HeadShape } from "./model.js";

export interface FitSetup {
  name: string;
  shape: HeadShape;
  portions: Portion[];
  schedule: HeadSchedule;
}

export default function setUp({ name, shape, portions, schedule }: FitSetup): (seed: number) => Uint8Array {
  return (seed) => {
    const head = new Head(shape, seed);
    fitHead(head, portions, schedule, `${name} ${seed}`);
    return saveCheckpoint(head.graph);
  };
}
