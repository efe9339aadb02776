// What a new image must show on this very device before it is confirmed.
import { checkPrompt, finish, push, start, workBytes } from "../engine";
import { ImageKind } from "../layout/image";
import { LessonField } from "../layout/lesson";
import { PackField } from "../layout/pack";
import {
  PromptField,
  PromptVariantField,
  PromptWordField,
  PromptWordFlag,
  promptMagic,
  promptVersion,
} from "../layout/prompt";
import { MiscueField, PhoneField, ResultField, SentenceField, Verdict, WordField } from "../layout/result";
import { Fault, selfTestPhonesPerWord, selfTestWords } from "../layout/smp";
import { Status } from "../layout/status";
import { lessonField, lessonPrompt, lessonPromptBytes } from "../lesson/index";
import { promptBytes, promptField, promptPhones, variantRecord, wordRecord } from "../prompt/prompt";
import { get32, set32 } from "../work-area";
import { maxRecordBytes, recordBytes } from "./log";
import { Device } from "./ram";

const sampleRate = 16000;
const samplesPerStep = 800;
const quietSteps = 4;
const audioSteps = 16;

export function engineFault(status: Status): Fault {
  if (status == Status.WorkAreaTooSmall) return Fault.TooLittleRam;
  return status == Status.Ok ? Fault.None : Fault.Engine + status;
}

/** The log room that a reading of `prompt` takes at most, unless it has more miscues than words. */
export function likelyRecordBytes(device: Device, prompt: usize): i32 {
  const perWord = SentenceField.Count + WordField.Count + MiscueField.Count;
  const words = promptField(prompt, PromptField.WordCount);
  const fields = ResultField.Count + words * perWord + promptField(prompt, PromptField.PhoneCount) * PhoneField.Count;
  return recordBytes(device, promptField(prompt, PromptField.Bytes), fields * 2);
}

/** Writes a sentence that goes round the pack's phones, over the lesson's run, which is not yet in use. */
function writeSentence(prompt: usize, pack: usize): i32 {
  const phones = selfTestWords * selfTestPhonesPerWord;
  const bytes = promptBytes(selfTestWords, selfTestWords, phones, 0);
  memory.fill(prompt, 0, bytes);
  set32(prompt, PromptField.Magic, promptMagic);
  set32(prompt, PromptField.Version, promptVersion);
  set32(prompt, PromptField.Bytes, bytes);
  set32(prompt, PromptField.PhoneSetId, get32(pack, PackField.PhoneSetId));
  set32(prompt, PromptField.WordCount, selfTestWords);
  set32(prompt, PromptField.VariantCount, selfTestWords);
  set32(prompt, PromptField.PhoneCount, phones);
  set32(wordRecord(prompt, 0), PromptWordField.Flags, PromptWordFlag.StartsSentence);
  for (let word = 0; word < selfTestWords; word++) {
    set32(wordRecord(prompt, word), PromptWordField.FirstVariant, word);
    set32(wordRecord(prompt, word), PromptWordField.VariantCount, 1);
    set32(variantRecord(prompt, word), PromptVariantField.FirstPhone, word * selfTestPhonesPerWord);
    set32(variantRecord(prompt, word), PromptVariantField.PhoneCount, selfTestPhonesPerWord);
  }
  const spoken = max(get32(pack, PackField.PhoneCount) - 1, 1);
  for (let phone = 0; phone < phones; phone++) store<u8>(promptPhones(prompt) + phone, 1 + (phone % spoken));
  return bytes;
}

/** The pack must take silence and then a 125 Hz buzz through the whole engine, and give them no score. */
function listenStep(device: Device, step: i32): Fault {
  if (step == 0) {
    const status = checkPrompt(device.pack, device.run, writeSentence(device.run, device.pack));
    if (status != Status.Ok) return Fault.SelfTestFailed;
    return engineFault(start(device.work, device.workBytes, device.pack, device.run, sampleRate));
  }
  if (step > audioSteps) {
    const verdict = load<i16>(finish(device.work) + ResultField.Verdict * 2);
    return verdict == Verdict.Scored ? Fault.SelfTestFailed : Fault.None;
  }
  for (let at = 0; at < samplesPerStep; at++) {
    const sawtooth = (((step * samplesPerStep + at) & 127) - 64) * 100;
    store<i16>(device.samples + at * 2, step > quietSteps ? sawtooth : 0);
  }
  return engineFault(push(device.work, device.samples, samplesPerStep));
}

/** Whether the running pack can score one of the lesson's prompts in the RAM that there is. */
export function checkItem(device: Device, item: i32): Fault {
  const prompt = lessonPrompt(device.lesson, item);
  const fault = engineFault(checkPrompt(device.pack, prompt, lessonPromptBytes(device.lesson, item)));
  if (fault) return fault;
  if (likelyRecordBytes(device, prompt) > maxRecordBytes(device)) return Fault.TooLittleLog;
  return workBytes(device.pack, prompt) > device.workBytes ? Fault.TooLittleRam : Fault.None;
}

function itemSteps(device: Device): i32 {
  return device.pack && device.lesson ? lessonField(device.lesson, LessonField.PromptCount) : 0;
}

export function selfTestSteps(device: Device, kind: ImageKind): i32 {
  return itemSteps(device) + (kind == ImageKind.Pack ? audioSteps + 2 : 0);
}

/** Of the running image. */
export function selfTestStep(device: Device, kind: ImageKind, step: i32): Fault {
  if (step >= itemSteps(device)) return listenStep(device, step - itemSteps(device));
  const fault = checkItem(device, step);
  // A pack answers only for the RAM it needs: one with a new phone set has to come before its first lesson.
  return kind == ImageKind.Lesson || fault == Fault.TooLittleRam ? fault : Fault.None;
}
