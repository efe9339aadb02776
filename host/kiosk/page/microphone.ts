// The two sources of sound, behind one interface.
import { ask } from "./api.js";
import type { Chunk } from "./capture.js";
import { sleep } from "./dom.js";
import { hasGaps } from "./gaps.js";
import { levelDb, silenceDb } from "./level.js";
import { httpStatus, Refusal, type SittingView } from "./protocol.js";

export interface Microphone {
  /** Listens without recording an answer. */
  check(): Promise<void>;
  /** Starts the answer that follows `step`. */
  begin(step: number): Promise<SittingView>;
  /** In dB, or null once it has stopped at a time limit. Throws if the microphone has failed. */
  level(): Promise<number | null>;
  /** Returns once the answer is saved. */
  answer(step: number, seconds: number): Promise<SittingView>;
  release(): Promise<void>;
}

export const boothMicrophone: Microphone = {
  check: () => ask("POST", "check"),
  begin: (step) => ask("POST", `begin?step=${step}`),
  level: () => ask("GET", "level"),
  answer: (step) => ask("POST", `answer?step=${step}`),
  release: () => ask("POST", "stop"),
};

const faults: Record<string, string> = {
  NotAllowedError: "The browser may not use the microphone. Allow it for this page.",
  NotFoundError: "There is no microphone. Plug one in.",
  NotReadableError: "Another program is using the microphone. Close that program.",
};

// Voice processing reshapes the very sounds that are scored.
const unprocessed = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };

/** About 2 s. Children start as they press the button, and a slow disk may take that long to begin the countdown. */
const maxEarlyChunks = 48;
const [lastChunkPollMs, lastChunkPolls] = [20, 50];

function sampleCount(chunks: Chunk[]): number {
  return chunks.reduce((sum, { samples }) => sum + samples.length, 0);
}

/** Waits for the chunks that are on their way, and tells whether the sound is whole from chunk `first` until now. */
async function isWhole(chunks: Chunk[], first: number, sampleRate: number): Promise<boolean> {
  const now = Date.now();
  for (let polls = 0; (chunks.at(-1)?.madeAtMs ?? 0) < now; polls++) {
    if (polls === lastChunkPolls) return false;
    await sleep(lastChunkPollMs);
  }
  const times = chunks.slice(first).map(({ madeAtMs }) => madeAtMs);
  return !hasGaps(times, (1000 * chunks[0].samples.length) / sampleRate);
}

export class BrowserMicrophone implements Microphone {
  #input: { track: MediaStreamTrack; context: AudioContext } | undefined;
  #chunks: Chunk[] | undefined;
  /** How many chunks came before the countdown. */
  #early = 0;
  #level = silenceDb;

  async check(): Promise<void> {
    this.#chunks = undefined;
    if (this.#input?.track.readyState === "live") return;
    await this.release();
    const stream = await navigator.mediaDevices.getUserMedia({ audio: unprocessed }).catch((error: Error) => {
      throw new Refusal(httpStatus.microphoneFault, faults[error.name] ?? `It did not start (${error.message}).`);
    });
    const latencyHint = "playback"; // larger buffers, so that a busy machine drops less sound
    let context = new AudioContext({ latencyHint });
    if (context.sampleRate > 48000) {
      await context.close();
      context = new AudioContext({ latencyHint, sampleRate: 48000 });
    }
    await context.audioWorklet.addModule("/capture.js").catch(async () => {
      stream.getAudioTracks()[0].stop();
      await context.close();
      throw new Refusal(httpStatus.microphoneFault, "The booth is not answering.");
    });
    const mono = { channelCount: 1, channelCountMode: "explicit", numberOfOutputs: 0 } as const;
    const capture = new AudioWorkletNode(context, "capture", mono);
    capture.port.onmessage = ({ data }: MessageEvent<Chunk>) => {
      this.#level = levelDb(data.samples);
      this.#chunks?.push(data);
    };
    context.createMediaStreamSource(stream).connect(capture);
    this.#input = { track: stream.getAudioTracks()[0], context };
    await context.resume();
  }

  async begin(step: number): Promise<SittingView> {
    await this.check();
    this.#chunks = [];
    const view = await ask<SittingView>("POST", `begin?step=${step}`);
    this.#chunks = this.#chunks.slice(-maxEarlyChunks);
    this.#early = this.#chunks.length;
    return view;
  }

  async level(): Promise<number> {
    if (this.#input?.track.readyState === "live") return this.#level;
    throw new Refusal(httpStatus.microphoneFault, "The microphone has been unplugged. Plug it in again.");
  }

  async answer(step: number, seconds: number): Promise<SittingView> {
    const { sampleRate } = this.#input!.context;
    const chunks = this.#chunks!;
    if (!(await isWhole(chunks, Math.max(0, this.#early - 1), sampleRate))) {
      throw new Refusal(httpStatus.conflict, "The computer was busy and lost some of the sound. Please read it again.");
    }
    this.#chunks = undefined;
    const [heard, early] = [new Blob(chunks.map(({ samples }) => samples)), sampleCount(chunks.slice(0, this.#early))];
    const [samples, limit] = [new Int16Array(await heard.arrayBuffer()), seconds * sampleRate];
    const start = Math.min(early, Math.max(0, samples.length - limit)); // the countdown's own time comes first
    return ask("POST", `answer?step=${step}&rate=${sampleRate}`, samples.subarray(start, start + limit));
  }

  async release(): Promise<void> {
    const input = this.#input;
    [this.#input, this.#chunks, this.#level] = [undefined, undefined, silenceDb];
    input?.track.stop();
    await input?.context.close();
  }
}
