import { bandCount } from "../../assembly/layout/status.js";
import { type Checkpoints, fingerprint } from "../checkpoints.js";
import { frontEndTables } from "../packs/front-end-tables.js";
import { runTask } from "../run-task.js";
import { shareArrays } from "../shared-memory.js";
import { type Bands, FrontEnd, loudFlag } from "./front-end.js";

const filesPerCheckpoint = 1000;

/** Each audio file's bands before normalisation, from the engine. */
export async function readBands(paths: readonly string[], checkpoints: Checkpoints, jobs: number): Promise<Bands[]> {
  const tables = frontEndTables().map(({ data }) => data);
  const all: Bands[] = [];
  for (let first = 0; first < paths.length; first += filesPerCheckpoint) {
    const some = paths.slice(first, first + filesPerCheckpoint);
    const label = `Features, from file ${first + 1} of ${paths.length}`;
    const extract = (): Promise<Bands[]> => runTask(label, "features/extract-task.js", null, some, jobs);
    const kept = await checkpoints.keep(`bands-${fingerprint(some, ...tables)}`, extract);
    all.push(...shareArrays(kept));
  }
  return all;
}

/** Each band's mean over loud frames: where the normaliser starts from. */
export async function meanBands(recordings: readonly Bands[]): Promise<Int16Array> {
  const frontEnd = await FrontEnd.open();
  const sums = new Float64Array(bandCount);
  let count = 0;
  for (const raw of recordings) {
    frontEnd.normalise(raw).flags.forEach((flags, frame) => {
      if (!(flags & loudFlag)) return;
      for (let band = 0; band < bandCount; band++) sums[band] += raw[frame * bandCount + band];
      count++;
    });
  }
  return Int16Array.from(sums, (sum) => Math.round(sum / count));
}
