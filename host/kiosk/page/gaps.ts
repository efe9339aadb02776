// A browser that is held up loses sound and says nothing. The times at which its chunks were made give it away.

/** About one phone. */
const maxLostMs = 100;
/** The sound card's clock is not the computer's, and one phone matters less in a long passage. */
const maxLostShare = 0.01;
/** Chromium holds this much through a pause, and puts silence in the place of the rest. */
const bufferedMs = 200;
/** Chunks come in bursts, so the promptest of a few shows where the sound stands against the clock. */
const settlingChunks = 8;

/** `madeAtMs` has the time of each chunk, in order. */
export function hasGaps(madeAtMs: readonly number[], chunkMs: number): boolean {
  const lagsMs = madeAtMs.map((time, index) => time - index * chunkMs);
  if (lagsMs.some((lag, index) => lag - lagsMs[index - 1] > bufferedMs + maxLostMs)) return true;
  const missingMs = Math.min(...lagsMs.slice(-settlingChunks)) - Math.min(...lagsMs.slice(0, settlingChunks));
  return missingMs > Math.max(maxLostMs, maxLostShare * madeAtMs.length * chunkMs);
}
