import { LexiconField, lookUpAreaBytes, maxWordBytes, slotBytes } from "../../assembly/layout/lexicon.js";
import { Status } from "../../assembly/layout/status.js";
import { type Asset, asAsset } from "../asset.js";
import { type Build, loadEngine } from "../engine.js";
import { UtterkitError } from "../errors.js";
import { phoneSetId } from "../phones.js";
import type { Pronunciation } from "./pronunciation.js";

/** The exports of assembly/text.ts. */
export interface TextExports {
  memory: WebAssembly.Memory;
  adler32(data: number, bytes: number): number;
  checkLexicon(lexicon: number, bytes: number): Status;
  lookUpWord(lexicon: number, word: number, wordBytes: number, area: number): number;
  guessWord(lexicon: number, word: number, wordBytes: number, area: number): number;
  findWeightRows(lexicon: number, word: number, wordBytes: number, at: number, sounds: number, rows: number): void;
  promptAreaBytes(words: number, variants: number, phones: number, textBytes: number): number;
  beginPrompt(area: number, areaBytes: number, phoneSetId: number, words: number): Status;
  addWord(area: number, textOffset: number, textBytes: number, startsSentence: number): Status;
  addVariant(area: number, phones: number, phoneCount: number): Status;
  addVariants(area: number, slots: number, count: number): Status;
  finishPrompt(area: number, text: number, textBytes: number): Status;
  builtPromptBytes(area: number): number;
  validatePrompt(prompt: number, bytes: number, phoneSetId: number, phoneCount: number): Status;
}

const wordAt = 64;
const slotsAt = wordAt + 64;
const lexiconAt = slotsAt + lookUpAreaBytes;
/** Enough for the largest prompt's area and a copy of its text. */
export const scratchBytes = 512 << 10;

/** A lexicon file inside an instance of the engine, with scratch memory behind it. */
export class LexiconFile {
  readonly at: number = lexiconAt;
  readonly heap: Uint8Array<ArrayBuffer>;

  private constructor(
    readonly engine: TextExports,
    readonly scratchAt: number,
  ) {
    this.heap = new Uint8Array(engine.memory.buffer);
  }

  static async open(bytes: Uint8Array | Asset, build?: Build): Promise<LexiconFile> {
    const scratchAt = (lexiconAt + bytes.length + 15) & ~15;
    const instance = await loadEngine<TextExports>(build);
    instance.reserve(scratchAt + scratchBytes); // the whole memory is this file's, from address 0
    const file = new LexiconFile(instance.exports, scratchAt);
    asAsset(bytes).readInto(file.heap.subarray(lexiconAt, lexiconAt + bytes.length));
    const status = file.engine.checkLexicon(lexiconAt, bytes.length);
    const fields = new Int32Array(file.heap.buffer, lexiconAt, LexiconField.Count);
    if (status !== Status.Ok || fields[LexiconField.PhoneSetId] !== phoneSetId) {
      const fault = status === Status.NewerLexicon ? "is from a newer release" : "is damaged";
      throw new UtterkitError("bad-input", `The lexicon, models/lexicon.bin, ${fault}. Install Utterkit again.`);
    }
    return file;
  }

  /** The dictionary's variants of a lower-case ASCII word, if any. */
  lookUp(word: string): Pronunciation[] {
    return this.ask(this.engine.lookUpWord, word);
  }

  /** The letter-to-sound model's one variant, or none for a word with no sound. */
  guess(word: string): Pronunciation[] {
    return this.ask(this.engine.guessWord, word);
  }

  /** Copies a string of byte-sized characters into the engine's memory. */
  write(bytes: string, at: number): void {
    for (let i = 0; i < bytes.length; i++) this.heap[at + i] = bytes.charCodeAt(i);
  }

  private ask(search: TextExports["lookUpWord"], word: string): Pronunciation[] {
    if (word.length > maxWordBytes) return [];
    this.write(word, wordAt);
    return Array.from({ length: search(lexiconAt, wordAt, word.length, slotsAt) }, (_, variant) => {
      const slot = slotsAt + variant * slotBytes;
      return String.fromCharCode(...this.heap.subarray(slot + 1, slot + 1 + this.heap[slot]));
    });
  }
}
