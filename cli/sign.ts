import type { Command } from "commander";
import { signFile } from "../host/device/sign.js";
import { counterOption, jsonOption, packChoices } from "./options.js";
import { protectInputs, writeOut } from "./out-file.js";

interface SignOptions {
  key: string;
  out: string;
  counter?: number;
  json?: boolean;
}

export default function define(command: Command): void {
  command
    .argument("<what>", `${packChoices}; or a lesson`)
    .requiredOption("--key <file>", "the private key")
    .requiredOption("--out <image>", "the file to write")
    .addOption(counterOption())
    .addOption(jsonOption())
    .action(async (what: string, { key, out, counter, json }: SignOptions) => {
      protectInputs(out, [what, key, `${key}.pub`]);
      const image = await signFile(what, key, counter);
      await writeOut(out, image.bytes);
      const report = {
        image: out,
        kind: image.kind,
        bytes: image.bytes.length,
        counter: image.counter,
        hash: image.hash,
      };
      console.log(json ? JSON.stringify(report) : `Wrote ${out}: a ${image.kind}, security counter ${image.counter}.`);
    });
}
