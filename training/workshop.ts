import { Section } from "../assembly/layout/pack.js";
import { type Lexicon, loadLexicon } from "../sdk/prompt/index.js";
import { type Take, loadTakes } from "./alignment/align.js";
import { Checkpoints } from "./checkpoints.js";
import { type Clip, readLearners, readNatives } from "./corpora/index.js";
import type { Surroundings } from "./features/augment.js";
import { meanBands } from "./features/corpus-bands.js";
import { FrontEnd } from "./features/front-end.js";
import { loadSurroundings } from "./features/surroundings.js";
import { cepstraBlocks } from "./packs/cepstra.js";
import type { Sections } from "./packs/draft.js";
import { frontEndTables } from "./packs/front-end-tables.js";

export interface WorkshopOptions {
  corpora: string;
  /** The folder for checkpoints. */
  checkpoints: string;
  jobs: number;
  seed: number;
}

/** What every stage of training works with. Test speakers are never in it. */
export interface Workshop extends Omit<WorkshopOptions, "checkpoints"> {
  checkpoints: Checkpoints;
  lexicon: Lexicon;
  natives: Take[];
  learners: Take[];
  validation: Take[];
  nativeValidation: Take[];
  bandMeans: Int16Array;
  frontEnd: FrontEnd;
  surroundings: Surroundings;
  /** The sections that all packs share: the front end and the cepstra. */
  base: Sections;
}

export async function openWorkshop(options: WorkshopOptions): Promise<Workshop> {
  const { corpora, jobs } = options;
  const [checkpoints, lexicon] = [new Checkpoints(options.checkpoints), await loadLexicon()];
  const load = (clips: Clip[]): Promise<Take[]> => loadTakes(clips, lexicon, checkpoints, jobs);
  const natives = await load(await readNatives(corpora, "train"));
  const learners = await load(await readLearners(corpora, "train"));
  const validation = await load(await readLearners(corpora, "validation"));
  const nativeValidation = await load(await readNatives(corpora, "validation"));

  const sample = [...natives.filter((_, i) => i % 10 === 0), ...learners].map(({ bands }) => bands);
  const bandMeans = await checkpoints.keep("band-means", () => meanBands(sample));
  const frontEnd = await FrontEnd.open(bandMeans);
  const cepstra = await checkpoints.keep("cepstra", () =>
    cepstraBlocks(sample.filter((_, i) => i % 4 === 0).map((raw) => frontEnd.normalise(raw).bands)),
  );
  const base: Sections = new Map([
    [Section.FrontEnd, frontEndTables(bandMeans)],
    [Section.Cepstra, cepstra],
  ]);
  const surroundings = await loadSurroundings(
    corpora,
    natives.map(({ bands }) => bands),
    checkpoints,
  );
  return {
    ...options,
    checkpoints,
    lexicon,
    natives,
    learners,
    validation,
    nativeValidation,
    bandMeans,
    frontEnd,
    surroundings,
    base,
  };
}
