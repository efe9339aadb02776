// Which sounds to hint at after a reading, and which are weakest over the lesson.
import { HintField, RunField, maxWeakSounds } from "../layout/lesson";
import { phoneIndexMask } from "../layout/prompt";
import { ErrorKind, PhoneField, ResultField, SentenceField, WordField } from "../layout/result";
import { get16 } from "../work-area";
import { countUp, hintField, runField, setRunField, tallyOf } from "./run";

/** A flagged sound earns a hint at this score or less. Above it, raters of validation speakers often disagree. */
const hintScore = 35;
/** A sound's mean counts this many perfect readings too, so that one slip does not outrank a habit. */
const priorReadings = 2;

function wordRecord(result: usize, word: i32): usize {
  const sentenceFields = get16(result, ResultField.SentenceCount) * SentenceField.Count;
  return result + (ResultField.Count + sentenceFields + word * WordField.Count) * 2;
}

function firstPhoneRecord(result: usize): usize {
  return wordRecord(result, get16(result, ResultField.WordCount));
}

function phoneOf(record: usize): i32 {
  return get16(record, PhoneField.Phone) & phoneIndexMask;
}

function isSurelyWrong(record: usize): bool {
  if (get16(record, PhoneField.Error) != ErrorKind.Mispronounced) return false;
  return get16(record, PhoneField.Score) <= hintScore;
}

function isHinted(run: usize, word: i32, phone: i32): bool {
  for (let hint = 0; hint < runField(run, RunField.HintCount); hint++) {
    if (runField(run, hintField(hint, HintField.Word)) == word) return true;
    if (runField(run, hintField(hint, HintField.Phone)) == phone) return true;
  }
  return false;
}

/** Hints at the weakest sound that is surely wrong and shares neither word nor phone with an earlier hint. */
function addHint(run: usize, result: usize): bool {
  const hint = runField(run, RunField.HintCount);
  let lowest = i32.MAX_VALUE;
  let record = firstPhoneRecord(result);
  for (let word = 0; word < get16(result, ResultField.WordCount); word++) {
    const phoneCount = get16(wordRecord(result, word), WordField.PhoneCount);
    for (let place = 0; place < phoneCount; place++, record += PhoneField.Count * 2) {
      const score = get16(record, PhoneField.Score);
      if (score >= lowest || !isSurelyWrong(record) || isHinted(run, word, phoneOf(record))) continue;
      lowest = score;
      setRunField(run, hintField(hint, HintField.Word), word);
      setRunField(run, hintField(hint, HintField.Place), place);
      setRunField(run, hintField(hint, HintField.Phone), phoneOf(record));
      setRunField(run, hintField(hint, HintField.Heard), get16(record, PhoneField.Heard));
    }
  }
  return lowest != i32.MAX_VALUE;
}

export function chooseHints(run: usize, result: usize, most: i32): void {
  while (runField(run, RunField.HintCount) < most && addHint(run, result)) countUp(run, RunField.HintCount);
}

/** Counts every sound that was read: an omitted word says nothing about its sounds. */
export function tallySounds(run: usize, result: usize): void {
  let record = firstPhoneRecord(result);
  for (let left = get16(result, ResultField.PhoneCount); left > 0; left--, record += PhoneField.Count * 2) {
    if (get16(record, PhoneField.Error) == ErrorKind.Omitted) continue;
    const tally = tallyOf(run, phoneOf(record));
    tally.readings++;
    tally.scoreSum += get16(record, PhoneField.Score);
    if (isSurelyWrong(record)) tally.flagged++;
  }
}

/** Lists the sounds with the lowest mean score, among those that were surely wrong at least once. */
export function rankWeakSounds(run: usize): void {
  let listed: u64 = 0;
  setRunField(run, RunField.WeakCount, 0);
  for (let rank = 0; rank < maxWeakSounds; rank++) {
    let weakest = 0;
    let lowest = i32.MAX_VALUE;
    for (let phone = 1; phone <= phoneIndexMask; phone++) {
      const tally = tallyOf(run, phone);
      const mean = (tally.scoreSum + 100 * priorReadings) / (tally.readings + priorReadings);
      if (tally.flagged == 0 || mean >= lowest || ((listed >> phone) & 1) != 0) continue;
      weakest = phone;
      lowest = mean;
    }
    if (weakest == 0) return;
    listed |= (<u64>1) << weakest;
    setRunField(run, RunField.Weak + rank, weakest);
    countUp(run, RunField.WeakCount);
  }
}
