import { sign } from "node:crypto";
import { expect, test } from "vitest";
import { applyOperation } from "../../firmware-sim/index.js";
import { connectDevice } from "../../sdk/device/index.js";
import { createRandom, randomIndex } from "../../training/random.js";
import { fuzzLine } from "../support/device-fuzz.js";
import { board, lessonKey, prompt, readAloud, speech, stockedHandheld } from "../support/handheld.js";

const scale = process.env.MODE === "long" ? 20 : 1;
const state = 2 * 4096;
const lessonSlots = state + 2 * board.packSlotBytes;
const log = lessonSlots + 2 * board.lessonSlotBytes;

/** Feeds the lines, and returns the offsets of flash that were written and the lessons that ran. */
async function fuzz(lines: number, signer) {
  const { handheld, connect } = await stockedHandheld();
  readAloud(handheld);
  const before = await connect().then((device) => device.score(speech, prompt));
  const outsideRam = () => handheld.memory.subarray(0, handheld.memory.length - board.ramBytes);
  const shadow = outsideRam().slice();
  const written = new Set<number>();
  handheld.flash.onOperation = (operation) => {
    written.add(operation.offset);
    applyOperation(shadow.subarray(handheld.flash.bytes.byteOffset), operation);
  };
  const device = await connect();
  const faults = new Set();
  for (let seed = 0; seed < lines; seed++) {
    const line = await fuzzLine(seed, signer);
    for (let at = 0; at < line.length; at += 1000) handheld.receive(line.subarray(at, at + 1000));
    faults.add((await device.identify()).fault);
  }
  expect(Buffer.compare(outsideRam(), shadow), "a store outside RAM").toBe(0);
  expect(await device.score(speech, prompt)).toEqual(before);
  return { written: [...written], faults, info: await device.identify() };
}

test(
  "no input traps the device or writes outside its state and spare slots",
  { timeout: 120_000 * scale },
  async () => {
    const { written, faults, info } = await fuzz(200 * scale, null);
    const inSparePack = (offset) => offset >= state + board.packSlotBytes && offset < lessonSlots;
    const inSpareLesson = (offset) => offset >= lessonSlots + board.lessonSlotBytes && offset < log;
    expect(written.filter((offset) => offset >= state && !inSparePack(offset) && !inSpareLesson(offset))).toEqual([]);
    expect(written.some(inSparePack) && written.some(inSpareLesson)).toBe(true);
    expect(faults.size).toBeGreaterThan(5);
    expect(info.lesson?.title).toBe("Week 1");
  },
);

test("nor does a mutated lesson that a trusted key has signed", { timeout: 120_000 * scale }, async () => {
  const signer = { publicKey: new Uint8Array(44), sign: (message) => sign(null, message, lessonKey) };
  const { written, info } = await fuzz(100 * scale, signer);
  expect(
    written.filter((offset) => (offset >= state && offset < state + board.packSlotBytes) || offset >= log),
  ).toEqual([]);
  expect(info.lesson?.title).toBe("Fuzz");
});

test(
  "the device boots, and hands out only sound results, however its flash has decayed",
  { timeout: 120_000 * scale },
  async () => {
    const { handheld } = await stockedHandheld();
    for (let count = 0; count < 6; count++) readAloud(handheld);
    const healthy = handheld.flash.bytes.slice();
    const random = createRandom("decay");
    const regions = [
      [0, state],
      [state, 64],
      [lessonSlots, 1024],
      [log, 64],
      [log, board.logBytes],
      [log, board.logBytes],
    ];
    let [collected, damaged] = [0, 0];
    for (let round = 0; round < 100 * scale; round++) {
      handheld.flash.bytes.set(healthy);
      for (const [start, bytes] of regions.filter(() => random() < 0.4)) {
        const at = start + randomIndex(random, bytes);
        const end = Math.min(start + bytes, at + (random() < 0.8 ? 1 : bytes));
        for (let place = at; place < end; place++) handheld.flash.bytes[place] = randomIndex(random, 256);
      }
      handheld.powerOn();
      const device = await connectDevice(handheld.connect());
      const outcome = await device.collect(async ({ sequence, text }) =>
        expect([sequence <= 6, text]).toEqual([true, "We call it bear."]),
      );
      expect((await device.identify()).results).toBe(0);
      [collected, damaged] = [collected + outcome.collected, damaged + outcome.damaged];
    }
    expect(Math.min(collected, damaged)).toBeGreaterThan(0);
  },
);
