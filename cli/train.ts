import { constants } from "node:fs";
import { access, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { withPack } from "../host/resolve-pack.js";
import { describePack } from "../sdk/index.js";
import { type PackName, packNames } from "../sdk/pack.js";
import { showAdaptation } from "../training/adaptation/show-adaptation.js";
import {
  type RatingScale,
  adaptPack,
  describeList,
  openWorkshop,
  readRatedList,
  trainPack,
} from "../training/index.js";
import { integer, jobsOption, jsonOption, packChoices } from "./options.js";
import { scaleOption } from "./scale-option.js";

interface Options {
  corpora?: string;
  pack: PackName[];
  checkpoints: string;
  from?: string;
  scale?: RatingScale;
  out: string;
  seed: number;
  jobs: number;
  json?: boolean;
}

async function fromCorpora(corpora: string, options: Options): Promise<void> {
  await mkdir(options.out, { recursive: true });
  const workshop = await openWorkshop({ ...options, corpora });
  for (const name of options.pack) {
    const { pack, withoutMmie } = await trainPack(workshop, name);
    const file = join(options.out, `${name}.ukp`);
    await writeFile(file, pack);
    await writeFile(join(options.checkpoints, `${name}-without-mmie.ukp`), withoutMmie);
    const { sha256, notes } = await describePack(pack);
    const findings = Object.entries(notes.training).map(([label, finding]) => `\n  ${label}: ${finding}`);
    console.log(
      options.json ? JSON.stringify({ file, sha256, ...notes.training }) : `Wrote ${file}.${findings.join("")}`,
    );
  }
}

async function fromPack(from: string, list: string, options: Options): Promise<void> {
  await access(dirname(options.out), constants.W_OK);
  const original = await withPack(from, async (bytes) => (await describePack(bytes), bytes));
  const rated = await readRatedList(list, options.scale);
  console.error(`${list}: ${describeList(rated)}.`);
  if (!rated.namesSpeakers)
    console.error('Without a "speaker" column the same voice may be on both sides of the check.');
  const { pack, ...adaptation } = await adaptPack(original, rated.clips, options);
  if (pack) await writeFile(options.out, pack);
  console.log(
    options.json ? JSON.stringify({ file: pack ? options.out : null, ...adaptation }) : showAdaptation(adaptation),
  );
  console.error(pack ? `Wrote ${options.out}.` : `utterkit: nothing did better than ${from}, so no pack was written.`);
  if (!pack) process.exitCode = 1;
}

function run(list: string | undefined, options: Options, command: Command): Promise<void> {
  if (options.from !== undefined && list !== undefined) return fromPack(options.from, list, options);
  if (options.corpora !== undefined && list === undefined) return fromCorpora(options.corpora, options);
  return command.error("error: give --corpora, or else --from with a list of recordings");
}

export default function define(command: Command): void {
  command
    .argument("[list]", "with --from: a list like batch's, with or without ratings")
    .requiredOption("--out <path>", "the folder for the packs; with --from, the new pack's file")
    .addOption(
      new Option("--corpora <dir>", "the folder that holds speechocean762, LibriSpeech and noise").conflicts("from"),
    )
    .addOption(
      new Option("--pack <names...>", "the packs to build").choices(packNames).default(packNames).conflicts("from"),
    )
    .option("--checkpoints <dir>", "where finished stages are kept, so that a stopped run resumes", ".cache/training")
    .option("--from <name|file>", `the pack to adapt: ${packChoices}`)
    .addOption(scaleOption())
    .option("--seed <n>", "the same seed gives the same run", integer(0, 1e6), 1)
    .addOption(jobsOption())
    .addOption(jsonOption())
    .action(run);
}
