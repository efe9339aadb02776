// The handheld's specification, and where its parts lie in the module's memory.
import { type KeyObject, randomBytes } from "node:crypto";
import { fromHex } from "@exodus/bytes/hex.js";
import { BoardField, deviceIdBytes, deviceRamBytes, stateSectors } from "../assembly/layout/board.js";
import { rawPublicKey } from "../host/keys.js";
import { UtterkitError } from "../sdk/errors.js";

export interface FlashSizes {
  sectorBytes: number;
  packSlotBytes: number;
  lessonSlotBytes: number;
  logBytes: number;
}

export interface BoardOptions extends Partial<FlashSizes> {
  /** The key that it trusts for packs and lessons. */
  trust: KeyObject;
  trustLessons?: KeyObject;
  /** 16 hex digits; random by default. */
  id?: string;
  ramBytes?: number;
  /** The microphone's. */
  sampleRate?: number;
}

export type Board = BoardOptions & Required<Omit<BoardOptions, "trustLessons">>;

/** By default there is room for the largest `standard` pack, and for the longest passage under it. */
export function completeBoard(options: BoardOptions): Board {
  const sectorBytes = options.sectorBytes ?? 4096;
  const board = {
    ...options,
    id: options.id ?? randomBytes(deviceIdBytes).toString("hex"),
    sectorBytes,
    packSlotBytes: options.packSlotBytes ?? (2 << 20) + sectorBytes,
    lessonSlotBytes: options.lessonSlotBytes ?? 256 << 10,
    logBytes: options.logBytes ?? 512 << 10,
    ramBytes: options.ramBytes ?? (2 << 20) + deviceRamBytes,
    sampleRate: options.sampleRate ?? 16000,
  };
  if ([board.packSlotBytes, board.lessonSlotBytes, board.logBytes].some((bytes) => bytes % sectorBytes !== 0)) {
    throw new UtterkitError("bad-call", `the slots and the log must be whole sectors of ${sectorBytes / 1024} KiB.`);
  }
  return board;
}

export function flashBytes({ sectorBytes, packSlotBytes, lessonSlotBytes, logBytes }: FlashSizes): number {
  return stateSectors * sectorBytes + 2 * packSlotBytes + 2 * lessonSlotBytes + logBytes;
}

/** The record that `boot` takes. */
export function boardRecord(board: Board, flashAddress: number): Uint8Array {
  const fields = new Uint32Array(BoardField.Count);
  fields[BoardField.Flash] = flashAddress;
  fields[BoardField.SectorBytes] = board.sectorBytes;
  fields[BoardField.PackSlotBytes] = board.packSlotBytes;
  fields[BoardField.LessonSlotBytes] = board.lessonSlotBytes;
  fields[BoardField.LogBytes] = board.logBytes;
  fields[BoardField.SampleRate] = board.sampleRate;
  const record = new Uint8Array(fields.buffer);
  record.set(fromHex(board.id.replaceAll("-", "")).subarray(0, deviceIdBytes), BoardField.Id * 4);
  record.set(rawPublicKey(board.trust), BoardField.PackKey * 4);
  if (board.trustLessons) record.set(rawPublicKey(board.trustLessons), BoardField.LessonKey * 4);
  return record;
}
