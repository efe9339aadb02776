import { type Build, engineVersion, loadEngine } from "./engine.js";
import { checkOptions } from "./options.js";
import { defaultPack, identifyPack, installPack, openPack } from "./pack.js";
import { type Lexicon, type OwnWords, compilePrompt, loadLexicon } from "./prompt/index.js";
import { type LoadedPack, Reading, placePrompt } from "./reading.js";
import type { PackIdentity, Result } from "./result.js";
import { type AudioOptions, SampleBuffer, type Samples } from "./samples.js";

export interface ScorerOptions {
  /** A shipped pack's name, or a pack's bytes. */
  pack?: string | Uint8Array;
  lexicon?: OwnWords;
  build?: Build;
}

/** A prompt's text, or a compiled prompt. */
export type PromptSource = string | Uint8Array;

export class Scorer {
  readonly pack: PackIdentity;
  readonly engine: string = engineVersion;

  constructor(
    private readonly loaded: LoadedPack,
    private readonly lexicon: Lexicon,
  ) {
    this.pack = loaded.identity;
  }

  /** A compiled prompt works under every pack. */
  compile(text: string): Uint8Array {
    return compilePrompt(text, this.lexicon);
  }

  score(samples: Samples, prompt: PromptSource, options: AudioOptions = {}): Result {
    const reading = this.start(prompt, options);
    try {
      reading.push(samples);
      return reading.finish();
    } finally {
      reading.cancel();
    }
  }

  /** Readings are independent, and any number may be open at once. */
  start(prompt: PromptSource, options: AudioOptions = {}): Reading {
    return new Reading(this.loaded, this.compiled(prompt), options);
  }

  /** The working memory that a reading of this prompt takes, on any device. */
  workBytes(prompt: PromptSource): number {
    const { engine, address } = this.loaded;
    const compiled = this.compiled(prompt);
    const promptAt = placePrompt(this.loaded, compiled);
    engine.release(promptAt, compiled.length);
    return engine.exports.workBytes(address, promptAt);
  }

  private compiled(prompt: PromptSource): Uint8Array {
    return prompt instanceof Uint8Array ? Uint8Array.from(prompt) : this.compile(prompt);
  }
}

export async function createScorer(options: ScorerOptions = {}): Promise<Scorer> {
  checkOptions(options, ["pack", "lexicon", "build"], '{ pack: "tiny" }');
  const { pack = defaultPack, lexicon, build } = options;
  const [engine, file, words] = await Promise.all([loadEngine(build), openPack(pack), loadLexicon(lexicon, build)]);
  const address = installPack(engine, file);
  const identity = await identifyPack(engine.bytes.subarray(address, address + file.length));
  return new Scorer({ engine, address, identity, samples: new SampleBuffer(engine) }, words);
}
