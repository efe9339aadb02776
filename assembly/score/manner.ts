import { Step } from "../acoustic/step";
import { clamp, mean, oneQ8 } from "../dsp/fixed";
import { GateInput } from "../layout/model";
import { set16 } from "../work-area";

/** A longer silence counts as this many steps: it may lie between the reading and other talk. */
const longestPauseSteps = 50;

/** From 0 to 4. */
export function share(part: i32, whole: i32): i32 {
  return mean(part * oneQ8, whole) << 2;
}

/** How the speech sounds, whatever its words: a halting, unclear reader may be trying the right text after all. */
@unmanaged
export class Manner {
  steps: i32;
  backward: i32;
  bestCost: i32;
  /** Of the likeliest phone. */
  changes: i32;
  lastPhone: i32;
  pauseSteps: i32;
  quietSteps: i32;
  lastLevel: i32;
  risingSteps: i32;
  /** Of the level's changes: the sum of their squares, and the same with each one's sign. */
  travel: i32;
  signedTravel: i32;

  add(step: Step, speech: bool): void {
    const rise = clamp(step.level - this.lastLevel, -4 * oneQ8, 4 * oneQ8) >> 4;
    this.lastLevel = step.level;
    if (!speech) {
      this.quietSteps++;
      return;
    }
    let best = 1;
    for (let phone = 2; phone < <i32>step.phones; phone++) if (step.costQ8(phone) < step.costQ8(best)) best = phone;
    if (this.steps++ > 0) this.pauseSteps += min(this.quietSteps, longestPauseSteps);
    this.quietSteps = 0;
    this.backward += (<i32>step.backward) << 4;
    this.bestCost += step.costQ8(best);
    this.changes += <i32>(best != this.lastPhone);
    this.lastPhone = best;
    this.risingSteps += <i32>(rise > 0);
    this.travel += rise * rise;
    this.signedTravel += rise * abs(rise);
  }

  describe(inputs: usize): void {
    set16(inputs, GateInput.BackwardLogit, mean(this.backward, this.steps));
    set16(inputs, GateInput.BestCost, mean(this.bestCost, this.steps) << 2);
    set16(inputs, GateInput.ChangeShare, share(this.changes, this.steps));
    set16(inputs, GateInput.PauseShare, share(this.pauseSteps, this.pauseSteps + this.steps));
    set16(inputs, GateInput.RisingShare, share(this.risingSteps, this.steps));
    set16(inputs, GateInput.LevelSkew, mean(this.signedTravel << 2, (this.travel >> 8) + 1));
  }
}
