import { type KeyObject, createPublicKey, sign } from "node:crypto";
import { existsSync } from "node:fs";
import { maxPackBytes } from "../../assembly/layout/pack.js";
import { DeviceFault } from "../../sdk/device/faults.js";
import { type Image, isImage, kindOf, readImage, writeImage } from "../../sdk/device/image.js";
import { UtterkitError } from "../../sdk/errors.js";
import { packNames } from "../../sdk/pack.js";
import { readPrivateKey } from "../keys.js";
import { loadLesson } from "../lesson-file.js";
import { readBytes } from "../read-file.js";
import { checkedPack, isShippedPack } from "../resolve-pack.js";

/** Leaves room for an image that `imgtool` has padded to its slot. */
const maxFileBytes = 2 * maxPackBytes;

/** Signs a pack or a compiled lesson as it is. */
export async function signImage(payload: Uint8Array, key: KeyObject, counter?: number): Promise<Image> {
  const publicKey = createPublicKey(key).export({ type: "spki", format: "der" });
  return readImage(await writeImage(payload, { publicKey, sign: (message) => sign(null, message, key) }, counter));
}

/** A checked pack, by name or file, or a lesson, compiled if it is not yet. */
async function loadPayload(what: string): Promise<Uint8Array> {
  if (isShippedPack(what)) return checkedPack(what);
  if (!existsSync(what)) {
    throw new UtterkitError(
      "bad-input",
      `there is no "${what}". Name ${packNames.join(", ")}, a pack file or a lesson.`,
    );
  }
  const bytes = await readBytes(what, maxFileBytes);
  if (isImage(bytes)) throw new UtterkitError("bad-call", `"${what}" is an image already. Flash it without --key.`);
  if (Buffer.from(bytes).includes("-----BEGIN ")) {
    throw new UtterkitError("bad-call", `"${what}" holds a key. Name a pack or a lesson, and give the key with --key.`);
  }
  return kindOf(bytes) === "pack" ? checkedPack(what) : loadLesson(what);
}

export async function signFile(what: string, keyPath: string, counter?: number): Promise<Image> {
  const key = await readPrivateKey(keyPath);
  return signImage(await loadPayload(what), key, counter);
}

export async function readImageFile(path: string): Promise<Image> {
  const unsigned = `"${path}" is not a signed image. Add --key KEY to sign a pack or a lesson.`;
  if (isShippedPack(path)) throw new UtterkitError("bad-call", unsigned);
  const bytes = await readBytes(path, maxFileBytes);
  if (!isImage(bytes)) throw new UtterkitError("bad-input", unsigned);
  return readImage(bytes).catch((cause: unknown) => {
    throw cause instanceof DeviceFault ? new UtterkitError("bad-input", `${path}: ${cause.message}`, { cause }) : cause;
  });
}
