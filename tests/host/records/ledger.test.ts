import { generateKeyPairSync } from "node:crypto";
import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Ledger } from "../../../host/records/ledger.js";
import { readReceipts } from "../../../host/records/receipt.js";
import { recordHash, sha256Hex, trustOf } from "../../../host/records/seal.js";
import { readResults } from "../../../host/results/read-results.js";
import { scratchFolder } from "../../support/command.js";
import { key, sql, trust, writeBooth } from "../../support/records.js";

const scratch = scratchFolder();
const original = join(scratch, "room 1");
// Record 1 opens; 2 to 6 are A's, with answers at 4 and 6; 7 to 11 are B's; 12 closes.
const receipt = await writeBooth(original, { A: [80, 90], B: [30, 40] });
writeFileSync(join(scratch, "log"), `http://127.0.0.1:8750/\n${receipt.replace(" hash", "\r\n hash")}\n`);
const receipts = await readReceipts(join(scratch, "log"), trust);

function tampered(...statements: string[]) {
  const folder = mkdtempSync(join(scratch, "copy-"));
  cpSync(original, folder, { recursive: true });
  for (const statement of statements) sql(join(folder, "booth.sqlite"), statement);
  return folder;
}

async function findings(folder: string, options = {}) {
  const results = await readResults([folder], { trust, thorough: true, ...options });
  return results.findings.map(({ kind, message }) => `${kind}: ${message.replace(folder, "")}`);
}

test("an untouched ledger agrees with its receipt", async () => {
  expect(receipts).toMatchObject([{ name: "room 1", count: 12 }]);
  expect(await findings(original, { receipts })).toEqual([]);
});

test("any change to any record is found, also when only the last signature is checked", async () => {
  const changes = [
    "DELETE FROM records",
    "UPDATE records SET content = NULL",
    "UPDATE records SET content = content || ' '",
    "UPDATE records SET number = number + 100",
    ...["previous", "digest", "signer", "hash"].map((column) => `UPDATE records SET ${column} = 'f' || ${column}`),
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...changes),
      fc.integer({ min: 1, max: 12 }),
      fc.boolean(),
      async (change, number, thorough) => {
        expect(await findings(tampered(`${change} WHERE number = ${number}`), { thorough })).not.toEqual([]);
      },
    ),
    { seed: 7, numRuns: 100 },
  );
});

test("records are read once each, newest first, whatever their numbers", async () => {
  const numbers = [1e15, 1000, 801, 800, 799, 601, 6, 5, 4, 3, 2, -(2 ** 60)];
  const moves = numbers.map((number, at) => `UPDATE records SET number = ${number} WHERE number = ${12 - at}`);
  const ledger = await Ledger.open(join(tampered(...moves), "booth.sqlite"));
  expect([...ledger.newestFirst()].map(({ number }) => number)).toEqual(numbers);
  ledger.close();
});

test("a forged score is not believed though every hash after it is made to fit", async () => {
  const folder = tampered(`UPDATE records SET content = replace(content, '"overall":40', '"overall":99')`);
  const path = join(folder, "booth.sqlite");
  const [identity] = sql(path, "SELECT * FROM ledger");
  let previous = "";
  for (const record of sql(path, "SELECT * FROM records")) {
    const digest = sha256Hex(record.content);
    const hash = recordHash(identity, { ...record, previous, digest });
    sql(
      path,
      `UPDATE records SET previous = '${previous}', digest = '${digest}', hash = '${hash}' WHERE number = ${record.number}`,
    );
    previous = hash;
  }
  const { papers } = await readResults([folder], { trust });
  expect(papers[0].sittings.map(({ total }) => total)).toEqual([85, null]);

  const ledger = await Ledger.open(path);
  expect(() => ledger.append({ kind: "close" }, key)).toThrow(/last record .* has been changed/);
  ledger.close();
});

test("changed and removed audio is found", async () => {
  const folder = tampered("UPDATE audio SET samples = x'0000' WHERE record = 4", "DELETE FROM audio WHERE record = 9");
  expect(await findings(folder)).toEqual([
    expect.stringMatching(/^missing: .*audio of record 9 \(candidate B\)/),
    expect.stringMatching(/^changed: .*record 4 \(candidate A\) has audio/),
  ]);
});

test("a chain cut back to an earlier closing shows against the receipt", async () => {
  const folder = tampered();
  writeFileSync(join(folder, "log"), await writeBooth(folder, { C: [50, 50] }));
  sql(join(folder, "booth.sqlite"), "DELETE FROM records WHERE number > 12");
  expect(await findings(folder, { receipts: await readReceipts(join(folder, "log"), trust) })).toEqual([
    expect.stringMatching(/^cut-off: .*ends at record 12, but it gave a receipt for 19/),
  ]);
});

test("records and receipts of an unknown key are not believed", async () => {
  const others = trustOf([generateKeyPairSync("ed25519").publicKey]);
  expect((await findings(original, { trust: others }))[0]).toMatch(/^untrusted: .*signed 12 of its records/);
  await expect(readReceipts(join(scratch, "log"), others)).rejects.toThrow(/no trusted key/);
});

test.each([
  [receipt.replace("count=12", "count=11"), /no trusted key/],
  [`${receipt}\n${receipt.slice(0, 70)}`, /cut short/],
  ["nothing", /no whole receipt/],
])("a spoilt receipt is refused: %#", async (text, message) => {
  writeFileSync(join(scratch, "spoilt"), text);
  await expect(readReceipts(join(scratch, "spoilt"), trust)).rejects.toThrow(message);
});

test("a later release's ledger and a damaged one are named", async () => {
  expect(await findings(tampered("PRAGMA user_version = 2"))).toEqual([expect.stringMatching(/later release/)]);
  const folder = tampered();
  writeFileSync(join(folder, "booth.sqlite"), "not a database, though long enough to have a header".repeat(9));
  expect(await findings(folder)).toEqual([expect.stringMatching(/^missing-booth: .*Restore it/)]);
});
