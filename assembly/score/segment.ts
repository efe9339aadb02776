import { Step, paddedPhones } from "../acoustic/step";
import { Graph } from "../align/graph";
import { clamp, expNegQ15, logCountQ8, logOfSumQ8, mean, oneQ8 } from "../dsp/fixed";
import { PhoneInput, SenoneBlock, Setting, levelCount } from "../layout/model";
import { Section } from "../layout/pack";
import { Stress, stressShift } from "../layout/prompt";
import { PhoneField, absent } from "../layout/result";
import { blockData, phoneCount, setting, settingsOf } from "../pack/blocks";
import { add32, claim, get16, get32, set16 } from "../work-area";
import { Quality } from "./quality";

export function phoneInputCount(pack: usize): i32 {
  return PhoneInput.Count + 2 * paddedPhones(pack);
}

@unmanaged
class Sums {
  steps: i32;
  secondStateSteps: i32;
  secondStateCost: i32;
  leastCost: i32;
  mostCost: i32;
  bestCost: i32;
  entropy: i32;
  stress: i32;
  level: i32;
  peakLevel: i32;
  /** Of each level's distance from the one before. */
  levelTravel: i32;
  lastLevel: i32;
  voicedSteps: i32;
  pitch: i32;
  firstPitch: i32;
  lastPitch: i32;
}

/** Sums up the steps of one phone: its GOP, its pass 2, and its row of input to the heads. */
@unmanaged
export class Segment {
  pack: usize;
  quality: Quality;
  sums: Sums;
  /** For each phone of the set, sums in Q8. */
  costs: usize;
  posteriors: usize;
  node: i32;
  phone: i32;
  start: i32;

  static layOut(at: usize, real: bool, pack: usize): usize {
    let next = claim(at + offsetof<Segment>(), offsetof<Sums>(), at + offsetof<Segment>("sums"), real);
    next = claim(next, paddedPhones(pack) << 2, at + offsetof<Segment>("costs"), real);
    next = claim(next, paddedPhones(pack) << 2, at + offsetof<Segment>("posteriors"), real);
    return Quality.layOut(claim(next, 0, at + offsetof<Segment>("quality"), real), real);
  }

  begin(pack: usize, graph: Graph, node: i32, start: i32): void {
    this.pack = pack;
    this.node = node;
    this.phone = graph.phone(node);
    this.start = start;
    memory.fill(changetype<usize>(this.sums), 0, offsetof<Sums>());
    memory.fill(this.costs, 0, paddedPhones(pack) << 2);
    memory.fill(this.posteriors, 0, paddedPhones(pack) << 2);
    this.sums.leastCost = i32.MAX_VALUE;
    this.quality.begin(pack, graph.leftPhone(node), this.phone, graph.rightPhone(node));
  }

  add(step: Step, secondState: bool): void {
    const sums = this.sums;
    let best = i32.MAX_VALUE;
    let entropy = 0;
    for (let phone = 0; phone < <i32>step.phones; phone++) {
      const cost = step.costQ8(phone);
      best = min(best, cost);
      add32(this.costs, phone, cost);
      if (cost > 6 * oneQ8) continue;
      const posterior = (expNegQ15(cost) + 64) >> 7;
      add32(this.posteriors, phone, posterior);
      entropy += posterior * cost;
    }
    const cost = step.costQ8(this.phone);
    const level = <i32>step.level;
    sums.steps++;
    sums.secondStateSteps += <i32>secondState;
    sums.secondStateCost += secondState ? cost : 0;
    sums.leastCost = min(sums.leastCost, cost);
    sums.mostCost = max(sums.mostCost, cost);
    sums.bestCost += best;
    sums.entropy += entropy >> 8;
    sums.stress += (<i32>step.stress) << 4;
    sums.level += level;
    sums.peakLevel = max(sums.peakLevel, level);
    sums.levelTravel += sums.steps > 1 ? abs(level - sums.lastLevel) : 0;
    sums.lastLevel = level;
    if (step.pitch != 0) {
      if (sums.voicedSteps++ == 0) sums.firstPitch = step.pitch;
      sums.lastPitch = step.pitch;
      sums.pitch += step.pitch;
    }
    this.quality.add(step);
  }

