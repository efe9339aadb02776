import { toHex } from "@exodus/bytes/hex.js";
import { sha256 } from "#assets";
import { RecordField, flashVersion } from "../../assembly/layout/flash.js";
import { hashBytes } from "../../assembly/layout/image.js";
import { Command, Operation } from "../../assembly/layout/smp.js";
import { decodeResult } from "../decode-result.js";
import { UtterkitError } from "../errors.js";
import { readPrompt } from "../prompt/index.js";
import { garbled } from "./faults.js";
import { bytesAt, numberAt } from "./fields.js";
import { identifyAtRest, readLabel } from "./identify.js";
import type { Link } from "./link.js";
import type { LoggedResult } from "./logged-result.js";

/** Must not return before the result is durable. It may be given a result again, with the same `record` bytes. */
export type StoreResult = (logged: LoggedResult, record: Uint8Array) => Promise<unknown>;

export interface Collection {
  collected: number;
  /** Results that had decayed in the device's flash. */
  damaged: number;
}

/** Each acknowledgement is a write to the device's flash. */
const resultsPerAcknowledgement = 32;
const maxReads = 3;

function decodeRecord(device: string, record: Uint8Array): LoggedResult {
  if (numberAt(record, RecordField.Version) > flashVersion) {
    throw new UtterkitError("device", "the device's results are from a later release. Upgrade Utterkit to read them.");
  }
  const prompt = bytesAt(record, RecordField.Count, numberAt(record, RecordField.PromptBytes));
  const rest = record.subarray(RecordField.Count * 4 + prompt.length);
  const result = bytesAt(rest, 0, numberAt(record, RecordField.ResultBytes));
  const { engine, pack, lesson } = readLabel(rest.subarray(result.length));
  if (!pack || !lesson) throw garbled();
  return {
    device,
    sequence: numberAt(record, RecordField.Sequence),
    sitting: numberAt(record, RecordField.Sitting),
    lesson,
    item: numberAt(record, RecordField.Item),
    attempt: numberAt(record, RecordField.Attempt),
    text: readPrompt(prompt).text,
    result: decodeResult(result, prompt, pack, engine),
  };
}

/** The first record from number `seq` on, or null. Its seal catches what the line's 16-bit CRC lets through. */
async function readRecord(link: Link, seq: number): Promise<Uint8Array | null> {
  for (let reads = 0; reads < maxReads; reads++) {
    const record = await link.readParts(Operation.Read, Command.Log, { seq });
    if (record.length === 0) return null;
    if (toHex(record.subarray(-hashBytes)) === (await sha256(record.subarray(0, -hashBytes)))) return record;
  }
  throw garbled();
}

/** Hands over every result, and lets the device reuse the room of each only after `store` has returned. */
export async function collect(link: Link, store: StoreResult): Promise<Collection> {
  const { id, results, lastSequence } = await identifyAtRest(link);
  const acknowledge = (seq: number): Promise<unknown> => link.request(Operation.Write, Command.Log, { seq });
  let collected = 0;
  for (let next = lastSequence - results + 1; next <= lastSequence;) {
    const record = await readRecord(link, next);
    const logged = record && decodeRecord(id, record);
    if (!logged || logged.sequence > lastSequence) break;
    if (logged.sequence < next) throw garbled();
    await store(logged, record);
    next = logged.sequence + 1;
    if (++collected % resultsPerAcknowledgement === 0) await acknowledge(logged.sequence);
  }
  if (results > 0) await acknowledge(lastSequence);
  return { collected, damaged: results - collected };
}
