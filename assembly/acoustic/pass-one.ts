import { clamp, logAddQ8, logSumExpQ8, oneQ8 } from "../dsp/fixed";
import { FrontEnd } from "../dsp/front-end";
import { Cue, QualityBlock, SenoneBlock, Trace, cepstraCount, cepstraFrames, networkFrames } from "../layout/model";
import { BlockKind, Section, statesPerPhone } from "../layout/pack";
import { bandCount } from "../layout/status";
import { blockColumns, blockCount, blockData, isDense, isTable, phoneCount } from "../pack/blocks";
import { isTree } from "../pack/tying-tree";
import { trace } from "../trace";
import { claim, get16, set16 } from "../work-area";
import { dense } from "./dense";
import { Gmm } from "./gmm";
import { Network, batchSteps, lookaheadSteps, rowsBefore, rowsInside } from "./network";
import { Step, paddedPhones, qualityDimensions } from "./step";

const maxSenones = 4096;
/** Frames that a step's cepstra read on each side of its own two. */
const contextFrames = (cepstraFrames - 2) >> 1;
const frameBytes = bandCount << 1;
/** Beside each frame: its level, its pitch, and whether it is loud. */
const noteBytes = 6;
const highestCost = 255 << 4;

function senoneCount(pack: usize): i32 {
  return blockColumns(pack, Section.Senones, SenoneBlock.Phones);
}

function usesGmm(pack: usize): bool {
  return blockCount(pack, Section.Gmm) > 0;
}

function toSixteenths(valueQ8: i32): i8 {
  return <i8>clamp((valueQ8 + 8) >> 4, -127, 127);
}

function frameCapacity(pack: usize): i32 {
  return 2 * (lookaheadSteps(pack) + batchSteps + contextFrames);
}

/** Gathers frames into batches of steps, and gives each step's senone costs and its `Step`. */
@unmanaged
export class PassOne {
  pack: usize;
  gmm: Gmm;
  network: Network;
  senones: i32;
  lookahead: i32;
  capacity: i32;
  /** Frames from the oldest that a cepstrum still needs to the newest. */
  frames: usize;
  notes: usize;
  filled: i32;
  frameCount: i32;
  /** The first step of the next batch to go in. */
  first: i32;
  scores: usize;
  cues: usize;
  observations: usize;
  features: usize;
  /** The rows of the batch that came out last. */
  firstRow: i32;
  endRow: i32;

  static check(pack: usize): bool {
    const senones = senoneCount(pack);
    const fits =
      senones <= maxSenones &&
      isTable(pack, Section.Senones, SenoneBlock.Phones, BlockKind.Table16, 1, senones) &&
      isTable(pack, Section.Senones, SenoneBlock.LogPriors, BlockKind.Table16, 1, senones) &&
      isTable(pack, Section.Senones, SenoneBlock.Kinds, BlockKind.Table16, 1, phoneCount(pack)) &&
      isTree(pack, Section.Senones, SenoneBlock.Tree, phoneCount(pack) * statesPerPhone, 0, senones) &&
      isDense(pack, Section.Cepstra, 0, cepstraCount, cepstraFrames * bandCount);
    if (!fits) return false;
    const phones = blockData(pack, Section.Senones, SenoneBlock.Phones);
    for (let senone = 0; senone < senones; senone++) {
      if (<u32>get16(phones, senone) >= <u32>phoneCount(pack)) return false;
    }
    if (!usesGmm(pack)) return Network.check(pack, senones);
    return blockCount(pack, Section.Network) == 0 && Gmm.check(pack, senones);
  }

  static layOut(at: usize, real: bool, pack: usize): usize {
    const batchBytes = batchSteps << 1;
    let next = claim(
      at + offsetof<PassOne>(),
      frameCapacity(pack) * frameBytes,
      at + offsetof<PassOne>("frames"),
      real,
    );
    next = claim(next, frameCapacity(pack) * noteBytes, at + offsetof<PassOne>("notes"), real);
    next = claim(next, batchBytes * senoneCount(pack), at + offsetof<PassOne>("scores"), real);
    next = claim(next, batchBytes * Cue.Count, at + offsetof<PassOne>("cues"), real);
    next = claim(next, batchBytes * (cepstraCount + paddedPhones(pack)), at + offsetof<PassOne>("observations"), real);
    next = claim(next, batchBytes * qualityDimensions(pack), at + offsetof<PassOne>("features"), real);
    if (usesGmm(pack)) return Gmm.layOut(claim(next, 0, at + offsetof<PassOne>("gmm"), real), real, pack);
    return Network.layOut(claim(next, 0, at + offsetof<PassOne>("network"), real), real, pack);
  }

  init(pack: usize, scratch: usize): void {
    this.pack = pack;
    this.senones = senoneCount(pack);
    this.lookahead = lookaheadSteps(pack);
    this.capacity = frameCapacity(pack);
    if (!usesGmm(pack)) this.network.init(pack, scratch);
  }

