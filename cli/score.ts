import { basename } from "node:path";
import type { Command } from "commander";
import { type ScorerFiles, openScorer } from "../host/open-scorer.js";
import { type Audio, readAudio } from "../host/read-audio.js";
import { type Result, toAzure } from "../sdk/index.js";
import { addTextOptions, formatOption, jsonOption, lexiconOption, packOption, promptText } from "./options.js";
import { type LineOptions, addLineOptions, portOptions } from "./ports.js";

type Printer = (result: Result, text: string, audio: Audio, path: string) => string | Promise<string>;

const jsonLine = (value: object): string => `${JSON.stringify(value)}\n`;

const printers: Record<string, Printer> = {
  text: async (result, text) => `${(await import("../host/show-result.js")).showResult(result, text)}\n`,
  json: jsonLine,
  azure: (result, text) => jsonLine(toAzure(result, { text })),
  "azure-ipa": (result, text) => jsonLine(toAzure(result, { text, phonemeAlphabet: "IPA" })),
  csv: async (result) => (await import("../host/formats/csv.js")).toCsv(result),
  textgrid: async (result) => (await import("../host/formats/text-grid.js")).toTextGrid(result),
  html: async (result, text, audio, path) =>
    (await import("../host/formats/html.js")).toHtml(result, text, audio, basename(path)),
};

interface ScoreOptions extends ScorerFiles, LineOptions {
  port?: string;
  format: string;
  json?: boolean;
}

async function score(command: Command, audio: Audio, text: string): Promise<Result> {
  const options = command.opts<ScoreOptions>();
  const { port, lexicon } = options;
  if (port === undefined)
    return (await openScorer(options)).score(audio.samples, text, { sampleRate: audio.sampleRate });
  const pack = command.getOptionValueSource("pack") === "default" ? undefined : options.pack;
  const { scoreOnPort } = await import("../host/device/score.js");
  return scoreOnPort(port, audio, text, { ...portOptions(options), pack, lexicon });
}

export default function define(command: Command): void {
  addTextOptions(command)
    .argument("<audio>", "WAV, FLAC, MP3, Ogg or WebM Opus; with ffmpeg, also M4A")
    .addOption(packOption())
    .addOption(lexiconOption())
    .addOption(formatOption(Object.keys(printers)))
    .addOption(jsonOption())
    .option("--port <port>", "score on the device at this serial port, with the pack that it holds");
  addLineOptions(command).action(async (path: string, options: ScoreOptions) => {
    const text = await promptText(command);
    const audio = await readAudio(path);
    const result = await score(command, audio, text);
    process.stdout.write(await printers[options.json ? "json" : options.format](result, text, audio, path));
  });
}
