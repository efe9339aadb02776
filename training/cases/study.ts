import { readAudio } from "../../host/read-audio.js";
import { babble, sampleRate } from "../conditions/index.js";
import { type Clip, noiseFiles } from "../corpora/index.js";
import { createRandom, shuffled } from "../random.js";
import { runTask } from "../run-task.js";
import type { Workshop } from "../workshop.js";
import type { CaseJob, CaseSetup, Listener, Outcome } from "./case-task.js";
import type { CaseKind } from "./kinds.js";

/** How many cases of each kind one recording gives, on average. */
export type CaseCounts = Partial<Record<CaseKind, number>>;

export interface CasePlan {
  adults: CaseCounts;
  children: CaseCounts;
  natives: CaseCounts;
  nativeRecordings: number;
}

/** Learners read short sentences, and long native ones would take most of the time. */
const longestNativeWords = 16;

async function loadNoises({ corpora, natives }: Workshop): Promise<Int16Array[]> {
  const read = (paths: string[]): Promise<Int16Array[]> =>
    Promise.all(paths.map(async (path) => (await readAudio(path)).samples));
  const random = createRandom("babble");
  const voices = await read(
    shuffled(random, natives)
      .slice(0, 60)
      .map(({ clip }) => clip.audio),
  );
  return [
    ...(await read(await noiseFiles(corpora, "train"))),
    ...[4, 9].map((count) => babble(voices, count, 40 * sampleRate, random)),
  ];
}

/** Runs a plan's cases on the training or the validation speakers, through `packs`. */
export async function studyCases(
  workshop: Workshop,
  name: string,
  packs: Listener[],
  plan: CasePlan,
  split: "train" | "validation",
): Promise<Outcome[]> {
  const seed = `${name} ${workshop.seed}`;
  const random = createRandom(seed);
  const [learners, natives] =
    split === "train" ? [workshop.learners, workshop.natives] : [workshop.validation, workshop.nativeValidation];
  const short = shuffled(random, natives).filter(({ clip }) => clip.text.split(" ").length <= longestNativeWords);
  const share = learners.length / (workshop.learners.length + workshop.validation.length);
  const jobs = [...learners, ...short.slice(0, share * plan.nativeRecordings)].map(({ clip }): CaseJob => {
    const counts = Object.entries(clip.native ? plan.natives : clip.child ? plan.children : plan.adults);
    return {
      clip,
      kinds: counts.flatMap(([kind, count]) =>
        new Array<CaseKind>(Math.floor(count + random())).fill(kind as CaseKind),
      ),
    };
  });
  const setup: CaseSetup = {
    packs,
    noises: await loadNoises(workshop),
    others: workshop.learners.map(({ clip }) => clip),
    seed,
  };
  return (
    await runTask<CaseJob, Outcome[]>(`${name}, ${split}`, "cases/case-task.js", setup, jobs, workshop.jobs)
  ).flat();
}

/** Each clip as it was read, through `pack`. */
export async function studyReadings(pack: Uint8Array, clips: readonly Clip[], jobs: number): Promise<Outcome[]> {
  const setup: CaseSetup = { packs: [{ pack }], noises: [], others: [], seed: "" };
  const asRead = clips.map((clip): CaseJob => ({ clip, kinds: ["text"] }));
  return (await runTask<CaseJob, Outcome[]>("Readings", "cases/case-task.js", setup, asRead, jobs)).flat();
}
