// Writes to flash, each checked by reading it back.
import { programBytes } from "../layout/board";
import { hashBytes } from "../layout/image";
import { copyBytes } from "../work-area";
import { allBytesAre, roundUp, sameBytes } from "./bytes";
import { eraseFlash, programFlash, sha256 } from "./platform";
import { Device, Writer, pageBytes } from "./ram";

export function isErased(device: Device, offset: i32, bytes: i32): bool {
  return allBytesAre(0xff, device.flash + offset, bytes);
}

export function erase(device: Device, offset: i32): bool {
  return eraseFlash(offset) && isErased(device, offset, device.sectorBytes);
}

export function program(device: Device, offset: i32, source: usize, bytes: i32): bool {
  return programFlash(offset, source, bytes) && sameBytes(device.flash + offset, source, bytes);
}

/** Whether the last 32 of these bytes are the SHA-256 of the others. */
export function isSealed(device: Device, start: usize, bytes: i32): bool {
  sha256(start, bytes - hashBytes, device.digest);
  return sameBytes(device.digest, start + bytes - hashBytes, hashBytes);
}

export function seek(writer: Writer, offset: i32): void {
  writer.offset = offset;
  writer.heldBytes = 0;
}

function pageOf(writer: Writer): usize {
  return changetype<usize>(writer) + offsetof<Writer>();
}

/** Writes what is held, padded with 0xff to whole units. */
export function flush(device: Device, writer: Writer): bool {
  const offset = writer.offset;
  const bytes = roundUp(writer.heldBytes, programBytes);
  memory.fill(pageOf(writer) + writer.heldBytes, 0xff, bytes - writer.heldBytes);
  seek(writer, offset + bytes);
  return bytes == 0 || program(device, offset, pageOf(writer), bytes);
}

/** Adds bytes from RAM or flash to erased flash. Each page is written as it fills. */
export function write(device: Device, writer: Writer, source: usize, bytes: i32): bool {
  for (let done = 0; done < bytes;) {
    const room = pageBytes - ((writer.offset + writer.heldBytes) & (pageBytes - 1));
    const count = min(room, bytes - done);
    copyBytes(pageOf(writer) + writer.heldBytes, source + done, count);
    writer.heldBytes += count;
    done += count;
    if (count == room && !flush(device, writer)) return false;
  }
  return true;
}
