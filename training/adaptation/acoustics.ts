// Teaches a pack a new microphone and new voices. It needs no ratings.
import { FrontEndBlock } from "../../assembly/layout/model.js";
import { Section } from "../../assembly/layout/pack.js";
import { type Pack, readPack } from "../../sdk/pack.js";
import { compilePrompt, loadLexicon } from "../../sdk/prompt/index.js";
import { type Take, alignTakes, withAlignments } from "../alignment/align.js";
import type { Clip } from "../corpora/index.js";
import { meanBands } from "../features/corpus-bands.js";
import type { Bands } from "../features/front-end.js";
import { fitNetwork } from "../network/fit.js";
import { AcousticNetwork } from "../network/model.js";
import { samplesOf } from "../network/samples.js";
import { table16 } from "../packs/quantise.js";
import { writePack } from "../packs/write-pack.js";
import { runTask } from "../run-task.js";
import { readAll } from "./standing.js";

/**
 * Each round aligns afresh. A long list gets fewer epochs, so that a round takes about `stepsPerRound`.
 * The rate is low, since a network that learns a few voices fast forgets the others.
 */
const schedule = { rounds: 2, mostEpochs: 8, stepsPerRound: 500_000, learningRate: 6e-5, batchSteps: 1024 };
/** Without ratings, a word that the pack itself scores below this is taken for a mistake and is not learnt. */
const leastTrustedScore = 50;

async function withoutMistakes(pack: Pack, takes: readonly Take[]): Promise<Take[]> {
  const readings = await readAll(
    writePack(pack),
    takes.map(({ clip }) => clip),
  );
  return takes.flatMap((take, i) => {
    const { status, words } = readings[i].outcome;
    if (take.clip.words) return take;
    if (status === "off-prompt" || status === "no-speech") return [];
    const judged = words.map(({ text, score }) => ({
      text,
      total: NaN,
      accuracy: (score ?? 100) < leastTrustedScore ? 0 : 10,
    }));
    return { ...take, clip: { ...take.clip, words: judged } };
  });
}

/** Moves the normaliser's starting point, and goes on training the network if the pack has one. */
export async function adaptAcoustics(
  bytes: Uint8Array,
  clips: readonly Clip[],
  jobs: number,
  seed: number,
): Promise<Uint8Array> {
  const [pack, lexicon] = [readPack(bytes), await loadLexicon()];
  const bands = await runTask<string, Bands>(
    "Features",
    "features/extract-task.js",
    null,
    clips.map(({ audio }) => audio),
    jobs,
  );
  const takes = clips.map((clip, i): Take => ({ clip, bands: bands[i], prompt: compilePrompt(clip.text, lexicon) }));
  const bandMeans = await meanBands(bands);
  const { sections } = pack;
  sections.set(Section.FrontEnd, sections.get(Section.FrontEnd)!.with(FrontEndBlock.BandMeans, table16(bandMeans)));
  if (!sections.has(Section.Network)) return writePack(pack);

  const network = AcousticNetwork.fromBlocks(sections.get(Section.Network)!, seed);
  for (let round = 1; round <= schedule.rounds; round++) {
    const trusted = await withoutMistakes(pack, takes);
    const samples = samplesOf(withAlignments(trusted, await alignTakes(sections, trusted, jobs)));
    const steps = samples.reduce((sum, { labels }) => sum + labels.length, 0);
    const epochs = Array.from(
      { length: Math.min(schedule.mostEpochs, Math.ceil(schedule.stepsPerRound / steps)) },
      () => samples,
    );
    await fitNetwork(
      network,
      { bandMeans, jobs },
      { ...schedule, name: `Network, round ${round} (seed ${seed})`, epochs },
    );
    sections.set(Section.Network, network.blocks());
  }
  return writePack(pack);
}
