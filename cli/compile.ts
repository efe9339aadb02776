import type { Command } from "commander";
import { loadLesson } from "../host/lesson-file.js";
import { printable } from "../host/show-result.js";
import { openLesson } from "../sdk/lesson/index.js";
import { readPrompt } from "../sdk/prompt/index.js";
import { jsonOption, lexiconOption } from "./options.js";
import { protectInputs, writeOut } from "./out-file.js";

export default function define(command: Command): void {
  command
    .argument("<lesson>", 'a prompt on each line, or a table with a column "text"')
    .requiredOption("--out <file>", "where to write it")
    .addOption(lexiconOption())
    .addOption(jsonOption())
    .action(async (path: string, options: { out: string; lexicon?: string; json?: boolean }) => {
      protectInputs(options.out, [path, options.lexicon]);
      const bytes = await loadLesson(path, options);
      await writeOut(options.out, bytes);
      const { title, rules, prompts } = await openLesson(bytes);
      const texts = prompts.map((prompt) => readPrompt(prompt).text);
      const summary = `${options.out}: "${title}", ${bytes.length} bytes`;
      const lines = [summary, ...texts.map((text, index) => `${String(index + 1).padStart(4)}  ${text}`)];
      const report = { title, rules, prompts: texts, bytes: bytes.length };
      console.log(options.json ? JSON.stringify(report) : printable(lines.join("\n")));
    });
}
