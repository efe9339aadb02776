// Devices on serial ports.
import { promisify } from "node:util";
import type { SerialPort } from "serialport";
import { type Device, type Line, connectDevice } from "../../sdk/device/index.js";
import { UtterkitError } from "../../sdk/errors.js";

const defaultBaud = 115200;

export interface PortOptions {
  baud?: number;
  /** How long a device may stay silent. */
  timeoutMs?: number;
}

/** What became of the job on one port. */
export type PortReport<T> = { port: string; id?: string } & (T | { error: string });

async function loadSerialPort(): Promise<typeof SerialPort> {
  try {
    return (await import("serialport")).SerialPort;
  } catch (cause) {
    throw new UtterkitError("device", "serial ports need the optional package serialport. Install it.", { cause });
  }
}

function openFailure(cause: Error): UtterkitError {
  const known: [RegExp, string][] = [
    [/no such file|not found/i, "there is no such port. Check the cable; `utterkit devices` lists the ports."],
    [/permission denied/i, "you may not use this port. On Linux, join the group that owns it, usually dialout."],
    [/lock|busy|access denied/i, "another program is using this port. Close it and try again."],
  ];
  const message = known.find(([pattern]) => pattern.test(cause.message))?.[1];
  return new UtterkitError("device", message ?? `it does not open as a serial port (${cause.message}).`, { cause });
}

export async function openPort(path: string, baud: number = defaultBaud): Promise<Line> {
  const port = new (await loadSerialPort())({ path, baudRate: baud, autoOpen: false });
  await promisify(port.open.bind(port))().catch((cause: Error) => Promise.reject(openFailure(cause)));
  return {
    write: (bytes) => void port.write(bytes),
    listen: (onData, onLost) => void port.on("data", onData).on("close", onLost).on("error", onLost),
    close: () => new Promise((resolve) => (port.isOpen ? port.close(() => resolve()) : resolve())),
  };
}

export async function openDevice(path: string, options: PortOptions = {}): Promise<Device> {
  return connectDevice(await openPort(path, options.baud), options);
}

/** The ports of USB devices. Built-in UARTs, which may be consoles or modems, are used only when named. */
export async function listPorts(): Promise<string[]> {
  const ports = await (await loadSerialPort()).list().catch((cause: Error) => {
    const problem = `cannot list the serial ports (${cause.message}). Install udev, or name a port with --port.`;
    throw new UtterkitError("device", problem, { cause });
  });
  return ports.filter((port) => port.vendorId).map((port) => port.path);
}

/** Runs a job on all ports at once. One port's failure is only reported. */
export async function onEachPort<T extends object>(
  ports: string[],
  options: PortOptions,
  job: (device: Device, port: string) => T | Promise<T>,
  onDone?: (report: PortReport<T>) => void,
): Promise<PortReport<T>[]> {
  async function run(port: string): Promise<PortReport<T>> {
    let device: Device | undefined;
    let report: PortReport<T>;
    try {
      device = await openDevice(port, options);
      report = { port, id: device.info.id, ...(await job(device, port)) };
    } catch (error) {
      report = { port, id: device?.info.id, error: (error as Error).message };
    }
    await device?.close();
    onDone?.(report);
    return report;
  }
  return Promise.all([...new Set(ports)].map(run));
}
