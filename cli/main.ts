#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { UtterkitError, engineVersion } from "../sdk/index.js";

type Definition = () => Promise<{ default(command: Command): void }>;

/** In the order of the help. Only the command that is named gets loaded. */
const commands: Record<string, [description: string, load: Definition]> = {
  // scoring
  score: ["score one recording of a known text", () => import("./score.js")],
  batch: ["score a list of recordings into JSON Lines or CSV", () => import("./batch.js")],
  inspect: ["check a pack and describe it", () => import("./inspect.js")],

  // fluency
  fluency: ["measure how like native speech one speaker's recordings are, with no text", () => import("./fluency.js")],

  // practice
  listen: ["score one reading from the microphone", () => import("./listen.js")],
  tutor: ["practise a lesson at the microphone, with hints", () => import("./tutor.js")],
  compile: ["compile a lesson, for handhelds and C programs under any pack", () => import("./compile.js")],

  // exams
  kiosk: ["run an exam booth; the first line of output is its address", () => import("./kiosk.js")],
  results: ["check, grade and report what booths and handhelds recorded", () => import("./results.js")],

  // devices
  keygen: ["make an Ed25519 key pair, for signing packs, lessons or exam records", () => import("./keygen.js")],
  sign: ["make a signed MCUboot image of a pack or a lesson", () => import("./sign.js")],
  devices: ["list the devices on USB serial ports, or on the given ones", () => import("./devices.js")],
  flash: ["install a pack or a lesson on devices", () => import("./flash.js")],
  collect: ["fetch the results that devices have logged", () => import("./collect.js")],
  sim: ["run a virtual handheld; the first line of output is its serial port", () => import("./sim.js")],

  // C
  "export-c": ["write the engine, or the whole device, as C (needs wasm2c)", () => import("./export-c.js")],

  // training
  train: ["build packs from the corpora, or adapt one to your own recordings", () => import("./train.js")],

  // evaluation
  evaluate: ["measure a pack against ratings, and in classroom conditions", () => import("./evaluate.js")],
};

const [failed, wrongCall] = [1, 2];

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(); // the reader, such as `head`, has seen enough
  console.error(`utterkit: cannot write the output (${error.message}).`);
  process.exit(failed);
});

const program = new Command("utterkit")
  .description("Offline pronunciation and fluency scoring")
  .version(engineVersion)
  .showHelpAfterError("(add --help for usage)")
  .exitOverride();

try {
  const named = process.argv.slice(2).find((word) => Object.hasOwn(commands, word)); // also after `help` or `--`
  for (const [name, [description, load]] of Object.entries(commands)) {
    const command = program.command(name).description(description);
    if (name === named) (await load()).default(command);
  }
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : wrongCall;
  } else {
    // The system's errors, such as a full disk, name their cause and file. Anything else is a bug, and keeps its stack.
    const isWorded = error instanceof UtterkitError || (error instanceof Error && "syscall" in error);
    console.error(isWorded ? `utterkit: ${error.message}` : error);
    process.exitCode = error instanceof UtterkitError && error.code === "bad-call" ? wrongCall : failed;
  }
}
