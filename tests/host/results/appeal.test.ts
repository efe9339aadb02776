import { cpSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAudio } from "../../../host/read-audio.js";
import { Client, createSchool } from "../../support/booth.js";
import { utterkit } from "../../support/command.js";
import { sql } from "../../support/records.js";

const school = await createSchool();
const exam = school.exam({ grades: { Perfect: 100, Pass: 1, Fail: 0 } });
const roster = school.file("roster.csv", "id,name\n1,Amy\n2,Ben\n3,Cy\n4,Di");
const parent = school.newFolder();
const heard = [school.take(0), school.take(1)];
const receipts: string[] = [];
for (const id of ["1", "2", "3"]) {
  const booth = await school.startBooth(exam, join(parent, `booth-${id}`), ["--roster", roster]);
  const candidate = await new Client(booth.url).signIn(id);
  for (const item of [0, 1]) await candidate.read(id === "3" ? heard[item] : school.take(item));
  receipts.push(await booth.close());
}
const evidence = [...school.trust, "--roster", roster, "--receipts", school.file("receipts.txt", receipts.join("\n"))];

function copyOfBooths() {
  const copy = school.newFolder();
  cpSync(parent, copy, { recursive: true });
  const folders = readdirSync(copy).map((name) => join(copy, name));
  return {
    folders,
    results: (action: string, ...more: string[]) => utterkit(["results", action, ...folders, ...evidence, ...more]),
  };
}

test("untouched booths verify, and the absentee is named", () => {
  const { status, stdout } = copyOfBooths().results("verify");
  expect(stdout).toMatch(/absent: 4 \(Di\).*\nNo problems found/);
  expect(status).toBe(0);
});

test("an appeal finds a changed score and a removed record, rescores to the same bits and changes the grade", () => {
  const { folders, results } = copyOfBooths();
  const raise = "content = json_set(content, '$.result.scores.overall', 101)";
  sql(join(folders[0], "booth.sqlite"), `UPDATE records SET ${raise} WHERE number = 4`);
  sql(join(folders[1], "booth.sqlite"), "DELETE FROM records WHERE number = 6");
  const verified = results("verify");
  expect(verified.stdout).toMatch(/changed: .*booth-1.* record 4 \(candidate 1\) has been changed/);
  expect(verified.stdout).toMatch(/missing: .*booth-2.* record 6 is missing/);
  expect(verified.status).toBe(1);

  const rescored = JSON.parse(results("rescore", "--candidate", "3", "--json").stdout);
  expect(rescored).toMatchObject({
    same: true,
    answers: [
      { item: 0, outcome: "same" },
      { item: 1, outcome: "same" },
    ],
  });
  const [first, second] = rescored.answers.map(({ rescored }) => rescored);
  expect(Math.min(first, second)).toBeGreaterThan(0);

  const appeal = ["--candidate", "3", "--mark", "100", "--reason", "Heard by two teachers", "--key", school.teacherKey];
  expect(results("review", ...appeal).stdout).toMatch(/now total 100, Perfect\.\nutterkit-receipt-1 /);
  const exported = results("export", "--json");
  expect(JSON.parse(exported.stdout).exams[0].sittings).toMatchObject([
    { name: "Amy", status: "needs-review", total: null },
    { name: "Ben", status: "needs-review", total: null },
    { name: "Cy", grade: "Perfect", machineTotal: (first + second) / 2 },
  ]);
  expect(exported.status).toBe(1);
});

test("kept audio comes back sample for sample, in private files", async () => {
  const out = school.newFolder();
  const { status } = copyOfBooths().results(
    "export",
    "--candidate",
    "3",
    "--audio",
    join(out, "audio"),
    "--out",
    join(out, "3.csv"),
  );
  expect(status).toBe(0);
  const files = readdirSync(join(out, "audio")).map((name) => join(out, "audio", name));
  expect(await Promise.all(files.map(async (path) => (await readAudio(path)).samples))).toEqual(heard);
  for (const path of [...files, join(out, "3.csv")]) expect(statSync(path).mode & 0o077).toBe(0);
});

test("an export never replaces the roster, and a file that cannot be written is named", () => {
  const { results } = copyOfBooths();
  expect(results("export", "--out", roster).stderr).toMatch(/--out would overwrite .*roster.csv/);
  expect(readFileSync(roster, "utf8")).toMatch(/^id,name/);
  expect(results("report", "--out", join(parent, "none/a.html")).stderr).toMatch(/cannot write .*a folder that exists/);
});

test("an export says so when it finds no such candidate, or no recording", () => {
  const { results } = copyOfBooths();
  const unknown = results("export", "--candidate", "33");
  expect([unknown.status, unknown.stdout]).toEqual([1, ""]);
  expect(unknown.stderr).toMatch(/nothing of candidate 33/);
  const absent = results("export", "--candidate", "4", "--audio", join(school.newFolder(), "audio"));
  expect([absent.status, absent.stderr]).toEqual([0, expect.stringMatching(/No recording was written/)]);
  expect(absent.stdout).toMatch(/4,Di,absent/);
});

test("after an erasure the booths still verify", () => {
  const { results } = copyOfBooths();
  expect(results("erase", "--candidate", "2", "--key", school.teacherKey).stdout).toMatch(/Erased 5 records/);
  expect(results("verify").status).toBe(0);
  expect(results("rescore", "--candidate", "2").stderr).toMatch(/no intact answer of candidate 2/);
});
