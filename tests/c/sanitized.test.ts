// The exported C checks nothing after loading, so its loaders and parsers are fuzzed under AddressSanitizer.
import { spawnSync } from "node:child_process";
import { sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LessonField } from "../../assembly/layout/lesson.js";
import { BlockField, PackField } from "../../assembly/layout/pack.js";
import { buildProgram } from "../../bench/arm/targets.js";
import { boardRecord } from "../../firmware-sim/board.js";
import { exportC } from "../../host/c-export/index.js";
import { setChecksum } from "../../sdk/checksum.js";
import { loadEngine } from "../../sdk/engine.js";
import { writeLesson } from "../../sdk/index.js";
import { loadPack, packNames, readPack } from "../../sdk/pack.js";
import { createRandom, pick, randomIndex } from "../../training/random.js";
import { root, scratchFolder } from "../support/command.js";
import { fuzzLine } from "../support/device-fuzz.js";
import { compile, lessonKey, readAloud, smallestPack, speech, stockedHandheld } from "../support/handheld.js";

const scale = process.env.MODE === "long" ? 40 : 1;
const options = { timeout: 300_000 * scale };
const flags = ["-O1", "-fsanitize=address", ...(process.env.MODE === "long" ? ["-DUTTERKIT_SIMD"] : [])];
const folder = scratchFolder();
const lexicon = readFileSync(join(root, "models/lexicon.bin"));
const lesson = await writeLesson({ title: "Fuzz", prompts: [compile("We read it. It is big.")] });
await exportC(folder, { device: true });

function build(name: string, ...libraries: string[]) {
  const target = { prefix: "", flags, link: [], emulator: [] };
  return buildProgram(folder, target, join(folder, name), [join(root, `tests/c/${name}.c`), ...libraries]);
}

function feed(program: string, blocks: Uint8Array[]) {
  const input = Buffer.concat(blocks.flatMap((block) => [new Uint8Array(Uint32Array.of(block.length).buffer), block]));
  const { status, signal, stdout, stderr } = spawnSync(program, { input, maxBuffer: 1 << 26 });
  expect(status, `${signal} after ${stdout.length} cases: ${stderr}`).toBe(0);
  return stdout;
}

const engine = await loadEngine();
const edges = [0, 1, 2, 3, 7, 8, 16, 63, 64, 127, 128, 255, 256, 4096, 32767, 32768, 65535, 2 ** 31 - 1, 2 ** 31, -1];

/** Changes a few values near the given offsets and mends the checksum, which all three formats keep in one place. */
function forge(random, original: Uint8Array, regions: [offset: number, bytes: number][]) {
  const bytes = new Uint8Array(original);
  const view = new DataView(bytes.buffer);
  for (let left = 1 + randomIndex(random, 3); left > 0; left--) {
    const [offset, length] = pick(random, regions);
    const at = Math.min(offset + randomIndex(random, length), bytes.length - 4);
    pick(random, [
      () => view.setUint8(at, randomIndex(random, 256)),
      () => view.setUint16(at & ~1, pick(random, edges), true),
      () => view.setUint32(at & ~3, pick(random, edges), true),
      () => view.setUint32(at & ~3, view.getUint32(at & ~3, true) + pick(random, [-8, -1, 1, 8]), true),
      () => bytes.fill(pick(random, [0, 0x7f, 0x80, 0xff]), offset, offset + length),
    ])();
  }
  setChecksum(engine, bytes, LessonField.Checksum);
  return bytes;
}

/** The header, the directory, and a block of each kind in each section. */
function packRegions(random, pack: Uint8Array) {
  const sections = [...readPack(pack).sections.values()];
  const blocks = sections.flatMap((all) => [...all.slice(0, 3), pick(random, all)]);
  const directory = [PackField.Count * 4, sections.flat().length * BlockField.Count * 4];
  const data = blocks.map(({ data }) => [data.byteOffset - pack.byteOffset, data.length]);
  return [[0, PackField.Count * 4], ...Array(8).fill(directory), ...data];
}

const originals = [
  ...(await Promise.all(packNames.map(async (name) => [name, await loadPack(name), 20, packRegions]))),
  ["a lesson", lesson, 100, () => [32, 80, 160, 240].map((offset) => [offset, 16]).concat([[0, lesson.length]])],
  [
    "the lexicon",
    lexicon,
    20,
    () => [36, 2048, 8192, lexicon.length].map((bytes) => [bytes / 2, bytes / 2]).concat([[16, 20]]),
  ],
];
let engineFuzzer: Promise<string> | undefined;

test.each(originals)(
  "a forgery of %s is refused, or is safe to use",
  options,
  async (name, original, count, regions) => {
    const random = createRandom(name);
    const sound = new Uint8Array(speech.slice(4000, 16000).buffer);
    let verdicts = "";
    for (let round = 0; round < scale; round++) {
      const forgeries = Array.from({ length: count }, () => forge(random, original, regions(random, original)));
      verdicts += feed(await (engineFuzzer ??= build("fuzz-engine")), [sound, smallestPack, lesson, ...forgeries]);
    }
    expect([verdicts.length, verdicts.includes("+"), verdicts.includes("-")]).toEqual([count * scale, true, true]);
  },
);

test("no input on the UART makes the C device stray, or write other flash than in WebAssembly", options, async () => {
  const signer = { publicKey: new Uint8Array(44), sign: (message) => sign(null, message, lessonKey) };
  const { handheld } = await stockedHandheld({ clockMs: () => 0 });
  readAloud(handheld);
  const before = handheld.flash.bytes.slice();
  handheld.powerOn();
  const lines = [];
  for (let seed = 0; seed < 60 * scale; seed++) lines.push(await fuzzLine(seed, seed % 2 ? signer : null));
  for (const line of lines)
    for (let at = 0; at < line.length; at += 1000) handheld.receive(line.subarray(at, at + 1000));
  const after = feed(await build("fuzz-device", "-lsodium"), [boardRecord(handheld.board, 0), before, ...lines]);
  expect([after.equals(before), after.equals(handheld.flash.bytes)]).toEqual([false, true]);
});

test("a prompt built in C from words and phones is the SDK's, and misuse is refused", async () => {
  const printed = feed(await build("prompts"), [smallestPack, lexicon]);
  expect(`${printed}`).toBe(Buffer.from(compile("Green blorps read{R EH1 D}")).toString("hex"));
});
