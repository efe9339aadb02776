// A lesson's rules, as a state machine over the engine's results. `lesson` has passed `checkLesson`, and `run` is
// `runBytes` of memory on a 4-byte boundary. A run holds no address, so it may be moved or stored.
import { LessonField, LessonOrder, Outcome, RunField, maxRefusals, runBytes } from "../layout/lesson";
import { ResultField, ScoreField, Verdict } from "../layout/result";
import { get16 } from "../work-area";
import { lessonField } from "./lesson";
import { countUp, orderSlot, runField, setRunField } from "./run";
import { chooseHints, rankWeakSounds, tallySounds } from "./sounds";

function moveTo(run: usize, lesson: usize, position: i32): void {
  const over = position == lessonField(lesson, LessonField.PromptCount);
  setRunField(run, RunField.Prompt, over ? -1 : <i32>load<u16>(orderSlot(run, position)));
  setRunField(run, RunField.Position, position);
  setRunField(run, RunField.Tries, 0);
  setRunField(run, RunField.Refusals, 0);
}

/** `seed` picks the order of a shuffled lesson. */
export function startRun(run: usize, lesson: usize, seed: u32): void {
  memory.fill(run, 0, runBytes);
  const shuffled = lessonField(lesson, LessonField.Order) == LessonOrder.Shuffled;
  for (let index = 0; index < lessonField(lesson, LessonField.PromptCount); index++) {
    seed = (seed ^ (seed >> 15)) * 0x2c1b3c6d + 0x297a2d39;
    const place = shuffled ? <i32>(((seed >> 16) * <u32>(index + 1)) >> 16) : index;
    store<u16>(orderSlot(run, index), load<u16>(orderSlot(run, place)));
    store<u16>(orderSlot(run, place), <u16>index);
  }
  moveTo(run, lesson, 0);
}

/** Moves to the next prompt, as when the learner turns down a retry. */
export function skipPrompt(run: usize, lesson: usize): void {
  if (runField(run, RunField.Prompt) >= 0) moveTo(run, lesson, runField(run, RunField.Position) + 1);
}

function judge(run: usize, lesson: usize, result: usize): Outcome {
  if (get16(result, ResultField.Verdict) != Verdict.Scored) {
    return countUp(run, RunField.Refusals) < maxRefusals ? Outcome.ReadAgain : Outcome.MovedOn;
  }
  chooseHints(run, result, lessonField(lesson, LessonField.Hints));
  tallySounds(run, result);
  rankWeakSounds(run);
  if (get16(result, ScoreField.Overall) >= lessonField(lesson, LessonField.PassScore)) {
    countUp(run, RunField.Passed);
    return Outcome.Passed;
  }
  return countUp(run, RunField.Tries) < lessonField(lesson, LessonField.Tries) ? Outcome.TryAgain : Outcome.MovedOn;
}

/** Takes the engine's result for the current prompt, and leaves its hints in the run. */
export function takeResult(run: usize, lesson: usize, result: usize): Outcome {
  setRunField(run, RunField.HintCount, 0);
  if (runField(run, RunField.Prompt) < 0) return Outcome.MovedOn;
  const outcome = judge(run, lesson, result);
  if (outcome == Outcome.Passed || outcome == Outcome.MovedOn) skipPrompt(run, lesson);
  return outcome;
}
