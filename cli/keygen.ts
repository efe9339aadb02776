import type { Command } from "commander";
import { writeKeyPair } from "../host/keys.js";
import { jsonOption } from "./options.js";

export default function define(command: Command): void {
  command
    .argument("<key>", "the private key's file; the public key goes to <key>.pub")
    .addOption(jsonOption())
    .action(async (key: string, options: { json?: boolean }) => {
      await writeKeyPair(key);
      const files = { privateKey: key, publicKey: `${key}.pub` };
      console.log(options.json ? JSON.stringify(files) : `Wrote ${key}, to keep secret, and ${key}.pub, to hand out.`);
    });
}
