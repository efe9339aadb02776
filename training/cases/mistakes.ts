// Made-up mistakes: the audio stays, the prompt changes, and the labels fall as raters' would.
import { phones } from "../../sdk/phones.js";
import { type Clip, type RatedPhone, type RatedWord, withPhones } from "../corpora/clip.js";
import { goodWords } from "../evaluation/cases/prompts.js";
import { mean } from "../metrics/index.js";
import { type Random, pick, randomIndex } from "../random.js";

/** A word's phones with their stress digits, as in `AE1`. */
export type Spelling = string[];

export interface Misreading {
  clip: Clip;
  prompt: string;
}

/**
 * Fitted on the training speakers, at equal pace and pauses: what a sentence's ratings lose for the square root of
 * the points that its words lose on average, and for those points themselves.
 */
const sentenceSlopes = { accuracy: [1.12, 0.45], total: [1.07, 0.39], prosody: [0.39, 0.41], fluency: [0.45, 0.39] };

const isVowel = (name: string): boolean => "AEIOU".includes(name[0]);
const bare = (name: string): string => name.replace(/\d/, "");

/** The training speakers' mean ratings for a word with this share of mispronounced phones. */
function wordRatings(wrongShare: number): Pick<RatedWord, "accuracy" | "total"> {
  return wrongShare < 0.3
    ? { accuracy: 4.5, total: 5.4 }
    : wrongShare < 0.7
      ? { accuracy: 3.1, total: 3.9 }
      : { accuracy: 2.8, total: 3.3 };
}

/** Sounds that learners of many languages take for one another. */
const neighbours = [
  "TH S F",
  "DH Z D",
  "V W F",
  "L R N",
  "N NG M",
  "S SH Z",
  "CH SH JH",
  "P B",
  "T D",
  "K G",
  "IH IY",
  "EH AE EY",
  "UH UW",
  "AA AH AO",
  "OW AO AW",
].map((group) => group.split(" "));

/** A vowel for a vowel or a consonant for a consonant; with `near`, one that is easily taken for it. */
function otherPhone(name: string, random: Random, near: boolean = false): string {
  const close = neighbours.filter((group) => near && group.includes(bare(name))).flat();
  const any = phones.slice(1).flatMap((other) => (other.vowel === isVowel(name) ? other.name : []));
  return (
    pick(
      random,
      (close.length > 0 ? close : any).filter((other) => other !== bare(name)),
    ) + name.slice(bare(name).length)
  );
}

/** The word that the prompt asks for, where the learner said `spoken`. A phone that both have gets no rating. */
export function misreadAs(text: string, asked: Spelling, spoken: Spelling): RatedWord {
  const said = new Set(spoken.map(bare));
  const sameLength = asked.length === spoken.length;
  const rated = asked.map((name, i): RatedPhone => {
    const rating = sameLength && bare(name) === bare(spoken[i]) ? 2 : said.has(bare(name)) ? NaN : 0;
    return { phone: bare(name), rating };
  });
  return { text, phones: rated, ...wordRatings(rated.filter(({ rating }) => rating === 0).length / rated.length) };
}

/** The main stress on another syllable, if there is one. */
function movedStress(spoken: Spelling, random: Random): Spelling | undefined {
  const others = spoken.flatMap((name, i) => (isVowel(name) && !name.endsWith("1") ? i : []));
  if (others.length === 0 || !spoken.some((name) => name.endsWith("1"))) return undefined;
  const stressed = pick(random, others);
  return spoken.map((name, i) => (isVowel(name) ? bare(name) + Number(i === stressed) : name));
}

function wrongSounds(
  spoken: Spelling,
  anotherWord: () => Spelling,
  wordShare: number,
  near: boolean,
  random: Random,
): Spelling {
  const swap = (own: Spelling, at = randomIndex(random, own.length)): Spelling =>
    own.with(at, otherPhone(own[at], random, near));
  if (random() < wordShare) return anotherWord();
  const kind = random();
  if (kind < 0.1) return spoken.toSpliced(1 + randomIndex(random, spoken.length), 0, otherPhone("HH", random));
  return kind < 0.25 ? swap(swap(spoken)) : swap(spoken);
}

export interface Spoiling {
  /** Of the good words; at least one is spoilt. */
  share: number;
  /** Of the spoilt words, those that become another word altogether. */
  wordShare: number;
}

/** `spell` gives the phones of a word that was read. */
export function makeMistakes(
  clip: Clip & Required<Pick<Clip, "words">>,
  { share, wordShare }: Spoiling,
  spell: (word: RatedWord) => Spelling,
  anotherWord: (unlike: string) => Spelling,
  random: Random,
): Misreading {
  const good = goodWords(clip);
  const spoilt = new Set([pick(random, good), ...good.filter(() => random() < share)]);
  const edits = clip.words.map((word, index): [RatedWord, Spelling] => {
    const spoken = spell(word);
    const stressed = good.includes(index) && random() < 0.08 ? movedStress(spoken, random) : undefined;
    if (stressed) return [{ ...word, stress: 5, total: word.total - 1 }, stressed];
    if (!spoilt.has(index)) return [word, spoken];
    // Raters often pass a learner's near miss, so only a native's own sound is surely not its neighbour.
    const near = random() < (clip.native ? 0.7 : 0.1);
    const asked = wrongSounds(spoken, () => anotherWord(word.text), wordShare, near, random);
    return asked.join() === spoken.join() ? [word, spoken] : [misreadAs(word.text, asked, spoken), asked];
  });
  const words = edits.map(([word]) => word);
  const [before, after] = [clip.words, words].map((own) => 10 - mean(own.map(({ accuracy }) => accuracy)));
  const sentence = { ...clip.sentence };
  for (const name of Object.keys(sentence) as (keyof typeof sentence)[]) {
    const [first, later] = sentenceSlopes[name];
    sentence[name] = Math.max(
      1,
      sentence[name]! - first * (Math.sqrt(after) - Math.sqrt(before)) - later * (after - before),
    );
  }
  return {
    clip: { ...clip, words, sentence },
    prompt: edits.map(([{ text }, asked]) => withPhones(text, asked)).join(" "),
  };
}
