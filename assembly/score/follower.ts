import { Step } from "../acoustic/step";
import { Graph, startsSentence } from "../align/graph";
import { clamp, logCountQ8, oneQ8 } from "../dsp/fixed";
import { PathField, PhoneInput, Setting, Trace } from "../layout/model";
import { MiscueKind, WordField } from "../layout/result";
import { setting, settingsOf } from "../pack/blocks";
import { trace } from "../trace";
import { claim, get16, set16 } from "../work-area";
import { Gate, isSpeech } from "./gate";
import { Segment } from "./segment";
import { Sheet } from "./sheet";
import { Span } from "./span";

const pauseSteps = 50;
const pauseStepsBetweenSentences = 125;
/** Speech before or after the reading is talk, not an insertion, if it is longer or further off than this. */
const talkSteps = 60;
/** The heads learnt from gaps up to about this long. */
const longestGapSteps = 150;
/** Filler speech this close to a word touches it. */
const touchingSteps = 3;
/** About the longest that a learner takes over a word. */
const wordSteps = 40;

/** What has happened since the last word that was read. */
@unmanaged
class Gap {
  silence: i32;
  speech: i32;
  /** Steps of filler and of false starts. */
  wasted: i32;
  filler: i32;
  fillerStart: i32;
  fillerEnd: i32;
  /** The current run of silence, and the longest. */
  quiet: i32;
  pauseStart: i32;
  pauseEnd: i32;
}

/** Follows the decided path: cuts it into segments, keeps each word's last attempt, and notes the miscues. */
@unmanaged
export class Follower {
  pack: usize;
  graph: Graph;
  sheet: Sheet;
  gate: Gate;
  span: Span;
  segment: Segment;
  gap: Gap;
  traced: usize;
  steps: i32;
  state: i32;
  /** The word being attempted, or −1. */
  word: i32;
  wordStart: i32;
  place: i32;
  repeated: bool;
  /** The last word that was read, or −1, and its end. */
  lastWord: i32;
  lastEnd: i32;

  static layOut(at: usize, real: bool, pack: usize, prompt: usize): usize {
    let next = claim(at + offsetof<Follower>(), offsetof<Gap>(), at + offsetof<Follower>("gap"), real);
    next = claim(next, PathField.Count << 1, at + offsetof<Follower>("traced"), real);
    next = Sheet.layOut(claim(next, 0, at + offsetof<Follower>("sheet"), real), real, prompt);
    next = Gate.layOut(claim(next, 0, at + offsetof<Follower>("gate"), real), real);
    next = Span.layOut(claim(next, 0, at + offsetof<Follower>("span"), real), real, pack, prompt);
    return Segment.layOut(claim(next, 0, at + offsetof<Follower>("segment"), real), real, pack);
  }

  init(pack: usize, graph: Graph): void {
    this.pack = pack;
    this.graph = graph;
    this.state = graph.silenceState(0);
    this.word = -1;
    this.lastWord = -1;
    this.span.init(pack, graph.prompt, this.sheet, this.gate);
  }

  add(state: i32, step: Step): void {
    const graph = this.graph;
    const node = state >> 1;
    const inGap = graph.isGap(node);
    const entering = !inGap && (state & 1) == 0 && state != this.state;
    if (inGap || entering) this.endSegment(inGap || graph.startsWord(node));
    if (entering) {
      if (graph.startsWord(node)) this.beginWord(graph.word(node));
      this.segment.begin(this.pack, graph, node, this.steps);
    }
    if (inGap) this.addToGap(step, (state & 1) != 0);
    else this.segment.add(step, (state & 1) != 0);
    this.gate.addStep(step, !inGap);
    if (isDefined(TRACING)) {
      set16(this.traced, PathField.PromptPhone, inGap ? -1 - (state & 1) : node);
      set16(this.traced, PathField.State, state & 1);
      set16(this.traced, PathField.Word, graph.word(node));
      set16(this.traced, PathField.Pitch, step.pitch);
      trace(Trace.Path, this.traced, PathField.Count << 1);
    }
    this.state = state;
    this.steps++;
  }

  finish(): void {
    this.endSegment(true);
    const gap = this.gap;
    if (this.lastWord >= 0 && gap.fillerEnd - this.lastEnd <= talkSteps) {
      this.noteInsertion(min(this.lastWord + 1, this.graph.words - 1));
    }
    this.describeWhatFollowed(this.graph.words);
    this.span.close();
  }

