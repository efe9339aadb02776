// Threads that train one model together: each takes a share of a batch, and all then step on the same summed gradient.
import type { Parameter } from "./graph.js";

/** The memory that a team shares. Give it to each thread. */
export interface Team {
  /** For each thread, then for the sum: all the parameters' gradients, end to end. */
  gradients: Float32Array[];
  /** How many threads wait at the barrier, and how often it has opened. */
  barrier: Int32Array;
}

const [waiting, openings] = [0, 1];

export function createTeam(parameters: readonly Parameter[], threads: number): Team {
  const bytes = parameters.reduce((sum, { data }) => sum + data.byteLength, 0);
  return {
    gradients: Array.from({ length: threads + 1 }, () => new Float32Array(new SharedArrayBuffer(bytes))),
    barrier: new Int32Array(new SharedArrayBuffer(8)),
  };
}

function waitForAll(barrier: Int32Array, threads: number): void {
  const opened = Atomics.load(barrier, openings);
  if (Atomics.add(barrier, waiting, 1) + 1 < threads) {
    while (Atomics.load(barrier, openings) === opened) Atomics.wait(barrier, openings, opened);
    return;
  }
  Atomics.store(barrier, waiting, 0);
  Atomics.add(barrier, openings, 1);
  Atomics.notify(barrier, openings);
}

/** Replaces each gradient by its sum over the team. It returns once every thread, each with its own `rank`, has called. */
export function sumGradients({ gradients, barrier }: Team, rank: number, parameters: readonly Parameter[]): void {
  const threads = gradients.length - 1;
  if (threads === 1) return;
  const total = gradients[threads];
  parameters.reduce((at, { grad }) => (gradients[rank].set(grad, at), at + grad.length), 0);
  waitForAll(barrier, threads);
  const [first, end] = [rank, rank + 1].map((place) => Math.floor((place * total.length) / threads));
  total.fill(0, first, end);
  for (const own of gradients.slice(0, threads)) for (let i = first; i < end; i++) total[i] += own[i];
  waitForAll(barrier, threads);
  parameters.reduce((at, { grad }) => (grad.set(total.subarray(at, at + grad.length)), at + grad.length), 0);
}
