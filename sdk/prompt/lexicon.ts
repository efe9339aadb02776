import { openAsset } from "#assets";
import type { Build } from "../engine.js";
import { UtterkitError } from "../errors.js";
import { clitics, derivations } from "./endings.js";
import { LexiconFile } from "./lexicon-file.js";
import { pinyinVariants } from "./pinyin.js";
import { type Pronunciation, parseVariants } from "./pronunciation.js";
import { findTokens, quoted } from "./tokens.js";
import { anyOf, distinctVariants, inSequence } from "./variants.js";

/** A user's own words, each with its phones in ARPAbet or IPA, or a list of variants. They replace the dictionary's. */
export type OwnWords = Readonly<Record<string, string | readonly string[]>>;

const maxRemembered = 20000;

/** The pronunciations of plainly spelled words: a user's own, the dictionary's, or else derived or guessed. */
export class Lexicon {
  private readonly remembered = new Map<string, Pronunciation[]>();

  constructor(
    readonly file: LexiconFile,
    readonly own: ReadonlyMap<string, Pronunciation[]>,
  ) {}

  /** Only what is listed. */
  listed(word: string): Pronunciation[] {
    return this.own.get(word) ?? this.file.lookUp(word);
  }

  /** Works out the variants for `key` once. */
  remember(key: string, find: () => Pronunciation[]): Pronunciation[] {
    let variants = this.remembered.get(key);
    if (!variants) {
      variants = distinctVariants(find());
      if (this.remembered.size === maxRemembered) this.remembered.clear();
      this.remembered.set(key, variants);
    }
    return variants;
  }

  /** For a word of the letters a to z and apostrophes, or a letter's name such as "b.". */
  pronounce(word: string): Pronunciation[] {
    return this.remember(word, () => {
      const listed = this.listed(word);
      return listed.length > 0 ? listed : this.derive(word);
    });
  }

  /** Letter by letter. */
  spell(word: string): Pronunciation[] {
    return inSequence(Array.from(word.replaceAll("'", ""), (letter) => this.file.lookUp(`${letter}.`)));
  }

  private derive(word: string): Pronunciation[] {
    const apostrophe = word.lastIndexOf("'");
    const clitic = apostrophe > 0 && clitics.get(word.slice(apostrophe + 1));
    if (clitic) return this.pronounce(word.slice(0, apostrophe)).map(clitic);
    for (const [pattern, stem, affix] of derivations) {
      const stems = pattern.test(word) ? this.listed(word.replace(pattern, stem)) : [];
      if (stems.length > 0) return stems.map(affix);
    }
    const guessed = this.file.guess(word);
    if (guessed.length === 0 || !/[aeiouy]/.test(word)) return anyOf([this.spell(word), guessed]);
    return [...guessed, ...pinyinVariants(word)];
  }
}

/** Checks one entry of a user's lexicon, and returns the word's plain spelling with its variants. */
export function parseOwnWord(word: string, phones: OwnWords[string]): [string, Pronunciation[]] {
  const tokens = findTokens(word);
  if (tokens.length !== 1 || tokens[0].phones !== undefined) {
    throw new UtterkitError(
      "bad-input",
      `${quoted(word)} in the lexicon is not one word. Give each word its own entry.`,
    );
  }
  const written: unknown[] = [phones].flat();
  if (written.length === 0 || written.some((variant) => typeof variant !== "string")) {
    throw new UtterkitError("bad-input", `${quoted(word)} in the lexicon needs its phones as text, such as "R EH1 D".`);
  }
  return [tokens[0].plain, parseVariants(written.join("|"), word)];
}

export async function loadLexicon(own: OwnWords = {}, build?: Build): Promise<Lexicon> {
  if (typeof own !== "object" || own === null || Array.isArray(own)) {
    throw new UtterkitError(
      "bad-call",
      'The lexicon must be an object of words, such as { Siobhan: "SH IH0 V AO1 N" }.',
    );
  }
  const words = new Map<string, Pronunciation[]>();
  for (const [word, phones] of own instanceof Map ? own : Object.entries(own)) {
    const [plain, variants] = parseOwnWord(word, phones);
    words.set(plain, distinctVariants([...(words.get(plain) ?? []), ...variants]));
  }
  return new Lexicon(await LexiconFile.open(await openAsset("models/lexicon.bin"), build), words);
}
