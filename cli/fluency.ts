import type { Command } from "commander";
import { readAudio } from "../host/read-audio.js";
import { withPack } from "../host/resolve-pack.js";
import { type Fluency, type RecordingFluency, UtterkitError, createFluencyScorer } from "../sdk/index.js";
import { jsonOption, packOption } from "./options.js";

type FileFluency = Fluency & { file: string; error?: string };

const note = "This is likeness to native speech, not a grade. The files count as one speaker.";

function showFluency(files: FileFluency[], speaker: Fluency): string {
  const row = ({ file, mean, js, error }: FileFluency): string => {
    const remark = error ? " (not read)" : mean === null ? " (no speech)" : "";
    return `${(mean?.toFixed(1) ?? "-").padStart(5)}  ${(js?.toFixed(3) ?? "-").padStart(5)}  ${file}${remark}`;
  };
  return [
    " mean     js",
    ...files.map(row),
    row({ file: "the speaker", ...speaker }),
    "",
    "mean: 0 to 100, higher is more like native speech. js: the distance from native speech, 0 to 1.",
    note,
  ].join("\n");
}

async function run(paths: string[], { pack, json }: { pack: string; json?: boolean }): Promise<void> {
  const scorer = await withPack(pack, (bytes) => createFluencyScorer({ pack: bytes }));
  const files: FileFluency[] = [];
  const recordings: RecordingFluency[] = [];
  for (const file of paths) {
    try {
      const { samples, sampleRate } = await readAudio(file);
      const recording = scorer.score(samples, { sampleRate });
      recordings.push(recording);
      files.push({ file, mean: recording.mean, js: recording.js });
    } catch (error) {
      if (!(error instanceof UtterkitError)) throw error;
      console.error(`utterkit: ${error.message}`);
      files.push({ file, mean: null, js: null, error: error.message });
      process.exitCode = 1;
    }
  }
  const speaker = scorer.speaker(recordings);
  console.log(json ? JSON.stringify({ files, speaker, note }) : showFluency(files, speaker));
}

export default function define(command: Command): void {
  command
    .argument("<audio...>", "recordings of one speaker, who may say anything")
    .addOption(packOption())
    .addOption(jsonOption())
    .action(run);
}
