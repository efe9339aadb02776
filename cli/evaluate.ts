import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { readLexicon } from "../host/read-lexicon.js";
import { checkedPack } from "../host/resolve-pack.js";
import { describeList, type RatingScale, readRatedList } from "../training/corpora/index.js";
import { evaluate, type Report } from "../training/evaluation/evaluate.js";
import { crossedFloors, readFloors, recordFloors } from "../training/evaluation/floors.js";
import { corpusMaterial, listMaterial, type Material } from "../training/evaluation/material.js";
import { showReport } from "../training/evaluation/show-report.js";
import { listSuites, type SuiteName, suiteNames } from "../training/evaluation/suites/index.js";
import { integer, jobsOption, jsonOption, lexiconOption, packOption } from "./options.js";
import { scaleOption } from "./scale-option.js";

interface Options {
  pack: string;
  baseline?: string;
  lexicon?: string;
  corpora?: string;
  split: "test" | "validation";
  suite?: SuiteName[];
  scale?: RatingScale;
  all?: boolean;
  limit?: number;
  plots?: string;
  check?: string;
  record?: string;
  jobs: number;
  json?: boolean;
}

function addSuites(value: string, earlier: SuiteName[] = []): SuiteName[] {
  const names = value.split(",").map((name) => name.trim()) as SuiteName[];
  if (names.every((name) => suiteNames.includes(name))) return [...new Set([...earlier, ...names])];
  throw new InvalidArgumentError(`The suites are ${suiteNames.join(", ")}.`);
}

async function readSource(
  list: string | undefined,
  options: Options,
  command: Command,
): Promise<{ material: Material; source: string }> {
  if (list === undefined) {
    const corpora = options.corpora ?? command.error("error: give a list of recordings, or --corpora");
    return { material: await corpusMaterial(corpora, options.split), source: `the ${options.split} speakers` };
  }
  if (options.corpora !== undefined) command.error("error: give a list of recordings or --corpora, not both");
  if (options.suite?.some((name) => !listSuites.includes(name))) {
    command.error(`error: without --corpora, the suites are ${listSuites.join(", ")}`);
  }
  const rated = await readRatedList(list, options.scale);
  return { material: listMaterial(rated.clips), source: describeList(rated) };
}

async function savePlots({ suites }: Report, folder: string): Promise<void> {
  for (const [file, svg] of suites.flatMap(({ plots = {} }) => Object.entries(plots)))
    await writeFile(join(folder, file), svg);
}

async function run(list: string | undefined, options: Options, command: Command): Promise<void> {
  const { material, source } = await readSource(list, options, command);
  const floors = options.check && (await readFloors(options.check));
  if (options.plots) await mkdir(options.plots, { recursive: true });
  const setup = {
    material,
    pack: await checkedPack(options.pack),
    baseline: options.baseline ? await checkedPack(options.baseline) : undefined,
    lexicon: options.lexicon ? await readLexicon(options.lexicon) : undefined,
  };
  const report = await evaluate(setup, { ...options, suites: options.suite ?? (list ? listSuites : suiteNames) });

  const suites = report.suites.map((suite) => ({ ...suite, plots: undefined }));
  console.log(options.json ? JSON.stringify({ pack: report.pack, source, suites }) : showReport(report, source));
  if (options.plots) await savePlots(report, options.plots);
  for (const crossed of floors ? crossedFloors(report, floors) : []) {
    console.error(`utterkit: ${crossed}.`);
    process.exitCode = 1;
  }
  if (options.record) await recordFloors(report, options.record);
}

export default function define(command: Command): void {
  command
    .argument("[list]", "your own recordings: a list like batch's, with ratings")
    .addOption(packOption())
    .option("--corpora <dir>", "the folder that holds speechocean762, LibriSpeech and noise")
    .addOption(
      new Option("--split <name>", "the corpora's speakers to use").choices(["test", "validation"]).default("test"),
    )
    .option("--suite <names>", `only these, between commas: ${suiteNames.join(", ")}`, addSuites)
    .option("--all", "build each kind of case from every recording, not from a sample")
    .option("--limit <n>", "use at most this many recordings for each kind of case", integer(1))
    .option("--baseline <file>", "the same pack without MMIE training, for the two-pass tables")
    .option("--plots <dir>", "write the plots there, as SVG")
    .option("--check <file>", "fail if a figure falls below its floor in this file")
    .option("--record <file>", "store this run's figures there, as the pack's floors")
    .addOption(scaleOption())
    .addOption(lexiconOption())
    .addOption(jobsOption())
    .addOption(jsonOption())
    .action(run);
}
