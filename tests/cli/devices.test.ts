// The device commands, on real pseudo-terminals through the serialport package.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { createHandheld, openTerminal } from "../../firmware-sim/index.js";
import { readCollected } from "../../host/device/collected.js";
import { readPublicKey } from "../../host/keys.js";
import { main, scratchFolder } from "../support/command.js";
import { board, packOf, readAloud, recording, stockedHandheld, text } from "../support/handheld.js";

const folder = scratchFolder();
const inFolder = (name: string) => join(folder, name);
const patient = ["--timeout", "60"];

/** Does not block, since devices in this process have to answer. */
function run(...args: string[]) {
  return new Promise((resolve) => {
    execFile(process.execPath, [main, ...args], { cwd: folder }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

async function json(...args: string[]) {
  const { status, stdout, stderr } = await run(...args, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function startSim(dir: string, ...options: string[]) {
  const args = [main, "sim", "--dir", dir, "--trust", "maker.pub", "--trust-lessons", "teacher.pub", ...options];
  const child = spawn(process.execPath, args, { cwd: folder, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const kill = () => (child.kill("SIGKILL"), exited);
  onTestFinished(kill);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  return { port: await nextLine(), kill, nextLine, type: (line: string) => child.stdin.write(`${line}\n`) };
}

async function plugIn(handheld) {
  const terminal = await openTerminal(handheld);
  onTestFinished(terminal.close);
  return terminal;
}

async function collected(...dirs: string[]) {
  const results = [];
  for await (const result of readCollected(...dirs.map(inFolder))) results.push(result);
  return results;
}

beforeAll(async () => {
  writeFileSync(inFolder("pack.ukp"), packOf("1.2.3"));
  writeFileSync(inFolder("week.txt"), `${text}\nIt is big.\n`);
  await json("keygen", "maker");
  await json("keygen", "teacher");
  await json("sign", "pack.ukp", "--key", "maker", "--out", "pack.img", "--counter", "3");
});

test("keygen keeps the private key private, and overwrites nothing", async () => {
  expect(statSync(inFolder("maker")).mode & 0o077).toBe(0);
  const key = readFileSync(inFolder("maker"));
  expect(await run("keygen", "maker")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("never overwritten"),
  });
  expect((await run("sign", "pack.ukp", "--key", "maker", "--out", "./maker")).status).toBe(2);
  expect(readFileSync(inFolder("maker"))).toEqual(key);
  await json("keygen", "keys/booth.key");
  expect(statSync(inFolder("keys")).mode & 0o077).toBe(0);
  writeFileSync(inFolder("old.pub"), "kept");
  expect((await run("keygen", "old")).status).toBe(1);
  expect([existsSync(inFolder("old")), readFileSync(inFolder("old.pub"), "utf8")]).toEqual([false, "kept"]);
});

test.each([
  [["sign", "pack.ukp", "--key", "maker.pub", "--out", "x"], 1, "not an unencrypted private key"],
  [["sign", "teacher", "--key", "maker", "--out", "x"], 2, "holds a key"],
  [["flash", "pack.ukp", "--port", "absent"], 1, "Add --key"],
  [["flash", "pack.img", "--port", "absent", "--counter", "4"], 2, "needs --key"],
  [["flash", "pack.img", "--port", "absent", "--json"], 1, "absent  failed: there is no such port"],
])("%j is refused in words", async (args, status, message) => {
  expect(await run(...args)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test("a virtual handheld is flashed, scores, runs a lesson, survives a kill and is collected from", async () => {
  let sim = await startSim("one");
  const port = () => ["--port", sim.port, ...patient];
  expect(await json("flash", "pack.img", ...port())).toMatchObject([
    { outcome: "updated", pack: { version: "1.2.3" } },
  ]);
  expect(await json("flash", "week.txt", "--key", "teacher", ...port())).toMatchObject([{ outcome: "updated" }]);
  expect((await run("flash", "pack.img", ...port())).stdout).toContain("0 updated, 1 skipped as already current");
  const local = await json("score", recording, "--text", text, "--pack", "pack.ukp");
  expect(await json("score", recording, "--text", text, ...port())).toEqual(local);
  const [{ id }] = await json("devices", ...port());

  await sim.kill();
  sim = await startSim("one", "--controls");
  expect(await sim.nextLine()).toBe(`Ready 1/2 "${text}"`);
  sim.type(`read ${recording}`);
  expect(await sim.nextLine()).toMatch(/^Feedback 1\/2 .* \d+$/);
  expect(await json("devices", ...port())).toMatchObject([{ port: sim.port, id, pack: local.pack, results: 1 }]);
  expect(await json("collect", "--data", "class", ...port())).toMatchObject([{ id, collected: 1 }]);
  const results = await collected("class");
  expect(results).toMatchObject([{ device: id, sequence: 1, item: 0, text, result: { status: "scored" } }]);
  expect(statSync(results[0].path).mode & 0o077).toBe(0);
});

test("a sim that is killed during an upload is reported, and the next flash resumes", async () => {
  let sim = await startSim("two", "--baud", "921600");
  const flashing = run("flash", "pack.img", "--port", sim.port, ...patient);
  const hasArrived = () =>
    readFileSync(inFolder("two/flash.bin"))
      .subarray(50_000, 51_000)
      .some((byte) => byte !== 0xff);
  await expect.poll(hasArrived, { timeout: 60_000 }).toBe(true);
  await sim.kill();
  expect(await flashing).toMatchObject({ status: 1, stdout: expect.stringContaining("unplugged or switched off") });
  sim = await startSim("two");
  const [{ resumedFrom }] = await json("flash", "pack.img", "--port", sim.port, ...patient);
  expect(resumedFrom).toBeGreaterThanOrEqual(32768);
});

test("of a cart of 30, one dies midway: 29 are updated, and the summary names the other", async () => {
  const trust = await readPublicKey(inFolder("maker.pub"));
  const cart = await Promise.all(Array.from({ length: 30 }, () => createHandheld({ ...board, trust })));
  const terminals = await Promise.all(cart.map(plugIn));
  cart[17].flash.onOperation = ({ offset }) => offset > 60_000 && terminals[17].close();
  const { status, stdout } = await run("flash", "pack.img", ...patient, "--port", ...terminals.map(({ path }) => path));
  expect(stdout.trim().split("\n").at(-1)).toBe(`29 updated, 1 failed: ${terminals[17].path}`);
  expect(status).toBe(1);
  expect(cart.map(({ view }) => view?.screen)).toEqual(cart.map((_, index) => (index === 17 ? "NoPack" : "NoLesson")));
});

test("score --port refuses a device that runs another pack than --pack names", async () => {
  const { path } = await plugIn((await stockedHandheld()).handheld);
  const refusal = await run("score", recording, "--text", text, "--pack", "pack.ukp", "--port", path, ...patient);
  expect(refusal).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(`${path}: the device runs another`),
  });
});

test.runIf(process.platform === "linux")("devices finds those on USB, and leaves a built-in UART alone", async () => {
  const [usb, builtIn] = await Promise.all([0, 1].map(async () => (await plugIn(await createHandheld(board))).path));
  const listing = `P: /a\nN: ttyACM0\nE: DEVNAME=${usb}\nE: ID_VENDOR_ID=2fe3\n\nP: /b\nN: ttyS0\nE: DEVNAME=${builtIn}\n`;
  writeFileSync(inFolder("udevadm"), `#!/bin/sh\necho '${listing}'\n`, { mode: 0o755 });
  vi.stubEnv("PATH", folder);
  onTestFinished(vi.unstubAllEnvs);
  expect(await json("devices", ...patient)).toMatchObject([{ port: usb, pack: null }]);
});

test("collect frees nothing that it could not store, and stores nothing twice", async () => {
  const { handheld } = await stockedHandheld();
  for (let count = 0; count < 3; count++) readAloud(handheld);
  const uncollected = handheld.flash.bytes.slice();
  const port = ["--port", (await plugIn(handheld)).path, ...patient];
  expect((await run("collect", "--data", "week.txt", ...port)).status).toBe(1);
  expect((await run("collect", "--data", "a", ...port)).stdout).toContain("3 new in a");
  handheld.flash.bytes.set(uncollected); // as if the acknowledgement had never arrived
  handheld.powerOn();
  readAloud(handheld);
  expect((await run("collect", "--data", "a", ...port)).stdout).toContain("1 new in a");
  expect((await collected("a", "a", "absent")).map(({ sequence }) => sequence)).toEqual([1, 2, 3, 4]);
});
