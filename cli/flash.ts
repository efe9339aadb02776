import type { Command } from "commander";
import { startBars } from "../host/device/bars.js";
import { onEachPort } from "../host/device/ports.js";
import { readImageFile, signFile } from "../host/device/sign.js";
import { counterOption, jsonOption } from "./options.js";
import { type LineOptions, addLineOptions, portOptions, portsOption, printReports } from "./ports.js";

interface FlashOptions extends LineOptions {
  port: string[];
  key?: string;
  counter?: number;
  json?: boolean;
}

export default function define(command: Command): void {
  command
    .argument("<image>", "a signed image; with --key, a pack (by name or file) or a lesson")
    .addOption(portsOption().makeOptionMandatory())
    .option("--key <file>", "sign with this private key first")
    .addOption(counterOption());
  addLineOptions(command)
    .addOption(jsonOption())
    .action(async (what: string, options: FlashOptions) => {
      const { key, counter } = options;
      if (key === undefined && counter !== undefined)
        command.error("error: --counter is set by signing, so it needs --key");
      const image = key === undefined ? await readImageFile(what) : await signFile(what, key, counter);
      const bars = startBars(options.port);
      const reports = await onEachPort(
        options.port,
        portOptions(options),
        async (device, port) => {
          const onProgress = (sentBytes: number): void => bars.advance(port, sentBytes / image.bytes.length);
          const { outcome, resumedFrom, info } = await device.install(image, onProgress);
          return { outcome, resumedFrom, pack: info.pack, lesson: info.lesson };
        },
        (report) => bars.finish(report.port, "error" in report ? "failed" : report.outcome),
      );
      const count = (outcome: string): number =>
        reports.filter((report) => "outcome" in report && report.outcome === outcome).length;
      const current = count("current") > 0 ? `, ${count("current")} skipped as already current` : "";
      printReports(
        reports,
        options.json,
        ({ outcome, resumedFrom }) => outcome + (resumedFrom > 0 ? ` (resumed at byte ${resumedFrom})` : ""),
        `${count("updated")} updated${current}`,
      );
    });
}
