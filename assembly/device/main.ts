// The two calls that a firmware makes.
import { BoardField, BootStatus, deviceRamBytes, minSectorBytes } from "../layout/board";
import { maxSampleRate, minSampleRate } from "../layout/status";
import { copyBytes, get32 } from "../work-area";
import { receive } from "./framing";
import { openLog } from "./log";
import { takeButtonPress } from "./platform";
import { Device, usedRamBytes } from "./ram";
import { isRemoteReading } from "./remote-reading";
import { isIdentifyWaiting, serve } from "./server";
import { openSlots, stepTrial } from "./slots";
import { loadState } from "./state";
import { showBusy, stepTutor } from "./tutor";
import { rewindUpload } from "./upload";

/** Keeps the sum of all regions within 31 bits. */
const maxRegionBytes = 1 << 28;

function isSound(board: usize): bool {
  const sectorBytes = get32(board, BoardField.SectorBytes);
  if (sectorBytes < minSectorBytes || popcnt(sectorBytes) != 1 || get32(board, BoardField.Flash) & 15) return false;
  for (let region = BoardField.PackSlotBytes; region <= BoardField.LogBytes; region++) {
    const bytes = get32(board, region);
    if (bytes < sectorBytes || bytes > maxRegionBytes || bytes % sectorBytes != 0) return false;
  }
  const sampleRate = get32(board, BoardField.SampleRate);
  return get32(board, BoardField.LogBytes) > sectorBytes && sampleRate >= minSampleRate && sampleRate <= maxSampleRate;
}

/** Starts afresh from flash. Bytes that the UART has already given are kept. */
function restart(device: Device): BootStatus {
  const kept = offsetof<Device>("fault");
  showBusy(device);
  memory.fill(changetype<usize>(device) + kept, 0, offsetof<Device>() - kept);
  device.frameAt = -1;
  const status = loadState(device);
  device.booted = status == BootStatus.Ok;
  if (!device.booted) return status;
  openLog(device);
  openSlots(device);
  rewindUpload(device);
  return status;
}

/** `ram` is on a 16-byte boundary and may hold anything. The board record (`BoardField`) is copied. */
export function boot(ram: usize, ramBytes: u32, board: usize): BootStatus {
  if (ram & 15 || ramBytes < <u32>deviceRamBytes) return BootStatus.BadBoard;
  const device = changetype<Device>(ram);
  memory.fill(ram, 0, usedRamBytes);
  if (!isSound(board)) return BootStatus.BadBoard;
  copyBytes(device.board, board, BoardField.Count * 4);
  device.workBytes = (<i32>min<u32>(ramBytes - deviceRamBytes, maxRegionBytes)) & ~15;
  return restart(device);
}

/** Does one short piece of work. False means that there is none until a byte, a press or a sample arrives. */
export function poll(ram: usize): bool {
  const device = changetype<Device>(ram);
  if (!device.booted) return false;
  if (device.restartDue) return restart(device) == BootStatus.Ok;
  const received = receive(device);
  if (device.testsDue) {
    if (isIdentifyWaiting(device)) serve(device);
    stepTrial(device);
    return true;
  }
  const served = device.packetReady;
  if (served) serve(device);
  if (!isRemoteReading(device)) return stepTutor(device) || served || received;
  takeButtonPress();
  return served || received;
}
