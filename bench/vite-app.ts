// A page as an app developer has it: the package in node_modules, Vite with no configuration, and Chromium.
import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { type Page, chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { packagePath } from "../sdk/assets.node.js";
import type { Job, Outcome } from "./page/score-all.js";

export interface AppOptions {
  /** Vite's development server, or its production build. */
  mode: "dev" | "build";
  chromiumFlags?: string[];
}

const root = dirname(packagePath("package.json"));

function findChromium(): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Install chromium, or set CHROMIUM to a browser's path.");
  return found;
}

function layOut(folder: string, source: string): string {
  const app = join(folder, "app");
  cpSync(join(root, source), app, { recursive: true });
  for (const part of ["package.json", "models", "dist/sdk", "dist/assembly", "dist/wasm"]) {
    cpSync(join(root, part), join(app, "node_modules/utterkit", part), { recursive: true });
  }
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules")); // the package's own dependencies
  return app;
}

/** Opens the app whose `index.html` is in `source`, a folder of this repository. */
export async function withApp<T>(source: string, options: AppOptions, use: (page: Page) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "utterkit-app-"));
  const listen = { host: "127.0.0.1", port: 0 };
  const config = { root: layOut(folder, source), logLevel: "error", server: listen, preview: listen } as const;
  const undo: (() => unknown)[] = [() => rmSync(folder, { recursive: true })];
  try {
    if (options.mode === "build") await build(config);
    const server = await (options.mode === "build" ? preview(config) : (await createServer(config)).listen());
    undo.push(() => server.close());
    const browser = await chromium.launch({ executablePath: findChromium(), args: options.chromiumFlags });
    undo.push(() => browser.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls!.local[0]);
    return await use(page);
  } finally {
    for (const step of undo.reverse()) await step();
  }
}

/** Has the worker of `bench/page` do a job. */
export async function scoreInPage(page: Page, job: Job): Promise<Outcome> {
  const recordings = job.recordings.map(({ samples, text }) => ({ samples, text }));
  const outcome = await page.evaluate(
    async (sent) => {
      const { worker, ready } = window as unknown as { worker: Worker; ready: Promise<void> };
      await ready;
      worker.postMessage(sent);
      return new Promise<Outcome | string>((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    },
    { ...job, recordings },
  );
  if (typeof outcome === "string") throw new Error(outcome);
  return outcome;
}
