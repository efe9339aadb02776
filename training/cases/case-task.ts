// Makes a recording's cases and runs them through the engine, on one thread.
import { PathField, Trace } from "../../assembly/layout/model.js";
import { Verdict } from "../../assembly/layout/result.js";
import { stepMs } from "../../assembly/layout/status.js";
import { readAudio } from "../../host/read-audio.js";
import { compilePrompt, loadLexicon, phoneName, readPrompt } from "../../sdk/prompt/index.js";
import { Lab } from "../alignment/lab.js";
import type { Clip } from "../corpora/clip.js";
import { wordsOf } from "../evaluation/cases/prompts.js";
import { createVocabulary } from "../evaluation/cases/vocabulary.js";
import { type Example, examplesOf } from "../heads/example.js";
import { createRandom } from "../random.js";
import { type CaseKind, type Source, caseKinds } from "./kinds.js";

export interface Listener {
  pack: Uint8Array;
  /** Without it, every speaker. */
  hears?: ReadonlySet<string>;
}

export interface CaseSetup {
  /** A recording goes through the first that hears its speaker. */
  packs: Listener[];
  noises: Int16Array[];
  /** Their texts give other sentences and words. */
  others: Clip[];
  seed: string;
}

export interface CaseJob {
  clip: Clip;
  kinds: CaseKind[];
}

export interface Outcome {
  kind: CaseKind;
  clip: Pick<Clip, "speaker" | "native" | "child" | "sentence">;
  examples: Example[];
  /** What the gate should say, and its inputs; it has none where the engine heard no speech at all. */
  verdict: Verdict;
  gateInputs: Int16Array;
}

/** Nobody rated the native readers: they are taken to read perfectly. */
function withLabels(clip: Clip): Clip {
  if (!clip.native) return clip;
  const words = wordsOf(clip).map((text) => ({ text, accuracy: 10, total: 10, stress: 10 }));
  return { ...clip, words, sentence: { accuracy: 10, fluency: 10, prosody: 10, total: 10 } };
}

export default async function setUp({
  packs,
  noises,
  others,
  seed,
}: CaseSetup): Promise<(job: CaseJob) => Promise<Outcome[]>> {
  const [labs, lexicon] = [await Promise.all(packs.map(({ pack }) => Lab.open(pack))), await loadLexicon()];
  const compile = (text: string): Uint8Array => compilePrompt(text, lexicon);
  const vocabulary = createVocabulary({ compile }, others);
  const spell: Source["spell"] = ({ text, phones }) => {
    const variants = readPrompt(compile(text)).words[0].variants.map((variant) => variant.map(phoneName));
    const rated = phones?.map(({ phone }) => phone);
    return variants.find((variant) => variant.join().replace(/\d/g, "") === rated?.join()) ?? rated ?? variants[0];
  };

  return async (job) => {
    const [clip, { samples: pcm, sampleRate }] = [withLabels(job.clip), await readAudio(job.clip.audio)];
    const lab = labs[packs.findIndex(({ hears }) => hears?.has(clip.speaker) ?? true)];
    let path: Int16Array | undefined;
    const spanOf: Source["spanOf"] = (word) => {
      path ??= lab.read(compile(clip.text), { samples: pcm, sampleRate }).values(Trace.Path);
      const steps: number[] = [];
      for (let at = 0; at < path.length; at += PathField.Count) {
        if (path[at + PathField.PromptPhone] >= 0 && path[at + PathField.Word] === word)
          steps.push(at / PathField.Count);
      }
      return steps.length > 0
        ? { start: (steps[0] * stepMs) / 1000, end: ((steps.at(-1)! + 1) * stepMs) / 1000 }
        : undefined;
    };
    return job.kinds.flatMap((kind, i) => {
      const random = createRandom(`${seed} ${clip.id} ${kind} ${i}`);
      const made = caseKinds[kind]({ clip, pcm, random, spanOf, spell, vocabulary, others, noises });
      if (!made) return [];
      const traces = lab.read(compile(made.prompt), { samples: made.pcm, sampleRate });
      if (kind === "text") path = traces.values(Trace.Path);
      const { speaker, native, child, sentence } = made.clip;
      const gateInputs = traces.values(Trace.GateInputs);
      return {
        kind,
        clip: { speaker, native, child, sentence },
        examples: examplesOf(made.clip, traces, made.verdict === Verdict.OffPrompt),
        verdict: made.verdict,
        gateInputs,
      };
    });
  };
}
