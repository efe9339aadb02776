import type { Command } from "commander";
import { exportC } from "../host/c-export/index.js";
import { loadLesson } from "../host/lesson-file.js";
import { checkedPack } from "../host/resolve-pack.js";
import { loadAsset } from "../sdk/assets.node.js";
import { jsonOption } from "./options.js";

interface Options {
  device?: boolean;
  pack?: string;
  lesson?: string;
  withLexicon?: boolean;
  json?: boolean;
}

export default function define(command: Command): void {
  command
    .argument("<dir>", "where to write the sources")
    .option("--device", "add updates over serial, lessons and the result log")
    .option("--pack <name|file>", "add this pack as a const array")
    .option("--lesson <file>", "add this lesson as a const array")
    .option("--with-lexicon", "add the lexicon as a const array")
    .addOption(jsonOption())
    .action(async (folder: string, { device, pack, lesson, withLexicon, json }: Options) => {
      const arrays: Record<string, Uint8Array> = {};
      if (pack !== undefined) arrays.pack = await checkedPack(pack);
      if (lesson !== undefined) arrays.lesson = await loadLesson(lesson);
      if (withLexicon) arrays.lexicon = await loadAsset("models/lexicon.bin");
      const files = await exportC(folder, { device, arrays });
      const sources = files.filter((name) => name.endsWith(".c")).join(" ");
      const summary = `Wrote ${files.length} files to ${folder}. Compile ${sources}; for NEON, add -DUTTERKIT_SIMD.`;
      console.log(json ? JSON.stringify({ folder, files }) : summary);
    });
}
