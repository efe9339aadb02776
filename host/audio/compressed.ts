// Everything but WAV: one library opens the containers, and a decoder or ffmpeg turns their packets into sound.
import {
  ADTS,
  CustomSource,
  EncodedPacketSink,
  FLAC,
  Input,
  type InputAudioTrack,
  MATROSKA,
  MP3,
  MP4,
  OGG,
  QTFF,
  WEBM,
} from "mediabunny";
import { maxSeconds } from "../../assembly/layout/status.js";
import { decodePackets, decoders } from "./codecs.js";
import { AudioFault, againAdvice, checkLength, cutOff } from "./fault.js";
import { decodeWithFfmpeg } from "./ffmpeg.js";
import { decodeFlac } from "./flac.js";
import { type Audio, toMono } from "./mono.js";
import { readAt } from "./read-at.js";

const containers = [FLAC, OGG, WEBM, MATROSKA, MP4, QTFF, MP3, ADTS];
const maxOggPageBytes = 65307;
/** A lossy file's stated length may include its encoder's delay and padding. */
const lossySlackSeconds = 0.25;

/** Ogg states no length, but a whole file ends with a whole page (RFC 3533). */
function endsWithWholePage(file: number, fileBytes: number): boolean {
  const tail = readAt(file, Math.max(0, fileBytes - maxOggPageBytes), maxOggPageBytes);
  const page = tail.subarray(tail.lastIndexOf("OggS"));
  const headerBytes = 27 + page[26];
  const pageBytes = page.subarray(27, headerBytes).reduce((sum, bytes) => sum + bytes, headerBytes);
  return page.length === pageBytes || page.toString("latin1", pageBytes, pageBytes + 3) === "TAG";
}

async function readTrack(path: string, input: Input, track: InputAudioTrack): Promise<Audio> {
  const [codec, channels] = [await track.getCodec(), await track.getNumberOfChannels()];
  const packets = new EncodedPacketSink(track);
  // An encoder's delay lies before time 0. An MP3 that does not state it has only a guess for a length.
  const delay = Math.max(0, -(await track.getFirstTimestamp()));
  const statesLength = (codec !== "mp3" || delay > 0) && (await input.getVideoTracks()).length === 0;
  const stated = statesLength ? await track.getDurationFromMetadata() : null;
  checkLength(stated ?? (await packets.getPacket(maxSeconds + 1, { metadataOnly: true }))?.timestamp ?? 0);

  const openDecoder = channels <= 2 || codec === "flac" ? decoders[codec ?? ""] : undefined;
  async function decode(): Promise<Audio> {
    if (codec === "flac") return decodeFlac(packets, stated);
    if (openDecoder) return toMono(decodePackets(packets, await openDecoder(channels)));
    return toMono(decodeWithFfmpeg(path, codec === "vorbis" ? "Vorbis" : (codec?.toUpperCase() ?? "unfamiliar")));
  }
  const { samples, sampleRate } = await decode();
  const seconds = samples.length / sampleRate || 0;
  if (stated !== null && seconds < stated - (codec === "flac" ? 0 : lossySlackSeconds)) {
    throw cutOff(`its header promises ${stated.toFixed(2)} s, and ${seconds.toFixed(2)} s are there`);
  }
  return { samples: samples.subarray(openDecoder ? Math.round(delay * sampleRate) : 0), sampleRate };
}

export async function readCompressed(path: string, file: number, fileBytes: number): Promise<Audio> {
  const read = (start: number, end: number): Uint8Array => readAt(file, start, end - start);
  const source = new CustomSource({ getSize: () => fileBytes, read, prefetchProfile: "fileSystem" });
  const input = new Input({ source, formats: containers });
  try {
    if (!(await input.canRead())) return await toMono(decodeWithFfmpeg(path));
    if ((await input.getFormat()) === OGG && !endsWithWholePage(file, fileBytes)) throw cutOff("it ends within a page");
    const [track] = await input.getAudioTracks();
    if (!track) throw new AudioFault("it has no sound track, or is cut off before it", againAdvice);
    return await readTrack(path, input, track);
  } catch (error) {
    if (error instanceof AudioFault || (error as NodeJS.ErrnoException).code) throw error;
    throw new AudioFault("it is damaged or cut off", againAdvice);
  } finally {
    input.dispose();
  }
}
