// The result log: a ring of sectors, so that all wear alike. Records run from the tail, which is in the state, to the
// head, which is the first erased unit. The sector that holds a record's end is erased before the record is begun, so
// after any power cut the head can be found, and the rest of its sector is erased.
import { programBytes } from "../layout/board";
import { RecordField, StateField, flashVersion, recordMagic } from "../layout/flash";
import { hashBytes } from "../layout/image";
import { get32, set32 } from "../work-area";
import { roundUp } from "./bytes";
import { erase, flush, isErased, isSealed, program, seek, write } from "./flash";
import { sha256 } from "./platform";
import { Device } from "./ram";
import { saveState, setStateField, stateField } from "./state";

export function recordAt(device: Device, offset: i32): usize {
  return device.flash + device.logOffset + offset;
}

/** How far `offset` is from the start of the tail's sector, which cannot be erased. */
function ringDistance(device: Device, offset: i32): i32 {
  const origin = stateField(device, StateField.LogTail) & -device.sectorBytes;
  return (offset - origin + device.logBytes) % device.logBytes;
}

/** The room that the record at `offset` takes: one unit if its first is torn. */
function extent(device: Device, offset: i32): i32 {
  const record = recordAt(device, offset);
  const bytes = get32(record, RecordField.Bytes);
  const whole = get32(record, RecordField.Magic) == recordMagic && get32(record, RecordField.NotBytes) == ~bytes;
  return whole && bytes > 0 && bytes % programBytes == 0 && bytes <= device.logBytes - offset ? bytes : programBytes;
}

function after(device: Device, offset: i32): i32 {
  return (offset + extent(device, offset)) % device.logBytes;
}

/** The sequence number of the record at `offset` if it is complete and at least `least`; otherwise 0. */
function sequenceAt(device: Device, offset: i32, least: i32): i32 {
  const record = recordAt(device, offset);
  const sequence = get32(record, RecordField.Sequence);
  const bytes = extent(device, offset);
  return sequence >= least && bytes > programBytes && isSealed(device, record, bytes) ? sequence : 0;
}

export function openLog(device: Device): void {
  let offset = stateField(device, StateField.LogTail);
  device.logged = stateField(device, StateField.Collected);
  device.logCursor = -1;
  while (!isErased(device, device.logOffset + offset, programBytes)) {
    const next = after(device, offset);
    if (ringDistance(device, next) <= ringDistance(device, offset)) break; // only damage can fill the whole ring
    device.logged = max(device.logged, sequenceAt(device, offset, 1));
    offset = next;
  }
  device.logHead = offset;
}

/** The offset of the first uncollected record from number `sequence` on, or −1. */
export function findRecord(device: Device, sequence: i32): i32 {
  let offset = stateField(device, StateField.LogTail);
  if (device.logCursor >= 0) {
    const atCursor = get32(recordAt(device, device.logCursor), RecordField.Sequence);
    if (atCursor == sequence) return device.logCursor;
    if (atCursor < sequence) offset = device.logCursor;
  }
  const least = max(sequence, stateField(device, StateField.Collected) + 1);
  const end = ringDistance(device, device.logHead);
  for (let distance = ringDistance(device, offset); distance < end; offset = after(device, offset)) {
    if (sequenceAt(device, offset, least) > 0) return (device.logCursor = offset);
    distance += extent(device, offset);
  }
  return -1;
}

/** Frees the records up to number `sequence`, which has been logged. */
export function release(device: Device, sequence: i32): bool {
  const tail = stateField(device, StateField.LogTail);
  const collected = stateField(device, StateField.Collected);
  const next = findRecord(device, sequence + 1);
  if (sequence <= collected && (next >= 0 || tail == device.logHead)) return true;
  device.logCursor = -1;
  setStateField(device, StateField.LogTail, next < 0 ? device.logHead : next);
  setStateField(device, StateField.Collected, max(sequence, collected));
  if (saveState(device)) return true;
  setStateField(device, StateField.LogTail, tail); // nothing is erased on the word of a state that was not saved
  setStateField(device, StateField.Collected, collected);
  return false;
}

export function freeLogBytes(device: Device): i32 {
  return device.logBytes - programBytes - ringDistance(device, device.logHead);
}

export function recordBytes(device: Device, promptBytes: i32, resultBytes: i32): i32 {
  return roundUp(RecordField.Count * 4 + promptBytes + resultBytes + device.labelBytes, programBytes) + hashBytes;
}

/** The largest record that an empty log takes wherever its head is. */
export function maxRecordBytes(device: Device): i32 {
  return (device.logBytes - device.sectorBytes) / 2;
}

/** What is skipped at the end of the ring, since a record does not wrap. */
function gapBytes(device: Device, bytes: i32): i32 {
  return device.logHead + bytes > device.logBytes ? device.logBytes - device.logHead : 0;
}

/** Whether a record of `bytes` fits. Room that only torn records take is freed first. */
export function makeRoom(device: Device, bytes: i32): bool {
  const needed = gapBytes(device, bytes) + bytes;
  if (needed > freeLogBytes(device)) release(device, stateField(device, StateField.Collected));
  return needed <= freeLogBytes(device);
}

/** Claims `bytes` at the head, by writing the first unit of `fields` there. */
function claim(device: Device, fields: usize, bytes: i32): bool {
  const head = device.logHead;
  for (let sector = roundUp(head + 1, device.sectorBytes); sector <= head + bytes; sector += device.sectorBytes) {
    if (!erase(device, device.logOffset + (sector % device.logBytes))) return false;
  }
  set32(fields, RecordField.Bytes, bytes);
  set32(fields, RecordField.NotBytes, ~bytes);
  const offset = device.logOffset + head;
  const claimed = isErased(device, offset, programBytes) && program(device, offset, fields, programBytes);
  if (!isErased(device, offset, programBytes)) device.logHead = after(device, head);
  return claimed;
}

/**
 * Logs a result, once `makeRoom` has agreed; true when it is durable. `fields` are `RecordField`s in RAM, of which
 * the caller has set those from `Sitting` on.
 */
export function append(device: Device, fields: usize, prompt: usize, result: usize): bool {
  const promptBytes = get32(fields, RecordField.PromptBytes);
  const resultBytes = get32(fields, RecordField.ResultBytes);
  const bytes = recordBytes(device, promptBytes, resultBytes);
  set32(fields, RecordField.Magic, recordMagic);
  set32(fields, RecordField.Version, flashVersion);
  set32(fields, RecordField.Sequence, device.logged + 1);
  const gap = gapBytes(device, bytes);
  if (gap > 0 && !claim(device, fields, gap)) return false;

  const start = device.logOffset + device.logHead;
  const writer = device.logWriter;
  seek(writer, start + programBytes);
  const written =
    claim(device, fields, bytes) &&
    write(device, writer, fields + programBytes, RecordField.Count * 4 - programBytes) &&
    write(device, writer, prompt, promptBytes) &&
    write(device, writer, result, resultBytes) &&
    write(device, writer, device.label, device.labelBytes) &&
    flush(device, writer);
  if (!written) return false;
  sha256(device.flash + start, bytes - hashBytes, device.digest);
  program(device, writer.offset, device.digest, hashBytes);
  if (!isSealed(device, device.flash + start, bytes)) return false;
  device.logged++;
  return true;
}
