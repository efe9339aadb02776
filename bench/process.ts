// Whole processes, timed from outside.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { devNull } from "node:os";
import { fileURLToPath } from "node:url";
import { packagePath } from "../sdk/assets.node.js";
import { median } from "../training/metrics/index.js";

export interface Run {
  seconds: number;
  /** The most resident memory, in MB. */
  peakMb: number;
  stderr: string;
}

export interface RunOptions {
  /** The file that takes standard output. By default it is dropped. */
  output?: string;
  /** The exit status that counts as success. */
  status?: number;
  /** Run this often, and give the medians. */
  repeats?: number;
}

export const utterkit: string = packagePath("dist/cli/main.js");

/** One of `bench/programs`. */
export function program(name: string): string {
  return fileURLToPath(new URL(`programs/${name}.js`, import.meta.url));
}

/** Variables such as NODE_EXTRA_CA_CERTS slow every start of Node, and would hide differences. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")));

function runOnce(args: string[], { output = devNull, status = 0 }: RunOptions): Run {
  const stdout = openSync(output, "w");
  const started = performance.now();
  const run = spawnSync(process.execPath, ["--import", program("report-memory"), ...args], {
    env,
    stdio: ["ignore", stdout, "pipe", "pipe"],
    encoding: "utf8",
  });
  const seconds = (performance.now() - started) / 1000;
  closeSync(stdout);
  if (run.status !== status) throw new Error(`node ${args.join(" ")} ended with ${run.status}:\n${run.stderr}`);
  return { seconds, peakMb: Number(run.output[3]) / 1024, stderr: run.stderr };
}

/** Runs `node ...args` for each call, taking turns, so that a change in the machine's speed hits them all. */
export function runInTurn(calls: string[][], options: RunOptions = {}): Run[] {
  const rounds = Array.from({ length: options.repeats ?? 1 }, () => calls.map((args) => runOnce(args, options)));
  return rounds[0].map(({ stderr }, call) => ({
    seconds: median(rounds.map((round) => round[call].seconds)),
    peakMb: median(rounds.map((round) => round[call].peakMb)),
    stderr,
  }));
}

export function runNode(args: string[], options: RunOptions = {}): Run {
  return runInTurn([args], options)[0];
}

/** Starts `node ...args` for all the calls at once, and gives the seconds until the last has ended. */
export async function runSideBySide(calls: string[][]): Promise<number> {
  const started = performance.now();
  await Promise.all(
    calls.map(async (args) => {
      const [status] = await once(spawn(process.execPath, args, { env, stdio: "ignore" }), "exit");
      if (status !== 0) throw new Error(`node ${args.join(" ")} ended with ${status}`);
    }),
  );
  return (performance.now() - started) / 1000;
}
