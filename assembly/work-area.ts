// Stages lie in the caller's work area. Each has one `layOut(at, real, ...)`, which returns the address after it.
// It runs twice: from address 0 to measure, and then for real, when it also stores its buffers' addresses.

function align16(address: usize): usize {
  return (address + 15) & ~15;
}

/** Gives `bytes` from `next` on to the pointer at `field`, and returns the address after them. */
export function claim(next: usize, bytes: i32, field: usize, real: bool): usize {
  const start = align16(next);
  if (real) store<usize>(field, start);
  return align16(start + bytes);
}

export function get16(array: usize, index: i32): i32 {
  return load<i16>(array + (index << 1));
}

export function getU16(array: usize, index: i32): i32 {
  return load<u16>(array + (index << 1));
}

export function set16(array: usize, index: i32, value: i32): void {
  store<i16>(array + (index << 1), value);
}

export function get32(array: usize, index: i32): i32 {
  return load<i32>(array + (index << 2));
}

export function set32(array: usize, index: i32, value: i32): void {
  store<i32>(array + (index << 2), value);
}

export function add32(array: usize, index: i32, value: i32): void {
  set32(array, index, get32(array, index) + value);
}

/** A plain loop, because the source may be in flash, where `memory.copy` does not reach. */
export function copyBytes(target: usize, source: usize, bytes: i32): void {
  for (let at = 0; at < bytes; at++) store<u8>(target + at, load<u8>(source + at));
}
