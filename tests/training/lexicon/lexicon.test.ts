import { expect, it } from "vitest";
import { LexiconFile } from "../../../sdk/prompt/lexicon-file.js";
import { toArpabet, withoutStress } from "../../../sdk/prompt/pronunciation.js";
import { alignLetters } from "../../../training/lexicon/align-letters.js";
import { readCmudict } from "../../../training/lexicon/cmudict.js";
import { guessErrors } from "../../../training/lexicon/guess-errors.js";
import { trainLetterModel } from "../../../training/lexicon/letter-model.js";
import { writeLexicon } from "../../../training/lexicon/write-lexicon.js";
import { createRandom, shuffled } from "../../../training/random.js";
import { lexicon } from "../../support/prompts.js";

const dictionary = readCmudict();
const words = shuffled(createRandom(1), [...dictionary]);
const aligned = alignLetters(words.slice(0, 4000).map(([word, [phones]]) => ({ word, phones })));
const model = await trainLetterModel(aligned);
const file = await LexiconFile.open(await writeLexicon(dictionary, model));

it("finds every word that was written with exactly its variants, and no other word", () => {
  const wrong = words.filter(([word, variants]) => file.lookUp(word).join() !== variants.join());
  const near = words.slice(0, 20000).flatMap(([word]) => [word.slice(0, -1), `${word}a`, `${word.slice(0, -1)}z`]);
  expect(wrong).toEqual([]);
  expect([...near, "", "!", "zzzzz"].filter((word) => file.lookUp(word).length > 0 !== dictionary.has(word))).toEqual(
    [],
  );
});

it("pairs letters with their sounds", () => {
  const box = { word: "boxes", phones: dictionary.get("boxes")[0] };
  const [{ sounds }] = alignLetters([box, ...aligned.map(({ word, sounds }) => ({ word, phones: sounds.join("") }))]);
  expect(sounds.map(toArpabet)).toEqual(["B", "AA1", "K S", "AH0", "Z"]);
});

it("learns to read unseen words from a few thousand, though worse than the shipped model, which has seen most of them", () => {
  const unseen = new Map(words.slice(4000, 5000));
  const { phoneError } = guessErrors(file, unseen, withoutStress);
  expect(phoneError).toBeLessThan(0.18);
  expect(guessErrors(lexicon.file, unseen, withoutStress).phoneError).toBeLessThan(phoneError / 2);
});
