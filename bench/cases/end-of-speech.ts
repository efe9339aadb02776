import { createEndWatch } from "../../host/microphone/index.js";
import { readAudio } from "../../host/read-audio.js";
import { type Scorer, createScorer } from "../../sdk/index.js";
import { addNoise, excerpt } from "../../training/conditions/noise.js";
import { joinAudio } from "../../training/conditions/index.js";
import { power } from "../../training/conditions/signal.js";
import { noiseFiles } from "../../training/corpora/index.js";
import { quantile, share } from "../../training/metrics/index.js";
import { createRandom, pick } from "../../training/random.js";
import { resolvePack } from "../../host/resolve-pack.js";
import { type Bench, sampleRate } from "../bench.js";
import { type Table, target } from "../table.js";

const chunk = sampleRate / 50;
const tailSamples = 20 * sampleRate;
const snrDb = 20;

export interface Ending {
  stop: string;
  /** From the end of the last word to the stop. Below 0, the reading was cut short. */
  waitSeconds: number;
  resultMs: number;
}

/** Null for a recording that gets no score, and so has no last word. */
function measureEnding(scorer: Scorer, text: string, recording: Int16Array, live: Int16Array): Ending | null {
  const lastWordEnd = scorer.score(recording, text).words.findLast((word) => word.end !== null)?.end;
  if (!lastWordEnd) return null;
  const [reading, watch] = [scorer.start(text), createEndWatch()];
  for (let at = chunk; ; at += chunk) {
    const started = performance.now();
    const stop = at > live.length ? "none" : watch(chunk, reading.push(live.subarray(at - chunk, at)));
    if (!stop) continue;
    reading.finish();
    return { stop, waitSeconds: at / sampleRate - lastWordEnd, resultMs: performance.now() - started };
  }
}

/** The recording, then `noise` as loud as its quietest fifth of a second. */
function followedByNoise(samples: Int16Array, noise: Float32Array): Int16Array {
  const span = sampleRate / 5;
  const powers = Array.from({ length: samples.length / span }, (_, i) =>
    power(samples.subarray(i * span, (i + 1) * span)),
  );
  const scale = Math.sqrt(Math.min(...powers) / power(noise));
  return joinAudio([samples, Int16Array.from(noise, (sample) => Math.round(sample * scale))]);
}

export default async function run(bench: Bench): Promise<Table[]> {
  const [pack] = bench.packs;
  const scorer = await createScorer({ pack: await resolvePack(pack) });
  const noises = await Promise.all((await noiseFiles(bench.corpora, "test")).map(readAudio));
  const random = createRandom("end of speech");
  const noise = (): Int16Array => pick(random, noises).samples;
  const rooms: Record<string, (samples: Int16Array) => Int16Array> = {
    "Room noise after the recording, at its own floor": (samples) =>
      followedByNoise(samples, excerpt(noise(), tailSamples, random)),
    [`Room noise throughout, ${snrDb} dB below the speech`]: (samples) =>
      addNoise(joinAudio([samples, new Int16Array(tailSamples)]), noise(), snrDb, random),
  };
  const rows = Object.entries(rooms).flatMap(([room, withNoise]) => {
    const endings = bench.recordings.flatMap(
      ({ text, samples }) => measureEnding(scorer, text, samples, withNoise(samples)) ?? [],
    );
    const waits = endings.map((ending) => ending.waitSeconds);
    const times = endings.map((ending) => ending.resultMs);
    const percent = (holds: (ending: Ending) => boolean): number => 100 * share(endings, holds);
    const [cutShort, wait, resultMs] = [
      percent((ending) => ending.waitSeconds < 0),
      quantile(waits, 0.5),
      quantile(times, 0.95),
    ];
    const timedOut = percent((ending) => ending.stop !== "ended");
    return [
      [`${room}: cut short, % of ${endings.length}`, cutShort, target(cutShort, "≤", 1)],
      ["median wait after the last word, s", wait, target(wait, "≤", 0.8)],
      ["wait at the 90th percentile, s", quantile(waits, 0.9), ""],
      ["stopped by a time limit, %", timedOut, ""],
      ["from the stop to the result at the 95th percentile, ms", resultMs, target(resultMs, "≤", 50)],
    ];
  });
  const note = `Under \`${pack}\`, on the recordings that get a score. The last word's end is from scoring the whole file.`;
  return [{ title: "End of speech", columns: ["", "Measured", "Target"], rows, note }];
}
