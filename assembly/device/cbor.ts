// The part of CBOR (RFC 8949) that SMP uses. A cursor never passes its end: it fails instead, and stays failed.
import { copyBytes } from "../work-area";
import { Cursor } from "./ram";

export enum Major {
  Unsigned,
  Negative,
  Bytes,
  Text,
  Array,
  Map,
  Tag,
  Simple,
}

/** In place of a count. */
export const indefinite: i64 = -1;
export const falseByte = 0xf4;
export const trueByte = 0xf5;
const breakByte = 0xff;
const maxDepth = 8;

/** Moves past `bytes` and returns where they begin, or 0 if there are not so many. */
export function advance(cursor: Cursor, bytes: i64): usize {
  if (<u64>bytes > <u64>(cursor.end - cursor.at)) cursor.failed = true;
  if (cursor.failed) return 0;
  cursor.at += <usize>bytes;
  return cursor.at - <usize>bytes;
}

/** A break at the end of the buffer. */
export function peek(cursor: Cursor): i32 {
  return cursor.at < cursor.end ? <i32>load<u8>(cursor.at) : breakByte;
}

export function readBigEndian(cursor: Cursor, bytes: i32): u64 {
  const start = advance(cursor, bytes);
  let value: u64 = 0;
  for (let at = 0; start && at < bytes; at++) value = (value << 8) | load<u8>(start + at);
  return value;
}

/** Reads an item's head, which must be of `major`. Returns its number, length or count, at most 2^62. */
export function readHead(cursor: Cursor, major: Major): i64 {
  const first = <i32>readBigEndian(cursor, 1);
  const info = first & 31;
  if (first >> 5 == major) {
    if (info < 24) return info;
    if (info < 28) return <i64>min<u64>(readBigEndian(cursor, 1 << (info - 24)), (<u64>1) << 62);
    if (info == 31 && (major == Major.Array || major == Major.Map)) return indefinite;
  }
  cursor.failed = true;
  return 0;
}

/** Whether an array or map of `count` goes on after `done` entries. */
export function hasMore(cursor: Cursor, count: i64, done: i32): bool {
  if (cursor.failed) return false;
  if (count != indefinite) return done < count;
  if (peek(cursor) != breakByte) return true;
  advance(cursor, 1);
  return false;
}

export function skipItem(cursor: Cursor, depth: i32): void {
  if (depth == maxDepth) cursor.failed = true;
  const major = <Major>(peek(cursor) >> 5);
  const count = readHead(cursor, major);
  if (cursor.failed) return;
  if (major == Major.Bytes || major == Major.Text) advance(cursor, count);
  if (major == Major.Tag) skipItem(cursor, depth + 1);
  for (let done = 0; (major == Major.Array || major == Major.Map) && hasMore(cursor, count, done); done++) {
    skipItem(cursor, depth + 1);
    if (major == Major.Map) skipItem(cursor, depth + 1);
  }
}

function writeBigEndian(cursor: Cursor, value: u64, bytes: i32): void {
  const start = advance(cursor, bytes);
  for (let at = 0; start && at < bytes; at++) store<u8>(start + at, value >> (8 * (bytes - 1 - at)));
}

export function writeHead(cursor: Cursor, major: Major, value: u32): void {
  const bytes = value < 24 ? 0 : value < 0x100 ? 1 : value < 0x10000 ? 2 : 4;
  writeBigEndian(cursor, (major << 5) | (bytes == 0 ? <i32>value : 24 + ctz(bytes)), 1);
  writeBigEndian(cursor, value, bytes);
}

/** `key` and `last` are as in keys.ts. */
export function writeKey(cursor: Cursor, key: u64, last: u8 = 0): void {
  const bytes = 8 - ((<i32>clz(key)) >> 3);
  writeHead(cursor, Major.Text, last ? bytes + 1 : bytes);
  writeBigEndian(cursor, key, bytes);
  if (last) writeBigEndian(cursor, last, 1);
}

export function writeNumber(cursor: Cursor, key: u64, value: u32, last: u8 = 0): void {
  writeKey(cursor, key, last);
  writeHead(cursor, Major.Unsigned, value);
}

export function writeFlag(cursor: Cursor, key: u64, value: bool, last: u8 = 0): void {
  writeKey(cursor, key, last);
  writeBigEndian(cursor, value ? trueByte : falseByte, 1);
}

export function writeString(cursor: Cursor, key: u64, major: Major, source: usize, bytes: i32): void {
  writeKey(cursor, key);
  writeHead(cursor, major, bytes);
  const target = advance(cursor, bytes);
  if (target) copyBytes(target, source, bytes);
}
