import { expect, it } from "vitest";
import { toAzure } from "../../../sdk/formats/azure.js";
import { madeUpResult, refused } from "../../support/results.js";

const hello = madeUpResult("Hello!", ["HH EH>IH L OW"]);
const wordsOf = (result, options?) => toAzure(result, options).NBest[0].Words;

it("has every field of Azure's documented result, with times in units of 100 ns", () => {
  const span = { Offset: 2_000_000, Duration: 4_000_000 };
  expect(toAzure(hello, { text: "Hello!" })).toMatchObject({
    ...{ Id: expect.stringMatching(/^[0-9a-f]{32}$/), RecognitionStatus: "Success", ...span, DisplayText: "Hello!" },
    NBest: [
      {
        ...{ Confidence: 0.9, Lexical: "hello", ITN: "hello", MaskedITN: "hello", Display: "Hello!" },
        PronunciationAssessment: {
          AccuracyScore: 74,
          FluencyScore: 85,
          ProsodyScore: 81,
          CompletenessScore: 100,
          PronScore: 78,
        },
        Words: [
          { Word: "hello", ...span, PronunciationAssessment: { AccuracyScore: 55, ErrorType: "Mispronunciation" } },
        ],
      },
    ],
  });
  const [{ Syllables, Phonemes }] = wordsOf(hello, { phonemeAlphabet: "IPA" });
  expect(Syllables).toEqual([
    { Syllable: "hɛ", PronunciationAssessment: { AccuracyScore: 55 }, Offset: 2_000_000, Duration: 2_000_000 },
    { Syllable: "loʊ", PronunciationAssessment: { AccuracyScore: 90 }, Offset: 4_000_000, Duration: 2_000_000 },
  ]);
  const NBestPhonemes = [
    { Phoneme: "ɪ", Score: 100 },
    { Phoneme: "ɛ", Score: 20 },
  ];
  expect(Phonemes[1]).toEqual({
    Phoneme: "ɛ",
    PronunciationAssessment: { AccuracyScore: 20, NBestPhonemes },
    Offset: 3_000_000,
    Duration: 1_000_000,
  });
});

it("names phones in SAPI by default", () => {
  const names = wordsOf(madeUpResult("a hut", ["AX", "HH AH T"])).map((word) =>
    word.Phonemes.map(({ Phoneme }) => Phoneme),
  );
  expect(names).toEqual([["ax"], ["h", "ah", "t"]]);
});

it.each([
  ["F OW T AX S IH N TH AX S IH S", "foʊ·tə·sɪn·θə·sɪs"],
  ["T EH K N AX L AA JH IH K L", "tɛk·nə·lɑ·dʒɪkl"],
  ["EH K S T R AX", "ɛk·stɹə"],
  ["S IH NG IH NG", "sɪŋ·ɪŋ"],
  ["N AY IY V", "naɪ·iv"],
  ["SH", "ʃ"],
])("divides %s as %s", (phones, syllables) => {
  const [word] = wordsOf(madeUpResult("word", [phones]), { phonemeAlphabet: "IPA" });
  expect(word.Syllables.map(({ Syllable }) => Syllable).join("·")).toBe(syllables);
});

it("lists omissions, insertions and breaks where Azure has them", () => {
  const miscues = [
    { kind: "repetition", word: 0, start: 0, end: 0.2 },
    { kind: "pause", word: 2, start: 0.4, end: 0.6 },
    { kind: "insertion", word: 3, start: 0.8, end: 1 },
  ];
  const [best] = toAzure(madeUpResult("We call it", ["W IY", "-K AO L", "IH T"], { miscues })).NBest;
  expect(best.Words.map(({ Word, PronunciationAssessment }) => `${Word} ${PronunciationAssessment.ErrorType}`)).toEqual(
    ["we Insertion", "we None", "call Omission", "it None", " Insertion"],
  );
  expect(best.Words[2]).toMatchObject({ Offset: 0, Duration: 0, Phonemes: [], Syllables: [] });
  expect(best.Words[3].PronunciationAssessment.Feedback.Prosody.Break).toMatchObject({
    UnexpectedBreak: { Confidence: 1 },
    BreakLength: 2_000_000,
  });
  expect([best.Lexical, best.Display]).toEqual(["we we it", "We call it."]);
});

it.each([
  ["no-speech", "InitialSilenceTimeout"],
  ["too-noisy", "BabbleTimeout"],
  ["off-prompt", "NoMatch"],
  ["clipped", "NoMatch"],
])("gives %s as %s, with no scores", (status, RecognitionStatus) => {
  expect(toAzure(refused(hello, status), { id: "a" })).toEqual({
    Id: "a",
    RecognitionStatus,
    Offset: 0,
    Duration: 9_000_000,
  });
});

it.each(["IPA", { alphabet: "IPA" }, { phonemeAlphabet: "ARPAbet" }])("refuses the options %j", (options) => {
  expect(() => toAzure(hello, options)).toThrow(expect.objectContaining({ code: "bad-call" }));
});

it.each([undefined, Promise.resolve(hello), { id: "7", error: "no such file" }])("refuses %o for a result", (value) => {
  expect(() => toAzure(value)).toThrow(/takes a result/);
});
