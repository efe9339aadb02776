import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readTextFile } from "../../host/read-file.js";
import { listedPath, parseDecimal, readTable } from "../../host/read-table.js";
import { UtterkitError } from "../../sdk/errors.js";
import { scratchFolder } from "../support/command.js";

const path = join(scratchFolder(), "class.csv");
const columns = { required: ["id", "text"], optional: ["speaker"], aliases: { id: ["pupil no"] } };
const expected = [
  { id: "007", text: "Café, please; thanks." },
  { id: "8", text: "No." },
];
const clean = 'id,text\n007,"Café, please; thanks."\n8,No.\n';

function read(content, options = {}) {
  writeFileSync(path, content);
  return readTable(path, { ...columns, ...options });
}

test.each([
  ["commas", clean],
  ["semicolons", 'id;text\n007;"Café, please; thanks."\n8;No.'],
  ["tabs", "id\ttext\n007\tCafé, please; thanks.\n8\tNo."],
  ["a byte-order mark and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
  ["an old Mac's line ends", clean.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
  ["other headings, in another order", 'Notes, TEXT ,Pupil_No\nx, "Café, please; thanks.", 007\ny, No. ,8'],
  ["a title and empty rows", `"Class 3b; week 2",\n,\n\n${clean.replace("\n8", "\n,\n  \n8")},\n`],
  ["a separator line", `sep=,\n${clean}`],
  ["a repeated header", clean.replace("\n8", "\nid,text\n8")],
  ["JSON Lines", '{"ID":"007","text":"Café, please; thanks."}\n\n{"id":8,"text":"No.","other":[1]}\n'],
])("reads the same rows with %s", async (_, content) => {
  expect((await read(content)).map(({ cells }) => cells)).toEqual(expected);
});

test("numbers rows as a spreadsheet does", async () => {
  const rows = await read('Title\n\nid,text\n1,"two\nlines"\n\n2,b\n');
  expect(rows.map(({ where }) => where)).toEqual([`${path}, row 4`, `${path}, row 6`]);
});

test.each([
  ["a missing column", "id,sentence\n1,a", /no column "text"/],
  ["an empty file", "", /it is empty/],
  ["a JSON array", '[{"id":1}]', /it is a JSON array/],
  ["two columns of one name", "id,text,Text\n1,a,b", /two columns are named "text"/],
  ["a comma without quotes", "id,text\n1,Yes, please", /row 2: it has more cells/],
  ["a quote left open", 'id,text\n1,a\n2,"b\n3,c', /row 3: a quote is opened/],
  ["broken JSON", '{"id":1}\n{"id":', /row 2: this is not a JSON object/],
  ["an Excel workbook", Buffer.from("504b030414000600", "hex"), /it is a workbook.*"CSV UTF-8"/],
  ["a legacy encoding", Buffer.from(clean, "latin1"), /line 2 is not UTF-8/],
])("names the cause for %s", (_, content, cause) => expect(read(content)).rejects.toThrow(cause));

test("keeps the other rows when asked to keep faults", async () => {
  const rows = await read("id,text\n1,Yes, please\n2,No.", { keepFaults: true });
  expect(rows.map(({ fault }) => fault !== undefined)).toEqual([true, false]);
});

const unit = fc.constantFrom(..."ab ,;|\t\"'\n{é");

test("reads back any table that a spreadsheet could write", async () => {
  const cell = fc.string({ unit }).map((text) => `x${text}`.trim());
  const rows = fc.array(fc.record({ id: cell, text: cell }), { minLength: 1 });
  const property = fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), async (written, delimiter) => {
    const table = await read(
      stringify(written, { header: true, delimiter, record_delimiter: "\r\n", quoted_match: "\n" }),
    );
    expect(table.map(({ cells }) => cells)).toEqual(written);
  });
  await fc.assert(property, { seed: 1 });
});

test("reads or clearly refuses any text", async () => {
  const property = fc.asyncProperty(fc.string({ unit }), fc.string({ unit }), async (title, body) => {
    const outcome = await read(`${title}\nid,text\n${body}`).catch((error) => error);
    expect(Array.isArray(outcome) || outcome instanceof UtterkitError).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("refuses a text file past its limit", async () => {
  truncateSync(path, 2e9);
  await expect(readTextFile(path)).rejects.toMatchObject({ code: "too-large" });
});

test("reads decimal points and commas, and nothing else", () => {
  expect(["7", "7.5", "7,5", "-,5"].map((cell) => parseDecimal(cell, ""))).toEqual([7, 7.5, 7.5, -0.5]);
  for (const cell of ["", "7/10", "1,234.5", "0x10"]) expect(() => parseDecimal(cell, "row 3")).toThrow(/^row 3: /);
});

test("finds a listed file from the list's folder", () => {
  expect(listedPath("lists/a.csv", "audio\\amy.wav")).toBe(join("lists", "audio", "amy.wav"));
  expect(listedPath("lists/a.csv", "/audio/amy.wav")).toBe("/audio/amy.wav");
});
