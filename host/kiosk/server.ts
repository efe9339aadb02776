// Serves a booth to the browser on this machine, and to nothing else.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { UtterkitError } from "../../sdk/index.js";
import { StorageError } from "../records/database.js";
import type { Booth } from "./booth.js";
import type { BoothMicrophone } from "./booth-microphone.js";
import { pageHtml, pageStyle } from "./document.js";
import { httpStatus, Refusal } from "./page/protocol.js";
import { requestHandlers } from "./requests.js";

export interface ServeOptions {
  /** 0 for any free one. */
  port: number;
  microphone?: BoothMicrophone;
  /** For what the invigilator must know, such as a full disk. */
  onFault(error: Error): void;
}

export interface BoothServer {
  url: string;
  close(): Promise<void>;
}

type File = [type: string, content: string | Uint8Array];

const pageModules = ["api", "capture", "dom", "gaps", "level", "main", "microphone", "protocol", "reading", "welcome"];

const headers = {
  "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

async function pageFiles(): Promise<Map<string, File>> {
  const files = new Map<string, File>([
    ["GET /", ["text/html", pageHtml]],
    ["GET /style.css", ["text/css", pageStyle]],
  ]);
  for (const name of pageModules) {
    files.set(`GET /${name}.js`, ["text/javascript", await readFile(new URL(`page/${name}.js`, import.meta.url))]);
  }
  return files;
}

/** The host name shows DNS rebinding; the other two headers show a request that another site's page made. */
function checkCaller({ headers: { host = "", origin, "sec-fetch-site": site }, socket }: IncomingMessage): void {
  const port = socket.localPort === 80 ? "" : `:${socket.localPort}`;
  const isOwnHost = host === `127.0.0.1${port}` || host === `localhost${port}`;
  const isOwnOrigin = origin === undefined || origin === `http://${host}`;
  if (isOwnHost && isOwnOrigin && [undefined, "same-origin", "none"].includes(site)) return;
  throw new Refusal(httpStatus.forbidden, "This booth answers only its own page. Type its address into the browser.");
}

function send(response: ServerResponse, status: number, [type, content]: File): void {
  response.writeHead(status, { ...headers, "content-type": `${type}; charset=utf-8` }).end(content);
}

function json(value: unknown): File {
  return ["application/json", JSON.stringify(value ?? null)];
}

export async function serveBooth(booth: Booth, { port, microphone, onFault }: ServeOptions): Promise<BoothServer> {
  const [files, handlers] = [await pageFiles(), requestHandlers(booth, microphone)];

  async function reply(request: IncomingMessage): Promise<File> {
    checkCaller(request);
    const [path, query] = (request.url ?? "").split("?");
    const route = `${request.method} ${path}`;
    const handler = handlers.get(route);
    const file = handler ? json(await handler(request, new URLSearchParams(query))) : files.get(route);
    if (!file) throw new Refusal(httpStatus.notFound, "There is no such page.");
    return file;
  }

  function refusalFor(error: Error): Refusal {
    if (error instanceof Refusal) return error;
    onFault(error);
    if (error instanceof StorageError)
      return new Refusal(httpStatus.cannotSave, "The booth cannot save. Its disk may be full.");
    return new Refusal(httpStatus.fault, "Something went wrong in the booth. Please tell your teacher.");
  }

  const server = createServer((request, response) => {
    reply(request).then(
      (file) => send(response, 200, file),
      (error: Error) => {
        if (request.errored) return; // the page went away in the middle of an upload
        const { status, message } = refusalFor(error);
        send(response, status, json({ message }));
      },
    );
  });
  server.keepAliveTimeout = 0; // after a long scoring, the timer would close a connection whose next request has come
  await once(server.listen(port, "127.0.0.1"), "listening").catch((cause: NodeJS.ErrnoException) => {
    const advice = "Stop the booth that is using it, or choose another with --port.";
    throw new UtterkitError("bad-input", `cannot listen on port ${port} (${cause.code}). ${advice}`, { cause });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await microphone?.stop();
    },
  };
}
