// What a teacher may do to results: add a mark, or erase a candidate. Both are signed records in the teachers' ledger.
import type { KeyObject } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UtterkitError } from "../../sdk/index.js";
import { handheldsFolder } from "../device/collected.js";
import { candidateKey, handheldKey, isWanted } from "../exam/roster.js";
import type { Entry } from "../records/entries.js";
import { Ledger, ledgerFiles } from "../records/ledger.js";
import { fingerprint } from "../records/seal.js";
import { findDataFolders, ledgerPaths } from "./folders.js";
import type { MarkedSitting } from "./mark-sitting.js";
import { readResults, type ResultsOptions } from "./read-results.js";

export interface AmendOptions extends ResultsOptions {
  /** The teacher's. Its public half must be trusted. */
  key: KeyObject;
  candidate: string;
}

export interface ReviewOptions extends AmendOptions {
  /** From 0. Without it, the mark stands for the total. */
  item?: number;
  mark: number;
  reason: string;
  /** The start of a sitting's id, for a candidate who has several. */
  sitting?: string;
}

export interface Erasure {
  records: number;
  handheldResults: number;
  receipts: string[];
}

function checkKey({ key, trust }: AmendOptions): void {
  if (trust.has(fingerprint(key))) return;
  throw new UtterkitError("bad-call", "what --key signs would not be believed. Give its public key with --trust too.");
}

export function nothingOf(candidate: string): Error {
  const advice = "Check the ID; a handheld's learner needs --roster.";
  return new UtterkitError("bad-input", `these folders hold nothing of candidate ${candidate}. ${advice}`);
}

async function withLedger<Value>(opening: Promise<Ledger>, work: (ledger: Ledger) => Value): Promise<Value> {
  const ledger = await opening;
  try {
    return work(ledger);
  } finally {
    ledger.close();
  }
}

/** Returns the ledger's new receipt. */
function appendAsTeacher(folder: string, entry: Entry, key: KeyObject): Promise<string> {
  return withLedger(
    Ledger.open(join(folder, ledgerFiles.teacher), `${basename(resolve(folder))}/reviews`),
    (ledger) => {
      ledger.append(entry, key);
      return ledger.receipt(key);
    },
  );
}

async function findSitting(dirs: string[], options: ReviewOptions): Promise<MarkedSitting> {
  const { candidate, sitting: prefix = "" } = options;
  const found = (await readResults(dirs, options)).papers.flatMap(({ title, sittings }) =>
    sittings.filter((each) => isWanted(each.candidate, candidate)).map((each) => ({ title, each })),
  );
  const exact = found.filter(({ each }) => each.id === prefix);
  const chosen = exact.length > 0 ? exact : found.filter(({ each }) => each.id.startsWith(prefix));
  if (chosen.length === 1) return chosen[0].each;
  if (found.length === 0) throw nothingOf(candidate);
  const choices = found.map(({ title, each }) => `\n  --sitting ${each.id}  "${title}", ${each.source}, ${each.at}`);
  throw new UtterkitError("bad-call", `say which sitting of candidate ${candidate} you mean:${choices.join("")}`);
}

/** Adds a teacher's mark. The machine's score stays on record. */
export async function review(
  dirs: string[],
  options: ReviewOptions,
): Promise<{ before: MarkedSitting; after: MarkedSitting; receipt: string }> {
  const { key, item = null, mark, reason } = options;
  checkKey(options);
  if (!(mark >= 0 && mark <= 100)) throw new UtterkitError("bad-call", "give a mark from 0 to 100.");
  if (!reason.trim()) throw new UtterkitError("bad-call", "give the reason for the mark.");
  const before = await findSitting(dirs, options);
  if (item !== null && !before.items[item]) {
    throw new UtterkitError("bad-call", `there is no item ${item + 1}. Give one from 1 to ${before.items.length}.`);
  }
  const { id: sitting, candidate, folder } = before;
  const receipt = await appendAsTeacher(folder, { kind: "review", candidate, sitting, item, mark, reason }, key);
  return { before, after: await findSitting(dirs, { ...options, sitting }), receipt };
}

/** Removes all that `dirs` hold of a candidate. If it is interrupted, running it again finishes the job. */
export async function erase(dirs: string[], options: AmendOptions): Promise<Erasure> {
  const { key, candidate, roster } = options;
  checkKey(options);
  const { folders, empty } = findDataFolders(dirs);
  if (empty.length > 0) throw new UtterkitError("bad-input", `there are no results in ${empty[0]}. Check its name.`);
  const handhelds = [handheldKey(candidate), ...(roster?.get(candidateKey(candidate))?.handhelds ?? [])];
  if (
    !roster &&
    folders.some((folder) => existsSync(join(folder, handheldsFolder))) &&
    !/^[\da-f]{16}$/.test(handhelds[0])
  ) {
    throw new UtterkitError("bad-call", "these folders hold handhelds' results. Give --roster, to say whose they are.");
  }

  const erasure: Erasure = { records: 0, handheldResults: 0, receipts: [] };
  for (const folder of folders) {
    const devices = existsSync(join(folder, handheldsFolder)) ? readdirSync(join(folder, handheldsFolder)) : [];
    const owned = devices.filter((device) => handhelds.includes(handheldKey(device)));

    const [paths, records] = [ledgerPaths([folder]), [] as string[]];
    for (const path of paths) {
      // A review of a handheld that no roster named is filed under the handheld's id.
      records.push(
        ...(await withLedger(Ledger.open(path), (ledger) =>
          [candidate, ...owned].flatMap((id) => ledger.hashesOf(id)),
        )),
      );
    }
    if (records.length > 0) {
      erasure.receipts.push(await appendAsTeacher(folder, { kind: "erasure", records }, key));
      for (const path of paths) await withLedger(Ledger.open(path), (ledger) => ledger.blank(records));
      erasure.records += new Set(records).size;
    }
    for (const device of owned) {
      erasure.handheldResults += readdirSync(join(folder, handheldsFolder, device)).length;
      rmSync(join(folder, handheldsFolder, device), { recursive: true });
    }
  }
  if (erasure.records + erasure.handheldResults === 0) throw nothingOf(candidate);
  return erasure;
}
