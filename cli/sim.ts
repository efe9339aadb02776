import { type Command, Option } from "commander";
import { followControls } from "../firmware-sim/controls.js";
import { openHandheldFolder } from "../firmware-sim/folder.js";
import { openTerminal } from "../firmware-sim/terminal.js";
import { readPublicKey } from "../host/keys.js";
import { integer } from "./options.js";

interface SimOptions {
  dir: string;
  trust: string;
  trustLessons?: string;
  ram?: number;
  slot?: number;
  log?: number;
  baud?: number;
  noise?: number;
  controls?: boolean;
}

function sizeOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((value) => integer(8, 65536)(value) * 1024);
}

export default function define(command: Command): void {
  command
    .requiredOption("--dir <dir>", "the folder that holds its flash")
    .requiredOption("--trust <file>", "the public key that it trusts for packs and lessons")
    .option("--trust-lessons <file>", "a second public key, trusted for lessons alone")
    .addOption(sizeOption("--ram <KiB>", "its RAM (default: 2064)"))
    .addOption(sizeOption("--slot <KiB>", "each of a new device's two pack slots (default: 2052)"))
    .addOption(sizeOption("--log <KiB>", "a new device's result log (default: 512)"))
    .option("--baud <rate>", "slow its line to this speed", integer(1200))
    .option("--noise <n>", "lose or corrupt one byte in n, and mix in log text", integer(2))
    .option("--controls", "show its screen, and take press, read FILE, off and on from standard input")
    .action(async (options: SimOptions) => {
      const handheld = await openHandheldFolder(options.dir, {
        trust: await readPublicKey(options.trust),
        trustLessons: options.trustLessons === undefined ? undefined : await readPublicKey(options.trustLessons),
        ramBytes: options.ram,
        packSlotBytes: options.slot,
        logBytes: options.log,
      });
      const noise = options.noise === undefined ? {} : { errorRate: 1 / options.noise, logText: true };
      console.log((await openTerminal(handheld, { baud: options.baud, ...noise })).path);
      if (options.controls) await followControls(handheld, process.stdin, console.log);
    });
}
