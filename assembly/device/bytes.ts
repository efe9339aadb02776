export function sameBytes(left: usize, right: usize, bytes: i32): bool {
  for (let at = 0; at < bytes; at++) if (load<u8>(left + at) != load<u8>(right + at)) return false;
  return true;
}

export function allBytesAre(value: u8, start: usize, bytes: i32): bool {
  for (let at = 0; at < bytes; at++) if (load<u8>(start + at) != value) return false;
  return true;
}

/** At any alignment, as are the next two. */
export function loadLittle16(at: usize): i32 {
  return (<i32>load<u8>(at)) | ((<i32>load<u8>(at, 1)) << 8);
}

export function loadBig16(at: usize): i32 {
  return ((<i32>load<u8>(at)) << 8) | (<i32>load<u8>(at, 1));
}

export function storeBig16(at: usize, value: i32): void {
  store<u8>(at, value >> 8);
  store<u8>(at, value, 1);
}

/** `multiple` is a power of two. */
export function roundUp(value: i32, multiple: i32): i32 {
  return (value + multiple - 1) & -multiple;
}
