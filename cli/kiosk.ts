import { type Command, Option } from "commander";
import { readExam } from "../host/exam/exam-file.js";
import { readRoster } from "../host/exam/roster.js";
import { readPrivateKey } from "../host/keys.js";
import { BoothMicrophone } from "../host/kiosk/booth-microphone.js";
import { closeBooth, openBooth } from "../host/kiosk/open-booth.js";
import { serveBooth } from "../host/kiosk/server.js";
import { readLexicon } from "../host/read-lexicon.js";
import { resolvePack } from "../host/resolve-pack.js";
import { UtterkitError } from "../sdk/errors.js";
import { integer, lexiconOption, packOption } from "./options.js";

interface Options {
  data: string;
  key: string;
  roster?: string;
  port: number;
  name?: string;
  microphone: "browser" | "booth";
  device?: string;
  pack: string;
  lexicon?: string;
}

/** A fixed port lets an open page find a restarted booth, and the browser keep its leave to use the microphone. */
const defaultPort = 8750;

async function run(examFile: string, options: Options): Promise<void> {
  const booth = await openBooth({
    exam: await readExam(examFile),
    data: options.data,
    name: options.name,
    key: await readPrivateKey(options.key),
    pack: await resolvePack(options.pack),
    lexicon: options.lexicon === undefined ? undefined : await readLexicon(options.lexicon),
    roster: options.roster === undefined ? undefined : await readRoster(options.roster),
  });
  let lastFault = "";
  function onFault(error: Error): void {
    if (error.message !== lastFault)
      console.error(error instanceof UtterkitError ? `utterkit: ${error.message}` : error);
    lastFault = error.message;
  }
  process.stderr.on("error", () => {}); // a log on the full disk must not stop the exam
  const stopped = new Promise((resolve) =>
    ["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => process.on(signal, resolve)),
  );
  const microphone = options.microphone === "booth" ? new BoothMicrophone(options.device) : undefined;
  const server = await serveBooth(booth, { port: options.port, microphone, onFault }).catch((error: unknown) => {
    closeBooth(booth, onFault);
    throw error;
  });
  console.log(server.url);
  console.error("Open that address in a full-screen browser. Ctrl-C closes the booth and prints its receipt.");
  await stopped;
  await server.close();
  const receipt = closeBooth(booth, onFault);
  // Ctrl-C also ends the program that reads a pipe, and a log may be on the full disk.
  process.stdout.prependOnceListener("error", () => console.error(receipt));
  console.log(receipt);
  console.error("Keep that line away from the booth's folder, and give it to `utterkit results verify --receipts`.");
}

export default function define(command: Command): void {
  command
    .argument("<exam>", "the exam file")
    .requiredOption("--data <dir>", "the folder for this booth's records")
    .requiredOption("--key <key>", "the private key that signs them")
    .option("--roster <file>", "the candidates who may sit: a list with columns id and name")
    .option("--port <n>", "the port on 127.0.0.1; 0 takes any free one", integer(0, 65535), defaultPort)
    .option("--name <name>", "the booth's name in results (default: the name of a new data folder)")
    .addOption(new Option("--microphone <whose>", "who records").choices(["browser", "booth"]).default("browser"))
    .addOption(
      new Option("--device <name>", "the booth's microphone, such as plughw:1").implies({ microphone: "booth" }),
    )
    .addOption(packOption())
    .addOption(lexiconOption())
    .action(run);
}
