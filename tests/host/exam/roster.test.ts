import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { candidateKey, readRoster } from "../../../host/exam/roster.js";
import { scratchFolder } from "../../support/command.js";

const path = join(scratchFolder(), "roster.csv");
const roster = (text: string) => (writeFileSync(path, text), readRoster(path));

test("an ID is found whatever its case, spaces, width or leading zeros", async () => {
  const read = await roster("Class 3B\n\nStudent ID;First name;Surname\n7.0;Amy;O'Neil\nab 12;小明;王\n0;Zero;\n");
  expect(["007", "７", "AB12", "00"].map((typed) => read.get(candidateKey(typed))?.name)).toEqual([
    "Amy O'Neil",
    "Amy O'Neil",
    "小明 王",
    "Zero",
  ]);
});

test("a surname joins a name that lacks it", async () => {
  const read = await roster("id,name,surname\n1,Amy,Lee\n2,Ben Okri,Okri\n3,,Wu\n");
  expect([...read.values()].map(({ name }) => name)).toEqual(["Amy Lee", "Ben Okri", "Wu"]);
});

test.each([
  ["id,name\n07,A\n7,B", /row 3: the ID 7 is listed twice/],
  ["id,name\n1,A\n---", /row 3: give an ID/],
  ["id,name\n,A", /row 2: give an ID/],
  ["id,name\n2.02401E+11,A", /a spreadsheet has rounded the ID/],
  ["id,handheld\n1,3f9a-12c4\n2,3F9A12C4", /row 3: another learner has that handheld/],
  ["id,name\n", /lists no one/],
])("%j is refused", async (text, message) => {
  await expect(roster(text)).rejects.toThrow(message);
});
