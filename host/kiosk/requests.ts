// The booth's HTTP interface: what each request may carry, and what it does.
import type { IncomingMessage } from "node:http";
import { maxSampleRate, minSampleRate } from "../../assembly/layout/status.js";
import type { Booth } from "./booth.js";
import type { BoothMicrophone } from "./booth-microphone.js";
import { type BoothView, httpStatus, Refusal } from "./page/protocol.js";

type Handler = (request: IncomingMessage, query: URLSearchParams) => unknown;

const maxIdBytes = 256;
const checkSeconds = 10;

function wholeNumber(query: URLSearchParams, name: string, least: number, most: number): number {
  const value = /^\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : NaN;
  if (value >= least && value <= most) return value;
  throw new Refusal(httpStatus.badRequest, `The ${name} must be a whole number from ${least} to ${most}.`);
}

/** Refuses from the declared length, before any of the body is held. */
async function readBody(request: IncomingMessage, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  const length = Number(request.headers["content-length"] ?? 0);
  if (length > maxBytes || request.headers["transfer-encoding"]) {
    throw new Refusal(httpStatus.tooLarge, `The upload must state its length, and be at most ${maxBytes} bytes.`);
  }
  const body = new Uint8Array(length);
  let filled = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    body.set(chunk, filled);
    filled += chunk.length;
  }
  return body;
}

function keyboardFor({ parts: { roster } }: Booth): string[] {
  const ids = roster ? [...roster.keys()].join("") : "ABCDEFGHIJKLMNOPQRSTUVWXYZ-";
  return [...new Set([..."1234567890", ...[...ids].sort()])];
}

/** By method and path. Given a microphone, the booth takes no audio from the page. */
export function requestHandlers(booth: Booth, microphone?: BoothMicrophone): Map<string, Handler> {
  const { title } = booth.parts.opening.exam;
  const view: BoothView = { title, microphone: microphone ? "booth" : "browser", keys: keyboardFor(booth) };
  const id = async (request: IncomingMessage): Promise<string> =>
    new TextDecoder().decode(await readBody(request, maxIdBytes));
  const token = (request: IncomingMessage): string => request.headers.authorization?.replace(/^Bearer /, "") ?? "";
  const step = (query: URLSearchParams): number => wholeNumber(query, "step", 0, 1e6);

  const handlers: Record<string, Handler> = {
    "GET /api/booth": () => view,
    "POST /api/look-up": async (request) => booth.lookUp(await id(request)),
    "POST /api/sign-in": async (request) => booth.signIn(await id(request)),
    "GET /api/sitting": (request) => booth.view(token(request)),
    "POST /api/move-on": (request, query) => booth.moveOn(token(request), step(query)),
    "POST /api/begin": async (request, query) => {
      const begun = booth.begin(token(request), step(query));
      await microphone?.start(`${token(request)} ${begun.step}`, booth.secondsAllowed(token(request), begun.step));
      return begun;
    },
    "POST /api/answer": async (request, query) => {
      const seconds = booth.secondsAllowed(token(request), step(query));
      if (microphone) {
        await readBody(request, 0);
        const now = booth.view(token(request));
        if (now.step > step(query)) return now; // saved already, and the reply was lost
        return booth.answer(token(request), step(query), await microphone.finish(`${token(request)} ${step(query)}`));
      }
      const sampleRate = wholeNumber(query, "rate", minSampleRate, maxSampleRate);
      const body = await readBody(request, seconds * sampleRate * Int16Array.BYTES_PER_ELEMENT);
      if (request.headers["content-type"] !== "application/octet-stream" || body.length % 2 !== 0) {
        throw new Refusal(httpStatus.badRequest, "An answer is audio, as 16-bit samples.");
      }
      return booth.answer(token(request), step(query), { samples: new Int16Array(body.buffer), sampleRate });
    },
  };
  if (microphone) {
    handlers["POST /api/check"] = () => microphone.start("check", checkSeconds);
    handlers["POST /api/stop"] = () => microphone.stop();
    handlers["GET /api/level"] = () => microphone.level();
  }
  return new Map(Object.entries(handlers));
}
