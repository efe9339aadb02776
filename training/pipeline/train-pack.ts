// From the corpora to a pack. Each stage is kept under a name that depends on all that went before it.
import { Section } from "../../assembly/layout/pack.js";
import { groupBy } from "../../host/group-by.js";
import type { PackNotes } from "../../sdk/describe-pack.js";
import type { PackName } from "../../sdk/pack.js";
import { phones } from "../../sdk/phones.js";
import type { Outcome } from "../cases/case-task.js";
import { type CasePlan, studyCases } from "../cases/study.js";
import { fingerprint } from "../checkpoints.js";
import { trainFluency } from "../fluency/train.js";
import { gatePlan, trainGate } from "../gate/gate.js";
import { qualityBlocks } from "../gmm/am2.js";
import type { Tuned } from "../gmm/two-pass.js";
import { agreementOf, calibrateErrors, judge, omittedFlag, phoneFlag, wordFlag } from "../heads/measure.js";
import type { Head } from "../heads/model.js";
import { examplesIn, headPlan, headRecipe, trainHeads } from "../heads/train.js";
import { type Sections, draftPack } from "../packs/draft.js";
import { errorParts, notesBlocks } from "../packs/notes.js";
import { type Settings, defaultSettings, settingsBlocks } from "../packs/settings.js";
import { writePack } from "../packs/write-pack.js";
import type { Workshop } from "../workshop.js";
import { type PassOne, trainPassOne } from "./pass-one.js";
import { type PassTwo, trainPassTwo } from "./pass-two.js";
import { quantisationCost } from "./quantisation.js";
import { packRelease, recipes } from "./recipes.js";

export interface TrainedPack {
  pack: Uint8Array;
  /** The same pack with pass 2 as it was before MMIE. */
  withoutMmie: Uint8Array;
}

/** Everything that the heads read. */
export interface Evidence {
  sections: Sections;
  settings: Settings;
  passOne: PassOne;
  passTwo: PassTwo;
}

const trialHeads = 2;

async function trainEvidence(workshop: Workshop, name: PackName): Promise<Evidence> {
  const { twoPass, aligner } = recipes[name];
  const passOne = await trainPassOne(workshop, name);
  const sections: Sections = new Map([...workshop.base, ...passOne.sections]);
  const key = fingerprint(...[...passOne.sections.values()].flat().map(({ data }) => data), twoPass);
  const passTwo = await workshop.checkpoints.keep(`${name} pass 2 ${key}`, () =>
    trainPassTwo(workshop, sections, twoPass),
  );
  const { model, projection, threshold } = passTwo.best;
  sections.set(Section.Quality, qualityBlocks(model, projection));
  const settings = {
    ...defaultSettings,
    ...aligner,
    GopFloor: passTwo.gopFloor,
    QualityScale: model.scale,
    QualityThreshold: threshold,
  };
  return { sections, settings, passOne, passTwo };
}

/** A plan's outcomes on the training speakers, and on the validation speakers. */
async function study(
  workshop: Workshop,
  label: string,
  { sections, settings, passOne }: Evidence,
  plan: CasePlan,
): Promise<{ key: string; known: Outcome[]; held: Outcome[] }> {
  const packs = [...passOne.standIns, { sections, hears: undefined }].map(({ sections: own, hears }) => ({
    pack: draftPack(new Map([...sections, ...own]), settings),
    hears,
  }));
  const key = fingerprint(...packs.map(({ pack }) => pack), plan, workshop.seed);
  const run = (split: "train" | "validation"): Promise<Outcome[]> =>
    workshop.checkpoints.keep(`${label} ${split} ${key}`, () => studyCases(workshop, label, packs, plan, split));
  return { key, known: await run("train"), held: await run("validation") };
}

export async function trainPack(workshop: Workshop, name: PackName): Promise<TrainedPack> {
  const evidence = await trainEvidence(workshop, name);
  const { sections, settings, passTwo } = evidence;
  const { key, known, held } = await study(workshop, `${name} cases`, evidence, headPlan);
  const fit = (label: string, outcomes: Outcome[], count: number, firstSeed: number): Promise<Head[]> => {
    const seeds = Array.from({ length: count }, (_, i) => 100 * workshop.seed + firstSeed + i);
    return trainHeads(workshop, `${name} ${label} ${fingerprint(key, headRecipe, seeds)}`, outcomes, headRecipe, seeds);
  };
  const setHeads = (heads: Head[]): unknown =>
    sections.set(
      Section.Heads,
      heads.flatMap((head) => head.blocks()),
    );

  const trial = await fit("trial heads", known, trialHeads, 0);
  const judged = judge(trial, [...examplesIn(held, "raters"), ...examplesIn(held, "text")]);
  settings.PhoneFlag = phoneFlag(judged).threshold;
  settings.OmittedFlag = omittedFlag(judge(trial, examplesIn(held, "text")));
  settings.WordFlag = wordFlag(judged);
  setHeads(trial);
  const quantisation = await workshop.checkpoints.keep(`${name} quantisation ${fingerprint(key, headRecipe)}`, () =>
    quantisationCost(workshop, evidence, trial),
  );
  const verdicts = await study(workshop, `${name} verdicts`, evidence, gatePlan);
  sections.set(Section.Gate, trainGate(verdicts.known, verdicts.held, workshop.seed));

  const heads = await fit("heads", [...known, ...held], recipes[name].heads, trialHeads);
  calibrateErrors(heads, judged);
  setHeads(heads);
  sections.set(Section.QNet, await trainFluency(workshop));

  const { gopCuts, gopCutsBalanced, best, findings } = passTwo;
  const list = (figures: Record<string, number>, digits: number): string =>
    Object.entries(figures)
      .map(([aspect, figure]) => `${aspect} ${figure.toFixed(digits)}`)
      .join(", ");
  const training = {
    data: `${workshop.natives.length} LibriSpeech and ${workshop.learners.length + workshop.validation.length} speechocean762 recordings; seed ${workshop.seed}`,
    "pass 2": `${best.choice.source}, ${best.choice.labels} labels, ${best.choice.priorWeight ? "priors" : "no priors"}`,
    "pass 2 on validation words": findings,
    "trial heads' r on validation speakers": list(agreementOf(judged), 3),
    "r lost there to quantisation": list(quantisation, 4),
  };
  const speakerPairs = [...groupBy(held, ({ clip }) => clip.speaker).values()].map(
    (own) => judge(trial, examplesIn(own, "text")).pairs.overall,
  );
  const write = ({ model, threshold }: Tuned): Uint8Array => {
    const notes: PackNotes = {
      phones: phones.map((phone) => phone.name),
      error: errorParts(speakerPairs),
      gopCuts,
      gopCutsBalanced,
      tpdaThreshold: -threshold,
      training,
    };
    const all: Sections = new Map([
      ...sections,
      [Section.Quality, qualityBlocks(model, best.projection)],
      [Section.Settings, settingsBlocks({ ...settings, QualityThreshold: threshold })],
      [Section.Notes, notesBlocks(notes)],
    ]);
    return writePack({ name, version: packRelease, sections: all });
  };
  return { pack: write(best), withoutMmie: write(best.baseline) };
}
