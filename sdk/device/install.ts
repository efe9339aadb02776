// Installs an image with SMP's standard commands: upload, set state, reset.
import { fromHex } from "@exodus/bytes/hex.js";
import { sha256 } from "#assets";
import { ImageKind } from "../../assembly/layout/image.js";
import { Command, Fault, Operation, maxDataBytes } from "../../assembly/layout/smp.js";
import { DeviceFault } from "./faults.js";
import { checkFit } from "./fit.js";
import { type DeviceInfo, identify, identifyAtRest } from "./identify.js";
import type { Image } from "./image.js";
import type { Link } from "./link.js";
import type { Packet } from "./packet.js";

export interface Installation {
  outcome: "updated" | "current";
  /** How many bytes of the image the device already had from an upload that was cut off. */
  resumedFrom: number;
  info: DeviceInfo;
}

/** The image group's error codes are Zephyr's and coarse, so the device is asked for its own. */
async function expectAccepted(link: Link, reply: Packet["body"]): Promise<void> {
  if (reply.err) throw new DeviceFault((await identify(link)).fault);
}

/** Returns the offset that it resumed from. */
export async function upload(
  link: Link,
  { bytes, kind }: Pick<Image, "bytes" | "kind">,
  onProgress?: (sentBytes: number) => void,
): Promise<number> {
  const image = kind === "pack" ? ImageKind.Pack : ImageKind.Lesson;
  const opening = { image, len: bytes.length, sha: fromHex(await sha256(bytes)) };
  // The second round is for a part that went bad in flash since the last try, or past the line's 16-bit CRC.
  for (let round = 0; round < 2; round++) {
    let firstOffset: number | undefined;
    const reply = await link.writeParts(Command.ImageUpload, bytes, opening, (off) => {
      firstOffset ??= off;
      onProgress?.(off);
    });
    await expectAccepted(link, reply);
    if (reply.match !== false) return firstOffset! > maxDataBytes ? firstOffset! : 0;
  }
  throw new DeviceFault(Fault.NoSuchImage);
}

async function restart(link: Link): Promise<DeviceInfo> {
  await link.request(Operation.Write, Command.Reset);
  return identifyAtRest(link);
}

/** Has the device verify the uploaded image, test it, and confirm it by itself, so the cable no longer matters. */
export async function activate(link: Link, { hash, kind }: Pick<Image, "hash" | "kind">): Promise<DeviceInfo> {
  await expectAccepted(
    link,
    await link.request(Operation.Write, Command.ImageState, { hash: fromHex(hash), confirm: true }),
  );
  const info = await restart(link);
  if (info.slots[kind].hash !== hash || info.slots[kind].onTrial) throw new DeviceFault(info.fault || Fault.Reverted);
  return info;
}

export async function install(
  link: Link,
  image: Image,
  onProgress?: (sentBytes: number) => void,
): Promise<Installation> {
  let info = await identifyAtRest(link);
  await checkFit(image, info);
  if (info.slots[image.kind].onTrial) info = await restart(link); // another tool left it unconfirmed
  if (info.slots[image.kind].hash === image.hash) return { outcome: "current", resumedFrom: 0, info };
  const resumedFrom = await upload(link, image, onProgress);
  return { outcome: "updated", resumedFrom, info: await activate(link, image) };
}
