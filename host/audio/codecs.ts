// The codecs that are read without ffmpeg. Each is loaded when first needed.
import type { EncodedPacketSink } from "mediabunny";
import { damaged } from "./fault.js";
import type { Block } from "./mono.js";

type Decoded = Block & { errors: unknown[]; bitDepth?: number };

/** Each has a WebAssembly instance of its own, which is collected with it. */
export interface Decoder {
  ready: Promise<void>;
  decodeFrames(packets: Uint8Array[]): Decoded | Promise<Decoded>;
}

/** Opus has no rate of its own, and decodes fastest at the engine's. */
const opusRate = 16000;
const packetsPerBlock = 64;

export const decoders: Partial<Record<string, (channels: number) => Promise<Decoder>>> = {
  flac: async () => new (await import("@wasm-audio-decoders/flac")).FLACDecoder(),
  mp3: async () => new (await import("mpg123-decoder")).MPEGDecoder(),
  opus: async (channels) => new (await import("opus-decoder")).OpusDecoder({ channels, sampleRate: opusRate }),
};

export async function* decodePackets(packets: EncodedPacketSink, decoder: Decoder): AsyncGenerator<Block> {
  const held: Uint8Array[] = [];
  async function decodeHeld(): Promise<Block> {
    const block = await decoder.decodeFrames(held.splice(0));
    if (block.errors.length > 0) throw damaged("sound");
    // The FLAC decoder divides 16-bit samples by 32767, not 32768.
    return { ...block, gain: block.bitDepth ? 1 - 2 ** (1 - block.bitDepth) : 1 };
  }
  await decoder.ready;
  for await (const { data } of packets.packets()) if (held.push(data) === packetsPerBlock) yield decodeHeld();
  if (held.length > 0) yield decodeHeld();
}
