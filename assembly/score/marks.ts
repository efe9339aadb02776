import { mean, oneQ8, percent, sigmoidQ8 } from "../dsp/fixed";
import { PhoneOutput, Setting, SpanOutput, WordOutput } from "../layout/model";
import { ErrorKind, PhoneField, ScoreField, WordField, absent } from "../layout/result";
import { setting, settingsOf } from "../pack/blocks";
import { get16, set16 } from "../work-area";
import { Heads } from "./heads";
import { Sheet } from "./sheet";

/** The expected error, in points, at which confidence reaches 0. */
const hopelessError = 40;

export function confidenceOf(expectedError: i32): i32 {
  return max(100 - mean(expectedError * 100, hopelessError), 0);
}

/** Equations 7 and 8: the mean level of the confident phones, or of all where none is confident. In Q8. */
function twoPassScore(sheet: Sheet, word: i32, phones: i32, threshold: i32): i32 {
  let levels = 0;
  let trained = 0;
  let confidentLevels = 0;
  let confident = 0;
  for (let place = 0; place < phones; place++) {
    const level = get16(sheet.phone(word, place), PhoneField.TpdaLevel);
    if (level == absent) continue;
    levels += level;
    trained++;
    if (get16(sheet.phone(word, place), PhoneField.TpdaConfidence) < threshold) continue;
    confidentLevels += level;
    confident++;
  }
  if (confident > 0) return mean(confidentLevels * oneQ8, confident);
  return trained > 0 ? mean(levels * oneQ8, trained) : absent;
}

/** Turns the heads' outputs for their word `index`, whose phones start at `firstRow`, into the word's result. */
export function markWord(pack: usize, sheet: Sheet, word: i32, heads: Heads, index: i32, firstRow: i32): void {
  const settings = settingsOf(pack);
  const result = sheet.word(word);
  const phones = get16(result, WordField.PhoneCount);
  let wrong = sigmoidQ8(heads.wordOutput(index, WordOutput.FaultLogit)) >= setting(settings, Setting.WordFlag);
  let gop = 0;
  for (let place = 0; place < phones; place++) {
    const phone = sheet.phone(word, place);
    const chance = sigmoidQ8(heads.phoneOutput(firstRow + place, PhoneOutput.MispronouncedLogit));
    const flagged = chance >= setting(settings, Setting.PhoneFlag);
    set16(phone, PhoneField.Score, percent(heads.phoneOutput(firstRow + place, PhoneOutput.Score)));
    set16(phone, PhoneField.Error, flagged ? ErrorKind.Mispronounced : ErrorKind.None);
    if (!flagged) set16(phone, PhoneField.Heard, 0);
    wrong = wrong || flagged;
    gop += get16(phone, PhoneField.Gop);
  }
  // A flagged word is never also called good.
  const score = min(
    percent(heads.wordOutput(index, WordOutput.Score)),
    wrong ? setting(settings, Setting.AverageWord) - 1 : 100,
  );
  const level =
    1 + <i32>(score >= setting(settings, Setting.PoorWord)) + <i32>(score >= setting(settings, Setting.AverageWord));
  set16(result, WordField.Score, score);
  set16(result, WordField.Level, level);
  // Raters give a wrongly stressed word half marks.
  set16(result, WordField.Stress, 100 - percent(sigmoidQ8(heads.wordOutput(index, WordOutput.WrongStressLogit)) >> 1));
  set16(result, WordField.Confidence, confidenceOf(percent(heads.wordOutput(index, WordOutput.ExpectedError))));
  set16(result, WordField.Error, wrong ? ErrorKind.Mispronounced : ErrorKind.None);
  set16(result, WordField.Gop, mean(gop, phones));
  set16(result, WordField.Tpda, twoPassScore(sheet, word, phones, -setting(settings, Setting.QualityThreshold)));

  const state = sheet.state(word);
  // The search may squeeze a short word that nobody said between two others, rather than pay for a skip.
  state.read = sigmoidQ8(heads.wordOutput(index, WordOutput.OmittedLogit)) < setting(settings, Setting.OmittedFlag);
  state.spanError = percent(heads.spanOutput(SpanOutput.ExpectedError));
  state.spanScores = 0;
  for (let field = 0; field < ScoreField.Completeness; field++)
    state.spanScores |= percent(heads.spanOutput(field)) << (field << 3);
}
