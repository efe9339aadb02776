import { chmodSync, createWriteStream, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { UtterkitError } from "../sdk/errors.js";

/** The same for every name of one file, through links and in any case that the disk ignores. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
}

/** Refuses an `--out` that names one of the files that the command reads. */
export function protectInputs(out: string | undefined, inputs: (string | undefined)[]): void {
  const identity = out && identityOf(out);
  if (!identity || !inputs.some((input) => input && identityOf(input) === identity)) return;
  throw new UtterkitError("bad-call", `--out would overwrite ${out}, which this command reads. Choose another name.`);
}

function writeFailure(out: string, cause: NodeJS.ErrnoException): Error {
  if (!cause.syscall) return cause;
  const advice = "Name a file in a folder that exists, has room, and that you may write to.";
  return new UtterkitError("bad-input", `cannot write ${out} (${cause.code}). ${advice}`, { cause });
}

export async function writeOut(out: string, bytes: Uint8Array): Promise<void> {
  await writeFile(out, bytes).catch((cause: Error) => Promise.reject(writeFailure(out, cause)));
}

/** Leaves a file that only its owner can read. */
export async function writePrivateOut(out: string, pieces: Iterable<string>): Promise<void> {
  try {
    if (identityOf(out)) chmodSync(out, 0o600);
    await pipeline(pieces, createWriteStream(out, { mode: 0o600, highWaterMark: 1 << 20 }));
  } catch (cause) {
    throw writeFailure(out, cause as Error);
  }
}
