import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Command, InvalidArgumentError } from "commander";
import { isWanted, readRoster } from "../host/exam/roster.js";
import { readPrivateKey, readPublicKey } from "../host/keys.js";
import { ledgerFiles } from "../host/records/ledger.js";
import { readReceipts } from "../host/records/receipt.js";
import { trustOf } from "../host/records/seal.js";
import { resolvePack } from "../host/resolve-pack.js";
import { erase, nothingOf, review } from "../host/results/amend.js";
import { type Finding, isProblem } from "../host/results/evidence.js";
import { exportCsv, exportJson, sittingJson } from "../host/results/export.js";
import { audioSaver, rescore } from "../host/results/kept-audio.js";
import { readResults, type ResultsOptions } from "../host/results/read-results.js";
import { reportHtml } from "../host/results/report/report.js";
import { showFinding, showRescored, showReview, showVerdict } from "../host/results/show.js";
import { UtterkitError } from "../sdk/errors.js";
import { integer, jsonOption } from "./options.js";
import { protectInputs, writePrivateOut } from "./out-file.js";

interface Options {
  trust: string[];
  roster?: string;
  receipts?: string[];
  json?: boolean;
  out?: string;
  audio?: string;
  pack?: string;
  candidate: string;
  key: string;
  item?: number;
  mark: number;
  reason: string;
  sitting?: string;
}

type Action = (dirs: string[], reading: ResultsOptions, options: Options) => Promise<void>;

function mark(typed: string): number {
  if (/^\d+([.,]\d)?$/.test(typed)) return Number(typed.replace(",", "."));
  throw new InvalidArgumentError("Give a number from 0 to 100, with at most one decimal.");
}

function print({ json }: Options, value: unknown, text: string): void {
  console.log(json ? JSON.stringify(value) : text);
}

function warnOf(findings: Finding[]): void {
  for (const finding of findings.filter(isProblem)) {
    console.error(showFinding(finding));
    process.exitCode = 1;
  }
}

async function write(pieces: Iterable<string>, out: string | undefined): Promise<void> {
  if (out === undefined) return pipeline(pieces, process.stdout, { end: false });
  if (Object.values<string>(ledgerFiles).includes(basename(out))) {
    throw new UtterkitError("bad-call", `${out} is where records are kept. Give another file with --out.`);
  }
  await writePrivateOut(out, pieces);
}

const verifyAction: Action = async (dirs, reading, options) => {
  const results = await readResults(dirs, { ...reading, thorough: true });
  const { ledgers, findings } = results;
  const ok = !findings.some(isProblem);
  print(options, { ok, ledgers, findings }, showVerdict(results));
  if (!ok) process.exitCode = 1;
};

const exportAction: Action = async (dirs, reading, { json, out, audio, candidate }) => {
  const saver = audio ? audioSaver(audio, candidate) : undefined;
  const results = await readResults(dirs, { ...reading, onAnswer: saver?.onAnswer });
  const papers = results.papers.map((paper) => ({
    ...paper,
    sittings: paper.sittings.filter((sitting) => isWanted(sitting.candidate, candidate)),
    absent: paper.absent.filter(({ id }) => isWanted(id, candidate)),
  }));
  if (candidate !== undefined && papers.every(({ sittings, absent }) => sittings.length + absent.length === 0)) {
    warnOf(results.findings); // an untrusted key may be the cause
    throw nothingOf(candidate);
  }
  const findings = results.findings.filter((finding) => isWanted(finding.candidate ?? candidate, candidate));
  await write((json || /\.json$/i.test(out ?? "") ? exportJson : exportCsv)({ ...results, papers, findings }), out);
  if (saver?.saved() === 0) console.error("No recording was written: only an exam with `keepAudio: yes` keeps them.");
  warnOf(results.findings);
};

