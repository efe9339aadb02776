import { maxLessonPrompts } from "../assembly/layout/lesson.js";
import { UtterkitError, located } from "../sdk/errors.js";
import { isLesson, openLesson, writeLesson } from "../sdk/lesson/index.js";
import { compilePrompt, loadLexicon, readPrompt } from "../sdk/prompt/index.js";
import { maxLessonFileBytes, readLessonText } from "./lesson-text.js";
import { readBytes } from "./read-file.js";
import { readLexicon } from "./read-lexicon.js";

async function at<T>(where: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw located(where, cause);
  }
}

/** A compiled lesson, from either a teacher's file or a compiled one. `lexicon` is a file of own pronunciations. */
export async function loadLesson(path: string, options: { lexicon?: string } = {}): Promise<Uint8Array> {
  const bytes = await readBytes(path, maxLessonFileBytes);
  if (isLesson(bytes)) {
    await at(path, async () => (await openLesson(bytes)).prompts.forEach((prompt) => readPrompt(prompt)));
    return bytes;
  }
  const { title, rules, prompts } = await readLessonText(path);
  if (prompts.length > maxLessonPrompts) {
    const message = `${path}: it has ${prompts.length} prompts, and a lesson holds ${maxLessonPrompts}. Split it.`;
    throw new UtterkitError("too-large", message);
  }
  const lexicon = await loadLexicon(options.lexicon === undefined ? {} : await readLexicon(options.lexicon));
  const compiled: Uint8Array[] = [];
  for (const { text, where } of prompts) compiled.push(await at(where, () => compilePrompt(text, lexicon)));
  return at(path, () => writeLesson({ title, rules, prompts: compiled }));
}
