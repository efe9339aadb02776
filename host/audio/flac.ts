// Making or resetting a FLAC decoder takes three times as long as reading a sentence, so one serves file after file.
// Frames stand alone and have checksums: bytes that an earlier file left behind show as an error or a wrong length.
import type { EncodedPacketSink } from "mediabunny";
import { type Decoder, decodePackets, decoders } from "./codecs.js";
import { type Audio, toMono } from "./mono.js";

/** A frame starts with its block size, rate, channels, depth and number (RFC 9639, 9.1). */
const formatBytes = 5;
const id3v1Bytes = 128;

/** libFLAC remembers the block size, and would see gaps between the frames of a file with another `format`. */
let spare: { decoder: Decoder; format: string } | undefined;

/** A tag at the file's end comes with the last frame, and stays in the decoder. */
async function endsWithTag(packets: EncodedPacketSink): Promise<boolean> {
  const last = await packets.getPacket(Infinity);
  return Buffer.from(last?.data.subarray(-id3v1Bytes) ?? []).includes("TAG");
}

export async function decodeFlac(packets: EncodedPacketSink, statedSeconds: number | null): Promise<Audio> {
  const first = await packets.getFirstPacket();
  const format = `${first?.data.subarray(0, formatBytes).join()} ${first?.duration}`;
  const isWhole = ({ samples, sampleRate }: Audio): boolean =>
    statedSeconds !== null && samples.length === Math.round(statedSeconds * sampleRate);
  async function decodeWith(decoder: Decoder): Promise<Audio> {
    const audio = await toMono(decodePackets(packets, decoder));
    if (isWhole(audio) && !(await endsWithTag(packets))) spare = { decoder, format };
    return audio;
  }
  if (spare?.format === format && statedSeconds !== null) {
    const { decoder } = spare;
    spare = undefined; // another file may be read meanwhile
    const audio = await decodeWith(decoder).catch(() => undefined);
    if (audio && isWhole(audio)) return audio;
  }
  return decodeWith(await decoders.flac!(1));
}
