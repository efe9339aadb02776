import { fromHex } from "@exodus/bytes/hex.js";
import { describe, expect, test } from "vitest";
import { PackField, packVersion } from "../../assembly/layout/pack.js";
import { Command, Fault, Operation } from "../../assembly/layout/smp.js";
import { Status } from "../../assembly/layout/status.js";
import { assembleHandheld, createHandheld } from "../../firmware-sim/index.js";
import { signImage } from "../../host/device/sign.js";
import { identifyAtRest } from "../../sdk/device/identify.js";
import { readImage, writeImage } from "../../sdk/device/image.js";
import { connectDevice } from "../../sdk/device/index.js";
import { activate, upload } from "../../sdk/device/install.js";
import { Link } from "../../sdk/device/link.js";
import { sentenceWorkBytes } from "../../sdk/device/sentence-memory.js";
import {
  board,
  compile,
  lessonImage,
  lessonKey,
  packImage,
  packKey,
  packOf,
  prompt,
  speech,
  stockedHandheld,
  strangerKey,
} from "../support/handheld.js";

const next = await packImage("2.0.0", 2);
const changed = (bytes: Uint8Array, at: number, change = (byte: number) => byte ^ 1) =>
  bytes.with(at, change(bytes.at(at)!));
const withBytes = (bytes: Uint8Array) => ({ ...next, bytes });

async function expectOldPack({ handheld, connect }) {
  for (const restarts of [0, 1]) {
    if (restarts) handheld.powerOn();
    const device = await connect();
    expect(device.info.slots.pack).toMatchObject({ counter: 1, onTrial: false });
    expect(await device.score(speech, prompt)).toMatchObject({ status: "scored", pack: { version: "1.0.0" } });
  }
}

const padded = new Uint8Array(board.packSlotBytes);
padded.set(next.payload);
const refusals = [
  ["unsigned", await readImage(await writeImage(next.payload, null, 2)), Fault.Unsigned],
  ["under a wrong key", await signImage(next.payload, strangerKey, 2), Fault.UnknownKey],
  ["under the lessons' key", await signImage(next.payload, lessonKey, 2), Fault.LessonKeyOnly],
  ["with a flipped bit", withBytes(changed(next.bytes, 70_000)), Fault.Damaged],
  ["with a flipped bit in its signature", withBytes(changed(next.bytes, -1)), Fault.UnknownKey],
  ["with its counter raised after signing", withBytes(changed(next.bytes, -148, () => 9)), Fault.Damaged],
  ["cut short", withBytes(next.bytes.subarray(0, -1000)), Fault.NoSuchImage, Fault.Damaged],
  ["with a lower security counter", await packImage("2.0.0", 0), Fault.LowerCounter],
  ["too large", await signImage(padded, packKey, 2), Fault.TooLarge],
  [
    "for a later engine",
    await signImage(
      changed(next.payload, PackField.Version * 4, () => packVersion + 1),
      packKey,
      2,
    ),
    Fault.NewerFormat,
  ],
] as const;

describe.each(refusals)("a pack %s", (_, image, fault, hostFault = fault) => {
  test("is refused by the device itself, and the old pack still scores", async () => {
    const stocked = await stockedHandheld();
    const link = new Link(stocked.handheld.connect());
    await expect(upload(link, image).then(() => activate(link, image))).rejects.toMatchObject({ fault });
    await expectOldPack(stocked);
  });

  test("is refused by the host before anything is written", async () => {
    const { handheld, connect } = await stockedHandheld();
    handheld.flash.onOperation = () => expect.unreachable();
    await expect(readImage(image.bytes).then((await connect()).install)).rejects.toMatchObject({ fault: hostFault });
  });
});

test("a signed pack that fails the self-test is dropped, and raises no counter", async () => {
  const stocked = await stockedHandheld();
  const image = await signImage(changed(next.payload, 70_000), packKey, 2);
  const link = new Link(stocked.handheld.connect());
  await upload(link, image);
  await expect(activate(link, image)).rejects.toMatchObject({ fault: Fault.Engine + Status.DamagedPack });
  await expectOldPack(stocked);
});

