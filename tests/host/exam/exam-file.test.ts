import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseExam, readExam } from "../../../host/exam/exam-file.js";
import { UtterkitError } from "../../../sdk/errors.js";
import { root } from "../../support/command.js";

const exam = (rest: string) => parseExam(`title: Spring\nkeepAudio: no\n${rest}`, "exam.yaml");

test("the example exam reads as written", async () => {
  const { items, grades, ...settings } = await readExam(join(root, "examples/exam.yaml"));
  expect(settings).toMatchObject({ keepAudio: false, showScores: false, attempts: 2, counts: "best", pack: null });
  expect(items.map(({ weight, seconds }) => [weight, seconds]).slice(-2)).toEqual([
    [1, 15],
    [3, 45],
  ]);
  expect(grades.map(({ from }) => from)).toEqual([80, 55, 0]);
});

test("JSON gives the same exam as YAML", () => {
  const json = { title: "Spring", keepAudio: false, attempts: 2, items: [{ text: "Hello.", weight: 1.5 }] };
  expect(parseExam(JSON.stringify(json, null, "\t"), "exam.json")).toEqual(
    exam("attempts: 2 # a comment\nitems:\n- text: Hello.\n  weight: 1,5"),
  );
});

test("an item that looks like a number or a truth value stays a text", () => {
  expect(exam("items:\n- 007\n- No\n- 4.50\n- null").items.map(({ text }) => text)).toEqual([
    "007",
    "No",
    "4.50",
    "null",
  ]);
});

test("an exam must say whether audio is kept", () => {
  expect(() => parseExam("title: A\nitems: [Hello]", "exam.yaml")).toThrow(/say whether .* recordings are kept/);
});

test.each([
  ["items: [Hi]\natempts: 2", /line 4: there is no setting "atempts"/],
  ["items: [Hi]\nattempts: 0", /line 4: attempts: give a whole number from 1 to 9/],
  ["items:\n- Hi\n- text: Bye\n  weight: heavy", /line 6: item 2: weight: give a number/],
  ["items:\n- He said: hello", /line 4: .*Put quotes around/],
  ["items:\n- Go to room #4 now.", /line 4: all after # would be left out/],
  ["items:\n- Hello.\n - Goodbye.", /line 5: this item would become part of the one above/],
  ["items:\n- Hello.\n  weight: 2", /line 4: .*begins with `- text:`/],
  ["seconds:20\nitems: [Hi]", /line 3: put a space after/],
  ["items:\n- Hello.\n-Goodbye.\n- Hi", /line 5: put a space after/],
  ["items:\n- #1 is mine.", /line 4/],
  ['items:\n- "Stop," she said.', /line 4: .*Put quotes around/],
  ["items:\n- *Stop* now", /line 4: .*Put quotes around/],
  ["items:\n- &co is short", /line 4: .*Put quotes around/],
  ["items: [Hi]\ngrades: {Pass: 50}", /the lowest grade must start at 0/],
  ["items: [Hi]\ngrades: {A: 0, B: 0}", /two grades start at the same total/],
  ["items: [Hi]\npack: standard", /SHA-256/],
  ["items: [Hi]\nformat: 2", /Upgrade/],
  ["items: []", /list a text to read/],
])("%j is refused with its place and cause", (rest, message) => {
  expect(() => exam(rest)).toThrow(message);
});

test("any text gives an exam or a worded error", () => {
  const piece = fc.constantFrom(
    ...'\n|\n  |- |: |items|text|grades|weight|[|]|{|}|*a|&a|!|#|"|7|? |---|__proto__'.split("|"),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      try {
        expect(exam(`items:\n- Hi\n${pieces.join("")}`).items[0].text).toMatch(/^Hi/);
      } catch (error) {
        expect(error).toBeInstanceOf(UtterkitError);
      }
    }),
    { seed: 7, numRuns: 1000 },
  );
});
