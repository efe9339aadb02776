import { longestVariant, startsSentence, wordCount } from "../align/graph";
import { clamp, logCountQ8, mean } from "../dsp/fixed";
import { PhoneInput, SpanInput, Trace, maxSpanPhones, maxSpanWords } from "../layout/model";
import { PhoneField, WordField } from "../layout/result";
import { trace } from "../trace";
import { claim, get16, set16 } from "../work-area";
import { Gate } from "./gate";
import { Heads } from "./heads";
import { markWord } from "./marks";
import { phoneInputCount } from "./segment";
import { Sheet } from "./sheet";

/** The word after the span that starts at `first`. A long sentence is cut into spans of about equal length. */
function spanEnd(prompt: usize, first: i32): i32 {
  let words = 0;
  let phones = 0;
  do phones += longestVariant(prompt, first + words++);
  while (first + words < wordCount(prompt) && !startsSentence(prompt, first + words) && words < 3 * maxSpanWords);
  const share = words / max((words - 1) / maxSpanWords + 1, (phones - 1) / maxSpanPhones + 1);
  let end = first + 1;
  for (phones = longestVariant(prompt, first); end < first + share; end++) {
    phones += longestVariant(prompt, end);
    if (phones > maxSpanPhones) break;
  }
  return end;
}

function mostSpanPhones(prompt: usize): i32 {
  let most = 0;
  for (let word = 0; word < wordCount(prompt);) {
    let phones = 0;
    for (const end = spanEnd(prompt, word); word < end; word++) phones += longestVariant(prompt, word);
    most = max(most, phones);
  }
  return most;
}

/** Holds the evidence of the span being read. When the reader leaves it, the heads run and only scores are kept. */
@unmanaged
export class Span {
  pack: usize;
  prompt: usize;
  sheet: Sheet;
  gate: Gate;
  /** They lie in the reading's scratch memory, and last only as long as `close` runs. */
  heads: Heads;
  first: i32;
  end: i32;
  rowBytes: i32;
  rows: usize;
  phoneBytes: usize;
  wordPhones: usize;
  /** A `SpanInput` record. */
  inputs: usize;

  static layOut(at: usize, real: bool, pack: usize, prompt: usize): usize {
    const phones = mostSpanPhones(prompt);
    let next = claim(at + offsetof<Span>(), (phones * phoneInputCount(pack)) << 1, at + offsetof<Span>("rows"), real);
    next = claim(next, phones, at + offsetof<Span>("phoneBytes"), real);
    next = claim(next, maxSpanWords, at + offsetof<Span>("wordPhones"), real);
    return claim(next, SpanInput.Count << 1, at + offsetof<Span>("inputs"), real);
  }

  static scratchBytes(pack: usize, prompt: usize): i32 {
    return <i32>Heads.layOut(0, false, pack, mostSpanPhones(prompt));
  }

  init(pack: usize, prompt: usize, sheet: Sheet, gate: Gate): void {
    this.pack = pack;
    this.prompt = prompt;
    this.sheet = sheet;
    this.gate = gate;
    this.rowBytes = phoneInputCount(pack) << 1;
  }

  /** Makes this the span that holds `word`, scoring the one before if need be. */
  moveTo(word: i32): void {
    if (word >= this.first && word < this.end) return;
    this.close();
    if (word < this.first) {
      for (this.end = word; !startsSentence(this.prompt, this.end);) this.end--;
    }
    while (this.end <= word) {
      this.first = this.end;
      this.end = spanEnd(this.prompt, this.first);
    }
  }

  row(word: i32, place: i32): usize {
    return this.rowAt(<i32>this.sheet.state(word).firstPhone - this.sheet.state(this.first).firstPhone + place);
  }

