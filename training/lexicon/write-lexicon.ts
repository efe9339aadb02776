import {
  LetterField,
  LexiconField,
  SoundByte,
  letterCount,
  lexiconMagic,
  lexiconVersion,
  maxLexiconBytes,
} from "../../assembly/layout/lexicon.js";
import { setChecksum } from "../../sdk/checksum.js";
import { loadEngine } from "../../sdk/engine.js";
import { phoneSetId } from "../../sdk/phones.js";
import { type Pronunciation, isVowel } from "../../sdk/prompt/pronunciation.js";
import type { Dictionary } from "./cmudict.js";

export interface LetterModel {
  /** The sounds that each letter may have. */
  sounds: Map<string, Pronunciation[]>;
  templates: number[];
  weightCount: number;
  /** `weightCount + maxSoundsPerLetter` of them. */
  weights: Int8Array;
}

const wordsPerBlock = 64;

export function soundRecord(sound: Pronunciation): number {
  const byte = (phone: string | undefined, place: SoundByte): number => (phone?.charCodeAt(0) ?? 0) << (8 * place);
  return (
    byte(sound[0], SoundByte.FirstPhone) |
    byte(sound[1], SoundByte.SecondPhone) |
    byte([...sound].find(isVowel), SoundByte.Vowel)
  );
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function packEntries(dictionary: Dictionary): { blocks: number[]; entries: Buffer } {
  const blocks: number[] = [];
  let [entries, lastWord, lastPhones] = ["", "", ""];
  [...dictionary.keys()].sort().forEach((word, index) => {
    if (index % wordsPerBlock === 0) {
      blocks.push(entries.length);
      lastWord = lastPhones = "";
    }
    for (const phones of dictionary.get(word)!) {
      const [letters, sounds] = [sharedLength(word, lastWord), sharedLength(phones, lastPhones)];
      entries += String.fromCharCode(letters, word.length - letters, sounds, phones.length - sounds);
      entries += word.slice(letters) + phones.slice(sounds);
      [lastWord, lastPhones] = [word, phones];
    }
  });
  return { blocks, entries: Buffer.from(entries, "latin1") };
}

function packLetters(model: LetterModel): { letters: Int32Array; sounds: number[] } {
  const letters = new Int32Array(letterCount * LetterField.Count);
  const sounds: number[] = [];
  for (const [letter, own] of model.sounds) {
    const record = letters.subarray(letter.charCodeAt(0) * LetterField.Count);
    record[LetterField.FirstSound] = sounds.length;
    record[LetterField.SoundCount] = own.length;
    record[LetterField.IsVowel] = Number("aeiouy".includes(letter));
    sounds.push(...own.map(soundRecord));
  }
  return { letters, sounds };
}

export async function writeLexicon(dictionary: Dictionary, model: LetterModel): Promise<Buffer> {
  const { blocks, entries } = packEntries(dictionary);
  const { letters, sounds } = packLetters(model);
  const header = new Int32Array(LexiconField.Count);
  const tables = [
    header,
    letters,
    Int32Array.from(model.templates),
    Int32Array.from(sounds),
    model.weights,
    Int32Array.from(blocks),
    entries,
  ];
  header[LexiconField.Magic] = lexiconMagic;
  header[LexiconField.Version] = lexiconVersion;
  header[LexiconField.Bytes] = tables.reduce((sum, table) => sum + table.byteLength, 0);
  header[LexiconField.PhoneSetId] = phoneSetId;
  header[LexiconField.TemplateCount] = model.templates.length;
  header[LexiconField.SoundCount] = sounds.length;
  header[LexiconField.WeightCount] = model.weightCount;
  header[LexiconField.BlockCount] = blocks.length;
  if (header[LexiconField.Bytes] > maxLexiconBytes)
    throw new Error(`The lexicon would be ${header[LexiconField.Bytes]} bytes.`);
  const bytes = Buffer.concat(tables.map((table) => new Uint8Array(table.buffer, table.byteOffset, table.byteLength)));
  setChecksum(await loadEngine(), bytes, LexiconField.Checksum);
  return bytes;
}
