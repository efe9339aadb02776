import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { readAudio } from "../../host/read-audio.js";
import { UtterkitError } from "../../sdk/errors.js";
import { pearson } from "../../training/metrics/index.js";
import { scratchFolder } from "../support/command.js";
import { speak } from "../support/speech.js";

const folder = scratchFolder();
const source = speak("We call it bear, and it sleeps.", join(folder, "source.wav"));
const wav = readFileSync(source);
const clean = new Int16Array(new Uint8Array(wav.subarray(44)).buffer);

function save(name, ...parts) {
  writeFileSync(join(folder, name), Buffer.concat(parts.map((part) => Buffer.from(part))));
  return join(folder, name);
}

function ffmpeg(options, output) {
  return execFileSync("ffmpeg", ["-v", "error", "-y", "-i", source, ...options.split(" ").filter(Boolean), output]);
}

function convert(name, options = "") {
  ffmpeg(options, join(folder, name));
  return join(folder, name);
}

function patched(name, fields) {
  const bytes = Buffer.from(wav);
  for (const [offset, value] of Object.entries(fields)) bytes.writeUInt32LE(value, Number(offset));
  return save(name, bytes);
}

function chunk(name, content) {
  const size = new Uint8Array(Uint32Array.of(content.length).buffer);
  return Buffer.concat([name, size, content, Buffer.alloc(content.length % 2)].map((part) => Buffer.from(part)));
}

async function expectClean(path) {
  const { samples, sampleRate } = await readAudio(path);
  expect([sampleRate, samples.length]).toEqual([16000, clean.length]);
  expect(samples.findIndex((sample, index) => sample !== clean[index])).toBe(-1);
}

afterEach(() => vi.unstubAllEnvs());

describe("gives the same samples as a clean file", () => {
  test.each([
    ["24.wav", "-c:a pcm_s24le"],
    ["32.wav", "-c:a pcm_s32le"],
    ["float.wav", "-c:a pcm_f32le"],
    ["double.wav", "-c:a pcm_f64le"],
    ["rf64.wav", "-rf64 always"],
    ["stereo.wav", "-af pan=stereo|c0=c0|c1=c0"],
    ["dead left.wav", "-af pan=stereo|c1=c0"],
    ["dead right.wav", "-af pan=stereo|c0=c0 -c:a pcm_s24le"],
    ["inverted.wav", "-af aeval=val(0)|-0.99*val(0):c=stereo"],
    ["loud hum and offset on the left.wav", "-af aeval=0.4+0.3*sin(2*PI*50*t)|val(0):c=stereo"],
    ["six channels.wav", "-af pan=5.1|c2=c0"],
    ["a.flac", ""],
    ["dead left.flac", "-af pan=stereo|c1=c0"],
    ["flac named.wav", "-f flac"],
    ["a.aiff", ""],
    ["lossless.m4a", "-c:a alac"],
  ])("for %s", (name, options) => expectClean(convert(name, options)));

  test.each([
    ["zero sizes", { 4: 0, 40: 0 }],
    ["the sizes of an empty file", { 4: 36, 40: 0 }],
    ["the sizes at the last update", { 4: 16036, 40: 16000 }],
    ["arecord's placeholder", { 4: 0x80000024, 40: 0x80000000 }],
    ["sox's placeholder", { 4: 0x7ffff024, 40: 0x7ffff000 }],
    ["ffmpeg's placeholder", { 4: 0xffffffff, 40: 0xffffffff }],
  ])("when a killed recorder left %s", (name, fields) => expectClean(patched(name, fields)));

  test("for FLAC written to a pipe, which states no length", () => expectClean(save("piped", ffmpeg("-f flac", "-"))));

  test("for FLAC, whichever files were read before it or with it", async () => {
    const flac = readFileSync(convert("plain.flac"));
    const sound = [
      save("plain.flac", flac),
      save("tagged.flac", flac, "TAG".padEnd(128, "\0")),
      save("with a tail.flac", flac, "tail"),
      convert("short frames.flac", "-frame_size 300"),
      convert("two channels.flac", "-af pan=stereo|c1=c0"),
    ];
    const cut = save("cut.flac", flac.subarray(0, -500));
    const read = (path) =>
      path === cut ? expect(readAudio(cut)).rejects.toThrow(/cut off|damaged/) : expectClean(path);
    const paths = [...sound, cut];
    for (const before of paths) for (const path of paths.flatMap((after) => [before, after])) await read(path);
    await Promise.all([...paths, ...paths].map(read));
  });

  test("with chunks of odd length before and after the sound", async () => {
    for (const bytes of [wav, readFileSync(convert("f.wav", "-c:a pcm_f32le"))]) {
      const [before, after] = [chunk("bext", "x".repeat(701)), chunk("LIST", "INFOabc")];
      await expectClean(save("chunks.wav", bytes.subarray(0, 12), before, bytes.subarray(12), after));
    }
  });
});

