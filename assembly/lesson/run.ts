// A run's memory: the fields of `RunField`, a tally for each phone, then the order of the prompts.
import { HintField, RunField } from "../layout/lesson";
import { phoneIndexMask } from "../layout/prompt";
import { get32, set32 } from "../work-area";

/** How one sound has fared over the lesson. */
@unmanaged
export class Tally {
  readings: i32;
  flagged: i32;
  scoreSum: i32;
}

export function runField(run: usize, field: RunField): i32 {
  return get32(run, field);
}

export function setRunField(run: usize, field: RunField, value: i32): void {
  set32(run, field, value);
}

/** Adds one to a field, and returns its new value. */
export function countUp(run: usize, field: RunField): i32 {
  setRunField(run, field, runField(run, field) + 1);
  return runField(run, field);
}

export function hintField(hint: i32, field: HintField): RunField {
  return RunField.Hints + hint * HintField.Count + field;
}

export function tallyOf(run: usize, phone: i32): Tally {
  return changetype<Tally>(run + RunField.Count * 4 + phone * offsetof<Tally>());
}

/** Where the 16-bit index of the prompt at `position` is kept. */
export function orderSlot(run: usize, position: i32): usize {
  return changetype<usize>(tallyOf(run, phoneIndexMask + 1)) + position * 2;
}
