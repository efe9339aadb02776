import { withoutPhones } from "../sdk/prompt/tokens.js";

/** What a learner sees of a prompt before each of `words`, which are in order, and after the last. */
export function textAround(prompt: string, words: readonly { offset: number; text: string }[]): string[] {
  const starts = [0, ...words.map(({ offset, text }) => offset + text.length)];
  return starts.map((start, index) => withoutPhones(prompt.slice(start, words[index]?.offset)));
}
