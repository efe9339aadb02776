import type { Command } from "commander";
import { loadLesson } from "../host/lesson-file.js";
import { openScorer } from "../host/open-scorer.js";
import { runTutor, showReport } from "../host/tutor/tutor.js";
import { openLesson } from "../sdk/index.js";
import { deviceOption, jsonOption, lexiconOption, packOption } from "./options.js";

export default function define(command: Command): void {
  command
    .argument("<lesson>", "a prompt on each line, a table, or a compiled lesson")
    .addOption(deviceOption())
    .addOption(packOption())
    .addOption(lexiconOption())
    .addOption(jsonOption())
    .action(async (path: string, options: { device?: string; pack: string; lexicon?: string; json?: boolean }) => {
      const lesson = await openLesson(await loadLesson(path, options));
      const scorer = await openScorer(options);
      const interrupt = new AbortController();
      process.once("SIGINT", () => interrupt.abort());
      await runTutor(scorer, lesson, {
        device: options.device,
        signal: interrupt.signal,
        say: options.json ? console.error : console.log,
        onEnd: (report) => console.log(options.json ? JSON.stringify(report) : `\n${showReport(report)}`),
      });
    });
}
