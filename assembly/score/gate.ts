import { dense } from "../acoustic/dense";
import { rectify } from "../acoustic/elementwise";
import { Step } from "../acoustic/step";
import { clamp, logCountQ8, mean, oneQ8 } from "../dsp/fixed";
import { silentLevel } from "../dsp/normaliser";
import { GateInput, PhoneInput, SpanOutput, Trace, headOutputs } from "../layout/model";
import { Section } from "../layout/pack";
import { Verdict } from "../layout/result";
import { blockRows, isDense } from "../pack/blocks";
import { trace } from "../trace";
import { claim, get16, set16 } from "../work-area";
import { Heads } from "./heads";
import { Manner, share } from "./manner";
import { Tally } from "./tally";

const maxWidth = 64;
const leastSpeechSteps = 4;
/** Counts are capped, so that a long passage looks to the gate like the longest reading that it was trained on. */
const mostPhones = 60;
const mostSpeechSteps = 400;
const mostLevelGap = 9 * oneQ8;

export function isSpeech(step: Step): bool {
  return step.costQ8(0) > 177 && step.level > silentLevel; // silence has a posterior below one half
}

/** Decides from the whole reading whether it deserves scores. Nothing that it reads depends on silence around it. */
@unmanaged
export class Gate {
  inputs: usize;
  hidden: usize;
  manner: Manner;
  speechSteps: i32;
  loudSteps: i32;
  voicedSteps: i32;
  speechLevel: i32;
  peakLevel: i32;
  silentSteps: i32;
  silenceLevel: i32;
  stepsInPhones: i32;
  speechInPhones: i32;
  jumps: i32;
  phones: i32;
  clearPhones: i32;
  squeezedPhones: i32;
  meanCost: i32;
  leastCost: i32;
  margin: i32;
  entropy: i32;
  offPrompt: i32;
  fluency: i32;

  static check(pack: usize): bool {
    const width = blockRows(pack, Section.Gate, 0);
    return (
      width <= maxWidth &&
      isDense(pack, Section.Gate, 0, width, GateInput.Count) &&
      isDense(pack, Section.Gate, 1, headOutputs, width)
    );
  }

  static layOut(at: usize, real: bool): usize {
    let next = claim(at + offsetof<Gate>(), GateInput.Count << 1, at + offsetof<Gate>("inputs"), real);
    next = claim(next, offsetof<Manner>(), at + offsetof<Gate>("manner"), real);
    return claim(next, maxWidth << 1, at + offsetof<Gate>("hidden"), real);
  }

  addStep(step: Step, inPhone: bool): void {
    this.stepsInPhones += <i32>inPhone;
    this.manner.add(step, isSpeech(step));
    if (isSpeech(step)) {
      this.speechSteps++;
      this.speechInPhones += <i32>inPhone;
      this.loudSteps += <i32>step.loud;
      this.voicedSteps += <i32>(step.pitch != 0);
      this.speechLevel += step.level;
      this.peakLevel = max(this.peakLevel, <i32>step.level);
    } else if (step.level > silentLevel) {
      this.silentSteps++;
      this.silenceLevel += step.level;
    }
  }

  addSpan(heads: Heads, phones: i32): void {
    this.offPrompt += (heads.spanOutput(SpanOutput.OffPromptLogit) >> 1) * phones;
    this.fluency += clamp(heads.spanOutput(SpanOutput.Fluency), 0, oneQ8) * phones;
  }

  addPhone(row: usize): void {
    this.phones++;
    this.clearPhones += <i32>(get16(row, PhoneInput.LeastCost) < oneQ8 >> 1);
    this.squeezedPhones += <i32>(get16(row, PhoneInput.LogSteps) <= logCountQ8(2));
    this.meanCost += get16(row, PhoneInput.MeanCost);
    this.leastCost += get16(row, PhoneInput.LeastCost);
    this.margin += get16(row, PhoneInput.Margin);
    this.entropy += get16(row, PhoneInput.Entropy);
  }

  judge(pack: usize, tally: Tally): Verdict {
    // Speech has a pitch, or at least rises above the room. Steady noise does neither, whatever pass 1 makes of it.
    if (max(this.voicedSteps, this.loudSteps) < leastSpeechSteps) return Verdict.NoSpeech;
    this.describe(tally);
    trace(Trace.GateInputs, this.inputs, GateInput.Count << 1);
    dense(pack, Section.Gate, 0, this.inputs, 0, this.hidden, 0, 1);
    rectify(this.hidden, this.hidden, blockRows(pack, Section.Gate, 0));
    dense(pack, Section.Gate, 1, this.hidden, 0, this.inputs, 0, 1);
    let best = tally.readWords > 0 ? Verdict.Scored : Verdict.NoSpeech;
    for (let verdict = best + 1; verdict <= Verdict.TooNoisy; verdict++) {
      if (get16(this.inputs, verdict) > get16(this.inputs, best)) best = verdict;
    }
    return best;
  }

  private describe(tally: Tally): void {
    const inputs = this.inputs;
    const silence = this.silentSteps > 0 ? mean(this.silenceLevel, this.silentSteps) : silentLevel;
    const speech = mean(this.speechLevel, this.speechSteps);
    set16(inputs, GateInput.LogSpeechSteps, logCountQ8(min(this.speechSteps, mostSpeechSteps)));
    set16(inputs, GateInput.LogPromptPhones, logCountQ8(min(tally.phones, mostPhones)));
    set16(inputs, GateInput.LogReadPhones, logCountQ8(min(tally.readPhones, mostPhones)));
    set16(inputs, GateInput.LogGoodPhones, logCountQ8(min(tally.goodPhones, mostPhones)));
    set16(inputs, GateInput.ReadShare, share(tally.readWords, tally.words));
    set16(inputs, GateInput.GoodShare, share(tally.goodPhones, tally.readPhones));
    set16(inputs, GateInput.MeanCost, mean(this.meanCost, this.phones));
    set16(inputs, GateInput.LeastCost, mean(this.leastCost, this.phones));
    set16(inputs, GateInput.Margin, mean(this.margin, this.phones));
    set16(inputs, GateInput.ClearShare, share(this.clearPhones, this.phones));
    set16(inputs, GateInput.SqueezedShare, share(this.squeezedPhones, this.phones));
    set16(inputs, GateInput.UnexplainedShare, share(this.speechSteps - this.speechInPhones, this.speechSteps));
    set16(inputs, GateInput.SpeechShare, share(this.speechInPhones, this.stepsInPhones));
    set16(inputs, GateInput.VoicedShare, share(this.voicedSteps, this.speechSteps));
    set16(inputs, GateInput.JumpsPerWord, share(min(this.jumps, 2 * tally.readWords), tally.readWords));
    set16(inputs, GateInput.Entropy, mean(this.entropy, this.phones));
    set16(inputs, GateInput.SpeechOverSilence, clamp(speech - silence, -oneQ8, mostLevelGap >> 1));
    set16(inputs, GateInput.PeakOverSilence, clamp(this.peakLevel - silence, 0, mostLevelGap));
    set16(inputs, GateInput.LoudShare, share(this.loudSteps, this.speechSteps));
    set16(inputs, GateInput.PhoneScore, mean(tally.phoneScores * 10, tally.readPhones));
    set16(inputs, GateInput.OffPromptLogit, mean(this.offPrompt, this.phones));
    set16(inputs, GateInput.Fluency, mean(this.fluency, this.phones) << 2);
    this.manner.describe(inputs);
  }
}
