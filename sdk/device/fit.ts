// What the host checks before it sends an image. The device checks all of it again.
import { fromHex } from "@exodus/bytes/hex.js";
import { Fault } from "../../assembly/layout/smp.js";
import { DeviceFault } from "./faults.js";
import type { DeviceInfo } from "./identify.js";
import type { Image } from "./image.js";
import { sentenceWorkBytes } from "./sentence-memory.js";

async function isSignedBy(image: Image, rawKey: string | null): Promise<boolean> {
  if (rawKey === null || image.signature === null) return false;
  const key = await crypto.subtle.importKey("raw", fromHex(rawKey), "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", key, new Uint8Array(image.signature), fromHex(image.hash));
}

function compare(needed: number, available: number): string {
  return `it needs ${Math.ceil(needed / 1024)} KiB, and there are ${Math.floor(available / 1024)}`;
}

export async function checkFit(image: Image, info: DeviceInfo): Promise<void> {
  const slots = info.slots[image.kind];
  if (image.signature === null) throw new DeviceFault(Fault.Unsigned);
  if (!(await isSignedBy(image, info.keys.pack))) {
    if (!(await isSignedBy(image, info.keys.lesson))) throw new DeviceFault(Fault.UnknownKey);
    if (image.kind !== "lesson") throw new DeviceFault(Fault.LessonKeyOnly);
  }
  if (image.counter < slots.counter)
    throw new DeviceFault(Fault.LowerCounter, `${image.counter}, not ${slots.counter}`);
  if (image.format > slots.format) throw new DeviceFault(Fault.NewerFormat, info.engine);
  if (image.bytes.length > slots.bytes) throw new DeviceFault(Fault.TooLarge, compare(image.bytes.length, slots.bytes));
  const workBytes = image.kind === "pack" ? await sentenceWorkBytes(image.payload) : 0;
  if (workBytes > info.workBytes) throw new DeviceFault(Fault.TooLittleRam, compare(workBytes, info.workBytes));
}
