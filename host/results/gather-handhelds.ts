import { join } from "node:path";
import { handheldsFolder, readCollected } from "../device/collected.js";
import { handheldKey, type Learner, type Roster } from "../exam/roster.js";
import type { Evidence, Paper } from "./evidence.js";
import { summarise } from "./reading.js";

/** Takes each run of a lesson as a sitting: items weigh the same, the best reading counts, and there are no grades. */
export async function gatherHandhelds(evidence: Evidence, folders: string[], roster?: Roster): Promise<void> {
  const owners = new Map<string, Learner>();
  for (const learner of roster?.values() ?? []) for (const handheld of learner.handhelds) owners.set(handheld, learner);

  for await (const collected of readCollected(...folders)) {
    const { device, sequence, lesson, item, text, result, collectedAt: at } = collected;
    const { sha256, title } = lesson;
    if (!evidence.papers.has(sha256)) {
      const paper: Paper = { sha256, kind: "lesson", title, counts: "best", retries: 0, grades: [], items: [] };
      evidence.papers.set(sha256, paper);
    }
    const { items } = evidence.papers.get(sha256)!;
    while (items.length <= item) items.push({ text: "", weight: 1 });
    items[item].text = text;

    const id = `${device}/${sha256.slice(0, 16)}/${collected.sitting}`;
    if (!evidence.sittings.has(id)) {
      const { id: candidate, name } = owners.get(handheldKey(device)) ?? { id: device, name: "" };
      const folder = folders.findLast((each) => collected.path.startsWith(join(each, handheldsFolder)))!;
      const nothing = { answers: [], begun: [], steps: [] };
      evidence.sittings.set(id, { id, paper: sha256, candidate, name, source: device, folder, at, ...nothing });
    }
    evidence.sittings.get(id)!.answers.push({ item, step: sequence, record: sequence, ...summarise(result) });
  }
}
