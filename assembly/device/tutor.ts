// Runs the lesson with the button, microphone and display. A score is shown only once it is safe in the log.
import { currentWord, finish, hasEnded, push, resultBytes, start } from "../engine";
import { BoardField, Screen, ViewField } from "../layout/board";
import { RecordField } from "../layout/flash";
import { LessonField, RunField } from "../layout/lesson";
import { Status } from "../layout/status";
import {
  lessonField,
  lessonPrompt,
  lessonPromptBytes,
  runField,
  skipPrompt,
  startRun,
  takeResult,
} from "../lesson/index";
import { get32, set32 } from "../work-area";
import { append, makeRoom, maxRecordBytes, recordBytes } from "./log";
import { clockMs, readMicrophone, show, switchMicrophone, takeButtonPress } from "./platform";
import { Device, maxSamples } from "./ram";
import { checkItem, likelyRecordBytes } from "./self-test";

/** A reading that stays this long on one word, or before the first, is over. */
const secondsOnOneWord = 10;
const deadMicrophoneMs: u32 = 3000;

export function currentScreen(device: Device): Screen {
  return get32(device.view, ViewField.Screen);
}

function showScreen(device: Device, screen: Screen, result: usize = 0): void {
  const wasListening = currentScreen(device) == Screen.Listening;
  if (wasListening != (screen == Screen.Listening)) switchMicrophone(!wasListening);
  set32(device.view, ViewField.Screen, screen);
  set32(device.view, ViewField.Word, -1);
  set32(device.view, ViewField.Result, <i32>result);
  show(device.view);
}

function clearView(device: Device): void {
  memory.fill(device.view + ViewField.Item * 4, 0, (ViewField.Count - ViewField.Item) * 4);
}

export function showBusy(device: Device): void {
  clearView(device);
  showScreen(device, Screen.Busy);
}

function shownPrompt(device: Device): usize {
  return <usize>get32(device.view, ViewField.Prompt);
}

function hasLogRoom(device: Device): bool {
  return makeRoom(device, max(likelyRecordBytes(device, shownPrompt(device)), device.refusedRecordBytes));
}

function showNext(device: Device): void {
  clearView(device);
  if (!device.pack || !device.lesson) return showScreen(device, device.pack ? Screen.NoLesson : Screen.NoPack);
  if (!device.inLesson) {
    startRun(device.run, device.lesson, clockMs());
    device.inLesson = true;
    device.sitting = device.logged + 1;
    device.attempt = 0;
  }
  const item = runField(device.run, RunField.Prompt);
  set32(device.view, ViewField.ItemCount, lessonField(device.lesson, LessonField.PromptCount));
  set32(device.view, ViewField.Progress, <i32>device.run);
  if (item < 0) return showScreen(device, Screen.Finished);
  set32(device.view, ViewField.Item, item);
  if (checkItem(device, item)) return showScreen(device, Screen.Fault);
  set32(device.view, ViewField.Prompt, <i32>lessonPrompt(device.lesson, item));
  showScreen(device, hasLogRoom(device) ? Screen.Ready : Screen.LogFull);
}

function startListening(device: Device): void {
  const sampleRate = get32(device.board, BoardField.SampleRate);
  const status = start(device.work, device.workBytes, device.pack, shownPrompt(device), sampleRate);
  device.samplesOnWord = 0;
  device.heardMs = clockMs();
  showScreen(device, status == Status.Ok ? Screen.Listening : Screen.Fault);
}

function endReading(device: Device): void {
  const result = finish(device.work);
  const item = get32(device.view, ViewField.Item);
  const promptBytes = lessonPromptBytes(device.lesson, item);
  const bytes = recordBytes(device, promptBytes, resultBytes(result));
  if (!makeRoom(device, bytes)) {
    if (bytes > maxRecordBytes(device)) return showScreen(device, Screen.Fault);
    device.refusedRecordBytes = bytes;
    return showScreen(device, Screen.LogFull);
  }
  device.refusedRecordBytes = 0;
  const fields = device.samples;
  set32(fields, RecordField.Sitting, device.sitting);
  set32(fields, RecordField.Item, item);
  set32(fields, RecordField.Attempt, device.attempt + 1);
  set32(fields, RecordField.PromptBytes, promptBytes);
  set32(fields, RecordField.ResultBytes, resultBytes(result));
  if (!append(device, fields, shownPrompt(device), result)) return showScreen(device, Screen.Fault);
  takeResult(device.run, device.lesson, result);
  device.attempt = runField(device.run, RunField.Prompt) == item ? device.attempt + 1 : 0;
  showScreen(device, Screen.Feedback, result);
}

function listen(device: Device, pressed: bool): bool {
  const count = <i32>readMicrophone(device.samples, maxSamples);
  if (count > 0) device.heardMs = clockMs();
  const tooLong = push(device.work, device.samples, count) != Status.Ok;
  device.samplesOnWord += count;
  if (currentWord(device.work) != get32(device.view, ViewField.Word)) {
    device.samplesOnWord = 0;
    set32(device.view, ViewField.Word, currentWord(device.work));
    show(device.view);
  }
  const stuck = device.samplesOnWord >= secondsOnOneWord * get32(device.board, BoardField.SampleRate);
  if (pressed || tooLong || stuck || hasEnded(device.work)) endReading(device);
  else if (clockMs() - device.heardMs > deadMicrophoneMs) showScreen(device, Screen.Fault);
  return count > 0;
}

function takePress(device: Device, screen: Screen): void {
  if (screen == Screen.Ready) return startListening(device);
  if (screen == Screen.Finished) device.inLesson = false;
  if (screen == Screen.Fault && !shownPrompt(device)) skipPrompt(device.run, device.lesson);
  showNext(device);
}

/** Returns whether it did anything. */
export function stepTutor(device: Device): bool {
  const screen = currentScreen(device);
  const pressed = takeButtonPress();
  if (screen == Screen.Listening) return listen(device, pressed) || pressed;
  if (screen == Screen.Busy) showNext(device);
  else if (pressed) takePress(device, screen);
  return pressed || screen == Screen.Busy;
}

/** The host has collected results. */
export function noteLogRoom(device: Device): void {
  if (currentScreen(device) == Screen.LogFull) showNext(device);
}
