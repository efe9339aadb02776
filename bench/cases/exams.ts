// The report on a large exam, and a booth's memory over a long day. It writes about 2 GB, so it runs only when named.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { readExam } from "../../host/exam/exam-file.js";
import { readPrivateKey, writeKeyPair } from "../../host/keys.js";
import { closeBooth, openBooth } from "../../host/kiosk/open-booth.js";
import type { SignedIn, SittingView } from "../../host/kiosk/page/protocol.js";
import { resolvePack } from "../../host/resolve-pack.js";
import { type Bench, type Recording, sampleRate } from "../bench.js";
import { program, runNode, utterkit } from "../process.js";
import { type Table, target, times } from "../table.js";

export const slow: boolean = true;

const itemCount = 20;
const candidatesPerBooth = 100;

interface Setting {
  exam: string;
  key: string;
  pack: string;
  items: Recording[];
}

/** One sitting is really scored, and its records are then signed again for each other candidate. */
async function fillBooth(data: string, firstId: number, setting: Setting): Promise<void> {
  const [exam, key] = [await readExam(setting.exam), await readPrivateKey(setting.key)];
  const booth = await openBooth({ exam, data, key, pack: await resolvePack(setting.pack) });
  const { token, view } = booth.signIn(`${firstId}`);
  let { step } = view;
  for (const { samples } of setting.items)
    ({ step } = booth.answer(token, booth.begin(token, step).step, { samples, sampleRate }));
  const { ledger } = booth.parts;
  const entries = ledger.sittingOf(`${firstId}`);
  ledger.atomically(() => {
    for (let id = firstId + 1; id < firstId + candidatesPerBooth; id++) {
      const sitting = randomUUID();
      for (const entry of entries) ledger.append({ ...entry, candidate: `${id}`, sitting }, key);
    }
  });
  closeBooth(booth, console.error);
}

async function reportTable(folder: string, setting: Setting): Promise<Table> {
  const [data, out] = [join(folder, "booths"), join(folder, "report.html")];
  const rows: Table["rows"] = [];
  let [made, firstSeconds] = [0, 0];
  for (const candidates of [1000, 10000]) {
    for (; made < candidates; made += candidatesPerBooth) await fillBooth(join(data, `${made}`), made, setting);
    const args = [utterkit, "results", "report", data, "--trust", `${setting.key}.pub`, "--out", out];
    const { seconds, peakMb } = runNode(args, { repeats: candidates === 1000 ? 3 : 1 });
    firstSeconds ||= seconds;
    const ratio = seconds / firstSeconds;
    const aim = candidates === 1000 ? target(seconds, "≤", 5, " s") : target(ratio, "≤", 12, "×");
    rows.push([candidates, seconds, times(ratio), aim, peakMb, statSync(out).size / 2 ** 20]);
  }
  rmSync(data, { recursive: true });
  const columns = ["Candidates", "Seconds", "Against 1,000", "Target", "Peak memory, MB", "Page, MB"];
  const note = `Booths of ${candidatesPerBooth}. In each, one sitting is scored and its records are signed again for the others.`;
  return { title: `The report on an exam of ${itemCount} items`, columns, rows, note };
}

async function memoryTable(folder: string, { exam, key, pack, items }: Setting): Promise<Table> {
  const args = [utterkit, "kiosk", exam, "--data", join(folder, "day"), "--key", key, "--port", "0", "--pack", pack];
  const booth = spawn(process.execPath, ["--expose-gc", "--import", program("report-heap"), ...args], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const rows: Table["rows"] = [];
  try {
    const lines = createInterface(booth.stdout);
    const [url] = await once(lines, "line");
    async function post<Reply>(path: string, token: string, body?: string | Int16Array<ArrayBuffer>): Promise<Reply> {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/octet-stream" };
      const response = await fetch(`${url}api/${path}`, { method: "POST", headers, body });
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    }
    for (let answers = 0; answers < 1000;) {
      const { token, view } = await post<SignedIn>("sign-in", "", `${answers}`);
      let { step } = view;
      for (const item of items) {
        const samples = item.samples.slice();
        [samples[0], samples[1]] = [answers % 64, answers >> 6]; // a booth refuses a recording that it has heard
        ({ step } = await post<SittingView>(`begin?step=${step}`, token));
        ({ step } = await post<SittingView>(`answer?step=${step}&rate=${sampleRate}`, token, samples));
        if (![100, 250, 500, 750, 1000].includes(++answers)) continue;
        const residentKib = execFileSync("ps", ["-o", "rss=", "-p", `${booth.pid}`], { encoding: "utf8" });
        booth.kill("SIGUSR2");
        const [heldMb] = await once(lines, "line");
        rows.push([answers, Number(heldMb), Number(residentKib) / 1024]);
      }
    }
  } finally {
    booth.kill();
  }
  const note =
    "Held is the JavaScript heap, buffers and the engine's memory, after a collection. Resident memory also counts Node's spare room.";
  return { title: "A booth's memory", columns: ["Answers", "Held, MB", "Resident, MB"], rows, note };
}

export default async function run({ folder, recordings, packs }: Bench): Promise<Table[]> {
  const items = recordings.slice(0, itemCount);
  const setting = { exam: join(folder, "exam.json"), key: join(folder, "booth.key"), pack: packs[0], items };
  const rules = { title: "Bench", keepAudio: false, retries: 0, grades: { Pass: 60, Fail: 0 } };
  writeFileSync(setting.exam, JSON.stringify({ ...rules, items: items.map(({ text }) => text) }));
  await writeKeyPair(setting.key);
  return [await memoryTable(folder, setting), await reportTable(folder, setting)];
}
