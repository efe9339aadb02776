import type { Command } from "commander";
import { storeCollected } from "../host/device/collected.js";
import { onEachPort } from "../host/device/ports.js";
import { jsonOption } from "./options.js";
import { type LineOptions, addLineOptions, portOptions, portsOption, printReports } from "./ports.js";

export default function define(command: Command): void {
  command
    .addOption(portsOption().makeOptionMandatory())
    .requiredOption("--data <dir>", "the folder to add them to, which `results` reads");
  addLineOptions(command)
    .addOption(jsonOption())
    .action(async (options: LineOptions & { port: string[]; data: string; json?: boolean }) => {
      let added = 0;
      const reports = await onEachPort(options.port, portOptions(options), async (device) => {
        const { collected, damaged } = await device.collect(async (logged, record) => {
          if (await storeCollected(options.data, logged, record)) added++;
        });
        const error = `${damaged} results had decayed in its flash; the other ${collected} are stored. Replace the device.`;
        return { collected, ...(damaged > 0 && { error }) };
      });
      printReports(
        reports,
        options.json,
        ({ collected }) => `${collected} collected`,
        `${added} new in ${options.data}`,
      );
    });
}
