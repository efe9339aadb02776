import { longestVariant, startsSentence, wordCount } from "../align/graph";
import {
  MiscueField,
  MiscueKind,
  PhoneField,
  ResultField,
  ScoreField,
  SentenceField,
  WordField,
} from "../layout/result";
import { claim, set16 } from "../work-area";

/** What is known of a word besides its result. */
@unmanaged
class WordState {
  /** Its first place among the sheet's phones, where it has room for its longest variant. */
  firstPhone: u16;
  /** Whether its last attempt reached its end. */
  read: bool;
  /** Whether that attempt still waits for the heads. */
  waiting: bool;
  /** Of the span that it was scored in, 0 to 100: the expected error, and the first four scores, a byte each. */
  spanError: i32;
  spanScores: u32;

  spanScore(field: ScoreField): i32 {
    return (this.spanScores >> (field << 3)) & 255;
  }
}

/** The result while it is being filled in. Its parts lie in their final order, with room to spare between them. */
@unmanaged
export class Sheet {
  states: usize;
  header: usize;
  words: usize;
  phones: usize;
  miscues: usize;
  miscueCount: i32;
  miscueCap: i32;

  static layOut(at: usize, real: bool, prompt: usize): usize {
    const words = wordCount(prompt);
    let next = claim(at + offsetof<Sheet>(), words * offsetof<WordState>(), at + offsetof<Sheet>("states"), real);
    const sheet = changetype<Sheet>(at);
    let sentences = 0;
    let phones = 0;
    for (let word = 0; word < words; word++) {
      if (real) sheet.state(word).firstPhone = <u16>phones;
      sentences += <i32>startsSentence(prompt, word);
      phones += longestVariant(prompt, word);
    }
    const miscueCap = 32 + 2 * words;
    if (real) {
      sheet.header = next;
      sheet.words = next + ((ResultField.Count + sentences * SentenceField.Count) << 1);
      sheet.phones = sheet.words + ((words * WordField.Count) << 1);
      sheet.miscueCap = miscueCap;
    }
    next +=
      (ResultField.Count + sentences * SentenceField.Count + words * WordField.Count + phones * PhoneField.Count) << 1;
    return claim(next, (miscueCap * MiscueField.Count) << 1, at + offsetof<Sheet>("miscues"), real);
  }

  state(word: i32): WordState {
    return changetype<WordState>(this.states + word * offsetof<WordState>());
  }

  word(word: i32): usize {
    return this.words + ((word * WordField.Count) << 1);
  }

  phone(word: i32, place: i32): usize {
    return this.phones + (((this.state(word).firstPhone + place) * PhoneField.Count) << 1);
  }

  addMiscue(kind: MiscueKind, word: i32, start: i32, end: i32): void {
    if (this.miscueCount == this.miscueCap) return;
    const miscue = this.miscues + ((this.miscueCount++ * MiscueField.Count) << 1);
    set16(miscue, MiscueField.Kind, kind);
    set16(miscue, MiscueField.Word, word);
    set16(miscue, MiscueField.Start, start);
    set16(miscue, MiscueField.End, end);
  }
}
