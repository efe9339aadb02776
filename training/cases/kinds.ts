// What the heads and the gate learn from: each kind of case that one recording can be turned into.
// Those that change the audio need it at 16 kHz.
import { Verdict } from "../../assembly/layout/result.js";
import * as conditions from "../conditions/index.js";
import { type Clip, type RatedWord, ratersPrompt } from "../corpora/clip.js";
import {
  type EditedPrompt,
  addEnding,
  addWord,
  anotherSentence,
  dropWord,
  goodWords,
} from "../evaluation/cases/prompts.js";
import { type Span, isolateSpan, removeSpan, repeatSpan } from "../evaluation/cases/splices.js";
import type { Vocabulary } from "../evaluation/cases/vocabulary.js";
import { unspokenWord } from "../heads/example.js";
import { type Random, pick, uniform } from "../random.js";
import { type Spelling, type Spoiling, makeMistakes, misreadAs } from "./mistakes.js";
import { anyNoise, anyRoom } from "./rooms.js";

export interface Case {
  /** With the labels that this case deserves. */
  clip: Clip;
  pcm: Int16Array;
  prompt: string;
  verdict: Verdict;
}

/** One recording, and what its cases are made with. */
export interface Source {
  clip: Clip;
  pcm: Int16Array;
  random: Random;
  /** Where the aligner puts a word of the untouched recording. */
  spanOf(word: number): Span | undefined;
  spell(word: Pick<RatedWord, "text" | "phones">): Spelling;
  vocabulary: Vocabulary;
  others: readonly Clip[];
  noises: readonly Int16Array[];
}

type Maker = (source: Source) => Case | undefined;

const asRead = ({ clip, pcm }: Source): Case => ({ clip, pcm, prompt: clip.text, verdict: Verdict.Scored });

function inRooms(make: Maker, chance: number = 1): Maker {
  return (source) => {
    const made = make(source);
    return made && source.random() < chance ? { ...made, pcm: anyRoom(made.pcm, source.noises, source.random) } : made;
  };
}

function mistakes(source: Source, spoiling: Spoiling): Case | undefined {
  const { clip, random, vocabulary, spell } = source;
  if (!clip.words || goodWords(clip).length === 0) return undefined;
  const anotherWord = (unlike: string): Spelling => spell({ text: vocabulary.draw(random, [unlike]) });
  return { ...asRead(source), ...makeMistakes({ ...clip, words: clip.words }, spoiling, spell, anotherWord, random) };
}

/** The corpus has no reading rated below 3, so one is made: the more haltingly a learner read, the likelier. */
function garbled(source: Source): Case | undefined {
  const { clip, random } = source;
  const isHalting = (clip.sentence?.fluency ?? 10) <= (clip.child ? 7 : 6);
  if (!isHalting && random() > 0.15) return undefined;
  return mistakes(source, { share: uniform(random, 0.5, 1), wordShare: 0.65 });
}

/** A drill: one word, asked for as it is or as its minimal pair. */
function singleWord(source: Source): Case | undefined {
  const { clip, random, spell } = source;
  const words = (clip.words ?? []).flatMap((word, index) => {
    const span = source.spanOf(index);
    return span && span.end - span.start >= 0.16 ? { word, span, good: goodWords(clip).includes(index) } : [];
  });
  if (words.length === 0) return undefined;
  const { word: spoken, span, good } = pick(random, words);
  const rival =
    good && random() < 0.35
      ? (pick(random, source.vocabulary.minimalPairs(spoken.text)) as string | undefined)
      : undefined;
  const word = rival ? misreadAs(rival, spell({ text: rival }), spell(spoken)) : spoken;
  const sentence = { ...clip.sentence, accuracy: word.accuracy, total: word.total };
  return {
    ...asRead(source),
    clip: { ...clip, words: [word], sentence },
    pcm: isolateSpan(source.pcm, span),
    prompt: word.text,
  };
}

/** The words that were read keep their ratings. */
function withPrompt(source: Source, edit: EditedPrompt): Case {
  const { clip } = source;
  const words = clip.words?.toSpliced(
    edit.first,
    Number(edit.count === 0),
    ...new Array<RatedWord>(edit.count).fill(unspokenWord),
  );
  return { ...asRead(source), clip: { ...clip, words }, prompt: edit.prompt };
}

