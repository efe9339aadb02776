// The recordings that booths kept: scored again for an appeal, or saved for a teacher to hear.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createScorer, loadPack, packNames, type Scorer, UtterkitError } from "../../sdk/index.js";
import { wavBytes } from "../audio/write-wav.js";
import { isWanted } from "../exam/roster.js";
import { groupBy } from "../group-by.js";
import type { AnswerEntry } from "../records/entries.js";
import { Ledger } from "../records/ledger.js";
import { sha256Hex } from "../records/seal.js";
import type { Finding } from "./evidence.js";
import type { LedgerOptions } from "./gather-ledgers.js";
import { readResults, type ResultsOptions } from "./read-results.js";

export interface Rescored {
  candidate: string;
  booth: string;
  record: number;
  item: number;
  outcome: "same" | "different" | "no-audio" | "changed-audio" | "no-prompt" | "other-pack" | "other-engine";
  /** Overall scores, null for a refusal. */
  recorded: number | null;
  rescored?: number | null;
  /** What scored it in the booth. */
  pack: string;
  engine: string;
}

function samplesOf(
  ledger: Ledger,
  record: number,
  { sha256 }: AnswerEntry["audio"],
): Int16Array | "no-audio" | "changed-audio" {
  const bytes = ledger.audioOf(record);
  if (!bytes) return "no-audio";
  return sha256Hex(bytes) === sha256 ? new Int16Array(new Uint8Array(bytes).buffer) : "changed-audio";
}

/** Finds a scorer by its pack's hash: among `own` and then, as needed, the shipped packs. */
function scorerFinder(own: Uint8Array | undefined): (sha256: string) => Promise<Scorer | undefined> {
  const unopened = [...(own ? [async () => own] : []), ...packNames.map((name) => () => loadPack(name))];
  const scorers = new Map<string, Scorer>();
  return async (sha256) => {
    while (!scorers.has(sha256) && unopened.length > 0) {
      const scorer = await createScorer({ pack: await unopened.shift()!() });
      scorers.set(scorer.pack.sha256, scorer);
    }
    return scorers.get(sha256);
  };
}

/** Scores kept audio against the recorded prompt with the recorded pack, and compares whole results. */
export async function rescore(
  dirs: string[],
  options: ResultsOptions & { candidate?: string; pack?: Uint8Array },
): Promise<{ answers: Rescored[]; findings: Finding[] }> {
  type Job = Pick<AnswerEntry, "audio" | "promptSha256"> & { path: string; resultSha256: string; line: Rescored };
  const jobs: Job[] = [];
  const { prompts, findings } = await readResults(dirs, {
    ...options,
    onAnswer(answer, record, { path, identity }) {
      if (!isWanted(answer.candidate, options.candidate)) return;
      const { candidate, item, audio, promptSha256, result } = answer;
      const scoring = { recorded: result.scores?.overall ?? null, pack: result.pack.sha256, engine: result.engine };
      const line: Rescored = { candidate, booth: identity.name, record, item, outcome: "different", ...scoring };
      jobs.push({ path, audio, promptSha256, resultSha256: sha256Hex(JSON.stringify(result)), line });
    },
  });
  if (jobs.length === 0) {
    const whose = options.candidate === undefined ? "" : ` of candidate ${options.candidate}`;
    throw new UtterkitError("bad-input", `these booths hold no intact answer${whose}. Check the ID and --trust.`);
  }

  const findScorer = scorerFinder(options.pack);
  async function outcomeOf(
    { audio, promptSha256, resultSha256, line }: Job,
    ledger: Ledger,
  ): Promise<Rescored["outcome"]> {
    const [samples, prompt] = [samplesOf(ledger, line.record, audio), prompts.get(promptSha256)];
    if (typeof samples === "string") return samples;
    if (!prompt) return "no-prompt";
    const scorer = await findScorer(line.pack);
    if (!scorer) return "other-pack";
    if (scorer.engine !== line.engine) return "other-engine";
    const result = scorer.score(samples, prompt, { sampleRate: audio.sampleRate });
    line.rescored = result.scores?.overall ?? null;
    return sha256Hex(JSON.stringify(result)) === resultSha256 ? "same" : "different";
  }

  const answers: Rescored[] = [];
  for (const [path, ofLedger] of groupBy(jobs, (job) => job.path)) {
    const ledger = await Ledger.open(path);
    try {
      for (const job of ofLedger.reverse())
        answers.push(Object.assign(job.line, { outcome: await outcomeOf(job, ledger) }));
    } finally {
      ledger.close();
    }
  }
  return { answers, findings };
}

/** An `onAnswer` that writes each kept recording into `folder`, as CANDIDATE-itemN-BOOTH-RECORD.wav, and counts them. */
export function audioSaver(folder: string, candidate?: string): Pick<LedgerOptions, "onAnswer"> & { saved(): number } {
  let saved = 0;
  function onAnswer(answer: AnswerEntry, record: number, ledger: Ledger): void {
    if (!isWanted(answer.candidate, candidate)) return;
    const samples = samplesOf(ledger, record, answer.audio);
    if (typeof samples === "string") return;
    const booth = `${ledger.identity.name.slice(0, 20)}-${ledger.identity.id.slice(0, 4)}`;
    const name = `${answer.candidate}-item${answer.item + 1}-${booth}-${record}`.replace(/[^\p{L}\p{N}-]/gu, "_");
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, `${name}.wav`), wavBytes(samples, answer.audio.sampleRate), { mode: 0o600 });
    saved++;
  }
  return { onAnswer, saved: () => saved };
}
