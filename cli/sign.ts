import { existsSync, realpathSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { signFile } from "../host/device/sign.js";
import { counterOption, jsonOption } from "./options.js";

interface SignOptions {
  key: string;
  out: string;
  counter?: number;
  json?: boolean;
}

export default function define(command: Command): void {
  command
    .argument("<what>", "standard, tiny, papers, a pack file or a lesson")
    .requiredOption("--key <file>", "the private key")
    .requiredOption("--out <image>", "the file to write")
    .addOption(counterOption())
    .addOption(jsonOption())
    .action(async (what: string, { key, out, counter, json }: SignOptions) => {
      const inputs = [what, key, `${key}.pub`].filter(existsSync).map((path) => realpathSync(path));
      if (existsSync(out) && inputs.includes(realpathSync(out))) {
        command.error(`error: --out would overwrite ${out}, which is needed for signing. Choose another name.`);
      }
      const image = await signFile(what, key, counter);
      await writeFile(out, image.bytes);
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
