import { UtterkitError } from "../errors.js";
import { checkOptions } from "../options.js";
import { phoneNamed } from "../phones.js";
import { withoutPhones } from "../prompt/tokens.js";
import type { Miscue, PhoneResult, Result, WordResult } from "../result.js";
import type {
  AzureFeedback,
  AzureOptions,
  AzurePhoneme,
  AzureResult,
  AzureSpan,
  AzureSyllable,
  AzureWord,
} from "./azure-types.js";
import { syllablesOf } from "./syllables.js";

type Timed = { start: number | null; end: number | null };
type PhoneNamer = (phone: Pick<PhoneResult, "phone" | "ipa">) => string;

const statuses = {
  scored: "Success",
  "no-speech": "InitialSilenceTimeout",
  "too-noisy": "BabbleTimeout",
  "off-prompt": "NoMatch",
  clipped: "NoMatch",
} as const;
const errorTypes = { none: "None", mispronounced: "Mispronunciation", omitted: "Omission" } as const;

const ipaName: PhoneNamer = ({ ipa }) => ipa;
const sapiName: PhoneNamer = ({ phone, ipa }) => (ipa === "ə" ? "ax" : phone === "HH" ? "h" : phone.toLowerCase());

/** From the earliest start to the latest end; zeros where nothing has a time. */
function spanOf(...parts: Timed[]): AzureSpan {
  const timed = parts.filter(({ start }) => start !== null);
  if (timed.length === 0) return { Offset: 0, Duration: 0 };
  const start = Math.round(1e7 * Math.min(...timed.map((part) => part.start!)));
  return { Offset: start, Duration: Math.round(1e7 * Math.max(...timed.map((part) => part.end!))) - start };
}

function toPhoneme(phone: PhoneResult, name: PhoneNamer): AzurePhoneme {
  const expected = { Phoneme: name(phone), Score: phone.score! };
  const heard = phone.heard
    ? [{ Phoneme: name({ phone: phone.heard, ipa: phoneNamed(phone.heard).ipa }), Score: 100 }]
    : [];
  const assessment = { AccuracyScore: expected.Score, NBestPhonemes: [...heard, expected] };
  return { Phoneme: expected.Phoneme, PronunciationAssessment: assessment, ...spanOf(phone) };
}

function toSyllable(syllable: PhoneResult[], name: PhoneNamer): AzureSyllable {
  const weights = syllable.map((phone) => spanOf(phone).Duration || 1);
  const total = syllable.reduce((sum, { score }, at) => sum + score! * weights[at], 0);
  const score = Math.round(total / weights.reduce((sum, weight) => sum + weight));
  return {
    Syllable: syllable.map(name).join(""),
    PronunciationAssessment: { AccuracyScore: score },
    ...spanOf(...syllable),
  };
}

function feedback(pause?: Miscue): AzureFeedback {
  return {
    Prosody: {
      Break: {
        ErrorTypes: [pause ? "UnexpectedBreak" : "None"],
        UnexpectedBreak: { Confidence: pause ? 1 : 0 },
        MissingBreak: { Confidence: 0 },
        BreakLength: pause ? spanOf(pause).Duration : 0,
      },
      Intonation: { ErrorTypes: [] },
    },
  };
}

function toWord(word: WordResult, pause: Miscue | undefined, name: PhoneNamer): AzureWord {
  const said = word.error === "omitted" ? [] : word.phones;
  return {
    Word: word.text.toLowerCase(),
    ...spanOf(word),
    PronunciationAssessment: {
      AccuracyScore: word.score!,
      ErrorType: errorTypes[word.error!],
      Feedback: feedback(pause),
    },
    Syllables: syllablesOf(said).map((syllable) => toSyllable(syllable, name)),
    Phonemes: said.map((phone) => toPhoneme(phone, name)),
  };
}

/** Utterkit recognises no free speech, so only a repeated word has a spelling. */
function toInsertion(miscue: Miscue, words: WordResult[]): AzureWord {
  return {
    Word: miscue.kind === "repetition" ? words[miscue.word].text.toLowerCase() : "",
    ...spanOf(miscue),
    PronunciationAssessment: { AccuracyScore: 0, ErrorType: "Insertion", Feedback: feedback() },
    Syllables: [],
    Phonemes: [],
  };
}

/** The prompt's words, with each insertion before the first of them that was said after it. */
function toWords({ words, miscues }: Result, name: PhoneNamer): AzureWord[] {
  const pauses = new Map(miscues.filter(({ kind }) => kind === "pause").map((pause) => [pause.word, pause]));
  const waiting = miscues.filter(({ kind }) => kind !== "pause").sort((a, b) => a.start - b.start);
  const all: AzureWord[] = [];
  words.forEach((word, index) => {
    while (waiting.length > 0 && word.start !== null && waiting[0].start < word.start) {
      all.push(toInsertion(waiting.shift()!, words));
    }
    all.push(toWord(word, pauses.get(index), name));
  });
  return [...all, ...waiting.map((miscue) => toInsertion(miscue, words))];
}

function displayOf({ words, sentences }: Result, text?: string): string {
  if (text !== undefined) return withoutPhones(text).trim().replace(/\s+/g, " ");
  const texts = words.map((word) => word.text);
  return sentences.map(({ firstWord, lastWord }) => `${texts.slice(firstWord, lastWord + 1).join(" ")}.`).join(" ");
}

/** A result as the JSON of Azure's pronunciation assessment. The scores keep Utterkit's own calibration. */
export function toAzure(result: Result, options: AzureOptions = {}): AzureResult {
  checkOptions(options, ["phonemeAlphabet", "text", "id"], '{ text, phonemeAlphabet: "IPA" }');
  const { phonemeAlphabet = "SAPI", text, id = "0".repeat(32) } = options;
  if (!/^(SAPI|IPA)$/i.test(phonemeAlphabet)) {
    throw new UtterkitError("bad-call", `There is no phoneme alphabet "${phonemeAlphabet}". Give "SAPI" or "IPA".`);
  }
  if (!Object.hasOwn(statuses, result?.status)) {
    throw new UtterkitError("bad-call", "toAzure takes a result. Pass what score() or finish() returns.");
  }
  const { scores, status } = result;
  const head = { Id: id, RecognitionStatus: statuses[status] };
  if (!scores) return { ...head, ...spanOf({ start: 0, end: result.duration }) };

  const words = toWords(result, phonemeAlphabet.toUpperCase() === "IPA" ? ipaName : sapiName);
  const said = words.filter((word) => word.Word !== "" && word.PronunciationAssessment.ErrorType !== "Omission");
  const lexical = said.map((word) => word.Word).join(" ");
  const display = displayOf(result, text);
  const best = {
    Confidence: result.confidence!,
    Lexical: lexical,
    ITN: lexical,
    MaskedITN: lexical,
    Display: display,
    PronunciationAssessment: {
      AccuracyScore: scores.accuracy,
      FluencyScore: scores.fluency,
      ProsodyScore: scores.prosody,
      CompletenessScore: scores.completeness,
      PronScore: scores.overall,
    },
    Words: words,
  };
  return { ...head, ...spanOf(...result.words, ...result.miscues), DisplayText: display, NBest: [best] };
}
