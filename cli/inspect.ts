import type { Command } from "commander";
import { withPack } from "../host/resolve-pack.js";
import { type PackDescription, describePack } from "../sdk/index.js";
import { jsonOption, packChoices } from "./options.js";

function kib(bytes: number): string {
  return `${(bytes / 1024).toFixed(1)} KiB`;
}

function showPack({ name, version, sha256, bytes, passOne, sections, notes }: PackDescription): string {
  const line = (section: string, size: string, values: string): string =>
    section.padEnd(12) + size.padStart(12) + values.padStart(12);
  return [
    `${name} ${version}, ${kib(bytes)}`,
    `SHA-256 ${sha256}`,
    `Pass 1 is ${passOne === "gmm" ? "a GMM" : "an int8 network"}.`,
    "",
    line("Section", "Size", "Values"),
    ...sections.map((section) => line(section.name, kib(section.bytes), section.parameters.toLocaleString("en"))),
    "",
    ...Object.entries(notes.training ?? {}).map(([topic, note]) => `${topic}: ${note}`),
  ].join("\n");
}

export default function define(command: Command): void {
  command
    .argument("<pack>", packChoices)
    .addOption(jsonOption())
    .action(async (pack: string, { json }: { json?: boolean }) => {
      const description = await withPack(pack, describePack);
      console.log(json ? JSON.stringify(description) : showPack(description).trimEnd());
    });
}
