import { Fault } from "../../assembly/layout/smp.js";
import { type Device, DeviceFault } from "../../sdk/device/index.js";
import { UtterkitError, located } from "../../sdk/errors.js";
import { identifyPack } from "../../sdk/pack.js";
import { compilePrompt, loadLexicon } from "../../sdk/prompt/index.js";
import type { Result } from "../../sdk/result.js";
import type { Audio } from "../read-audio.js";
import { readLexicon } from "../read-lexicon.js";
import { withPack } from "../resolve-pack.js";
import { startBars } from "./bars.js";
import { type PortOptions, openDevice } from "./ports.js";

export interface PortScoring extends PortOptions {
  /** A pack, by name or file, that the device must be running. */
  pack?: string;
  lexicon?: string;
}

async function expectPack({ info }: Device, name: string): Promise<void> {
  if (!info.pack) throw new DeviceFault(Fault.NoPack);
  if (info.pack.sha256 === (await withPack(name, identifyPack)).sha256) return;
  const running = `${info.pack.name} ${info.pack.version}`;
  throw new UtterkitError("device", `the device runs another pack, ${running}. Flash ${name}, or leave out --pack.`);
}

/** Compiles the text here, and has the device score the audio. A terminal gets a progress bar. */
export async function scoreOnPort(port: string, audio: Audio, text: string, options: PortScoring): Promise<Result> {
  const own = options.lexicon === undefined ? undefined : await readLexicon(options.lexicon);
  const prompt = compilePrompt(text, await loadLexicon(own));
  let device: Device | undefined;
  try {
    device = await openDevice(port, options);
    if (options.pack !== undefined) await expectPack(device, options.pack);
    const bars = process.stderr.isTTY ? startBars([port]) : null;
    const onProgress = (sentSamples: number): void => bars?.advance(port, sentSamples / audio.samples.length);
    const result = await device.score(audio.samples, prompt, { sampleRate: audio.sampleRate, onProgress });
    bars?.finish(port, "sent");
    return result;
  } catch (cause) {
    throw located(port, cause, "device");
  } finally {
    await device?.close();
  }
}