const reportAction: Action = async (dirs, reading, { json, out }) => {
  const results = await readResults(dirs, reading);
  await write((json ? exportJson : reportHtml)(results), out);
  warnOf(results.findings);
};

const rescoreAction: Action = async (dirs, reading, options) => {
  const pack = options.pack === undefined ? undefined : await resolvePack(options.pack);
  const { answers, findings } = await rescore(dirs, { ...reading, candidate: options.candidate, pack });
  const same = answers.every(({ outcome }) => outcome === "same");
  print(options, { same, answers }, showRescored(answers));
  if (!same) process.exitCode = 1;
  warnOf(findings.filter(({ candidate = "" }) => isWanted(candidate, options.candidate)));
};

const reviewAction: Action = async (dirs, reading, options) => {
  const { candidate, mark, reason, sitting } = options;
  const [key, item] = [await readPrivateKey(options.key), options.item && options.item - 1];
  const { before, after, receipt } = await review(dirs, { ...reading, key, candidate, item, mark, reason, sitting });
  const value = { before: sittingJson(before), after: sittingJson(after), receipt };
  print(options, value, `${showReview(before, after)}\n${receipt}`);
};

const eraseAction: Action = async (dirs, reading, options) => {
  const erasure = await erase(dirs, {
    ...reading,
    key: await readPrivateKey(options.key),
    candidate: options.candidate,
  });
  const summary = `Erased ${erasure.records} records and ${erasure.handheldResults} handheld results.`;
  const reminder = "Backups, earlier exports and the roster are not touched.";
  print(options, erasure, [`${summary} ${reminder}`, ...erasure.receipts].join("\n"));
};

export default function define(results: Command): void {
  function add(name: string, description: string, action: Action): Command {
    return results
      .command(name)
      .description(description)
      .argument("<dir...>", "data folders, or a folder of them")
      .requiredOption("--trust <key.pub...>", "the public keys of the booths and of the teachers")
      .option("--roster <file>", "a list with columns id, name and handheld")
      .option("--receipts <file...>", "text that holds the lines that booths printed on closing")
      .addOption(jsonOption())
      .action(async (dirs: string[], options: Options) => {
        protectInputs(options.out, [options.roster, ...options.trust, ...(options.receipts ?? [])]);
        const trust = trustOf(await Promise.all(options.trust.map(readPublicKey)));
        const receipts = (await Promise.all((options.receipts ?? []).map((file) => readReceipts(file, trust)))).flat();
        const roster = options.roster === undefined ? undefined : await readRoster(options.roster);
        await action(dirs, { trust, receipts, roster }, options);
      });
  }
  const out = ["--out <file>", "write there, for its owner's eyes only, and not to standard output"] as const;
  const key = ["--key <key>", "the teacher's private key"] as const;

  add("verify", "name changed or missing records, missing booths, absentees and IDs used twice", verifyAction);
  add("export", "write a CSV table, or JSON", exportAction)
    .option(...out)
    .option("--candidate <id>", "only this candidate")
    .option("--audio <dir>", "also write the kept recordings there, as WAV");
  add("report", "write one HTML page on the class and each learner", reportAction).option(...out);
  add("rescore", "score kept audio again, and compare every bit of the results", rescoreAction)
    .option("--candidate <id>", "only this candidate")
    .option("--pack <name|file>", "the pack that the booth used, if this release does not ship it");
  add("review", "add a teacher's signed mark; the machine's score is kept", reviewAction)
    .requiredOption("--candidate <id>", "whose reading")
    .option("--item <n>", "the item, from 1; without it, the mark stands for the total", integer(1))
    .requiredOption("--mark <0-100>", "the mark", mark)
    .requiredOption("--reason <text>", "why")
    .option("--sitting <id>", "which sitting, if the candidate has several")
    .requiredOption(...key);
  add("erase", "remove one candidate's data, and leave the chain valid", eraseAction)
    .requiredOption("--candidate <id>", "whose data")
    .requiredOption(...key);
}
