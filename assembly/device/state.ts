// The device's state: sealed records appended to one of two sectors. When that is full the other is erased and takes
// over, so the record in force is never the one that a power cut tears.
import { BootStatus, programBytes, stateSectors } from "../layout/board";
import { StateField, flashVersion, stateMagic } from "../layout/flash";
import { ImageKind } from "../layout/image";
import { copyBytes, get32, set32 } from "../work-area";
import { erase, isErased, isSealed, program } from "./flash";
import { sha256 } from "./platform";
import { Device } from "./ram";

const stateBytes = StateField.Count * 4;

export function stateField(device: Device, index: i32): i32 {
  return get32(device.state, index);
}

export function setStateField(device: Device, index: i32, value: i32): void {
  set32(device.state, index, value);
}

/** The offset of the record in force, or −1. */
function findNewest(device: Device): i32 {
  let newest = -1;
  let generation = 0;
  for (let offset = stateSectors * device.sectorBytes - stateBytes; offset >= 0; offset -= stateBytes) {
    const record = device.flash + offset;
    if (get32(record, StateField.Magic) != stateMagic || get32(record, StateField.Generation) <= generation) continue;
    if (!isSealed(device, record, stateBytes)) continue;
    newest = offset;
    generation = get32(record, StateField.Generation);
  }
  return newest;
}

/** Makes every change to the state durable at once. If flash fails, the changes may or may not have been kept. */
export function saveState(device: Device): bool {
  setStateField(device, StateField.Generation, stateField(device, StateField.Generation) + 1);
  sha256(device.state, StateField.Seal * 4, device.state + StateField.Seal * 4);
  const offset = device.stateOffset % (stateSectors * device.sectorBytes);
  const opensSector = offset % device.sectorBytes == 0;
  if (opensSector && !erase(device, offset)) return false;
  const saved = program(device, offset, device.state, stateBytes);
  if (saved || !opensSector) device.stateOffset = offset + stateBytes;
  return saved;
}

function format(device: Device): bool {
  memory.fill(device.state, 0, stateBytes);
  setStateField(device, StateField.Magic, stateMagic);
  setStateField(device, StateField.Version, flashVersion);
  for (let kind = 0; kind < ImageKind.Count; kind++) setStateField(device, StateField.ConfirmedSlot + kind, 1);
  device.stateOffset = 0;
  return erase(device, device.logOffset) && saveState(device);
}

/** A state saved under other sizes of slot or log, or forged, must not lead outside them. */
function fitsBoard(device: Device): bool {
  const kind = stateField(device, StateField.UploadKind);
  const tail = stateField(device, StateField.LogTail);
  const slots = stateField(device, StateField.ConfirmedSlot) | stateField(device, StateField.ConfirmedSlot + 1);
  if (<u32>(slots | kind) > 1 || <u32>tail >= <u32>device.logBytes || tail % programBytes != 0) return false;
  const bytes = <u32>stateField(device, StateField.UploadBytes);
  const safeBytes = <u32>stateField(device, StateField.UploadSafeBytes);
  if (bytes > <u32>device.slotBytes(kind) || safeBytes > bytes) return false;
  return safeBytes == bytes || <i32>safeBytes % device.sectorBytes == 0;
}

export function loadState(device: Device): BootStatus {
  const newest = findNewest(device);
  if (newest < 0) return format(device) ? BootStatus.Ok : BootStatus.FlashFailed;
  copyBytes(device.state, device.flash + newest, stateBytes);
  if (stateField(device, StateField.Version) > flashVersion) return BootStatus.NewerFlash;
  if (!fitsBoard(device)) return BootStatus.BadBoard;
  let next = (newest | (device.sectorBytes - 1)) + 1;
  while (isErased(device, next - stateBytes, stateBytes)) next -= stateBytes; // torn records may follow the newest
  device.stateOffset = next;
  return BootStatus.Ok;
}