  private addToGap(step: Step, filler: bool): void {
    const gap = this.gap;
    if (filler) {
      if (gap.filler++ == 0) gap.fillerStart = this.steps;
      gap.fillerEnd = this.steps + 1;
      gap.wasted++;
      gap.quiet = 0;
      return;
    }
    gap.silence++;
    gap.speech += <i32>isSpeech(step);
    if (++gap.quiet <= gap.pauseEnd - gap.pauseStart) return;
    gap.pauseEnd = this.steps + 1;
    gap.pauseStart = gap.pauseEnd - gap.quiet;
  }

  private beginWord(word: i32): void {
    this.describeWhatFollowed(word);
    this.span.moveTo(word);
    const state = this.sheet.state(word);
    const result = this.sheet.word(word);
    this.repeated = state.read;
    if (state.read)
      this.sheet.addMiscue(MiscueKind.Repetition, word, get16(result, WordField.Start), get16(result, WordField.End));
    this.gate.jumps += <i32>(word != this.lastWord + 1);
    state.read = false;
    state.waiting = false;
    this.word = word;
    this.wordStart = this.steps;
    this.place = 0;
  }

  private endSegment(leavingWord: bool): void {
    const word = this.word;
    if (word < 0) return;
    this.segment.finish(this.graph, this.sheet.phone(word, this.place), this.span.row(word, this.place));
    this.place++;
    if (!leavingWord) return;
    this.word = -1;
    if (!this.graph.endsWord(this.segment.node)) {
      this.sheet.addMiscue(MiscueKind.Repetition, word, this.wordStart, this.steps);
      this.gap.wasted += this.steps - this.wordStart;
      this.gap.quiet = 0;
    } else this.endWord(word);
  }

  private endWord(word: i32): void {
    const gap = this.gap;
    const result = this.sheet.word(word);
    this.sheet.state(word).read = true;
    this.sheet.state(word).waiting = true;
    set16(result, WordField.PhoneCount, this.place);
    set16(result, WordField.Start, this.wordStart);
    set16(result, WordField.End, this.steps);

    const row = this.span.row(word, 0);
    set16(row, PhoneInput.LogSilenceBefore, logCountQ8(min(gap.silence, longestGapSteps)));
    set16(row, PhoneInput.LogFillerBefore, logCountQ8(min(gap.wasted, longestGapSteps)));
    set16(row, PhoneInput.LogSpeechBefore, logCountQ8(min(gap.speech, longestGapSteps)));
    set16(row, PhoneInput.Repeated, <i32>this.repeated * oneQ8);
    set16(row, PhoneInput.LogFillerJustBefore, this.touchingFiller(this.wordStart - gap.fillerEnd));
    set16(row, PhoneInput.LogLostBefore, this.lostSpeech(word));

    if (this.lastWord >= 0 || this.wordStart - gap.fillerStart <= talkSteps) this.noteInsertion(word);
    const longPause = startsSentence(this.graph.prompt, word) ? pauseStepsBetweenSentences : pauseSteps;
    if (this.lastWord >= 0 && gap.pauseEnd - gap.pauseStart >= longPause) {
      this.sheet.addMiscue(MiscueKind.Pause, word, gap.pauseStart, gap.pauseEnd);
    }
    memory.fill(changetype<usize>(gap), 0, offsetof<Gap>());
    this.lastWord = word;
    this.lastEnd = this.steps;
  }

  /** Tells the heads of the gap between the last word that was read and `next`. */
  private describeWhatFollowed(next: i32): void {
    const word = this.lastWord;
    if (word < 0 || !this.sheet.state(word).waiting) return;
    const row = this.span.row(word, get16(this.sheet.word(word), WordField.PhoneCount) - 1);
    set16(row, PhoneInput.LogFillerJustAfter, this.touchingFiller(this.gap.fillerStart - this.lastEnd));
    set16(row, PhoneInput.LogLostAfter, this.lostSpeech(next));
  }

  private touchingFiller(distance: i32): i32 {
    return distance <= touchingSteps ? logCountQ8(min(this.gap.filler, wordSteps)) : 0;
  }

  private lostSpeech(next: i32): i32 {
    return logCountQ8(clamp((next - this.lastWord - 1) * wordSteps, 0, min(this.gap.filler, longestGapSteps)));
  }

  private noteInsertion(word: i32): void {
    const gap = this.gap;
    if (gap.filler == 0 || gap.filler < setting(settingsOf(this.pack), Setting.LeastInsertion)) return;
    this.sheet.addMiscue(MiscueKind.Insertion, word, gap.fillerStart, gap.fillerEnd);
  }
}
