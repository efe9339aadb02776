// The file that a teacher writes: a prompt on each line, or a table with a column of prompts.
import { parse } from "node:path";
import { UtterkitError } from "../sdk/errors.js";
import { type LessonRules, ruleRanges } from "../sdk/lesson/write.js";
import { readTextFile } from "./read-file.js";
import { parseDecimal, readTable } from "./read-table.js";

export interface LessonText {
  title: string;
  rules: Partial<LessonRules>;
  prompts: { text: string; where: string }[];
}

export const maxLessonFileBytes: number = 4 << 20;

const settings = ["title", "order", "tries", "pass", "hints"] as const;
const otherNames: Partial<Record<Setting, string[]>> = { pass: ["pass mark", "pass score"], tries: ["attempts"] };
const textHeadings = ["text", "prompt", "prompts", "sentence", "sentences", "word", "words", "phrase"];
/** "3.", "3)", "(3)", their Chinese forms, or a bullet. "3.5" and "-3" are the prompt's own. */
const listMark = /^([(（]?\d{1,3}[.)．）、](\s+|(?=[\p{L}"“]))|[-*–]\s+|•\s*)/u;
/** Comes along when a lesson is copied from a chat. */
const codeFence = /^```\w*$/;

type Setting = (typeof settings)[number];
type Settings = { title?: string } & Partial<LessonRules>;

function fault(where: string, message: string): UtterkitError {
  return new UtterkitError("bad-input", `${where}: ${message}`);
}

function settingValue(name: Setting, typed: string, where: string): string | number {
  if (name === "title") return typed;
  const text = typed.normalize("NFKC"); // as from a keyboard in full-width mode
  if (name === "order") {
    if (/^(written|shuffled)$/i.test(text)) return text.toLowerCase();
    throw fault(where, `the order is "${text}". Write "written" or "shuffled".`);
  }
  const [least, most] = ruleRanges[name];
  const value = parseDecimal(name === "pass" ? text.replace(/\s*%$/, "") : text, where);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw fault(where, `"${name}" is ${text}. Give a whole number from ${least} to ${most}.`);
}

function takeSetting(found: Settings, name: Setting, text: string, where: string): void {
  const value = settingValue(name, text, where);
  if ((found[name] ?? value) !== value) {
    throw fault(where, `"${name}" is set to both ${found[name]} and ${value}. A lesson has one value for it.`);
  }
  Object.assign(found, { [name]: value });
}

function fromLines(path: string, text: string, found: Settings): LessonText["prompts"] {
  const prompts: LessonText["prompts"] = [];
  for (const [index, raw] of text.split("\n").entries()) {
    const [line, where] = [raw.trim(), `${path}, line ${index + 1}`];
    if (line === "" || line.startsWith("#")) continue;
    const [, word = "", value = ""] = /^(\w+(?: [a-z]+)?)\s*[:=：]\s*(.*)$/i.exec(line) ?? [];
    const name = settings.find((setting) => [setting, ...(otherNames[setting] ?? [])].includes(word.toLowerCase()));
    if (name && value === "") continue; // left blank, like an empty cell
    if (name) takeSetting(found, name, value, where);
    else if (prompts.length === 0 && /^\d+\s*%?$/.test(value)) {
      const advice = `Use ${settings.join(", ")}; or, if the line is a prompt, begin it with "- ".`;
      throw fault(where, `there is no setting "${word}". ${advice}`);
    } else prompts.push({ text: line.replace(listMark, ""), where });
  }
  return prompts;
}

async function fromTable(path: string, found: Settings): Promise<LessonText["prompts"]> {
  const rows = await readTable(path, {
    required: ["text"],
    optional: settings,
    aliases: { ...otherNames, text: textHeadings },
  });
  for (const { cells, where } of rows) {
    for (const name of settings) if (cells[name]) takeSetting(found, name, cells[name], where);
  }
  return rows.filter(({ cells }) => cells.text).map(({ cells, where }) => ({ text: cells.text, where }));
}

/** Spreadsheets also save tables as ".txt", with tabs. */
function isTable(extension: string, text: string): boolean {
  const isHeader = (cells: string[]): boolean => cells.length > 1 && cells.some((cell) => textHeadings.includes(cell));
  const lines = text.toLowerCase().split("\n", 50);
  return /^\.(csv|tsv|jsonl)$/i.test(extension) || lines.some((line) => isHeader(line.split("\t")));
}

export async function readLessonText(path: string): Promise<LessonText> {
  const { name, ext } = parse(path);
  const text = await readTextFile(path, maxLessonFileBytes);
  if (text.startsWith("{\\rtf")) throw fault(path, "this is rich text. Save it as plain text.");
  const found: Settings = {};
  const prompts = isTable(ext, text) ? await fromTable(path, found) : fromLines(path, text, found);
  const { title = name, ...rules } = found;
  return { title, rules, prompts: prompts.filter(({ text }) => !codeFence.test(text)) };
}
