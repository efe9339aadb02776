// Reads a compiled prompt in place. Every accessor trusts a prompt that `validatePrompt` has accepted.
import {
  PromptField,
  PromptVariantField,
  PromptWordField,
  PromptWordFlag,
  maxPhonesPerVariant,
  maxPromptPhones,
  maxTextBytes,
  maxVariantsPerWord,
  maxWords,
  phoneIndexMask,
  promptMagic,
  promptVersion,
} from "../layout/prompt";
import { Status } from "../layout/status";
import { get32 } from "../work-area";

export function promptField(prompt: usize, field: PromptField): i32 {
  return get32(prompt, field);
}

export function wordRecord(prompt: usize, word: i32): usize {
  return prompt + <usize>((PromptField.Count + word * PromptWordField.Count) << 2);
}

export function wordField(prompt: usize, word: i32, field: PromptWordField): i32 {
  return get32(wordRecord(prompt, word), field);
}

export function variantRecord(prompt: usize, variant: i32): usize {
  const variants = wordRecord(prompt, promptField(prompt, PromptField.WordCount));
  return variants + <usize>((variant * PromptVariantField.Count) << 2);
}

export function variantField(prompt: usize, variant: i32, field: PromptVariantField): i32 {
  return get32(variantRecord(prompt, variant), field);
}

/** The address of the first phone's byte. */
export function promptPhones(prompt: usize): usize {
  return variantRecord(prompt, promptField(prompt, PromptField.VariantCount));
}

/** The size of a prompt with these counts, padding included. */
export function promptBytes(words: i32, variants: i32, phones: i32, textBytes: i32): i32 {
  const fields = PromptField.Count + words * PromptWordField.Count + variants * PromptVariantField.Count;
  return (fields << 2) + ((phones + textBytes + 3) & ~3);
}

function within(value: i32, least: i32, most: i32): bool {
  return value >= least && value <= most;
}

function wordsAreSound(prompt: usize): bool {
  const textBytes = promptField(prompt, PromptField.TextBytes);
  let textEnd = 0;
  let nextVariant = 0;
  for (let word = 0; word < promptField(prompt, PromptField.WordCount); word++) {
    const offset = wordField(prompt, word, PromptWordField.TextOffset);
    const length = wordField(prompt, word, PromptWordField.TextBytes);
    const variants = wordField(prompt, word, PromptWordField.VariantCount);
    const flags = wordField(prompt, word, PromptWordField.Flags);
    if (!within(offset, textEnd, textBytes) || !within(length, 0, textBytes - offset)) return false;
    if (wordField(prompt, word, PromptWordField.FirstVariant) != nextVariant) return false;
    if (!within(variants, 1, maxVariantsPerWord)) return false;
    if (flags != PromptWordFlag.StartsSentence && (flags != 0 || word == 0)) return false;
    textEnd = offset + length;
    nextVariant += variants;
  }
  return nextVariant == promptField(prompt, PromptField.VariantCount);
}

function variantsAreSound(prompt: usize): bool {
  let nextPhone = 0;
  for (let variant = 0; variant < promptField(prompt, PromptField.VariantCount); variant++) {
    const phones = variantField(prompt, variant, PromptVariantField.PhoneCount);
    if (variantField(prompt, variant, PromptVariantField.FirstPhone) != nextPhone) return false;
    if (!within(phones, 1, maxPhonesPerVariant)) return false;
    nextPhone += phones;
  }
  return nextPhone == promptField(prompt, PromptField.PhoneCount);
}

/** Checks every count, offset and phone, reading at most `bytes`. `phoneCount` includes silence. */
export function validatePrompt(prompt: usize, bytes: i32, phoneSetId: i32, phoneCount: i32): Status {
  if (prompt & 3) return Status.Misaligned;
  if (bytes < PromptField.Count << 2) return Status.DamagedPrompt;
  if (promptField(prompt, PromptField.Magic) != promptMagic) return Status.DamagedPrompt;
  const version = promptField(prompt, PromptField.Version);
  if (version > promptVersion) return Status.NewerPrompt;

  const words = promptField(prompt, PromptField.WordCount);
  const variants = promptField(prompt, PromptField.VariantCount);
  const phones = promptField(prompt, PromptField.PhoneCount);
  const textBytes = promptField(prompt, PromptField.TextBytes);
  if (version < 1 || !within(words, 1, maxWords) || !within(textBytes, 0, maxTextBytes)) return Status.DamagedPrompt;
  if (!within(phones, 1, maxPromptPhones) || !within(variants, 1, phones)) return Status.DamagedPrompt;
  const size = promptBytes(words, variants, phones, textBytes);
  if (size != promptField(prompt, PromptField.Bytes) || size > bytes) return Status.DamagedPrompt;
  if (!wordsAreSound(prompt) || !variantsAreSound(prompt)) return Status.DamagedPrompt;

  if (promptField(prompt, PromptField.PhoneSetId) != phoneSetId) return Status.OtherPhoneSet;
  const first = promptPhones(prompt);
  for (let at = first; at < first + <usize>phones; at++) {
    if (!within(load<u8>(at) & phoneIndexMask, 1, phoneCount - 1)) return Status.DamagedPrompt;
  }
  return Status.Ok;
}
