import type { Command } from "commander";
import { listPorts, onEachPort } from "../host/device/ports.js";
import type { DeviceInfo } from "../sdk/device/index.js";
import { jsonOption } from "./options.js";
import { type LineOptions, addLineOptions, portOptions, portsOption, printReports } from "./ports.js";

function describe({ engine, pack, lesson, results }: DeviceInfo): string {
  return [
    `engine ${engine}`,
    pack ? `pack ${pack.name} ${pack.version} (${pack.sha256.slice(0, 8)})` : "no pack",
    lesson ? `lesson "${lesson.title}"` : "no lesson",
    `${results} to collect`,
  ].join(", ");
}

export default function define(command: Command): void {
  addLineOptions(command.addOption(portsOption()))
    .addOption(jsonOption())
    .action(async (options: LineOptions & { port?: string[]; json?: boolean }) => {
      const reports = await onEachPort(options.port ?? (await listPorts()), portOptions(options), ({ info }) => info);
      // A port that nobody named may well hold something else, which is no failure.
      const passedOver = options.port ? [] : reports.filter((report) => "error" in report);
      for (const { port, error } of passedOver) console.error(`${port}: ${error}`);
      const listed = reports.filter((report) => options.port || !("error" in report));
      printReports(listed, options.json, describe, listed.length === 0 ? "No devices found." : undefined);
    });
}
