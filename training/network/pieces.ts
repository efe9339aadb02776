// Turns cuts of recordings into the network's input, in ever new voices and rooms.
import { bandCount } from "../../assembly/layout/status.js";
import { type Surroundings, changeSurroundings, changeVoice, silentBands } from "../features/augment.js";
import type { Bands, FrontEnd } from "../features/front-end.js";
import { type Random, pick, randomIndex, uniform } from "../random.js";
import { asBackward, silenceLabel } from "./labels.js";
import { type Cut, type Sample, marginSteps } from "./samples.js";

export type Piece = Pick<Sample, "bands" | "labels">;

const stepValues = 2 * bandCount;
const backwardShare = 0.03;

function join(pieces: Piece[]): Piece {
  const joined = (arrays: Int16Array[]): Int16Array => {
    const all = new Int16Array(arrays.reduce((sum, { length }) => sum + length, 0));
    arrays.reduce((at, array) => (all.set(array, at), at + array.length), 0);
    return all;
  };
  return { bands: joined(pieces.map(({ bands }) => bands)), labels: joined(pieces.map(({ labels }) => labels)) };
}

const asSilence = (bands: Bands): Piece => ({
  bands,
  labels: new Int16Array(bands.length / stepValues).fill(silenceLabel),
});

/** Steps drawn from the middle of the sample's longest silence. */
function margin({ quiet, bands }: Sample, random: Random): Piece {
  const steps = 1 + randomIndex(random, marginSteps);
  const drawn = silentBands(2 * steps);
  for (let step = 0; quiet && step < steps; step++) {
    const from = Math.floor(quiet.start + (quiet.end - quiet.start) * uniform(random, 0.3, 0.7));
    drawn.set(bands.subarray(from * stepValues, (from + 1) * stepValues), step * stepValues);
  }
  return asSilence(drawn);
}

function playBackwards({ bands, labels }: Piece): Piece {
  const reversed = new Int16Array(bands.length);
  for (let at = 0; at < bands.length; at += bandCount)
    reversed.set(bands.subarray(at, at + bandCount), bands.length - at - bandCount);
  return { bands: reversed, labels: labels.map(asBackward).reverse() };
}

function maskBands(bands: Bands, random: Random): void {
  const width = 1 + randomIndex(random, 5);
  for (let at = randomIndex(random, bandCount - width); at < bands.length; at += bandCount)
    bands.fill(0, at, at + width);
}

interface Augmenter {
  frontEnd: FrontEnd;
  surroundings?: Surroundings;
}

/** A cut as normalised bands. */
export function makePiece(
  sample: Sample,
  { start, end, tempo, alone }: Cut,
  { frontEnd, surroundings }: Augmenter,
  random: Random,
): Piece {
  const { native, child } = sample;
  let piece: Piece = {
    bands: sample.bands.subarray(start * stepValues, end * stepValues),
    labels: sample.labels.subarray(start, end),
  };
  if (alone) piece = join([margin(sample, random), piece, margin(sample, random)]);
  else if (surroundings && random() < 0.015)
    piece = asSilence(pick(random, surroundings.noises).slice(0, 50 * stepValues));
  else if (random() < backwardShare) piece = playBackwards(piece);

  const warp = child ? uniform(random, 0.86, 1.08) : uniform(random, 0.92, native ? 1.28 : 1.2);
  const voiced = changeVoice(piece.bands, warp, tempo);
  const steps = Math.floor(voiced.length / stepValues);
  const { labels } = piece;
  piece = {
    bands: voiced.subarray(0, steps * stepValues),
    labels: Int16Array.from(
      { length: steps },
      (_, step) => labels[Math.min(Math.floor((step + 0.4) * tempo), labels.length - 1)],
    ),
  };
  if (surroundings) piece.bands = changeSurroundings(piece.bands, surroundings, random);
  if (random() < 0.06)
    piece = join([asSilence(silentBands(2 * randomIndex(random, 30))), piece, asSilence(silentBands(20))]);

  const { bands } = frontEnd.normalise(piece.bands);
  for (let mask = 0; mask < 2; mask++) if (random() < 0.5) maskBands(bands, random);
  return { bands, labels: piece.labels };
}
