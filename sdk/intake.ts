// What every stream of audio into the engine shares: its rate, its limit, and the memory that it holds until it ends.
import { Status, maxSeconds } from "../assembly/layout/status.js";
import type { Engine } from "./engine.js";
import { type AudioOptions, type SampleBuffer, type Samples, checkSamples, sampleRateOf } from "./samples.js";
import { errorFor, expectOk } from "./status.js";

type Area = [address: number, bytes: number];

/** Gives back the memory of streams that were dropped unfinished. */
const abandoned = new FinalizationRegistry<[Engine, Area[]]>(([engine, areas]) => {
  for (const area of areas) engine.release(...area);
});

export class Intake {
  readonly sampleRate: number;
  isOpen: boolean = true;
  private readonly options: AudioOptions;
  private readonly areas: Area[] = [];
  private samplesLeft: number;

  constructor(
    private readonly engine: Engine,
    private readonly buffer: SampleBuffer,
    options: AudioOptions,
  ) {
    this.sampleRate = sampleRateOf(options);
    this.options = { sampleRate: options.sampleRate };
    this.samplesLeft = maxSeconds * this.sampleRate;
    abandoned.register(this, [engine, this.areas], this);
  }

  /** Takes over an area of the engine's memory, and returns its address. */
  hold(address: number, bytes: number): number {
    this.areas.push([address, bytes]);
    return address;
  }

  /** Hands a chunk to `push`, a piece at a time. A chunk that is refused changes nothing. */
  take(chunk: Samples, push: (address: number, count: number) => Status): void {
    if (!this.isOpen) throw errorFor(Status.Finished);
    if (chunk?.length > this.samplesLeft) throw errorFor(Status.RecordingTooLong);
    checkSamples(chunk, this.options);
    this.samplesLeft -= chunk.length;
    this.buffer.feed(chunk, (address, count) => expectOk(push(address, count)));
  }

  close(): void {
    this.isOpen = false;
    abandoned.unregister(this);
    for (const area of this.areas.splice(0)) this.engine.release(...area);
  }
}
