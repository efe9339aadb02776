// Two slots for each kind of image. Nothing is ever moved: one state record says which slot is confirmed.
import { checkPack } from "../engine";
import { StateField, Trial } from "../layout/flash";
import { ImageKind } from "../layout/image";
import { LessonField, LessonStatus } from "../layout/lesson";
import { PackField } from "../layout/pack";
import { Fault, LabelField } from "../layout/smp";
import { Status, engineMajor, engineMinor, enginePatch } from "../layout/status";
import { checkLesson, lessonField, lessonTitle } from "../lesson/index";
import { copyBytes, get32, set32 } from "../work-area";
import { clearImage, verifyImage } from "./image";
import { sha256 } from "./platform";
import { Device, Image } from "./ram";
import { engineFault, selfTestStep, selfTestSteps } from "./self-test";
import { saveState, setStateField, stateField } from "./state";

export function trialOf(device: Device, kind: ImageKind): Trial {
  return stateField(device, StateField.TrialState + kind);
}

export function spareSlot(device: Device, kind: ImageKind): i32 {
  return 1 - stateField(device, StateField.ConfirmedSlot + kind);
}

function relabel(device: Device, kind: ImageKind): void {
  const label = device.label;
  const image = device.running(kind);
  set32(label, LabelField.Engine, (engineMajor << 24) | (engineMinor << 16) | enginePatch);
  if (kind == ImageKind.Pack) {
    memory.fill(label + LabelField.PackRelease * 4, 0, (LabelField.LessonSha256 - LabelField.PackRelease) * 4);
    if (!image.payload) return;
    set32(label, LabelField.PackRelease, get32(image.payload, PackField.Release));
    copyBytes(
      label + LabelField.PackName * 4,
      image.payload + PackField.Name * 4,
      (PackField.Count - PackField.Name) * 4,
    );
    sha256(image.payload, image.payloadBytes, label + LabelField.PackSha256 * 4);
  } else {
    memory.fill(label + LabelField.LessonSha256 * 4, 0, (LabelField.Count - LabelField.LessonSha256) * 4);
    if (!image.payload) return;
    const titleBytes = lessonField(image.payload, LessonField.TitleBytes);
    set32(label, LabelField.TitleBytes, titleBytes);
    copyBytes(label + LabelField.Count * 4, lessonTitle(image.payload), titleBytes);
    sha256(image.payload, image.payloadBytes, label + LabelField.LessonSha256 * 4);
  }
}

function checkPayload(image: Image, kind: ImageKind): Fault {
  if (kind == ImageKind.Pack) return engineFault(<Status>checkPack(image.payload, image.payloadBytes));
  return checkLesson(image.payload, image.payloadBytes) == LessonStatus.Ok ? Fault.None : Fault.SelfTestFailed;
}

/** Makes a slot's image the running one if it passes every check; otherwise none is running. */
function run(device: Device, kind: ImageKind, slot: i32): Fault {
  let fault = verifyImage(device, kind, slot);
  if (!fault) fault = checkPayload(device.candidate, kind);
  if (fault) clearImage(device.candidate);
  copyBytes(changetype<usize>(device.running(kind)), changetype<usize>(device.candidate), offsetof<Image>());
  relabel(device, kind);
  return fault;
}

function goBack(device: Device, kind: ImageKind): bool {
  setStateField(device, StateField.TrialState + kind, Trial.None);
  return run(device, kind, 1 - spareSlot(device, kind)) == Fault.None;
}

/** After a restart: runs the confirmed images, and notes which spare ones are to be tried. */
export function openSlots(device: Device): void {
  for (let kind = 0; kind < ImageKind.Count; kind++) {
    let trial = trialOf(device, kind);
    if (trial == Trial.Started) device.fault = Fault.Reverted;
    if (!goBack(device, kind) && trial == Trial.None && !verifyImage(device, kind, spareSlot(device, kind))) {
      trial = Trial.PendingForGood; // the confirmed image has decayed, or the factory wrote this one
    }
    if (trial == Trial.Pending || trial == Trial.PendingForGood) device.testsDue |= 1 << kind;
    if (trial == Trial.PendingForGood) device.testsForGood |= 1 << kind;
  }
  // The broken trial is struck out, so that a device with nothing else to run tries again at its next start.
  if (device.fault == Fault.Reverted) saveState(device);
}

/** Makes the image on trial the confirmed one, and only now raises the security counter. */
export function confirm(device: Device, kind: ImageKind): Fault {
  setStateField(device, StateField.ConfirmedSlot + kind, spareSlot(device, kind));
  setStateField(device, StateField.TrialState + kind, Trial.None);
  setStateField(device, StateField.Counter + kind, device.running(kind).counter);
  if (stateField(device, StateField.UploadKind) == kind) forgetUpload(device);
  if (saveState(device)) return Fault.None;
  device.restartDue = true; // only flash knows which slot is confirmed now
  return Fault.FlashFailed;
}

export function forgetUpload(device: Device): void {
  setStateField(device, StateField.UploadBytes, 0);
  setStateField(device, StateField.UploadSafeBytes, 0);
  device.uploadedBytes = 0;
}

/** The trial is recorded first, so that an image that hangs the device is dropped at the next restart. */
function startTrial(device: Device, kind: ImageKind): Fault {
  setStateField(device, StateField.TrialState + kind, Trial.Started);
  return saveState(device) ? run(device, kind, spareSlot(device, kind)) : Fault.FlashFailed;
}

/** Does the next short step of the trials that are due, so that the device answers the host between steps. */
export function stepTrial(device: Device): void {
  const kind = <ImageKind>ctz(device.testsDue);
  const step = device.testStep++;
  let fault = step == 0 ? startTrial(device, kind) : selfTestStep(device, kind, step - 1);
  if (!fault && step < selfTestSteps(device, kind)) return;
  device.testsDue &= ~(1 << kind);
  device.testStep = 0;
  if (fault) goBack(device, kind);
  else if (device.testsForGood & (1 << kind)) fault = confirm(device, kind);
  if (fault) device.fault = fault;
}