  /** Fills the phone's result but for its score, and its row but for what depends on other phones. */
  finish(graph: Graph, result: usize, row: usize): void {
    const sums = this.sums;
    const level = this.quality.finish();
    const gopCost = this.gopCost();
    const settings = settingsOf(this.pack);
    set16(result, PhoneField.Phone, graph.phoneByte(this.node));
    set16(result, PhoneField.Start, this.start);
    set16(result, PhoneField.End, this.start + sums.steps);
    set16(result, PhoneField.Heard, this.heard(graph));
    set16(result, PhoneField.Gop, -min(gopCost, setting(settings, Setting.GopFloor)));
    set16(result, PhoneField.TpdaLevel, level > 0 ? level : absent);
    set16(result, PhoneField.TpdaConfidence, level > 0 ? -get16(this.quality.costs, level - 1) : absent);

    memory.fill(row, 0, PhoneInput.Count << 1);
    this.writeCosts(row);
    this.writeProsody(row);
    set16(row, PhoneInput.GopCost, gopCost >> 1);
    for (let i = 0; i < levelCount; i++) set16(row, PhoneInput.PoorCost + i, get16(this.quality.costs, i) >> 1);
    const stress = graph.phoneByte(this.node) >> stressShift;
    set16(row, PhoneInput.StartsWord, <i32>graph.startsWord(this.node) * oneQ8);
    set16(row, PhoneInput.EndsWord, <i32>graph.endsWord(this.node) * oneQ8);
    set16(row, PhoneInput.PrimaryStress, <i32>(stress == Stress.Primary) * oneQ8);
    set16(row, PhoneInput.UnknownStress, <i32>(stress == Stress.Unknown) * oneQ8);
    const heardStress = mean(sums.stress, 2 * sums.steps);
    set16(row, PhoneInput.HeardStress, heardStress);
    set16(row, PhoneInput.StressFit, stress == Stress.Primary ? heardStress : 0);
  }

  /** Equation 1, negated, per step: the whole segment as this phone, against the whole segment as any phone. */
  private gopCost(): i32 {
    let least = i32.MAX_VALUE;
    for (let phone = 0; phone < phoneCount(this.pack); phone++) least = min(least, get32(this.costs, phone));
    let sum = 0;
    for (let phone = 0; phone < phoneCount(this.pack); phone++) sum += expNegQ15(get32(this.costs, phone) - least);
    return mean(get32(this.costs, this.phone) - least + logOfSumQ8(sum), this.sums.steps);
  }

  /** The phone that was surely said instead, or 0. A neighbour's sound in this place means that none was. */
  private heard(graph: Graph): i32 {
    const kinds = blockData(this.pack, Section.Senones, SenoneBlock.Kinds);
    let best = 0;
    let most = 0;
    let total = oneQ8; // a step's worth of doubt, since a short segment proves little
    for (let phone = 1; phone < phoneCount(this.pack); phone++) {
      const isNeighbour = phone == graph.leftPhone(this.node) || phone == graph.rightPhone(this.node);
      if (isNeighbour || get16(kinds, phone) != get16(kinds, this.phone)) continue;
      const posterior = get32(this.posteriors, phone);
      total += posterior;
      if (phone == this.phone || posterior <= most) continue;
      best = phone;
      most = posterior;
    }
    return <i64>most * oneQ8 >= <i64>total * setting(settingsOf(this.pack), Setting.HeardShare) ? best : 0;
  }

  private writeCosts(row: usize): void {
    const sums = this.sums;
    const steps = sums.steps;
    const phones = paddedPhones(this.pack);
    const total = get32(this.costs, this.phone);
    set16(row, PhoneInput.MeanCost, mean(total, 2 * steps));
    set16(row, PhoneInput.LeastCost, sums.leastCost >> 1);
    set16(row, PhoneInput.MostCost, sums.mostCost >> 1);
    set16(row, PhoneInput.FirstStateCost, mean(total - sums.secondStateCost, 2 * (steps - sums.secondStateSteps)));
    set16(row, PhoneInput.SecondStateCost, mean(sums.secondStateCost, 2 * sums.secondStateSteps));
    set16(row, PhoneInput.Margin, mean(total - sums.bestCost, 2 * steps));
    set16(row, PhoneInput.MeanPosterior, mean(get32(this.posteriors, this.phone) << 2, steps));
    set16(row, PhoneInput.Misfit, clamp((total - sums.bestCost) >> 3, 0, 8 * oneQ8));
    set16(row, PhoneInput.PeakPosterior, expNegQ15(sums.leastCost) >> 5);
    set16(row, PhoneInput.Entropy, mean(sums.entropy, steps));
    for (let phone = 0; phone < phones; phone++) {
      set16(row, PhoneInput.Count + phone, mean(get32(this.costs, phone), steps << 2));
      set16(row, PhoneInput.Count + phones + phone, mean(get32(this.posteriors, phone) << 2, steps));
    }
  }

  /** Levels and pitch stay absolute until the span is complete. */
  private writeProsody(row: usize): void {
    const sums = this.sums;
    const level = mean(sums.level, sums.steps);
    set16(row, PhoneInput.LogSteps, logCountQ8(sums.steps));
    set16(row, PhoneInput.MeanLevel, level);
    set16(row, PhoneInput.PeakLevel, sums.peakLevel);
    set16(row, PhoneInput.LevelChange, mean(sums.levelTravel, sums.steps - 1));
    set16(row, PhoneInput.MeanPitch, mean(sums.pitch, sums.voicedSteps));
    set16(row, PhoneInput.PitchSlope, clamp(sums.lastPitch - sums.firstPitch, -100, 100) << 3);
    set16(row, PhoneInput.VoicedShare, mean(sums.voicedSteps * oneQ8, sums.steps));
  }
}
