import { UtterkitError } from "../../sdk/index.js";
import { readTable } from "../read-table.js";

export interface Learner {
  id: string;
  name: string;
  handhelds: string[];
}

/** By `candidateKey`, in the file's order. */
export type Roster = ReadonlyMap<string, Learner>;

const maxIdLength = 40;

/** What two spellings of one ID share. Case, spaces and width are free, as are zeros that spreadsheets drop or add. */
export function candidateKey(id: string): string {
  return id
    .normalize("NFKC")
    .replace(/\s/g, "")
    .toUpperCase()
    .replace(/^0*(\d+)(\.0)?$/, "$1");
}

/** Whether `id` is the `wanted` candidate's. With none wanted, every ID is. */
export function isWanted(id: string, wanted: string | undefined): boolean {
  return wanted === undefined || candidateKey(id) === candidateKey(wanted);
}

export function isCandidateId(id: string): boolean {
  return /[\p{L}\p{N}]/u.test(id) && id.length <= maxIdLength && !/\p{C}/u.test(id);
}

export function handheldKey(device: string): string {
  return device.toLowerCase().replaceAll("-", "");
}

export async function readRoster(path: string): Promise<Roster> {
  const rows = await readTable(path, {
    required: ["id"],
    optional: ["name", "first name", "last name", "handheld"],
    aliases: {
      id: ["candidate", "candidate id", "candidate number", "student id", "student number", "learner id", "pupil id"],
      name: ["full name", "candidate name", "student name", "learner name", "pupil name"],
      "first name": ["given name", "forename"],
      "last name": ["family name", "surname"],
      handheld: ["handheld id", "device", "device id"],
    },
  });
  const roster = new Map<string, Learner>();
  const takenHandhelds = new Set<string>();
  for (const { where, cells } of rows) {
    const refusal = (problem: string): Error => new UtterkitError("bad-input", `${where}: ${problem}`);
    const { id } = cells;
    if (!isCandidateId(id)) throw refusal(`give an ID of 1 to ${maxIdLength} letters or digits, or remove the row.`);
    if (/^\d[.,]\d+E\+\d+$/i.test(id)) {
      throw refusal(`a spreadsheet has rounded the ID to ${id}. Format the column as text and enter the IDs again.`);
    }
    if (roster.has(candidateKey(id))) throw refusal(`the ID ${id} is listed twice. Give each learner their own.`);
    const handhelds = (cells.handheld ?? "")
      .split(/[\s,;]+/)
      .map(handheldKey)
      .filter(Boolean);
    for (const handheld of handhelds) {
      if (takenHandhelds.has(handheld)) throw refusal(`another learner has that handheld. List it only once.`);
      takenHandhelds.add(handheld);
    }
    // Beside a column of surnames, a column "name" may hold the first name or the whole one.
    const [first, last] = [cells.name || (cells["first name"] ?? ""), cells["last name"] ?? ""];
    const name = cells.name?.includes(last) ? first : `${first} ${last}`;
    roster.set(candidateKey(id), { id, name: name.replace(/\s+/g, " ").trim(), handhelds });
  }
  if (roster.size === 0) throw new UtterkitError("bad-input", `${path} lists no one. Add a row for each learner.`);
  return roster;
}
