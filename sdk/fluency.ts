// Likeness to native speech, from the sound alone: no text, and no lexicon to load.
import { FluencyField, scoreBins } from "../assembly/layout/fluency.js";
import { Section } from "../assembly/layout/pack.js";
import { Status } from "../assembly/layout/status.js";
import { type Build, type Engine, type EngineExports, loadEngine } from "./engine.js";
import { UtterkitError } from "./errors.js";
import { Intake } from "./intake.js";
import { checkOptions } from "./options.js";
import { defaultPack, installPack, openPack, readPack } from "./pack.js";
import { type AudioOptions, SampleBuffer, type Samples } from "./samples.js";
import { errorFor, expectOk } from "./status.js";

/** With the exports of assembly/fluency.ts. */
export interface FluencyExports extends EngineExports {
  fluencyWorkBytes(pack: number): number;
  startFluency(work: number, bytes: number, pack: number, sampleRate: number): Status;
  pushFluency(work: number, samples: number, count: number): Status;
  fluencySoFar(work: number): number;
  finishFluency(work: number): number;
  nativeDistance(pack: number, histogram: number): number;
}

/** Likeness to native speech, not a grade. Both are null without speech. */
export interface Fluency {
  /** The mean frame score, from 0 to 100, to a tenth. */
  mean: number | null;
  /** The Jensen-Shannon distance of the frame scores from those of native speech, from 0 to 1. */
  js: number | null;
}

export interface RecordingFluency extends Fluency {
  /** How many frame scores fell in each tenth of the range. */
  histogram: number[];
}

export interface FluencyOptions {
  /** A shipped pack's name, or a pack's bytes. */
  pack?: string | Uint8Array;
  build?: Build;
}

interface LoadedQNet {
  engine: Engine<FluencyExports>;
  pack: number;
  samples: SampleBuffer;
}

const q15 = 32768;
const toTenths = (value: number): number => Math.round(10 * value) / 10;
const toDistance = (distanceQ15: number): number => Math.round((1000 * distanceQ15) / q15) / 1000;

/** Reads a `FluencyField` record. */
export function decodeFluency(engine: Engine, address: number): RecordingFluency {
  const fields = new Int32Array(engine.bytes.buffer, address >>> 0, FluencyField.Count);
  const histogram = [...fields.subarray(FluencyField.Histogram)];
  if (fields[FluencyField.Scores] === 0) return { mean: null, js: null, histogram };
  const mean = toTenths((100 * fields[FluencyField.Mean]) / q15);
  return { mean, js: toDistance(fields[FluencyField.Distance]), histogram };
}

/** One recording, scored as its audio arrives. */
export class FluencyStream {
  private readonly work: number;
  private readonly intake: Intake;
  private outcome: RecordingFluency | undefined;

  constructor(
    private readonly loaded: LoadedQNet,
    options: AudioOptions,
  ) {
    const { engine, pack, samples } = loaded;
    this.intake = new Intake(engine, samples, options);
    const bytes = engine.exports.fluencyWorkBytes(pack);
    this.work = this.intake.hold(engine.reserve(bytes), bytes);
    expectOk(engine.exports.startFluency(this.work, bytes, pack, this.intake.sampleRate));
  }

  /** Takes a chunk of any length, and gives the figures so far. A chunk that is refused changes nothing. */
  push(chunk: Samples): RecordingFluency {
    const { engine } = this.loaded;
    this.intake.take(chunk, (address, count) => engine.exports.pushFluency(this.work, address, count));
    return decodeFluency(engine, engine.exports.fluencySoFar(this.work));
  }

  finish(): RecordingFluency {
    const { engine } = this.loaded;
    if (this.intake.isOpen) this.outcome = decodeFluency(engine, engine.exports.finishFluency(this.work));
    if (!this.outcome) throw errorFor(Status.Finished);
    this.cancel();
    return this.outcome;
  }

  cancel(): void {
    this.intake.close();
  }
}

export class FluencyScorer {
  constructor(private readonly loaded: LoadedQNet) {}

  score(samples: Samples, options: AudioOptions = {}): RecordingFluency {
    const stream = this.start(options);
    try {
      stream.push(samples);
      return stream.finish();
    } finally {
      stream.cancel();
    }
  }

  /** Streams are independent, and any number may be open at once. */
  start(options: AudioOptions = {}): FluencyStream {
    return new FluencyStream(this.loaded, options);
  }

  /** One speaker's recordings together: the mean of their means, and the distance of all their frame scores. */
  speaker(recordings: Iterable<RecordingFluency>): Fluency {
    const counts = new Uint32Array(scoreBins);
    let [total, spoken] = [0, 0];
    for (const { mean, histogram } of recordings) {
      if (mean === null) continue;
      if (!Number.isFinite(mean) || histogram?.length !== scoreBins) {
        throw new UtterkitError(
          "bad-call",
          "speaker() takes the results of score() or finish(), with their histograms.",
        );
      }
      histogram.forEach((count, bin) => (counts[bin] += count));
      total += mean;
      spoken++;
    }
    if (spoken === 0) return { mean: null, js: null };
    const { engine, pack } = this.loaded;
    const address = engine.place(new Uint8Array(counts.buffer));
    const js = toDistance(engine.exports.nativeDistance(pack, address));
    engine.release(address, counts.byteLength);
    return { mean: toTenths(total / spoken), js };
  }
}

export async function createFluencyScorer(options: FluencyOptions = {}): Promise<FluencyScorer> {
  checkOptions(options, ["pack", "build"], '{ pack: "tiny" }');
  const { pack = defaultPack, build } = options;
  const [engine, file] = await Promise.all([loadEngine<FluencyExports>(build), openPack(pack)]);
  const address = installPack(engine, file);
  const { sections } = readPack(engine.bytes.subarray(address, address + file.length));
  if (!sections.has(Section.QNet)) throw errorFor(Status.NoQNet);
  return new FluencyScorer({ engine, pack: address, samples: new SampleBuffer(engine) });
}
