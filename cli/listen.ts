import type { Command } from "commander";
import { openScorer } from "../host/open-scorer.js";
import { hearAttempt, showAttempt, showPrompt } from "../host/tutor/attempt.js";
import { openLesson, writeLesson } from "../sdk/index.js";
import { addTextOptions, deviceOption, jsonOption, lexiconOption, packOption, promptText } from "./options.js";

export default function define(command: Command): void {
  addTextOptions(command)
    .addOption(deviceOption())
    .addOption(packOption())
    .addOption(lexiconOption())
    .addOption(jsonOption())
    .action(async (options: { device?: string; pack: string; lexicon?: string; json?: boolean }) => {
      const text = await promptText(command);
      const scorer = await openScorer(options);
      const prompt = scorer.compile(text);
      const lesson = await openLesson(await writeLesson({ title: "", prompts: [prompt] }));
      console.error(`\n    ${showPrompt(prompt)}\n`);
      const attempt = (await hearAttempt(scorer, lesson, { device: options.device }))!;
      console.log(options.json ? JSON.stringify({ ...attempt.result, hints: attempt.hints }) : showAttempt(attempt));
    });
}
