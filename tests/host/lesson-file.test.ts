import { readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadLesson } from "../../host/lesson-file.js";
import { openLesson } from "../../sdk/lesson/index.js";
import { readPrompt } from "../../sdk/prompt/index.js";
import { root, scratchFolder, utterkit } from "../support/command.js";

const folder = scratchFolder();
const save = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));
const clean = "title: Pets\ntries: 2\nYes, I see a cat.\nMy dog can jump.\n";

test.each([
  ["a.txt", "\ufeff# For Monday\r\nTitle = Pets\r\n\r\nTRIES:2\r\n1. Yes, I see a cat. \r\n2) My dog can jump."],
  ["b.csv", 'Class 3b\n\nNo,Sentence,Title,Tries\n1,"Yes, I see a cat.",Pets,2\n,,,\n2,My dog can jump.,,\n'],
  ["chat.txt", "```text\ntitle: Pets\ntries：２\nYes, I see a cat.\nMy dog can jump.\n```"],
  ["c.csv", "text;title;tries\nYes, I see a cat.;Pets;2,0\nMy dog can jump.;Pets;2\n"],
  ["d.txt", Buffer.from("\ufeffText\ttitle\ttries\r\nYes, I see a cat.\tPets\t2\r\nMy dog can jump.\t\t", "utf16le")],
  ["e.txt", "Title: Pets\nPass mark: 70%\nAttempts: 2\nYes, I see a cat.\nMy dog can jump."],
  ["tight.txt", "title: Pets\ntries: 2\n1.Yes, I see a cat.\n（2）My dog can jump."],
  ["blank.txt", "title: Pets\ntries: 2\npass:\n1、Yes, I see a cat.\n•My dog can jump."],
  ["f.csv", "Text;Title;Attempts\nYes, I see a cat.;Pets;2\nMy dog can jump.;;"],
])("%s compiles to the same bytes as a clean file", async (name, content) => {
  expect(await loadLesson(save(name, content))).toEqual(await loadLesson(save("clean.txt", clean)));
});

test.each([
  ["trys: 2\nHello.", /line 1: there is no setting "trys"/],
  ["Max tries: 2\nHello.", /line 1: there is no setting "Max tries"/],
  ["passing: 60%\nHello.", /line 1: there is no setting "passing"/],
  ["tries: 20\nHello.", /line 1: "tries" is 20. Give a whole number from 1 to 9/],
  ["pass: 60\npass: 70\nHello.", /line 2: "pass" is set to both 60 and 70/],
  ["Hello.\nread{R QQ D}", /line 2: .*QQ/],
  ["# nothing\n", /bad.txt: the lesson has no prompts/],
  ["Hello.\n".repeat(501), /501 prompts, and a lesson holds 500/],
])("names what is wrong with a lesson (%#)", async (content, message) => {
  await expect(loadLesson(save("bad.txt", content))).rejects.toThrow(message);
});

test("a number that begins a prompt is kept", async () => {
  const texts = ["3.5 million people came.", "-3 is less than 2.", "7 cats sleep."];
  const { prompts } = await openLesson(await loadLesson(save("numbers.txt", texts.join("\n"))));
  expect(prompts.map((prompt) => readPrompt(prompt).text)).toEqual(texts);
});

test("compiles every example lesson", async () => {
  const examples = join(root, "examples/lessons");
  for (const name of readdirSync(examples)) {
    expect((await openLesson(await loadLesson(join(examples, name)))).prompts.length).toBeGreaterThan(3);
  }
});

test("`compile` writes a file that loads as it is, and never over a file that it reads", async () => {
  const [source, out] = [save("clean.txt", clean), join(folder, "pets.ukl")];
  const { stdout } = utterkit(["compile", source, "--out", out, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ title: "Pets", prompts: ["Yes, I see a cat.", "My dog can jump."] });
  expect([...(await loadLesson(out))]).toEqual([...(await loadLesson(source))]);
  const [link, lexicon] = [join(folder, "link.txt"), save("names.txt", "Niamh N IY1 V")];
  symlinkSync(source, link);
  for (const input of [link, lexicon]) {
    expect(utterkit(["compile", source, "--lexicon", lexicon, "--out", input]).status).toBe(2);
  }
  expect(readFileSync(source, "utf8")).toBe(clean);
});