test("host and device agree to the byte on the RAM that a pack needs", async () => {
  const ramBytes = 16384 + (((await sentenceWorkBytes(next.payload)) + 15) & -16);
  const enough = await connectDevice((await createHandheld({ ...board, ramBytes })).connect());
  expect((await enough.install(next)).outcome).toBe("updated");

  const handheld = await createHandheld({ ...board, ramBytes: ramBytes - 16 });
  await expect((await connectDevice(handheld.connect())).install(next)).rejects.toThrow(
    /too little RAM.*needs \d+ KiB/,
  );
  const link = new Link(handheld.connect());
  await upload(link, next);
  await expect(activate(link, next)).rejects.toMatchObject({ fault: Fault.TooLittleRam });
});

test("a lesson with a prompt that the log cannot hold is dropped for the old one", async () => {
  const device = await (await stockedHandheld()).connect();
  const image = await lessonImage("Long", [compile("We call it bear. ".repeat(25))]);
  await expect(device.install(image)).rejects.toMatchObject({ fault: Fault.TooLittleLog });
  expect((await device.identify()).lesson?.title).toBe("Week 1");
});

test("a current device is skipped, and last week's pack goes back on under the same counter", async () => {
  const device = await (await stockedHandheld()).connect();
  const outcomes = [];
  for (const version of ["1.0.0", "1.1.0", "1.0.0"]) {
    const { outcome, info } = await device.install(await packImage(version, 1));
    outcomes.push(`${outcome} ${info.pack?.version}`);
  }
  expect(outcomes).toEqual(["current 1.0.0", "updated 1.1.0", "updated 1.0.0"]);
});

test("a pack that is only tested runs until the next restart, unless it is confirmed", async () => {
  const stocked = await stockedHandheld();
  async function tryOut() {
    const link = new Link(stocked.handheld.connect());
    await upload(link, next);
    await link.request(Operation.Write, Command.ImageState, { hash: fromHex(next.hash), confirm: false });
    await link.request(Operation.Write, Command.Reset);
    expect(await identifyAtRest(link)).toMatchObject({
      pack: { version: "2.0.0" },
      slots: { pack: { counter: 1, onTrial: true } },
    });
    return link;
  }
  await expect(upload(await tryOut(), await packImage("3.0.0", 2))).rejects.toMatchObject({ fault: Fault.OnTrial });
  stocked.handheld.powerOn();
  await expectOldPack(stocked);

  await (await tryOut()).request(Operation.Write, Command.ImageState, { confirm: true });
  stocked.handheld.powerOn();
  expect((await stocked.connect()).info).toMatchObject({ pack: { version: "2.0.0" }, slots: { pack: { counter: 2 } } });
});

test("the pack before takes over when the confirmed one decays", async () => {
  const stocked = await stockedHandheld();
  await (await stocked.connect()).install(await packImage("1.1.0", 1));
  stocked.handheld.flash.bytes[2 * 4096 + board.packSlotBytes + 70_000] ^= 1;
  stocked.handheld.powerOn();
  await expectOldPack(stocked);
});

test("an image that the factory wrote to the first slot is tested and confirmed at first boot", async () => {
  const flash = new Uint8Array(2 * 4096 + next.bytes.length).fill(0xff);
  flash.set(next.bytes, 2 * 4096);
  const { info } = await connectDevice((await createHandheld({ ...board, flash })).connect());
  expect(info).toMatchObject({ pack: { version: "2.0.0" }, slots: { pack: { counter: 2, onTrial: false } } });
});

test("a factory's image is tried again when the power fails during its first self-test", async () => {
  const handheld = await assembleHandheld({ ...board, random: () => 0.3 }); // a tear that leaves the record broken
  handheld.flash.bytes.set(next.bytes, 2 * 4096);
  handheld.cutPowerAfter(4); // after two erases and two state records, at the confirmation
  const screens = [1, 2, 3].map(() => (handheld.powerOn(), handheld.view?.screen));
  expect(screens).toEqual([undefined, "NoPack", "NoLesson"]);
});

test("a write that worn flash botches is reported, and the next try completes", async () => {
  const stocked = await stockedHandheld();
  let operations = 0;
  stocked.handheld.flash.fails = () => ++operations > 300 && operations < 305;
  const image = await signImage(packOf("2.0.0"), packKey, 1);
  await expect((await stocked.connect()).install(image)).rejects.toMatchObject({ fault: Fault.FlashFailed });
  stocked.handheld.flash.fails = undefined;
  await expectOldPack(stocked);
  expect(await (await stocked.connect()).install(image)).toMatchObject({ outcome: "updated", resumedFrom: 65536 });
});
