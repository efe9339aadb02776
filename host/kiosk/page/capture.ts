// An audio worklet: hands the microphone's samples to the page, as 16-bit integers.
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

export interface Chunk {
  samples: Int16Array<ArrayBuffer>;
  /** By `Date.now`, the only clock that a worklet has. */
  madeAtMs: number;
}

const chunkSamples = 2048;

class Capture extends AudioWorkletProcessor {
  readonly #chunk = new Int16Array(chunkSamples);
  #count = 0;

  process([[samples = new Float32Array()]]: Float32Array[][]): boolean {
    for (const sample of samples) {
      this.#chunk[this.#count++] = Math.max(-32768, Math.min(32767, Math.round(sample * 32768)));
      if (this.#count < chunkSamples) continue;
      this.port.postMessage({ samples: this.#chunk, madeAtMs: Date.now() } satisfies Chunk);
      this.#count = 0;
    }
    return true;
  }
}

registerProcessor("capture", Capture);
