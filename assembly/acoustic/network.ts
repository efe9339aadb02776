import { Cue, NetworkBlock, ResidualBlock, maxLookaheadSteps, networkFrames } from "../layout/model";
import { BlockKind, Section } from "../layout/pack";
import { bandCount } from "../layout/status";
import { blockColumns, blockCount, blockData, blockRows, isDense, isTable } from "../pack/blocks";
import { claim, get16 } from "../work-area";
import { dense } from "./dense";
import { addRuns, filterChannels, standardise } from "./elementwise";

/** Steps that pass 1 takes at a time, whatever the size of the caller's chunks. */
export const batchSteps = 8;
const maxWidth = 512;

function depthOf(pack: usize): i32 {
  return blockColumns(pack, Section.Network, NetworkBlock.Dilations);
}

function widthOf(pack: usize): i32 {
  return blockRows(pack, Section.Network, NetworkBlock.Input);
}

function dilationOf(pack: usize, depth: i32): i32 {
  return get16(blockData(pack, Section.Network, NetworkBlock.Dilations), depth);
}

function firstBlockAt(depth: i32): i32 {
  return NetworkBlock.Count + depth * ResidualBlock.Count;
}

/** How many steps the network's output lags its input; 0 for a pack without one. */
export function lookaheadSteps(pack: usize): i32 {
  let steps = 0;
  for (let depth = 0; depth < depthOf(pack); depth++) steps += dilationOf(pack, depth);
  return steps;
}

/**
 * The residual acoustic network. A batch is always 8 steps, and each residual block delays it by its dilation.
 * Steps outside the recording are not computed, and the filters see zeros there.
 */
@unmanaged
export class Network {
  pack: usize;
  width: i32;
  /** The residual stream, after room for the rows that the blocks hold back. */
  stream: usize;
  /** The filter's input, after room for its earlier rows. */
  hidden: usize;
  scratch: usize;
  /** For each block: 2 × dilation rows of `hidden`, then `dilation` rows of `stream`. */
  history: usize;

  static check(pack: usize, senones: i32): bool {
    const depths = depthOf(pack);
    const width = widthOf(pack);
    if (!isTable(pack, Section.Network, NetworkBlock.Dilations, BlockKind.Table16, 1, depths)) return false;
    if (depths > maxLookaheadSteps || blockCount(pack, Section.Network) != firstBlockAt(depths)) return false;
    for (let depth = 0; depth < depths; depth++) {
      const first = firstBlockAt(depth);
      const fits =
        dilationOf(pack, depth) >= 1 &&
        dilationOf(pack, depth) <= batchSteps >> 1 &&
        isDense(pack, Section.Network, first + ResidualBlock.Before, width, width) &&
        isTable(pack, Section.Network, first + ResidualBlock.Filter, BlockKind.Table16, 4, width) &&
        isDense(pack, Section.Network, first + ResidualBlock.After, width, width);
      if (!fits) return false;
    }
    return (
      width <= maxWidth &&
      lookaheadSteps(pack) <= maxLookaheadSteps &&
      isDense(pack, Section.Network, NetworkBlock.Input, width, networkFrames * bandCount) &&
      isDense(pack, Section.Network, NetworkBlock.Output, senones, width) &&
      isDense(pack, Section.Network, NetworkBlock.Cues, Cue.Count, width)
    );
  }

  static layOut(at: usize, real: bool, pack: usize): usize {
    const bytes = (3 * lookaheadSteps(pack) * widthOf(pack)) << 1;
    return claim(at + offsetof<Network>(), bytes, at + offsetof<Network>("history"), real);
  }

  /** 0 for a pack without a network. */
  static scratchBytes(pack: usize): i32 {
    return ((lookaheadSteps(pack) + 4 * batchSteps) * widthOf(pack)) << 1;
  }

  init(pack: usize, scratch: usize): void {
    const batchBytes = (batchSteps * widthOf(pack)) << 1;
    this.pack = pack;
    this.width = widthOf(pack);
    this.stream = scratch + ((lookaheadSteps(pack) * widthOf(pack)) << 1);
    this.hidden = this.stream + 2 * batchBytes;
    this.scratch = this.hidden + batchBytes;
  }

  /**
   * Takes the frames of the batch that starts at step `first` of a recording of `total` steps. Writes senone scores
   * and cues for the batch that starts `lookaheadSteps` earlier, in the rows of those steps that are inside the recording.
   */
  process(frames: usize, first: i32, total: i32, scores: usize, senones: i32, cues: usize): void {
    const pack = this.pack;
    const width = this.width;
    const rowBytes = width << 1;
    let stream = this.stream;
    const hidden = this.hidden;
    const scratch = this.scratch;
    let skipped = 0;
    let rows = rowsInside(first, total);
    dense(pack, Section.Network, NetworkBlock.Input, frames, 2 * bandCount, stream, width, rows);

    let history = this.history;
    for (let depth = 0; depth < depthOf(pack); depth++) {
      const block = firstBlockAt(depth);
      const dilation = dilationOf(pack, depth);
      const held = dilation * rowBytes;
      if (rows < batchSteps) memory.fill(hidden, 0, batchSteps * rowBytes);
      standardise(stream + skipped, scratch, width, rows);
      dense(pack, Section.Network, block + ResidualBlock.Before, scratch, width, hidden + skipped, width, rows);
      exchangeHistory(hidden, history, 2 * held, rowBytes);
      exchangeHistory(stream, history + 2 * held, held, rowBytes);
      history += 3 * held;

      stream -= held;
      first -= dilation;
      skipped = rowsBefore(first) * rowBytes;
      rows = rowsInside(first, total);
      const taps = blockData(pack, Section.Network, block + ResidualBlock.Filter);
      filterChannels(hidden - 2 * held + skipped, dilation, taps, scratch, width, rows);
      dense(pack, Section.Network, block + ResidualBlock.After, scratch, width, hidden, width, rows);
      addRuns(stream + skipped, hidden, stream + skipped, rows * width);
    }
    standardise(stream + skipped, scratch, width, rows);
    const target = scores + ((rowsBefore(first) * senones) << 1);
    dense(pack, Section.Network, NetworkBlock.Output, scratch, width, target, senones, rows);
    cues += (rowsBefore(first) * Cue.Count) << 1;
    dense(pack, Section.Network, NetworkBlock.Cues, scratch, width, cues, Cue.Count, rows);
  }
}

/** Of the batch that starts at step `first`: its rows before the recording's start. */
export function rowsBefore(first: i32): i32 {
  return min(max(-first, 0), batchSteps);
}

export function rowsInside(first: i32, total: i32): i32 {
  return max(min(total - first, batchSteps) - rowsBefore(first), 0);
}

/** Puts the last batch's tail in front of this batch, and keeps this one's for the next. */
function exchangeHistory(batch: usize, history: usize, bytes: i32, rowBytes: i32): void {
  memory.copy(batch - bytes, history, bytes);
  memory.copy(history, batch + batchSteps * rowBytes - bytes, bytes);
}
