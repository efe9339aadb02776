import { type Command, InvalidArgumentError, Option } from "commander";
import { type BatchOptions, scoreList } from "../host/batch/index.js";
import type { Shard } from "../host/batch/rows.js";
import { formatOption, jobsOption, jsonOption, lexiconOption, packOption } from "./options.js";

function parseShard(value: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(value) ?? []).map(Number);
  if (index < count) return { index, count };
  throw new InvalidArgumentError("Give I/N, with I from 0 to N - 1, such as 0/4.");
}

export default function define(command: Command): void {
  command
    .argument("<manifest>", "a CSV, TSV or JSON Lines list with the columns id, audio and text")
    .option("--out <file>", "write to this file, and continue it if an earlier run was interrupted")
    .addOption(
      new Option("--shard <i/n>", "score every nth row only, starting at row i (from 0)")
        .argParser(parseShard)
        .default({ index: 0, count: 1 }, "all rows"),
    )
    .addOption(formatOption(["json", "azure", "azure-ipa", "csv"]))
    .addOption(jobsOption())
    .addOption(packOption())
    .addOption(lexiconOption())
    .addOption(jsonOption().hideHelp()) // the output is JSON by default
    .action(async (manifest: string, options: BatchOptions & { json?: boolean }) => {
      const isChosen = options.json || command.getOptionValueSource("format") !== "default";
      const format = !isChosen && /\.csv$/i.test(options.out ?? "") ? "csv" : options.format;
      if ((await scoreList(manifest, { ...options, format })) > 0) process.exitCode = 1;
    });
}
