import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { ErrorCode } from "../sdk/errors.js";
import { readFailure, unreadable } from "./unreadable.js";

/** ZIP, as in .xlsx, .docx and .ods; and the compound file of .xls and .doc. */
const officeSignatures = ["504b0304", "d0cf11e0"];

/** Reads a user's file or pipe, and refuses one of more than `maxBytes` without holding it. */
export async function readBytes(path: string, maxBytes: number, code: ErrorCode = "bad-input"): Promise<Buffer> {
  const limit = `it is larger than ${Math.round(maxBytes / 2 ** 20)} MB`;
  const tooLarge = (): Error => unreadable("too-large", path, limit, "Check that it is the right file, or split it.");
  try {
    if ((await stat(path)).size > maxBytes) throw tooLarge();
    const bytes = Buffer.concat(await createReadStream(path, { end: maxBytes, highWaterMark: 1 << 20 }).toArray());
    if (bytes.length > maxBytes) throw tooLarge();
    return bytes;
  } catch (error) {
    throw readFailure(code, path, error);
  }
}

/** Reads UTF-8, or UTF-16 with its byte-order mark. Every line ending becomes "\n". */
export async function readTextFile(path: string, maxBytes: number = 16 << 20): Promise<string> {
  const bytes = await readBytes(path, maxBytes);
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  const text = legacyHookDecode(bytes, "utf-8").replace(/\r\n?/g, "\n");
  const bad = text.search(/[\ufffd\0]/);
  if (bad < 0) return text;
  const advice = 'Save it as UTF-8 text (in a spreadsheet, as "CSV UTF-8").';
  if (officeSignatures.includes(bytes.toString("hex", 0, 4))) {
    throw unreadable("bad-input", path, "it is a workbook, a word processor's file or an archive", advice);
  }
  throw unreadable("bad-input", path, `line ${text.slice(0, bad).split("\n").length} is not UTF-8 text`, advice);
}
