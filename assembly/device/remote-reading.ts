// A reading that the host streams: the prompt, then audio, then the result. Every request may be repeated.
import { checkPrompt, finish, push, resultBytes, start } from "../engine";
import { Screen } from "../layout/board";
import { Fault, maxDataBytes } from "../layout/smp";
import { copyBytes } from "../work-area";
import { roundUp } from "./bytes";
import { Major, writeHead, writeNumber, writeString } from "./cbor";
import { currentScreen, showBusy } from "./tutor";
import { dataKey, lenKey, offKey } from "./keys";
import { clockMs } from "./platform";
import { Device, Remote, Request } from "./ram";
import { engineFault } from "./self-test";

/** A host that has gone away gives the engine back to the learner after this long. */
const patienceMs: u32 = 5000;

function replyWithOffset(device: Device): Fault {
  device.heardMs = clockMs();
  writeHead(device.cursor, Major.Map, 1);
  writeNumber(device.cursor, offKey, device.remoteBytes);
  return Fault.None;
}

/** Replies with the part from `off` on of something that is `bytes` long. */
export function replyWithPart(device: Device, request: Request, source: usize, bytes: i32): Fault {
  if (request.off < 0 || request.off > bytes) return Fault.Invalid;
  const most = request.len < 0 ? maxDataBytes : min(request.len, maxDataBytes);
  writeHead(device.cursor, Major.Map, 2);
  writeNumber(device.cursor, lenKey, bytes);
  writeString(device.cursor, dataKey, Major.Bytes, source + request.off, min(bytes - request.off, most));
  return Fault.None;
}

/** The prompt goes at the start of the work area. */
export function takePrompt(device: Device, request: Request): Fault {
  if (request.off < 0 || !request.data) return Fault.Invalid;
  if (request.off == 0) {
    if (request.len < 0) return Fault.Invalid;
    if (!device.pack) return Fault.NoPack;
    if (currentScreen(device) == Screen.Listening) return Fault.Busy;
    if (request.len > device.workBytes) return Fault.TooLittleRam;
    showBusy(device);
    device.remote = Remote.Prompt;
    device.remotePromptBytes = request.len;
    device.remoteBytes = 0;
  }
  if (device.remote != Remote.Prompt) return Fault.BadState;
  if (request.off == device.remoteBytes) {
    if (request.dataBytes > device.remotePromptBytes - request.off) return Fault.Overrun;
    copyBytes(device.work + request.off, request.data, request.dataBytes);
    device.remoteBytes += request.dataBytes;
  }
  return replyWithOffset(device);
}

function startReading(device: Device, sampleRate: i32): Fault {
  if (device.remoteBytes < device.remotePromptBytes) return Fault.BadState;
  const used = roundUp(device.remotePromptBytes, 16);
  const fault =
    engineFault(checkPrompt(device.pack, device.work, device.remotePromptBytes)) ||
    engineFault(start(device.work + used, device.workBytes - used, device.pack, device.work, sampleRate));
  device.remote = fault ? Remote.None : Remote.Audio;
  device.remoteBytes = 0;
  return fault;
}

function remoteWork(device: Device): usize {
  return device.work + roundUp(device.remotePromptBytes, 16);
}

export function takeAudio(device: Device, request: Request): Fault {
  if (request.off < 0 || !request.data || request.dataBytes % 2 != 0) return Fault.Invalid;
  let fault = device.remote == Remote.Prompt && request.off == 0 ? startReading(device, request.rate) : Fault.None;
  if (fault) return fault;
  if (device.remote != Remote.Audio) return Fault.BadState;
  if (request.off == device.remoteBytes) {
    copyBytes(device.samples, request.data, request.dataBytes);
    fault = engineFault(push(remoteWork(device), device.samples, request.dataBytes / 2));
    if (fault) return fault;
    device.remoteBytes += request.dataBytes;
  }
  return replyWithOffset(device);
}

export function giveResult(device: Device, request: Request): Fault {
  if (device.remote == Remote.Audio) {
    device.remoteResult = finish(remoteWork(device));
    device.remote = Remote.Finished;
  }
  if (device.remote != Remote.Finished) return Fault.BadState;
  device.heardMs = clockMs();
  return replyWithPart(device, request, device.remoteResult, resultBytes(device.remoteResult));
}

/** Whether the host has the work area. */
export function isRemoteReading(device: Device): bool {
  if (device.remote != Remote.None && clockMs() - device.heardMs > patienceMs) device.remote = Remote.None;
  return device.remote != Remote.None;
}
