import type { Engine, EngineExports } from "./engine.js";

/** Sets the 32-bit field `index` of a pack, a lesson or a lexicon to the Adler-32 of all that follows it. */
export function setChecksum(
  engine: Engine<Pick<EngineExports, "memory" | "adler32">>,
  bytes: Uint8Array,
  index: number,
): void {
  const summed = bytes.subarray(4 * (index + 1));
  const address = engine.place(summed);
  new DataView(bytes.buffer, bytes.byteOffset).setInt32(
    4 * index,
    engine.exports.adler32(address, summed.length),
    true,
  );
  engine.release(address, summed.length);
}
