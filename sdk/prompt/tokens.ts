import { maxWords } from "../../assembly/layout/prompt.js";
import { UtterkitError } from "../errors.js";

/** A word of the prompt: a token between spaces or dashes, less its outer punctuation. */
export interface Token {
  text: string;
  /** A string index. */
  offset: number;
  /** In lower case, without accents or invisible marks, and with plain apostrophes and hyphens. */
  plain: string;
  /** What stands in braces after the word, if anything. */
  phones: string | undefined;
  /** The spaces and punctuation up to the next word. */
  gap: string;
}

/** Longer words could not be said within a variant's limit of phones. */
const maxWordLength = 150;

// Full-width stops and commas carry their own space. A byte-order mark is not a space, whatever `\s` says.
const tokenPattern = /(?:\{[^{}]*\}|\ufeff|(?<!-)-(?!-)|[^\s\p{Cc}\u200b\u2012-\u2015\u2e3a\u2e3b，。、！？；-])+/gu;
const wordPattern =
  /(?:^[-−](?=[\p{Sc}.]?\d)|(?<![.])\.(?=\d)|[#№](?=\d)|[\p{L}\p{N}\p{Sc}&@+=×÷%％°℃℉\ufffd])(?:.*[\p{L}\p{N}\p{Sc}&@+=×÷%％°℃℉\ufffd])?(?:(?![\ufe00-\ufe0f\u20e3])\p{M})*/su;
const plainLetters: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "th",
  þ: "th",
  ı: "i",
  ŋ: "ng",
};

function plainSpelling(text: string): string {
  if (/^[ -_a-~]*$/.test(text)) return text.toLowerCase();
  return text
    .replace(/[‘’‛ʼʻ`´′]/g, "'")
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, "+")
    .replace(/(?<=\d)º(?!$)/g, "°")
    .replace(/²/g, "^2")
    .replace(/³/g, "^3")
    .replace(/[™®©]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\ufe00-\ufe0f\p{Cf}]/gu, "")
    .replace(/[‐‑−]/g, "-")
    .replace(/⁄/g, "/")
    .replace(/[ßæœøłđðþıŋ]/g, (letter) => plainLetters[letter]);
}

/** Quotes the start of a word, for an error. */
export function quoted(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

function splitPhones(token: string): [spelling: string, phones?: string] {
  if (!/[{}]/.test(token)) return [token];
  const [, spelling, phones] = /^([^{}]*)\{([^{}]*)\}[^{}\p{L}\p{N}]*$/u.exec(token) ?? [];
  if (spelling && /[\p{L}\p{N}\p{S}&@%]/u.test(spelling)) return [spelling, phones];
  const advice = "Put a word's phones in one pair of braces straight after it, as in read{R EH1 D}.";
  throw new UtterkitError("bad-prompt", `The braces in ${quoted(token)} are out of place. ${advice}`);
}

export function findTokens(prompt: string): Token[] {
  const tokens: Token[] = [];
  let gapStart = 0;
  for (const match of prompt.matchAll(tokenPattern)) {
    const [spelling, phones] = splitPhones(match[0]);
    const word = wordPattern.exec(spelling) ?? (phones === undefined ? null : /\S+/.exec(spelling));
    if (!word) continue;
    const [text, offset] = [word[0], match.index + word.index];
    if (text.length > maxWordLength) {
      throw new UtterkitError("bad-prompt", `${quoted(text)} is too long for one word. Put spaces between the words.`);
    }
    if (tokens.length === maxWords) {
      throw new UtterkitError(
        "too-large",
        `The prompt has more than ${maxWords} words. Split it into shorter passages.`,
      );
    }
    if (tokens.length > 0) tokens.at(-1)!.gap = withoutPhones(prompt.slice(gapStart, offset));
    tokens.push({ text, offset, plain: plainSpelling(text), phones, gap: "" });
    gapStart = offset + text.length;
  }
  if (tokens.length > 0) tokens.at(-1)!.gap = withoutPhones(prompt.slice(gapStart));
  return tokens;
}

/** A prompt as a learner should see it. */
export function withoutPhones(prompt: string): string {
  return prompt.includes("{") ? prompt.replace(/\{[^{}]*\}/g, "") : prompt;
}
