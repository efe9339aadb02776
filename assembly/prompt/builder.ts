// Builds a compiled prompt at the start of a caller's area: begin, then each word and its variants, then finish.
// Until `finishPrompt`, the phones wait behind the words' records and the variants' lengths at the area's end; the
// header's `Bytes` holds the area's size and its `TextBytes` the number of words to come in all.
import { slotBytes } from "../layout/lexicon";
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
  promptMagic,
  promptVersion,
} from "../layout/prompt";
import { Status } from "../layout/status";
import { copyBytes, set32 } from "../work-area";
import { promptBytes, promptField, promptPhones, variantRecord, wordField, wordRecord } from "./prompt";

function isOpen(area: usize): bool {
  return promptField(area, PromptField.Magic) == ~promptMagic;
}

/** The size of the area in which a prompt of these counts can be built. */
export function promptAreaBytes(words: i32, variants: i32, phones: i32, textBytes: i32): i32 {
  return promptBytes(words, variants, phones, textBytes) + variants;
}

/** Starts a prompt of at most `words` words. */
export function beginPrompt(area: usize, areaBytes: i32, phoneSetId: i32, words: i32): Status {
  if (area & 3) return Status.Misaligned;
  if (words < 1 || words > maxWords) return Status.DamagedPrompt;
  if (areaBytes < promptAreaBytes(words, 0, 0, 0)) return Status.WorkAreaTooSmall;
  memory.fill(area, 0, PromptField.Count << 2);
  set32(area, PromptField.Magic, ~promptMagic);
  set32(area, PromptField.Version, promptVersion);
  set32(area, PromptField.Bytes, areaBytes);
  set32(area, PromptField.PhoneSetId, phoneSetId);
  set32(area, PromptField.TextBytes, words);
  return Status.Ok;
}

/** Adds a word, by its place in the text that `finishPrompt` will get. Its variants follow. */
export function addWord(area: usize, textOffset: i32, textBytes: i32, startsSentence: bool): Status {
  const word = promptField(area, PromptField.WordCount);
  if (!isOpen(area) || word == promptField(area, PromptField.TextBytes)) return Status.DamagedPrompt;
  const record = wordRecord(area, word);
  set32(record, PromptWordField.TextOffset, textOffset);
  set32(record, PromptWordField.TextBytes, textBytes);
  set32(record, PromptWordField.FirstVariant, promptField(area, PromptField.VariantCount));
  set32(record, PromptWordField.VariantCount, 0);
  set32(record, PromptWordField.Flags, startsSentence || word == 0 ? PromptWordFlag.StartsSentence : 0);
  set32(area, PromptField.WordCount, word + 1);
  return Status.Ok;
}

/** Adds one way to say the last word: a byte a phone, as the prompt holds them. */
export function addVariant(area: usize, phones: usize, phoneCount: i32): Status {
  const word = promptField(area, PromptField.WordCount) - 1;
  if (!isOpen(area) || word < 0 || phoneCount < 1 || phoneCount > maxPhonesPerVariant) return Status.DamagedPrompt;
  const wordVariants = wordField(area, word, PromptWordField.VariantCount) + 1;
  const variants = promptField(area, PromptField.VariantCount) + 1;
  const earlierPhones = promptField(area, PromptField.PhoneCount);
  if (wordVariants > maxVariantsPerWord || earlierPhones + phoneCount > maxPromptPhones) return Status.DamagedPrompt;
  const areaBytes = promptField(area, PromptField.Bytes);
  const wordRoom = promptField(area, PromptField.TextBytes);
  if (promptAreaBytes(wordRoom, variants, earlierPhones + phoneCount, 0) > areaBytes) return Status.WorkAreaTooSmall;

  copyBytes(wordRecord(area, wordRoom) + earlierPhones, phones, phoneCount);
  store<u8>(area + areaBytes - variants, phoneCount);
  set32(wordRecord(area, word), PromptWordField.VariantCount, wordVariants);
  set32(area, PromptField.VariantCount, variants);
  set32(area, PromptField.PhoneCount, earlierPhones + phoneCount);
  return Status.Ok;
}

/** Adds the variants that `lookUpWord` or `guessWord` left in `slots` to the last word. */
export function addVariants(area: usize, slots: usize, count: i32): Status {
  let status = count > 0 ? Status.Ok : Status.DamagedPrompt;
  for (let slot = slots; status == Status.Ok && count-- > 0; slot += slotBytes) {
    status = addVariant(area, slot + 1, load<u8>(slot));
  }
  return status;
}

/** Adds the UTF-8 display text and closes the prompt, whose size is then `builtPromptBytes(area)`. */
export function finishPrompt(area: usize, text: usize, textBytes: i32): Status {
  if (!isOpen(area) || textBytes < 0 || textBytes > maxTextBytes) return Status.DamagedPrompt;
  const words = promptField(area, PromptField.WordCount);
  const variants = promptField(area, PromptField.VariantCount);
  const phones = promptField(area, PromptField.PhoneCount);
  const areaBytes = promptField(area, PromptField.Bytes);
  if (promptAreaBytes(words, variants, phones, textBytes) > areaBytes) return Status.WorkAreaTooSmall;

  memory.copy(promptPhones(area), wordRecord(area, promptField(area, PromptField.TextBytes)), phones);
  for (let variant = 0, firstPhone = 0; variant < variants; variant++) {
    const phoneCount = <i32>load<u8>(area + areaBytes - 1 - variant);
    set32(variantRecord(area, variant), PromptVariantField.FirstPhone, firstPhone);
    set32(variantRecord(area, variant), PromptVariantField.PhoneCount, phoneCount);
    firstPhone += phoneCount;
  }
  const bytes = promptBytes(words, variants, phones, textBytes);
  const textAt = promptPhones(area) + phones;
  copyBytes(textAt, text, textBytes);
  for (let at = textAt + textBytes; at < area + bytes; at++) store<u8>(at, 0);
  set32(area, PromptField.Magic, promptMagic);
  set32(area, PromptField.Bytes, bytes);
  set32(area, PromptField.TextBytes, textBytes);
  return Status.Ok;
}

export function builtPromptBytes(area: usize): i32 {
  return promptField(area, PromptField.Bytes);
}
