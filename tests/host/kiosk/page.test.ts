// The page in Chromium, with a recording as its microphone. SCREENSHOTS=folder also saves each screen.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { wavBytes } from "../../../host/audio/write-wav.js";
import { joinSounds, playInto, roomNoise } from "../../support/alsa.js";
import { createSchool, texts } from "../../support/booth.js";
import { utterkit } from "../../support/command.js";

const school = await createSchool();
// Chromium plays it once each time that the microphone is opened.
const sound = joinSounds(roomNoise(1), school.take(0), roomNoise(3));
const speechWithoutEnd = joinSounds(sound, ...new Array(10).fill(school.take(0)));
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: [
    "--use-fake-ui-for-media-stream",
    "--use-fake-device-for-media-stream",
    `--use-file-for-fake-audio-capture=${school.file("microphone.wav", wavBytes(sound, 16000))}%noloop`,
  ],
});
afterAll(() => browser.close());

const [small, large] = [
  { width: 800, height: 480 },
  { width: 1920, height: 1080 },
];
const names = ["<b>Li</b>", "=1+1", "O'Neil", "王小明"];
const roster = school.file("roster.csv", `id,name\n${names.map((name, index) => `A${index + 1},${name}`).join("\n")}`);

async function open(url: string) {
  const page = await browser.newPage({ viewport: small, hasTouch: true });
  page.setDefaultTimeout(60_000);
  await page.addInitScript(() => {
    const original = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
    if (!original) return;
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await original(wanted);
      window.microphoneSettings = stream.getAudioTracks()[0].getSettings();
      return stream;
    };
  });
  await page.goto(url);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
  return {
    page,
    button,
    sees,
    /** With the keyboard alone: the button must already have the focus. */
    async enter(name: string) {
      await button(name).and(page.locator(":focus:not([aria-disabled])")).waitFor();
      await page.keyboard.press("Enter");
    },
    async check(screen: string) {
      if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
      const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
      const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), tags);
      expect(violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
      for (const size of process.env.SCREENSHOTS ? [large, small] : []) {
        await page.setViewportSize(size);
        await page.screenshot({ path: join(process.env.SCREENSHOTS!, `${screen}-${size.width}.png`) });
      }
    },
  };
}

function sittingsIn(data: string) {
  return JSON.parse(utterkit(["results", "export", data, ...school.trust, "--json"]).stdout).exams[0].sittings;
}

test("a whole exam by touch survives a double tap, a reload, a full disk and a killed server", async () => {
  const data = school.newFolder();
  const items = [texts[0], "Say <b>Li</b> and O'Neil read{R EH1 D}."];
  const exam = school.exam({ title: "<i>Spring</i> =1+1 王小明", items, seconds: 120, retries: 0 });
  let booth = await school.startBooth(exam, data, ["--roster", roster]);
  const { page, button, sees, check } = await open(booth.url);
  const allowBytes = (bytes) => execFileSync("prlimit", ["--pid", `${booth.pid}`, `--fsize=${bytes}:unlimited`]);

  for (const key of ["A", "9", "Next"]) await button(key).tap();
  await sees("not on the list");
  await check("id");
  for (const key of ["Delete", "1", "Next"]) await button(key).tap();
  await sees("Hello, <b>Li</b>");
  await sees("I can hear you");
  await check("microphone");
  expect(await page.evaluate("microphoneSettings")).toMatchObject({
    echoCancellation: false,
    noiseSuppression: false,
    autoGainControl: false,
  });
  await button("Next").tap();
  await sees("Get ready");
  await check("ready");

  await button("Start").dblclick();
  await sees(/\d+ seconds left/);
  await check("reading");
  await page.reload();
  await button("Start").tap();
  await sees(/(11[0-6]|10\d) seconds left/);
  allowBytes(60_000);
  await button("I am done").dblclick();
  await sees("disk may be full");
  await check("full-disk");
  expect(booth.output.stderr).toMatch(/Check that the disk has room/);
  allowBytes("unlimited");
  await sees("Reading 1 is saved");

  await page.reload();
  await sees("Say <b>Li</b> and O'Neil read.");
  expect(await page.locator("b, i").count()).toBe(0);
  await button("Start").tap();
  await sees("Read out loud now");
  await booth.kill();
  await button("I am done").tap();
  await sees("not answering");
  booth = await school.startBooth(exam, data, ["--roster", roster, "--port", new URL(booth.url).port]);
  await sees("Your teacher will tell you");
  expect(await page.locator("main").innerText()).not.toMatch(/out of 100/);
  await check("end");
  await button("Finish").tap();
  await sees("Type your ID");
  await booth.close();

  expect(sittingsIn(data)).toMatchObject([
    { name: "<b>Li</b>", items: [{ interruptions: 1, answers: [{ status: "scored" }] }, { answers: [{}] }] },
  ]);
  expect(utterkit(["results", "rescore", data, ...school.trust]).stdout).toMatch(/2 of 2 answers gave the same bits/);

  const report = join(data, "report.html");
  utterkit(["results", "report", data, ...school.trust, "--roster", roster, "--out", report]);
  await page.goto(`file://${report}`);
  expect(await page.locator(".class td:nth-child(2)").allTextContents()).toEqual(names);
  expect(await page.locator("b, i, script, link, [src]").count()).toBe(0);
  await check("report");
  await page.close();
}, 300_000);

