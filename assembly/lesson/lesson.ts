import { adler32 } from "../adler";
import {
  LessonField,
  LessonOrder,
  LessonPromptField,
  LessonStatus,
  lessonMagic,
  lessonVersion,
  maxHints,
  maxLessonBytes,
  maxLessonPrompts,
  maxTitleBytes,
  maxTries,
} from "../layout/lesson";
import { get32 } from "../work-area";

export function lessonField(lesson: usize, field: LessonField): i32 {
  return get32(lesson, field);
}

function directoryEntry(index: i32): i32 {
  return (LessonField.Count + index * LessonPromptField.Count) * 4;
}

/** The address of a checked lesson's compiled prompt, for 0 ≤ index < its `PromptCount`. */
export function lessonPrompt(lesson: usize, index: i32): usize {
  return lesson + get32(lesson + directoryEntry(index), LessonPromptField.Offset);
}

export function lessonPromptBytes(lesson: usize, index: i32): i32 {
  return get32(lesson + directoryEntry(index), LessonPromptField.Bytes);
}

export function lessonTitle(lesson: usize): usize {
  return lesson + directoryEntry(lessonField(lesson, LessonField.PromptCount));
}

function within(lesson: usize, field: LessonField, least: i32, most: i32): bool {
  const value = lessonField(lesson, field);
  return value >= least && value <= most;
}

function hasSoundRules(lesson: usize): bool {
  return (
    within(lesson, LessonField.PromptCount, 1, maxLessonPrompts) &&
    within(lesson, LessonField.TitleBytes, 0, maxTitleBytes) &&
    within(lesson, LessonField.Order, LessonOrder.Written, LessonOrder.Shuffled) &&
    within(lesson, LessonField.Tries, 1, maxTries) &&
    within(lesson, LessonField.PassScore, 0, 100) &&
    within(lesson, LessonField.Hints, 0, maxHints)
  );
}

/** Whether the prompts follow the title back to back and fill the lesson. */
function hasSoundDirectory(lesson: usize, bytes: i32): bool {
  const count = lessonField(lesson, LessonField.PromptCount);
  let next = (directoryEntry(count) + lessonField(lesson, LessonField.TitleBytes) + 3) & ~3;
  if (next > bytes) return false;
  for (let index = 0; index < count; index++) {
    const size = lessonPromptBytes(lesson, index);
    if (lessonPrompt(lesson, index) != lesson + next || size <= 0 || (size & 3) != 0) return false;
    if (size > bytes - next) return false;
    next += size;
  }
  return next == bytes;
}

/**
 * Checks all but the prompts' insides, which depend on the pack: give each to the engine's `checkPrompt`.
 * `lesson` is a multiple of 4, and is never written.
 */
export function checkLesson(lesson: usize, bytes: i32): LessonStatus {
  if ((lesson & 3) != 0 || bytes < LessonField.Count * 4) return LessonStatus.NotALesson;
  if (lessonField(lesson, LessonField.Magic) != lessonMagic) return LessonStatus.NotALesson;
  if (lessonField(lesson, LessonField.Version) > lessonVersion) return LessonStatus.Newer;
  if (lessonField(lesson, LessonField.Version) < 1) return LessonStatus.Damaged;
  if (bytes > maxLessonBytes || lessonField(lesson, LessonField.Bytes) != bytes) return LessonStatus.Damaged;
  const summedFrom = (LessonField.Checksum + 1) * 4;
  const checksum = <u32>lessonField(lesson, LessonField.Checksum);
  if (adler32(lesson + summedFrom, bytes - summedFrom) != checksum) return LessonStatus.Damaged;
  return hasSoundRules(lesson) && hasSoundDirectory(lesson, bytes) ? LessonStatus.Ok : LessonStatus.Damaged;
}
