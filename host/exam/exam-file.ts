// The exam file: YAML (and so JSON too), as a teacher types it.
import { type Document, isAlias, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import { z } from "zod";
import { UtterkitError } from "../../sdk/index.js";
import { readTextFile } from "../read-file.js";
import type { Exam } from "./exam.js";

const maxExamBytes = 1 << 20;

function words(what: string): z.ZodString {
  return z.string(`give ${what}`).trim().min(1, `give ${what}`);
}

function number(least: number, most: number, kind: "number" | "whole number"): z.ZodType<number, string> {
  const error = `give a ${kind} from ${least} to ${most}`;
  return z
    .string(error)
    .regex(kind === "number" ? /^\d+([.,]\d{1,2}|\.\d+)?$/ : /^\d+$/, error)
    .transform((typed) => Number(typed.replace(",", ".")))
    .pipe(z.number().min(least, error).max(most, error));
}

function choice<const Choice extends string>(...choices: [Choice, ...Choice[]]): z.ZodType<Choice, string> {
  const error = `give one of: ${choices.join(", ")}`;
  return z.string(error).toLowerCase().pipe(z.enum(choices, error));
}

function yesOrNo(error: string): z.ZodType<boolean, string> {
  return z.string(error).pipe(z.stringbool(error));
}

const seconds = number(2, 600, "whole number");

const item = z.preprocess(
  (typed) => (typeof typed === "string" ? { text: typed } : typed),
  z.strictObject(
    {
      text: words("the text to read"),
      weight: number(0.01, 1000, "number").default(1),
      seconds: seconds.optional(),
    },
    "give the text to read",
  ),
);

const grades = z
  .record(words("the grade's name"), number(0, 100, "number"), "give each grade and its lowest total, as `Pass: 50`")
  .transform((lowest) => Object.entries(lowest).map(([name, from]) => ({ name, from })))
  .refine((list) => list.some(({ from }) => from === 0), "the lowest grade must start at 0")
  .refine((list) => new Set(list.map(({ from }) => from)).size === list.length, "two grades start at the same total")
  .transform((list) => list.sort((a, b) => b.from - a.from));

const examFile = z.strictObject(
  {
    format: z.literal("1", "this release reads format 1. Upgrade Utterkit").optional(),
    title: words("the exam's title").max(200),
    keepAudio: yesOrNo("say whether the candidates' recordings are kept, with `keepAudio: yes` or `keepAudio: no`"),
    showScores: yesOrNo("give yes or no").default(false),
    seconds: seconds.default(30),
    attempts: number(1, 9, "whole number").default(1),
    counts: choice("best", "last", "first").default("best"),
    retries: number(0, 9, "whole number").default(2),
    grades: grades.optional(),
    pack: z
      .string()
      .toLowerCase()
      .regex(/^[0-9a-f]{64}$/, "give the pack's SHA-256, which `utterkit inspect` prints")
      .optional(),
    engine: words("the engine's version").optional(),
    items: z.array(item, "list the texts to read, each after a dash").min(1, "list a text to read").max(200),
  },
  "an exam is a list of settings, such as `title: Spring reading`",
);

/** YAML takes ` #` for a comment, which would silently cut `Go to room #4.` short. */
function findCutText(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, (_, node) => {
    if (isScalar(node) && node.type === "PLAIN" && /^\S/.test(node.comment ?? "")) offset ??= node.range?.[0];
  });
  return offset;
}

/** YAML joins a further indented line to the text above it, dash and all, which would silently make two items one. */
function findJoinedItem(document: Document, source: string): number | undefined {
  let offset: number | undefined;
  visit(document, (_, node) => {
    if (!isScalar(node) || node.type !== "PLAIN" || !node.range) return;
    const at = source.slice(node.range[0], node.range[1]).search(/(?<=\n *)- /);
    if (at >= 0) offset ??= node.range[0] + at;
  });
  return offset;
}

export function parseExam(source: string, path: string): Exam {
  const lineCounter = new LineCounter();
  function fail(offset: number | undefined, problem: string): never {
    const line = offset === undefined ? "" : `, line ${lineCounter.linePos(offset).line}`;
    throw new UtterkitError("bad-input", `${path}${line}: ${problem}.`);
  }

  // The failsafe schema keeps every value as it was typed: an item `1984` or `No` is a text.
  const document = parseDocument(source.replaceAll("\u00a0", " "), {
    schema: "failsafe",
    lineCounter,
    prettyErrors: false,
    logLevel: "error",
  });
  const quoteIt = "Put quotes around a text that holds a colon or a #, or that starts with a quote or a symbol";
  const lineUp = "Indent with spaces, and line up the items";
  for (const { pos, code, message } of [...document.errors, ...document.warnings]) {
    const [line, next = ""] = source.split("\n").slice(lineCounter.linePos(pos[0]).line - 1);
    if (/^\s*- (?!\w+:)/.test(line) && /^\s+(weight|seconds):/.test(next)) {
      fail(pos[0], "an item with a weight or seconds of its own begins with `- text:`");
    }
    if (/^\s*(-[a-z]|[a-z]+:\S)/i.test(line)) fail(pos[0], "put a space after a setting's colon and an item's dash");
    fail(pos[0], `${message}. ${/INDENT/.test(code) ? lineUp : quoteIt}`);
  }
  visit(document, {
    Node(_, node) {
      if (isAlias(node) || node.anchor || node.tag) fail(node.range?.[0], `a value starts with *, & or !. ${quoteIt}`);
    },
  });
  const cut = findCutText(document);
  if (cut !== undefined) fail(cut, `all after # would be left out. ${quoteIt}`);
  const joined = findJoinedItem(document, source);
  if (joined !== undefined) fail(joined, `this item would become part of the one above. ${lineUp}`);

  const parsed = examFile.safeParse(document.toJS());
  if (!parsed.success) {
    const { issues } = parsed.error;
    const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
    const unknown = issue.code === "unrecognized_keys" ? issue.keys[0] : undefined;
    const node = document.getIn(unknown === undefined ? issue.path : [...issue.path, unknown], true);
    const offset = isNode(node) ? node.range?.[0] : undefined;
    const place = issue.path.map((key) => (typeof key === "number" ? `item ${key + 1}` : String(key)));
    if (unknown === undefined) fail(offset, [...place.slice(place.length > 1 ? 1 : 0), issue.message].join(": "));
    const advice =
      issue.path.length > 0
        ? `An item has text, weight and seconds. ${quoteIt}`
        : `The settings are ${Object.keys(examFile.shape).join(", ")}`;
    fail(offset, `there is no setting "${unknown}". ${advice}`);
  }

  const { title, keepAudio, showScores, attempts, counts, retries, grades = [], pack, engine } = parsed.data;
  const items = parsed.data.items.map(({ text, weight, seconds = parsed.data.seconds }) => ({ text, weight, seconds }));
  const pins = { pack: pack ?? null, engine: engine ?? null };
  return { title, keepAudio, showScores, attempts, counts, retries, grades, ...pins, items };
}

export async function readExam(path: string): Promise<Exam> {
  return parseExam(await readTextFile(path, maxExamBytes), path);
}
