/** Copies of the arrays in memory that threads share, so that handing them to a thread copies nothing. */
export function shareArrays(arrays: readonly Int16Array[]): Int16Array[] {
  const all = new Int16Array(new SharedArrayBuffer(arrays.reduce((sum, { byteLength }) => sum + byteLength, 0)));
  let at = 0;
  return arrays.map((array) => {
    all.set(array, at);
    return all.subarray(at, (at += array.length));
  });
}
