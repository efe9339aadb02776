import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import type { Asset } from "./asset.js";

/** Where a file of this package is, given its path from the package's root. */
export function packagePath(file: string): string {
  return createRequire(import.meta.url).resolve(`#package/${file}`);
}

export async function loadAsset(file: string): Promise<Uint8Array<ArrayBuffer>> {
  return readFileSync(packagePath(file));
}

export async function openAsset(file: string): Promise<Asset> {
  const path = packagePath(file);
  return {
    length: statSync(path).size,
    readInto(target) {
      const opened = openSync(path, "r");
      try {
        for (let filled = 0, read = 1; read > 0; filled += read) read = readSync(opened, target.subarray(filled));
      } finally {
        closeSync(opened);
      }
    },
  };
}

export function sha256(bytes: Uint8Array): Promise<string> {
  return Promise.resolve(createHash("sha256").update(bytes).digest("hex"));
}
