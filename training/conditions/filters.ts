import { type Random, uniform } from "../random.js";
import { power, sampleRate, toPcm } from "./signal.js";

/** A second-order section: b0, b1, b2, a1, a2, with a0 = 1. The designs are the bilinear transform's. */
export type Biquad = readonly [number, number, number, number, number];

function butterworth(kind: "low" | "high", hz: number, order: number): Biquad[] {
  const k = Math.tan((Math.PI * hz) / sampleRate);
  return Array.from({ length: order / 2 }, (_, section) => {
    const damping = 2 * Math.sin((Math.PI * (2 * section + 1)) / (2 * order));
    const a0 = 1 + damping * k + k * k;
    const b0 = (kind === "low" ? k * k : 1) / a0;
    return [b0, (kind === "low" ? 2 : -2) * b0, b0, (2 * (k * k - 1)) / a0, (1 - damping * k + k * k) / a0];
  });
}

/** A peak or dip of `db` around `hz`. */
function resonance(hz: number, db: number, q: number): Biquad {
  const k = Math.tan((Math.PI * hz) / sampleRate);
  const height = 10 ** (db / 40);
  const [zero, pole] = [(k * height) / q, k / (height * q)];
  const a0 = 1 + pole + k * k;
  const middle = (2 * (k * k - 1)) / a0;
  return [(1 + zero + k * k) / a0, middle, (1 - zero + k * k) / a0, middle, (1 - pole + k * k) / a0];
}

/** Butterworth edges: 4th order below and 8th above. An edge at 0 or 8,000 Hz is left open. */
export function band(lowHz: number, highHz: number): Biquad[] {
  return [
    ...(lowHz > 0 ? butterworth("high", lowHz, 4) : []),
    ...(highHz < sampleRate / 2 ? butterworth("low", highHz, 8) : []),
  ];
}

function run(pcm: Int16Array, sections: readonly Biquad[]): Float32Array {
  const signal = new Float32Array(pcm);
  for (const [b0, b1, b2, a1, a2] of sections) {
    for (let i = 0, first = 0, second = 0; i < signal.length; i++) {
      const input = signal[i] + 1e-10; // keeps the state out of the slow subnormal range in digital silence
      const output = b0 * input + first;
      first = b1 * input - a1 * output + second;
      second = b2 * input - a2 * output;
      signal[i] = output;
    }
  }
  return signal;
}

export function bandLimit(pcm: Int16Array, lowHz: number, highHz: number): Int16Array {
  return toPcm(run(pcm, band(lowHz, highHz)));
}

/** The speech through a frequency response, at the power that it had. */
function equalise(pcm: Int16Array, sections: readonly Biquad[]): Int16Array {
  const signal = run(pcm, sections);
  return toPcm(signal, Math.sqrt(power(pcm) / (power(signal) || 1)));
}

/** The speech through a made-up microphone: a bass roll-off, and three peaks or dips of up to `depthDb`. */
export function randomMicrophone(pcm: Int16Array, random: Random, depthDb: number = 9): Int16Array {
  const peaks = [0, 1, 2].map(() =>
    resonance(200 * 2 ** uniform(random, 0, 5), uniform(random, -depthDb, depthDb), uniform(random, 0.5, 2)),
  );
  return equalise(pcm, [...butterworth("high", uniform(random, 40, 250), 2), ...peaks]);
}
