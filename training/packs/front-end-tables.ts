import {
  FrontEndBlock,
  fftPoints,
  pitchFilterTaps,
  sincCrossings,
  sincPointsPerCrossing,
  windowSamples,
} from "../../assembly/layout/model.js";
import { bandCount } from "../../assembly/layout/status.js";
import type { Block } from "../../sdk/pack.js";
import { table16 } from "./quantise.js";

const q14 = 16384;
const [lowestHz, highestHz] = [60, 7600];
/** The resampler's cut-off, as a share of the slower rate's Nyquist frequency. */
const cutOff = 0.97;

const melOf = (hz: number): number => 1127 * Math.log(1 + hz / 700);
const melStep = (melOf(highestHz) - melOf(lowestHz)) / (bandCount + 1);

/** A frequency's place among the bands: band b peaks at b, and falls to nothing at b ± 1. */
export const bandOf = (hz: number): number => (melOf(hz) - melOf(lowestHz)) / melStep - 1;
export const hzOf = (band: number): number => 700 * (Math.exp((melOf(lowestHz) + (band + 1) * melStep) / 1127) - 1);

const run = (length: number, value: (index: number) => number): number[] => Array.from({ length }, (_, i) => value(i));
const hann = (length: number): number[] => run(length, (i) => Math.sin((Math.PI * (i + 0.5)) / length) ** 2);

function melBank(): number[] {
  return run(fftPoints / 2 + 1, (bin) => bandOf((bin * 16000) / fftPoints) + 1).flatMap((place) =>
    place < 0 ? [0, 0] : [Math.floor(place), (place % 1) * 4096],
  );
}

function windowedSinc(point: number): number {
  const x = (Math.PI * point) / sincPointsPerCrossing;
  const blackman = 0.42 + 0.5 * Math.cos(x / sincCrossings) + 0.08 * Math.cos((2 * x) / sincCrossings);
  return point === 0 ? 1 : (blackman * Math.sin(cutOff * x)) / (cutOff * x);
}

/** `Section.FrontEnd`, given each band's mean over loud frames in Q8. */
export function frontEndTables(bandMeans: ArrayLike<number> = new Int16Array(bandCount)): Block[] {
  const angles = run((fftPoints * 3) / 4, (k) => (2 * Math.PI * k) / fftPoints);
  const blocks: Block[] = [];
  blocks[FrontEndBlock.Window] = table16(hann(windowSamples), windowSamples, q14);
  blocks[FrontEndBlock.Twiddles] = table16(
    angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle)]),
    2,
    q14,
  );
  blocks[FrontEndBlock.MelBank] = table16(melBank(), 2);
  blocks[FrontEndBlock.Sinc] = table16(run(sincCrossings * sincPointsPerCrossing + 1, windowedSinc), undefined, q14);
  blocks[FrontEndBlock.PitchFilter] = table16(
    hann(pitchFilterTaps),
    pitchFilterTaps,
    (0.99 * q14) / (pitchFilterTaps / 2),
  );
  blocks[FrontEndBlock.BandMeans] = table16(bandMeans);
  return blocks;
}
