// Answers one SMP packet.
import { RecordField } from "../layout/flash";
import {
  Command,
  Fault,
  Operation,
  SmpHeader,
  firstOwnFault,
  frameBytes,
  imageGroup,
  operationMask,
  smpVersion2,
  versionShift,
} from "../layout/smp";
import { copyBytes, get32 } from "../work-area";
import { loadBig16, storeBig16 } from "./bytes";
import { Major, writeHead, writeKey, writeNumber, writeString } from "./cbor";
import { packetBytes, send } from "./framing";
import { identify } from "./identify";
import { listImages, setImageState } from "./image-state";
import { bufCountKey, bufCountKeyEnd, bufSizeKey, errKey, groupKey, rKey, rcKey } from "./keys";
import { findRecord, recordAt, release } from "./log";
import { Cursor, Device, Request } from "./ram";
import { giveResult, replyWithPart, takeAudio, takePrompt } from "./remote-reading";
import { readRequest } from "./request";
import { noteLogRoom } from "./tutor";
import { upload } from "./upload";

function commandOf(packet: usize): Command {
  return (loadBig16(packet + SmpHeader.Group) << 8) | load<u8>(packet + SmpHeader.Command);
}

/** Other requests wait while a self-test runs. */
export function isIdentifyWaiting(device: Device): bool {
  return device.packetReady && commandOf(device.received + 2) == Command.Identify;
}

function replyWithNothing(device: Device): Fault {
  writeHead(device.cursor, Major.Map, 0);
  return Fault.None;
}

function echo(device: Device, request: Request): Fault {
  if (!request.data) return Fault.Invalid;
  writeHead(device.cursor, Major.Map, 1);
  writeString(device.cursor, rKey, Major.Text, request.data, request.dataBytes);
  return Fault.None;
}

function giveParameters(device: Device): Fault {
  writeHead(device.cursor, Major.Map, 2);
  writeNumber(device.cursor, bufSizeKey, frameBytes);
  writeNumber(device.cursor, bufCountKey, 1, bufCountKeyEnd);
  return Fault.None;
}

function giveRecord(device: Device, request: Request): Fault {
  const offset = findRecord(device, request.seq);
  if (offset < 0) return replyWithPart(device, request, 0, 0);
  return replyWithPart(device, request, recordAt(device, offset), get32(recordAt(device, offset), RecordField.Bytes));
}

function acknowledge(device: Device, request: Request): Fault {
  if (request.seq < 0 || request.seq > device.logged) return Fault.Invalid;
  if (!release(device, request.seq)) return Fault.FlashFailed;
  noteLogRoom(device);
  return replyWithNothing(device);
}

function read(device: Device, command: Command): Fault {
  if (command == Command.Echo) return echo(device, device.request);
  if (command == Command.Parameters) return giveParameters(device);
  if (command == Command.ImageState) return listImages(device);
  if (command == Command.Identify) return identify(device);
  if (command == Command.Log) return giveRecord(device, device.request);
  return Fault.NotSupported;
}

function write(device: Device, command: Command): Fault {
  const request = device.request;
  if (command == Command.Echo) return echo(device, request);
  if (command == Command.ImageState) return setImageState(device, request);
  if (command == Command.ImageUpload) return upload(device, request);
  if (command == Command.Prompt) return takePrompt(device, request);
  if (command == Command.Audio) return takeAudio(device, request);
  if (command == Command.Finish) return giveResult(device, request);
  if (command == Command.Log) return acknowledge(device, request);
  if (command != Command.Reset) return Fault.NotSupported;
  device.restartDue = true;
  return replyWithNothing(device);
}

/** The nearest of Zephyr's `img_mgmt_err_code_t`. */
function imageGroupCode(fault: Fault): i32 {
  if (fault == Fault.NoSuchImage) return 8;
  if (fault == Fault.FlashFailed) return 12;
  if (fault == Fault.NotAnImage) return 23;
  if (fault == Fault.Damaged) return 24;
  if (fault == Fault.NotAnUpgrade || fault == Fault.LowerCounter) return 27;
  if (fault == Fault.OnTrial) return 28;
  if (fault == Fault.TooLarge) return 30;
  return fault == Fault.Overrun ? 31 : 32;
}

function writeFault(cursor: Cursor, fault: Fault, group: i32, version: i32): void {
  writeHead(cursor, Major.Map, 1);
  if (fault < firstOwnFault) return writeNumber(cursor, rcKey, fault);
  if (version < smpVersion2) return writeNumber(cursor, rcKey, Fault.Invalid);
  writeKey(cursor, errKey);
  writeHead(cursor, Major.Map, 2);
  writeNumber(cursor, groupKey, group);
  writeNumber(cursor, rcKey, group == imageGroup ? imageGroupCode(fault) : fault);
}

function point(cursor: Cursor, packet: usize, bytes: i32): void {
  cursor.at = packet + SmpHeader.Bytes;
  cursor.end = packet + bytes;
  cursor.failed = false;
}

function handle(device: Device, packet: usize, operation: Operation): Fault {
  const bytes = SmpHeader.Bytes + loadBig16(packet + SmpHeader.Length);
  if (bytes > packetBytes(device)) return Fault.Corrupt;
  point(device.cursor, packet, bytes);
  if (!readRequest(device.cursor, device.request)) return Fault.Invalid;
  point(device.cursor, device.reply + 2, frameBytes - 4);
  const fault = operation == Operation.Read ? read(device, commandOf(packet)) : write(device, commandOf(packet));
  return !fault && device.cursor.failed ? Fault.TooLong : fault;
}

export function serve(device: Device): void {
  device.packetReady = false;
  const packet = device.received + 2;
  const operation = (<i32>load<u8>(packet)) & operationMask;
  if (packetBytes(device) < SmpHeader.Bytes || (operation != Operation.Read && operation != Operation.Write)) return;
  const version = ((<i32>load<u8>(packet)) >> versionShift) & 3;
  const group = loadBig16(packet + SmpHeader.Group);
  const fault = version > smpVersion2 ? Fault.NewerSmp : handle(device, packet, operation);

  const reply = device.reply + 2;
  if (fault) {
    if (group == imageGroup) device.fault = fault;
    point(device.cursor, reply, frameBytes - 4);
    writeFault(device.cursor, fault, group, version);
  }
  const bytes = <i32>(device.cursor.at - reply);
  copyBytes(reply, packet, SmpHeader.Bytes);
  store<u8>(reply, (min<i32>(version, smpVersion2) << versionShift) | (operation + 1));
  store<u8>(reply + SmpHeader.Flags, 0);
  storeBig16(reply + SmpHeader.Length, bytes - SmpHeader.Bytes);
  send(device, bytes);
}