test("an exam by keyboard alone, with the booth's microphone, ends each reading at its time limit", async () => {
  const data = school.newFolder();
  const items = [texts[0], "Seven yellow ducks were swimming quickly across the river. ".repeat(9)];
  const exam = school.exam({ items, seconds: 4, attempts: 2, retries: 1, showScores: true });
  const booth = await school.startBooth(exam, data, ["--microphone", "booth"], playInto(speechWithoutEnd));
  const { page, button, sees, enter, check } = await open(booth.url);

  await sees("Type your ID");
  await check("id-without-roster");
  await page.keyboard.type("王小明\n");
  await sees("Hello, 王小明");
  await enter("Next");
  await enter("Start");
  await sees(/You scored \d+ out of 100/);
  await sees("your best try counts");
  await check("again-or-on");
  await enter("Go on");
  await enter("Start");
  await sees("Let us try again");
  await check("refused");
  await sees("There is more");
  await page.keyboard.press("End");
  await button("↓ There is more").waitFor({ state: "hidden" });
  await enter("Read it again");
  await enter("Finish");
  await sees("Type your ID");
  await booth.close();
  expect(sittingsIn(data)).toMatchObject([{ candidate: "王小明", total: null, status: "needs-review" }]);
  await page.close();
}, 300_000);

test("a missing microphone is explained, and a shown grade is in words", async () => {
  const exam = school.exam({ items: [texts[0]], seconds: 4, showScores: true, grades: { "Well done": 0 } });
  const start = (device: string) =>
    school.startBooth(exam, school.newFolder(), ["--device", device], playInto(speechWithoutEnd));
  const { page, sees, enter, check } = await open((await start("absent")).url);
  await page.getByLabel("Type your ID").pressSequentially("1\n");
  await sees("The microphone is not working");
  await check("microphone-fault");

  await page.goto((await start("headset")).url);
  await page.getByLabel("Type your ID").pressSequentially("1\n");
  await enter("Next");
  await enter("Start");
  await sees("Grade: Well done");
  await check("end-with-grade");
  await page.close();
}, 300_000);

test("a reading with a gap in its sound is not scored, and costs no attempt", async () => {
  const data = school.newFolder();
  const booth = await school.startBooth(school.exam({ items: [texts[0]], seconds: 120, retries: 0 }), data);
  const { page, sees, enter, button } = await open(booth.url);
  await page.getByLabel("Type your ID").pressSequentially("1\n");
  await enter("Next");
  await enter("Start");
  await sees(/11\d seconds left/);

  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  for (const { id } of renderers) process.kill(id, "SIGSTOP");
  await setTimeout(600);
  for (const { id } of renderers) process.kill(id, "SIGCONT");
  await enter("I am done");
  await sees("lost some of the sound");
  await enter("Try again");
  await button("Start").waitFor();
  await page.close();
  await booth.close();
  expect(sittingsIn(data)).toMatchObject([{ items: [{ interruptions: 1, answers: [] }] }]);
}, 300_000);
