import { loadAsset } from "#assets";
import { instantiateSync } from "@assemblyscript/loader";
import { type Status, engineMajor, engineMinor, enginePatch } from "../assembly/layout/status.js";
import { type Asset, asAsset } from "./asset.js";
import { UtterkitError } from "./errors.js";

export const engineVersion: string = `${engineMajor}.${engineMinor}.${enginePatch}`;

/** The two builds give the same bits. `scalar` is for runtimes without WebAssembly SIMD. */
export type Build = "simd" | "scalar";

/** The exports of assembly/engine.ts that score. */
export interface EngineExports {
  memory: WebAssembly.Memory;
  adler32(data: number, bytes: number): number;
  checkPack(pack: number, bytes: number): Status;
  checkPrompt(pack: number, prompt: number, bytes: number): Status;
  workBytes(pack: number, prompt: number): number;
  start(work: number, bytes: number, pack: number, prompt: number, sampleRate: number): Status;
  push(work: number, samples: number, count: number): Status;
  currentWord(work: number): number;
  levelDb(work: number): number;
  hasEnded(work: number): number;
  finish(work: number): number;
  resultBytes(result: number): number;
}

const pageBytes = 65536;
const modules = new Map<string, Promise<WebAssembly.Module>>();

/** An instance of the engine, and its memory, which is all the caller's to hand out. */
export class Engine<Exports extends { memory: WebAssembly.Memory } = EngineExports> {
  /** Released areas by their number of pages. */
  private readonly spare = new Map<number, number[]>();
  private view: Uint8Array<ArrayBuffer>;

  constructor(readonly exports: Exports) {
    this.view = new Uint8Array(exports.memory.buffer);
  }

  /** Valid until the next `reserve`. */
  get bytes(): Uint8Array<ArrayBuffer> {
    return this.view;
  }

  reserve(bytes: number): number {
    const pages = pagesFor(bytes);
    const reused = this.spare.get(pages)?.pop();
    if (reused !== undefined) return reused;
    const address = this.exports.memory.grow(pages) * pageBytes;
    this.view = new Uint8Array(this.exports.memory.buffer);
    return address;
  }

  release(address: number, bytes: number): void {
    const pages = pagesFor(bytes);
    if (!this.spare.has(pages)) this.spare.set(pages, []);
    this.spare.get(pages)!.push(address);
  }

  /** Reserves an area and copies `data` into it. */
  place(data: Uint8Array | Asset): number {
    const address = this.reserve(data.length);
    asAsset(data).readInto(this.view.subarray(address, address + data.length));
    return address;
  }
}

/** Few distinct sizes, so that released areas get used again: a power of two, or three quarters of one. */
function pagesFor(bytes: number): number {
  const needed = Math.max(Math.ceil(bytes / pageBytes), 1);
  const power = 2 ** Math.ceil(Math.log2(needed));
  return needed <= 0.75 * power ? 0.75 * power : power;
}

/** Instantiates one of the modules in `dist/wasm`, which is compiled only once. */
export async function loadModule<Exports extends { memory: WebAssembly.Memory }>(
  name: string,
  imports: WebAssembly.Imports = {},
): Promise<Engine<Exports>> {
  if (!modules.has(name)) {
    const compiling = loadAsset(`dist/wasm/${name}.wasm`).then((bytes) => WebAssembly.compile(bytes));
    modules.set(name, compiling);
    compiling.catch(() => modules.delete(name));
  }
  // The asynchronous form mentions `Response`, which makes Node load its whole HTTP client.
  const { instance } = instantiateSync(await modules.get(name)!, imports);
  return new Engine(instance.exports as unknown as Exports);
}

export async function loadEngine<Exports extends { memory: WebAssembly.Memory } = EngineExports>(
  build: Build = "simd",
): Promise<Engine<Exports>> {
  if (build !== "simd" && build !== "scalar") throw new UtterkitError("bad-call", 'The build is "simd" or "scalar".');
  return loadModule(`engine-${build}`);
}
