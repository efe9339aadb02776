import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { handheldsFolder } from "../device/collected.js";
import { ledgerFiles } from "../records/ledger.js";

const contents = [...Object.values(ledgerFiles), handheldsFolder];

function holdsResults(folder: string): boolean {
  return contents.some((name) => existsSync(join(folder, name)));
}

/** The data folders among `dirs` and directly inside them, each once; and the `dirs` that lead to none. */
export function findDataFolders(dirs: readonly string[]): { folders: string[]; empty: string[] } {
  const folders = new Map<string, string>();
  const empty: string[] = [];
  for (const given of dirs) {
    const dir = contents.includes(basename(given)) ? dirname(given) : given;
    const inside = statSync(dir, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(dir).sort() : [];
    const found = [dir, ...inside.map((name) => join(dir, name))].filter(holdsResults);
    if (found.length === 0) empty.push(given);
    for (const folder of found) folders.set(realpathSync(folder), folder);
  }
  return { folders: [...folders.values()], empty };
}

/** The ledgers in `folders`, the teachers' first. */
export function ledgerPaths(folders: readonly string[]): string[] {
  const inEach = (file: string): string[] => folders.map((folder) => join(folder, file)).filter(existsSync);
  return [...inEach(ledgerFiles.teacher), ...inEach(ledgerFiles.booth)];
}