test.each([
  ["8.wav", "-c:a pcm_u8"],
  ["mulaw.wav", "-c:a pcm_mulaw"],
  ["adpcm.wav", "-c:a adpcm_ima_wav"],
  ["a.mp3", "-b:a 64k"],
  ["variable.mp3", "-q:a 2 -af pan=stereo|c1=c0"],
  ["a.opus", ""],
  ["dead left.opus", "-af pan=stereo|c1=c0"],
  ["a.m4a", ""],
  ["vorbis.ogg", "-c:a libvorbis"],
])("keeps the waveform, its level and its timing in %s", async (name, options) => {
  const { samples, sampleRate } = await readAudio(convert(name, options));
  const energy = (pcm) => pcm.reduce((sum, sample) => sum + sample ** 2, 0);
  expect(sampleRate).toBe(16000);
  expect(Math.abs(samples.length - clean.length)).toBeLessThan(2048);
  expect(pearson([...clean.subarray(0, 24000)], [...samples.subarray(0, 24000)])).toBeGreaterThan(0.95);
  expect(energy(samples) / energy(clean)).toBeCloseTo(1, 0.5);
});

test.each([
  ["WebM", () => convert("a.webm")],
  ["a browser's WebM, which states no length", () => save("live.webm", ffmpeg("-f webm -live 1", "-"))],
  ["a variable-rate MP3 that states no length", () => save("live.mp3", ffmpeg("-q:a 2 -write_xing 0 -f mp3", "-"))],
])("reads all of %s without ffmpeg", async (_, make) => {
  const path = make();
  vi.stubEnv("PATH", folder);
  const { samples } = await readAudio(path);
  expect(Math.abs(samples.length - clean.length)).toBeLessThan(2048);
  expect(Math.max(...samples) / Math.max(...clean)).toBeCloseTo(1, 0.3);
});

test.each([8000, 44100, 96000])("keeps a rate of %i Hz", async (rate) => {
  const { samples, sampleRate } = await readAudio(convert(`${rate}.wav`, `-ar ${rate} -ac 2`));
  expect(sampleRate).toBe(rate);
  expect(samples.length / rate).toBeCloseTo(clean.length / 16000, 3);
});

test("turns a floating-point file that runs past full scale down, without clipping it", async () => {
  const { samples } = await readAudio(convert("hot.wav", "-af volume=20dB -c:a pcm_f32le"));
  expect(pearson([...clean], [...samples])).toBeGreaterThan(0.99999);
});

describe("names the file and the cause", () => {
  const half = (path) => save("half", readFileSync(path).subarray(0, readFileSync(path).length * 0.6));
  const sparse = (path, bytes) => (truncateSync(path, bytes), path);
  const long = (name, options) => convert(name, `-af apad=whole_dur=620 -ar 8000 ${options}`);
  test.each([
    ["a missing file", () => join(folder, "nothing.wav"), /no such file/],
    ["a folder", () => folder, /is a folder/],
    ["an empty file", () => save("empty.wav", ""), /is empty/],
    ["a header alone", () => sparse(patched("header.wav", { 4: 36, 40: 0 }), 44), /holds no sound/],
    ["half a header", () => save("short.wav", wav.subarray(0, 30)), /cut off/],
    ["text", () => save("text.wav", "id,audio,text\n".repeat(50)), /not audio/],
    ["a playlist", () => save("list.m4a", "ffconcat version 1.0\nfile source.wav\n"), /not audio/],
    ["a cut-off WAV", () => half(source), /cut off/],
    ...["flac", "mp3", "opus", "webm", "m4a"].map((type) => [
      `cut-off ${type}`,
      () => half(convert(`c.${type}`)),
      /cut off/,
    ]),
    ["a rate of 4 kHz", () => patched("slow.wav", { 24: 4000 }), /4000 Hz.*8 to 96 kHz/],
    ["2 GB", () => sparse(patched("huge.wav", { 40: 2e9 }), 2e9 + 44), /larger than 1 GB/],
    ["11 minutes of WAV", () => sparse(patched("long.wav", { 40: 0 }), 660 * 32000), /longer than 10 minutes/],
    ["11 minutes of FLAC", () => long("long.flac", ""), /longer than 10 minutes/],
    ["11 minutes of MP3 that states no length", () => long("long.mp3", "-write_xing 0"), /longer than 10 minutes/],
  ])("for %s", async (_, make, cause) => {
    const path = make();
    const error = await readAudio(path).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UtterkitError);
    expect(error.message).toContain(path);
    expect(error.message).toMatch(cause);
  });

  test("for M4A where there is no ffmpeg", async () => {
    const path = convert("phone.m4a");
    vi.stubEnv("PATH", folder);
    await expect(readAudio(path)).rejects.toThrow(/AAC needs ffmpeg, which is not installed/);
  });
});

test("reads or refuses a WAV with any damage to its header", async () => {
  const bases = [wav, readFileSync(convert("fuzz.wav", "-c:a pcm_f32le -ac 2"))].map((bytes) =>
    bytes.subarray(0, 4000),
  );
  const edits = fc.array(fc.tuple(fc.integer({ min: 12, max: 110 }), fc.constantFrom(0, 1, 2, 3, 17, 128, 255)));
  const property = fc.asyncProperty(fc.constantFrom(...bases), edits, async (base, changes) => {
    const bytes = Buffer.from(base);
    bytes.writeUInt32LE(0, bytes.indexOf("data") + 4);
    for (const [offset, value] of changes) bytes[offset] = value;
    const outcome = await readAudio(save("fuzzed.wav", bytes)).catch((error) => error);
    if (!(outcome instanceof UtterkitError)) expect(outcome.samples.length).toBeLessThanOrEqual(2 * bytes.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("refuses a file's bytes without repeating them", async () => {
  await expect(readAudio(Buffer.from("RIFF private"))).rejects.toThrow(/^readAudio takes a path(?!.*private)/);
});