  close(): void {
    const sheet = this.sheet;
    let words = 0;
    let phones = 0;
    for (let word = this.first; word < this.end; word++) {
      if (!sheet.state(word).waiting) continue;
      const count = get16(sheet.word(word), WordField.PhoneCount);
      memory.copy(this.rowAt(phones), this.row(word, 0), count * this.rowBytes);
      for (let i = 0; i < count; i++)
        store<u8>(this.phoneBytes + phones++, get16(sheet.phone(word, i), PhoneField.Phone));
      store<u8>(this.wordPhones + words++, count);
      trace(Trace.SpanWord, sheet.word(word), WordField.Count << 1);
    }
    if (words == 0) return;
    this.relate(phones, words);
    set16(this.inputs, SpanInput.LogPhones, logCountQ8(phones));
    trace(Trace.SpanPhones, this.phoneBytes, phones);
    trace(Trace.SpanRows, this.rows, phones * this.rowBytes);
    trace(Trace.SpanInputs, this.inputs, SpanInput.Count << 1);
    Heads.layOut(changetype<usize>(this.heads), true, this.pack, phones);
    this.heads.run(this.pack, this.rows, this.phoneBytes, phones, this.wordPhones, words, this.inputs);
    this.gate.addSpan(this.heads, phones);

    for (let word = this.first, index = 0, phone = 0; word < this.end; word++) {
      if (!sheet.state(word).waiting) continue;
      const count = <i32>load<u8>(this.wordPhones + index);
      sheet.state(word).waiting = false;
      markWord(this.pack, sheet, word, this.heads, index++, phone);
      for (let i = 0; i < count; i++) this.gate.addPhone(this.rowAt(phone++));
    }
  }

  private rowAt(row: i32): usize {
    return this.rows + row * this.rowBytes;
  }

  /** The mean of one input over some rows; for pitch, over the voiced ones. */
  private meanOf(input: PhoneInput, first: i32, rows: i32): i32 {
    let total = 0;
    let count = 0;
    for (let row = first; row < first + rows; row++) {
      if (input == PhoneInput.MeanPitch && get16(this.rowAt(row), input) == 0) continue;
      total += get16(this.rowAt(row), input);
      count++;
    }
    return mean(total, count);
  }

  /** Makes level, pitch and length relative to the span and the word, so that neither gain nor voice matters. */
  private relate(phones: i32, words: i32): void {
    const level = this.meanOf(PhoneInput.MeanLevel, 0, phones);
    const pitch = this.meanOf(PhoneInput.MeanPitch, 0, phones);
    const logSteps = this.meanOf(PhoneInput.LogSteps, 0, phones);
    for (let input = PhoneInput.LogSilenceBefore; input <= PhoneInput.LogSpeechBefore; input++)
      set16(this.rows, input, 0);
    for (let word = 0, first = 0; word < words; first += load<u8>(this.wordPhones + word++)) {
      const count = <i32>load<u8>(this.wordPhones + word);
      const wordPitch = this.meanOf(PhoneInput.MeanPitch, first, count);
      let wordPeak = 0;
      for (let i = first; i < first + count; i++) wordPeak = max(wordPeak, get16(this.rowAt(i), PhoneInput.PeakLevel));
      for (let i = first; i < first + count; i++) {
        const row = this.rowAt(i);
        const peak = get16(row, PhoneInput.PeakLevel);
        const own = get16(row, PhoneInput.MeanPitch);
        set16(row, PhoneInput.MeanLevel, (get16(row, PhoneInput.MeanLevel) - level) >> 1);
        set16(row, PhoneInput.PeakLevel, (peak - level) >> 1);
        set16(row, PhoneInput.LevelInWord, (peak - wordPeak) >> 1);
        set16(row, PhoneInput.MeanPitch, own == 0 ? 0 : clamp(own - pitch, -128, 128) << 3);
        set16(row, PhoneInput.PitchInWord, own == 0 ? 0 : clamp(own - wordPitch, -128, 128) << 3);
        set16(row, PhoneInput.RelativeLogSteps, get16(row, PhoneInput.LogSteps) - logSteps);
        set16(row, PhoneInput.LogWordPhones, logCountQ8(count));
        if (i + 1 < phones)
          set16(row, PhoneInput.LogSilenceAfter, get16(this.rowAt(i + 1), PhoneInput.LogSilenceBefore));
      }
    }
  }
}