  /** Takes the front end's current frame, and says whether a batch came out. */
  addFrame(frontEnd: FrontEnd): bool {
    this.makeRoom();
    memory.copy(this.frames + this.filled * frameBytes, frontEnd.bands, frameBytes);
    const note = this.notes + this.filled++ * noteBytes;
    set16(note, 0, frontEnd.normaliser.level);
    set16(note, 1, frontEnd.pitch);
    set16(note, 2, <i32>frontEnd.normaliser.loud);
    if (this.frameCount++ == 0) this.repeatLastFrame(2 * this.lookahead + contextFrames + 1);
    if (this.filled < this.capacity) return false;
    this.process(i32.MAX_VALUE >> 1);
    return true;
  }

  /** After the last frame: says whether another batch came out. */
  drain(): bool {
    const total = this.frameCount >> 1;
    if (total == 0 || this.first - this.lookahead >= total) return false;
    this.makeRoom();
    this.repeatLastFrame(this.capacity);
    this.process(total);
    return true;
  }

  /** Each senone's cost at a row of the last batch, in Q8, the best one's being 0. */
  senoneCosts(row: i32): usize {
    return this.scores + ((row * this.senones) << 1);
  }

  writeStep(row: i32, step: Step): void {
    const phones = paddedPhones(this.pack);
    const dimensions = qualityDimensions(this.pack);
    const observation = this.observations + ((row * (cepstraCount + phones)) << 1);
    const note = this.notes + (contextFrames + 2 * row) * noteBytes;
    trace(Trace.Observation, observation, (cepstraCount + phones) << 1);
    step.level = <i16>((get16(note, 0) + get16(note + noteBytes, 0)) >> 1);
    step.pitch = <i16>get16(note, 1);
    step.loud = get16(note, 2) != 0;
    step.phones = <u8>phones;
    step.stress = toSixteenths(get16(this.cues, row * Cue.Count + Cue.StressLogit));
    step.backward = toSixteenths(get16(this.cues, row * Cue.Count + Cue.BackwardLogit));
    for (let i = 0; i < phones; i++) store<u8>(step.costs + i, (get16(observation, cepstraCount + i) + 2) >> 2);
    for (let i = 0; i < dimensions; i++) {
      store<i8>(step.features + i, toSixteenths(get16(this.features, row * dimensions + i)));
    }
  }

  private makeRoom(): void {
    if (this.filled < this.capacity) return;
    this.filled -= 2 * batchSteps;
    memory.copy(this.frames, this.frames + 2 * batchSteps * frameBytes, this.filled * frameBytes);
    memory.copy(this.notes, this.notes + 2 * batchSteps * noteBytes, this.filled * noteBytes);
  }

  private repeatLastFrame(filled: i32): void {
    for (; this.filled < filled; this.filled++) {
      const frame = this.frames + this.filled * frameBytes;
      memory.copy(frame, frame - frameBytes, frameBytes);
    }
  }

  private process(total: i32): void {
    const pack = this.pack;
    const row = rowsBefore(this.first - this.lookahead);
    const rows = rowsInside(this.first - this.lookahead, total);
    const stride = cepstraCount + paddedPhones(pack);
    const observations = this.observations + ((row * stride) << 1);
    dense(pack, Section.Cepstra, 0, this.frames + 2 * row * frameBytes, 2 * bandCount, observations, stride, rows);
    if (usesGmm(pack)) this.gmm.process(pack, observations, stride, rows, this.scores, this.senones);
    else {
      const newest = 2 * this.lookahead + contextFrames - ((networkFrames - 2) >> 1);
      this.network.process(this.frames + newest * frameBytes, this.first, total, this.scores, this.senones, this.cues);
    }
    for (let i = 0; i < rows; i++) {
      trace(Trace.SenoneScores, this.senoneCosts(row + i), this.senones << 1);
      this.weighPhones(this.senoneCosts(row + i), observations + ((i * stride + cepstraCount) << 1));
      this.turnIntoCosts(this.senoneCosts(row + i));
    }
    const dimensions = qualityDimensions(pack);
    const features = this.features + ((row * dimensions) << 1);
    dense(pack, Section.Quality, QualityBlock.Projection, observations, stride, features, dimensions, rows);
    this.first += batchSteps;
    this.firstRow = row;
    this.endRow = row + rows;
  }

  /** Writes a quarter of each phone's negative log posterior. */
  private weighPhones(scores: usize, costs: usize): void {
    const phoneOf = blockData(this.pack, Section.Senones, SenoneBlock.Phones);
    const phones = paddedPhones(this.pack);
    for (let phone = 0; phone < phones; phone++) set16(costs, phone, i16.MIN_VALUE);
    for (let senone = 0; senone < this.senones; senone++) {
      const phone = get16(phoneOf, senone);
      set16(costs, phone, inline.always(logAddQ8(get16(costs, phone), min(get16(scores, senone), 100 * oneQ8))));
    }
    const total = logSumExpQ8(costs, phones);
    for (let phone = 0; phone < phones; phone++)
      set16(costs, phone, clamp(total - get16(costs, phone), 0, highestCost) >> 2);
  }

  private turnIntoCosts(scores: usize): void {
    const priors = blockData(this.pack, Section.Senones, SenoneBlock.LogPriors);
    const senones = this.senones;
    let best = i32.MIN_VALUE;
    for (let senone = 0; senone < senones; senone++) best = max(best, get16(scores, senone) - get16(priors, senone));
    for (let senone = 0; senone < senones; senone++) {
      set16(scores, senone, min(best - get16(scores, senone) + get16(priors, senone), <i32>i16.MAX_VALUE));
    }
  }
}
