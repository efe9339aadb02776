// A result for people, in a terminal. Every mark is a character, so nothing is lost without colour.
import { styleText } from "node:util";
import { phoneNamed } from "../sdk/phones.js";
import type { Miscue, PhoneResult, Result, Scores, WordResult } from "../sdk/result.js";
import { textAround } from "./text-around.js";

export interface ShowOptions {
  /** By default, whether standard output is a terminal that has colours. */
  colour?: boolean;
}

type Paint = (style: "bold" | "dim" | "red" | "green" | "yellow", text: string) => string;

function painter({ colour = process.stdout.isTTY && process.stdout.hasColors() }: ShowOptions): Paint {
  return (style, text) => (colour ? styleText(style, text, { validateStream: false }) : text);
}

/** A prompt's control characters would be commands to the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}

function isWrong({ error }: WordResult | PhoneResult): boolean {
  return error === "mispronounced";
}

function isWeak(word: WordResult): boolean {
  return word.error === "omitted" || isWrong(word) || word.phones.some(isWrong);
}

function markWord(word: WordResult, paint: Paint): string {
  const text = printable(word.text);
  if (word.error === "omitted") return paint("dim", `(${text})`);
  if (isWrong(word)) return paint("red", `[${text}]`);
  return paint(isWeak(word) ? "yellow" : "green", text);
}

/** The text as typed, less any `{PHONES}`: a mispronounced word is in [brackets], an omitted one in (parentheses). */
function showSentence({ words }: Result, text: string, options: ShowOptions = {}): string {
  const paint = painter(options);
  const around = textAround(text, words).map(printable);
  return [...words.map((word, at) => around[at] + markWord(word, paint)), around.at(-1)].join("").trim();
}

function showWord(word: WordResult, width: number, paint: Paint): string {
  const label = `  ${printable(word.text).padEnd(width)}  ${String(word.score).padStart(3)}`;
  const sounds = word.phones.map((phone) => (isWrong(phone) ? paint("red", `[${phone.ipa}]`) : phone.ipa));
  const heard = word.phones.flatMap(({ ipa, heard }) =>
    heard ? `/${ipa}/ sounded like /${phoneNamed(heard).ipa}/` : [],
  );
  return `${label}  /${sounds.join(" ")}/  ${heard.join(", ")}`.trimEnd();
}

function showMiscue({ kind, word, start, end }: Miscue, words: WordResult[]): string {
  const place = word < words.length ? `before "${printable(words[word].text)}"` : "at the end";
  const what = {
    repetition: () => `repeated "${printable(words[word].text)}"`,
    insertion: () => `said something else ${place}`,
    pause: () => `paused for ${(end - start).toFixed(1)} s ${place}`,
  }[kind]();
  return `  at ${start.toFixed(1)} s: ${what}`;
}

function showScores({ overall, accuracy, fluency, prosody, completeness }: Scores, paint: Paint): string {
  const parts = `accuracy ${accuracy}, fluency ${fluency}, prosody ${prosody}, completeness ${completeness}`;
  return `${paint("bold", `Overall ${overall}`)}  (${parts})`;
}

/** The marked sentence, a line in IPA for each weak word, the miscues and the scores; or a refusal's advice. */
export function showResult(result: Result, text: string, options: ShowOptions = {}): string {
  const paint = painter(options);
  const { scores, words } = result;
  if (!scores) return `${paint("bold", `No score (${result.status}).`)} ${result.advice}`;
  const weak = words.filter((word) => isWeak(word) && word.error !== "omitted");
  const width = Math.max(0, ...weak.map((word) => word.text.length));
  const details = [
    ...weak.map((word) => showWord(word, width, paint)),
    ...result.miscues.map((miscue) => showMiscue(miscue, words)),
  ];
  const omitted = words.filter(({ error }) => error === "omitted").length;
  if (omitted > 0) details.push(`  not read: ${omitted} of ${words.length} words, in (parentheses)`);
  const pace =
    result.wordsCorrectPerMinute === null ? "" : `\n${result.wordsCorrectPerMinute} words correct per minute`;
  return [showSentence(result, text, options), details.join("\n"), showScores(scores, paint) + pace]
    .filter(Boolean)
    .join("\n\n");
}
