import { phoneNamed } from "../phones.js";

/** The consonants that may begin an English syllable, each followed by a space. */
const onset =
  /^((?!NG )\w+ |(S )?[PK] [LRY] |(S )?(T R|K W) |[BGF] [LRY] |(D|TH|SH) R |[TDGS] W |(M|V|HH) Y |S [PTKMNLF] )?$/;

/** Groups a word's phones around its vowels. Each syllable takes the longest onset that English allows. */
export function syllablesOf<Phone extends { phone: string }>(word: Phone[]): Phone[][] {
  const vowels = word.flatMap(({ phone }, at) => (phoneNamed(phone).vowel ? at : []));
  const starts = vowels.slice(1).map((vowel, index) => {
    let start = vowels[index] + 1;
    while (!onset.test(word.slice(start, vowel).reduce((names, { phone }) => `${names}${phone} `, ""))) start++;
    return start;
  });
  return word.length === 0 ? [] : [0, ...starts].map((start, index) => word.slice(start, starts[index]));
}
