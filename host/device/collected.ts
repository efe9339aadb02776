// Results collected from handhelds: one JSON file each, in DIR/handhelds/<device>/.
import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { LoggedResult } from "../../sdk/device/logged-result.js";
import { UtterkitError } from "../../sdk/errors.js";

const format = 1;
export const handheldsFolder: string = "handhelds";

export interface CollectedResult extends LoggedResult {
  /** The same for one result in any number of folders, and different for any two results. */
  id: string;
  /** ISO 8601, by the host's clock: a handheld has no calendar. */
  collectedAt: string;
  /** The file that holds it. */
  path: string;
}

async function syncFolder(path: string): Promise<void> {
  if (process.platform === "win32") return; // a folder cannot be flushed there
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

async function makeFolderDurably(path: string): Promise<void> {
  const firstMade = await mkdir(path, { recursive: true, mode: 0o700 });
  for (let made = path; firstMade && made.length >= firstMade.length; made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

/**
 * Returns once the result is on disk: true if it is new. `record` is its bytes in the device's log; their hash is
 * part of the name, because a device whose flash was wiped counts from 1 again.
 */
export async function storeCollected(dir: string, logged: LoggedResult, record: Uint8Array): Promise<boolean> {
  const folder = resolve(dir, handheldsFolder, logged.device);
  const hash = createHash("sha256").update(record).digest("hex").slice(0, 16);
  const name = `${String(logged.sequence).padStart(8, "0")}-${hash}`;
  const path = join(folder, `${name}.json`);
  const isNew = !existsSync(path);
  if (isNew) {
    await makeFolderDurably(folder);
    const stored = { format, id: `${logged.device}/${name}`, collectedAt: new Date().toISOString(), ...logged };
    const draft = join(folder, `${randomUUID()}.part`);
    await writeFile(draft, `${JSON.stringify(stored)}\n`, { mode: 0o600, flush: true })
      .then(() => rename(draft, path))
      .finally(() => rm(draft, { force: true }));
  }
  await syncFolder(folder);
  return isNew;
}

async function readOne(path: string): Promise<CollectedResult> {
  const text = await readFile(path, "utf8");
  const damaged = `${path} is damaged. Restore it from a backup, or remove it.`;
  let stored: (CollectedResult & { format?: number }) | null;
  try {
    stored = JSON.parse(text);
  } catch (cause) {
    throw new UtterkitError("bad-input", damaged, { cause });
  }
  if (stored?.format !== undefined && stored.format > format) {
    throw new UtterkitError("bad-input", `${path} was written by a later release. Upgrade Utterkit to read it.`);
  }
  if (stored?.format !== format || !stored.id || !stored.result) throw new UtterkitError("bad-input", damaged);
  return { ...stored, path };
}

/** Every result that `collect` stored in any of `dirs`, once, by folder, device and sequence number. */
export async function* readCollected(...dirs: string[]): AsyncGenerator<CollectedResult> {
  const seen = new Set<string>();
  for (const folder of dirs.map((dir) => join(dir, handheldsFolder)).filter(existsSync)) {
    const files = await readdir(folder, { recursive: true });
    for (const file of files.filter((name) => /(^|[\\/])\d+-[0-9a-f]+\.json$/.test(name)).sort()) {
      const collected = await readOne(join(folder, file));
      if (seen.has(collected.id)) continue;
      seen.add(collected.id);
      yield collected;
    }
  }
}
