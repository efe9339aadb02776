import { existsSync } from "node:fs";
import { maxPackBytes } from "../assembly/layout/pack.js";
import { UtterkitError, located } from "../sdk/errors.js";
import { describePack, loadPack, packNames } from "../sdk/index.js";
import { readBytes } from "./read-file.js";

export function isShippedPack(name: string): boolean {
  return packNames.some((shipped) => shipped === name);
}

/** The bytes of a shipped pack, given its name, or else of the pack in that file. */
export async function resolvePack(nameOrFile: string): Promise<Uint8Array> {
  if (isShippedPack(nameOrFile)) return loadPack(nameOrFile);
  if (existsSync(nameOrFile)) return readBytes(nameOrFile, maxPackBytes, "bad-pack");
  throw new UtterkitError("bad-pack", `there is no pack "${nameOrFile}". Name ${packNames.join(", ")} or a file.`);
}

/** Uses a pack's bytes, and puts its name in the message if they turn out to be bad. */
export async function withPack<T>(nameOrFile: string, use: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
  const bytes = await resolvePack(nameOrFile);
  try {
    return await use(bytes);
  } catch (cause) {
    throw located(nameOrFile, cause, "bad-pack");
  }
}

/** A pack's bytes, once the engine has accepted them. */
export function checkedPack(nameOrFile: string): Promise<Uint8Array> {
  return withPack(nameOrFile, async (bytes) => {
    await describePack(bytes);
    return bytes;
  });
}
