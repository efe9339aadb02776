import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { main, root, scratchFolder, utterkit } from "../support/command.js";

const pages = ["README.md", ...readdirSync("docs").map((file) => `docs/${file}`)].filter((file) => /\.md$/.test(file));
/** Every `sh` and `js` block on these pages needs nothing but the package and its examples. */
const runnable = ["commands", "sdk", "prompts", "output-formats", "from-azure", "fluency"].map(
  (name) => `docs/${name}.md`,
);

const read = (page) => readFileSync(page, "utf8");
const fence = /^```(\w*)\n([^]*?)^```$/gm;
const blocksOf = (page) => [...read(page).matchAll(fence)].map(([, language, code]) => ({ language, code }));

describe("the examples run", () => {
  const project = scratchFolder();
  mkdirSync(join(project, "node_modules"));
  symlinkSync(root, join(project, "node_modules/utterkit"));
  symlinkSync(join(root, "examples"), join(project, "examples"));
  writeFileSync(join(project, "utterkit"), `#!/bin/sh\nexec "${process.execPath}" "${main}" "$@"\n`, { mode: 0o755 });
  const slurm = { SLURM_ARRAY_TASK_ID: "1", SLURM_CPUS_PER_TASK: "2" };
  const env = { ...process.env, ...slurm, PATH: `${project}:${process.env.PATH}` };
  const runners = { sh: ["bash", "-eo", "pipefail", "-c"], js: [process.execPath, "--input-type=module", "--eval"] };

  test.each(runnable)("on %s", (page) => {
    const blocks = blocksOf(page).filter(({ language }) => language in runners);
    expect(blocks).not.toEqual([]);
    for (const { language, code } of blocks) {
      const [program, ...args] = runners[language];
      const { status, stderr } = spawnSync(program, [...args, code], { cwd: project, env, encoding: "utf8" });
      expect(status, `${code}\n${stderr}`).toBe(0);
    }
  });

  test("on docs/devices.md, from code", () => {
    const [{ code }] = blocksOf("docs/devices.md").filter(({ language }) => language === "js");
    const [program, ...args] = runners.js;
    const { stdout, stderr } = spawnSync(program, [...args, code], { cwd: project, env, encoding: "utf8" });
    expect(stdout, stderr).toMatch(/stopped answering.*\nupdated [1-9]\d* NoLesson/);
  });

  test("and their shards merge into the whole", () => {
    expect(read(join(project, "all.jsonl"))).toBe(read(join(project, "results.jsonl")));
  });
});

test("the page of commands lists them all", () => {
  const commands = [...utterkit(["--help"]).stdout.matchAll(/^ {2}(?!help)([a-z][\w-]*)/gm)].map(([, name]) => name);
  expect(commands).toContain("score");
  expect(commands.filter((name) => !read("docs/commands.md").includes(`\`${name}\``))).toEqual([]);
});

test("every link leads to a file, and to a heading in it", () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchorsOf = (page) => [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchor(heading));
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(fence, "")
        .matchAll(/\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)/g),
    ].flatMap(([link, path, part]) => {
      const file = path ? join(dirname(page), path) : page;
      return existsSync(file) && (!part || anchorsOf(file).includes(part)) ? [] : `${page} ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
