import type { KeyObject } from "node:crypto";
import { basename, join, resolve } from "node:path";
import { located } from "../../sdk/errors.js";
import { createScorer, describePack, type OwnWords, type Scorer, UtterkitError } from "../../sdk/index.js";
import type { Exam } from "../exam/exam.js";
import type { Roster } from "../exam/roster.js";
import type { OpenEntry } from "../records/entries.js";
import { Ledger, ledgerFiles } from "../records/ledger.js";
import { sha256Hex } from "../records/seal.js";
import { Booth } from "./booth.js";

export interface BoothOptions {
  exam: Exam;
  /** The folder for the records. */
  data: string;
  key: KeyObject;
  pack: Uint8Array;
  lexicon?: OwnWords;
  roster?: Roster;
  /** For a new folder. By default, the folder's own name. */
  name?: string;
}

function checkPins(exam: Exam, { pack, engine }: Scorer): void {
  if (exam.pack !== null && exam.pack !== pack.sha256) {
    const problem = `the exam must be scored by the pack ${exam.pack}, but "${pack.name}" here is ${pack.sha256}.`;
    throw new UtterkitError("bad-pack", `${problem} Give the exam's pack with --pack.`);
  }
  if (exam.engine !== null && exam.engine !== engine) {
    const problem = `the exam must be scored by engine ${exam.engine}, but this is ${engine}.`;
    throw new UtterkitError("bad-input", `${problem} Install the release that has that engine.`);
  }
}

function compileItems(exam: Exam, scorer: Scorer): string[] {
  return exam.items.map(({ text }, index) => {
    try {
      return Buffer.from(scorer.compile(text)).toString("base64");
    } catch (cause) {
      throw located(`item ${index + 1} of the exam`, cause);
    }
  });
}

/** Checks the exam against this machine, and records that the booth has opened. */
export async function openBooth({ exam, data, key, pack, lexicon, roster, name }: BoothOptions): Promise<Booth> {
  const scorer = await createScorer({ pack, lexicon });
  checkPins(exam, scorer);
  const opening: OpenEntry = {
    kind: "open",
    exam,
    examSha256: sha256Hex(JSON.stringify(exam)),
    prompts: compileItems(exam, scorer),
    pack: scorer.pack,
    engine: scorer.engine,
    error: (await describePack(pack)).notes.error ?? null,
  };
  const ledger = await Ledger.open(join(data, ledgerFiles.booth), name?.trim() || basename(resolve(data)) || "booth");
  try {
    if ((ledger.examSat() ?? opening.examSha256) !== opening.examSha256) {
      const advice = "Give a new folder with --data, or put the exam file back as it was.";
      throw new UtterkitError("bad-input", `${data} holds answers to a different exam. ${advice}`);
    }
    ledger.append(opening, key);
  } catch (error) {
    ledger.close();
    throw error;
  }
  return new Booth({ opening, scorer, ledger, key, roster });
}

/** Records that the booth has closed, and returns its receipt. A full disk does not withhold the receipt. */
export function closeBooth({ parts: { ledger, key } }: Booth, onFault: (error: Error) => void): string {
  try {
    ledger.append({ kind: "close" }, key);
  } catch (error) {
    onFault(error as Error);
  }
  const receipt = ledger.receipt(key);
  ledger.close();
  return receipt;
}
