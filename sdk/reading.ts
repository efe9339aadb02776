import { Status } from "../assembly/layout/status.js";
import { decodeResult } from "./decode-result.js";
import { type Engine, engineVersion } from "./engine.js";
import { Intake } from "./intake.js";
import type { PackIdentity, Progress, Result } from "./result.js";
import type { AudioOptions, SampleBuffer, Samples } from "./samples.js";
import { errorFor, expectOk } from "./status.js";

/** An engine with a pack in its memory. */
export interface LoadedPack {
  engine: Engine;
  address: number;
  identity: PackIdentity;
  samples: SampleBuffer;
}

/** Copies a compiled prompt into the engine's memory and checks it. The caller releases it. */
export function placePrompt({ engine, address }: LoadedPack, prompt: Uint8Array): number {
  const promptAt = engine.place(prompt);
  const status = engine.exports.checkPrompt(address, promptAt, prompt.length);
  if (status === Status.Ok) return promptAt;
  engine.release(promptAt, prompt.length);
  throw errorFor(status);
}

/** One reading of a prompt, scored as its audio arrives. */
export class Reading {
  private readonly work: number;
  private readonly intake: Intake;
  private outcome: Uint8Array | undefined;

  constructor(
    private readonly pack: LoadedPack,
    private readonly prompt: Uint8Array,
    options: AudioOptions,
  ) {
    const { engine, address } = pack;
    const intake = (this.intake = new Intake(engine, pack.samples, options));
    const promptAt = intake.hold(placePrompt(pack, prompt), prompt.length);
    const bytes = engine.exports.workBytes(address, promptAt);
    this.work = intake.hold(engine.reserve(bytes), bytes);
    expectOk(engine.exports.start(this.work, bytes, address, promptAt, intake.sampleRate));
  }

  /** Takes a chunk of any length. A chunk that is refused leaves the reading as it was. */
  push(chunk: Samples): Progress {
    const { exports } = this.pack.engine;
    this.intake.take(chunk, (address, count) => exports.push(this.work, address, count));
    return {
      word: exports.currentWord(this.work),
      levelDb: exports.levelDb(this.work),
      ended: exports.hasEnded(this.work) !== 0,
    };
  }

  finish(): Result {
    return decodeResult(this.resultBytes(), this.prompt, this.pack.identity, engineVersion);
  }

  /** Finishes, and gives the engine's integer result: the bytes that a device would give. */
  resultBytes(): Uint8Array {
    if (!this.outcome) {
      if (!this.intake.isOpen) throw errorFor(Status.Finished);
      const { exports, bytes } = this.pack.engine;
      const result = exports.finish(this.work) >>> 0; // an address past 2 GiB comes back negative
      this.outcome = bytes.slice(result, result + exports.resultBytes(result));
      this.cancel();
    }
    return this.outcome.slice();
  }

  cancel(): void {
    this.intake.close();
  }
}
