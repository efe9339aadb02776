import {
  LessonField,
  LessonOrder,
  LessonPromptField,
  lessonMagic,
  lessonVersion,
  maxHints,
  maxLessonBytes,
  maxLessonPrompts,
  maxTitleBytes,
  maxTries,
} from "../../assembly/layout/lesson.js";
import { setChecksum } from "../checksum.js";
import { loadModule } from "../engine.js";
import { UtterkitError } from "../errors.js";
import type { LessonExports } from "./module.js";

export interface LessonRules {
  order: "written" | "shuffled";
  /** Scored readings of one prompt, at most. */
  tries: number;
  /** The overall score at which a reading passes. */
  pass: number;
  /** Hints after one reading, at most. */
  hints: number;
}

export interface LessonSource {
  title: string;
  /** Compiled prompts. */
  prompts: Uint8Array[];
  rules?: Partial<LessonRules>;
}

const defaultRules: LessonRules = { order: "written", tries: 3, pass: 70, hints: maxHints };
export const ruleRanges = { tries: [1, maxTries], pass: [0, 100], hints: [0, maxHints] } as const;

function check(promptCount: number, titleBytes: number, bytes: number, rules: LessonRules): void {
  if (promptCount === 0) throw new UtterkitError("bad-input", "the lesson has no prompts. Write one on each line.");
  if (promptCount > maxLessonPrompts || bytes > maxLessonBytes) {
    const limits = `${maxLessonPrompts} prompts and ${maxLessonBytes >> 20} MB when compiled`;
    throw new UtterkitError("too-large", `a lesson holds at most ${limits}. Split it.`);
  }
  if (titleBytes > maxTitleBytes) {
    throw new UtterkitError("too-large", `the title is longer than ${maxTitleBytes} bytes. Shorten it.`);
  }
  for (const [name, [least, most]] of Object.entries(ruleRanges)) {
    const value = rules[name as keyof typeof ruleRanges];
    if (Number.isInteger(value) && value >= least && value <= most) continue;
    throw new UtterkitError("bad-input", `"${name}" is ${value}. Give a whole number from ${least} to ${most}.`);
  }
}

export async function writeLesson(source: LessonSource): Promise<Uint8Array> {
  const { prompts } = source;
  const rules = { ...defaultRules, ...source.rules };
  const title = new TextEncoder().encode(source.title);
  const titleAt = (LessonField.Count + prompts.length * LessonPromptField.Count) * 4;
  let next = (titleAt + title.length + 3) & ~3;
  const size = prompts.reduce((sum, prompt) => sum + prompt.length, next);
  check(prompts.length, title.length, size, rules);

  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  const set = (field: number, value: number): void => view.setInt32(field * 4, value, true);
  set(LessonField.Magic, lessonMagic);
  set(LessonField.Version, lessonVersion);
  set(LessonField.Bytes, size);
  set(LessonField.PromptCount, prompts.length);
  set(LessonField.TitleBytes, title.length);
  set(LessonField.Order, rules.order === "shuffled" ? LessonOrder.Shuffled : LessonOrder.Written);
  set(LessonField.Tries, rules.tries);
  set(LessonField.PassScore, rules.pass);
  set(LessonField.Hints, rules.hints);
  bytes.set(title, titleAt);
  for (const [index, prompt] of prompts.entries()) {
    const entry = LessonField.Count + index * LessonPromptField.Count;
    set(entry + LessonPromptField.Offset, next);
    set(entry + LessonPromptField.Bytes, prompt.length);
    bytes.set(prompt, next);
    next += prompt.length;
  }

  setChecksum(await loadModule<LessonExports>("lesson"), bytes, LessonField.Checksum);
  return bytes;
}
