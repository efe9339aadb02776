// Reads the little-endian records that a device sends.
import { garbled } from "./faults.js";

/** A copy of `count` bytes from the field `index` on. */
export function bytesAt(record: Uint8Array, index: number, count: number): Uint8Array<ArrayBuffer> {
  if (index * 4 + count > record.length) throw garbled();
  return new Uint8Array(record.subarray(index * 4, index * 4 + count));
}

export function numberAt(record: Uint8Array, index: number): number {
  return new DataView(bytesAt(record, index, 4).buffer).getUint32(0, true);
}
