// Keys, images and a virtual handheld for the tests of devices.
import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createHandheld } from "../../firmware-sim/index.js";
import { signImage } from "../../host/device/sign.js";
import { readAudio } from "../../host/read-audio.js";
import { connectDevice } from "../../sdk/device/index.js";
import { writeLesson } from "../../sdk/lesson/index.js";
import { packNames, readPack } from "../../sdk/pack.js";
import { compilePrompt, loadLexicon } from "../../sdk/prompt/index.js";
import { writePack } from "../../training/packs/write-pack.js";
import { createRandom } from "../../training/random.js";

const inPackage = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

export const [packKey, lessonKey, strangerKey] = [0, 1, 2].map(() => generateKeyPairSync("ed25519").privateKey);

export const text = "We call it bear.";
export const recording = inPackage("examples/bear.wav");
export const { samples: speech } = await readAudio(recording);
const lexicon = await loadLexicon();
export const compile = (words: string) => compilePrompt(words, lexicon);
export const prompt = compile(text);

export const smallestPack = new Uint8Array(
  packNames
    .map((name) => inPackage(`models/${name}.ukp`))
    .map((path) => readFileSync(path))
    .sort((one, other) => one.length - other.length)[0],
);

/** The smallest shipped pack under another version. */
export function packOf(version: string) {
  return writePack({ ...readPack(smallestPack), version });
}

export function packImage(version: string, counter = 0) {
  return signImage(packOf(version), packKey, counter);
}

export async function lessonImage(title: string, prompts = [prompt, prompt], rules = { tries: 1 }) {
  return signImage(await writeLesson({ title, prompts, rules }), lessonKey);
}

export const board = {
  trust: packKey,
  trustLessons: lessonKey,
  packSlotBytes: (smallestPack.length + 8192) & -4096,
  lessonSlotBytes: 16384,
  logBytes: 16384,
  ramBytes: 512 << 10,
};

let stockedFlash: Promise<Uint8Array> | undefined;

/** A connected handheld with version 1.0.0 of the pack, under security counter 1, and a lesson. */
export async function stockedHandheld(options = {}) {
  stockedFlash ??= (async () => {
    const handheld = await createHandheld(board);
    const device = await connectDevice(handheld.connect());
    await device.install(await packImage("1.0.0", 1));
    await device.install(await lessonImage("Week 1"));
    return handheld.flash.bytes;
  })();
  const handheld = await createHandheld({ ...board, flash: await stockedFlash, random: createRandom(1), ...options });
  return { handheld, connect: (conditions = {}) => connectDevice(handheld.connect(conditions)) };
}

/** Goes to the next prompt and reads it. Returns whether the handheld then shows the result. */
export function readAloud(handheld, sound = speech) {
  for (let presses = 0; presses < 2 && handheld.view?.screen !== "Ready"; presses++) handheld.pressButton();
  if (handheld.view?.screen !== "Ready") return false;
  handheld.pressButton(sound);
  return handheld.view?.screen === "Feedback";
}

export async function collectAll(device) {
  const results = [];
  await device.collect(async (logged) => results.push(logged));
  return results;
}