/** A word repeated or inserted. */
function extraWord(source: Source): Case | undefined {
  const { clip, random } = source;
  if (random() < 0.5) {
    const edit = dropWord(clip, random);
    return edit && withPrompt(source, edit);
  }
  const span = source.spanOf(pick(random, goodWords(clip)));
  const sentence = { accuracy: clip.sentence?.accuracy };
  return span && { ...asRead(source), clip: { ...clip, sentence }, pcm: repeatSpan(source.pcm, span, random).pcm };
}

/** A skipped word or an unread ending. */
function missingWord(source: Source): Case | undefined {
  const { clip, random } = source;
  const kind = random();
  if (kind < 0.6) return withPrompt(source, addWord(clip, source.vocabulary, random));
  if (kind < 0.7) return withPrompt(source, addEnding(clip, pick(random, source.others), random));
  const index = pick(random, goodWords(clip));
  const span = source.spanOf(index);
  return (
    span && {
      ...asRead(source),
      clip: { ...clip, words: clip.words?.with(index, unspokenWord) },
      pcm: removeSpan(source.pcm, span),
    }
  );
}

/** The reading stops early in a longer text, or has other talk before or after it. */
function amidOtherThings(source: Source): Case {
  const { clip, pcm, random, others } = source;
  const made = asRead(source);
  if (random() < 0.5)
    return {
      ...made,
      prompt: [clip, pick(random, others), pick(random, others)].map(({ text }) => `${text}.`).join(" "),
    };
  const talk = conditions.changeSpeed(conditions.reverse(pcm), uniform(random, 0.9, 1.1));
  return { ...made, pcm: conditions.joinAudio(random() < 0.5 ? [talk, pcm] : [pcm, talk]) };
}

/** Should such a reading be scored after all, it deserves next to nothing. */
function offPrompt(source: Source): Case {
  const clip = { ...source.clip, words: undefined, sentence: { accuracy: 1, total: 1.5 } };
  return { ...asRead(source), clip, verdict: Verdict.OffPrompt };
}

function otherText(source: Source): Case | undefined {
  const other = anotherSentence(source.clip, source.others, source.random);
  return other && { ...offPrompt(source), prompt: other.text };
}

function noSpeech(source: Source): Case {
  const { pcm, random, noises, vocabulary } = source;
  const hum = (): Int16Array => conditions.hum(pcm.length, uniform(random, 45, 130));
  const sound = random() < 0.1 ? hum() : anyNoise(pcm.length, noises, random);
  const prompt = random() < 0.3 ? vocabulary.draw(random, []) : source.clip.text;
  return {
    ...asRead(source),
    pcm: conditions.setPeak(sound, uniform(random, -55, -1)),
    prompt,
    verdict: Verdict.NoSpeech,
  };
}

function tooNoisy(source: Source): Case {
  const { pcm, random, noises } = source;
  const drowned = conditions.addNoise(pcm, anyNoise(pcm.length, noises, random), uniform(random, -6, 0), random);
  return { ...asRead(source), pcm: drowned, verdict: Verdict.TooNoisy };
}

export const caseKinds = {
  raters: (source) => ({ ...asRead(source), prompt: ratersPrompt(source.clip) }),
  text: asRead,
  room: inRooms((source) => ({
    ...asRead(source),
    prompt: source.random() < 0.5 ? ratersPrompt(source.clip) : source.clip.text,
  })),
  oneMistake: inRooms((source) => mistakes(source, { share: 0.03, wordShare: 0.4 }), 0.25),
  manyMistakes: inRooms(
    (source) => mistakes(source, { share: uniform(source.random, 0.15, 0.7), wordShare: 0.35 }),
    0.25,
  ),
  garbled: inRooms(garbled, 0.25),
  singleWord: inRooms(singleWord, 0.4),
  extraWord: inRooms(extraWord, 0.2),
  missingWord: inRooms(missingWord, 0.15),
  amidOtherThings: inRooms(amidOtherThings, 0.3),
  otherText: inRooms(otherText, 0.35),
  backwards: inRooms((source) => ({ ...offPrompt(source), pcm: conditions.reverse(source.pcm) }), 0.3),
  noSpeech,
  tooNoisy,
} satisfies Record<string, Maker>;

export type CaseKind = keyof typeof caseKinds;
