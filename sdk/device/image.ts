// Packs and lessons in MCUboot's image format.
import { fromHex, toHex } from "@exodus/bytes/hex.js";
import { sha256 } from "#assets";
import {
  ImageHeader,
  Tlv,
  hashBytes,
  imageMagic,
  nonBootableFlag,
  plainTlvMagic,
  protectedTlvMagic,
  signatureBytes,
  tlvHeaderBytes,
} from "../../assembly/layout/image.js";
import { LessonField, lessonMagic } from "../../assembly/layout/lesson.js";
import { PackField, packMagic } from "../../assembly/layout/pack.js";
import { Fault } from "../../assembly/layout/smp.js";
import { DeviceFault } from "./faults.js";
import { numberAt } from "./fields.js";

export interface Image {
  /** Without the padding that `imgtool --pad` adds. */
  bytes: Uint8Array;
  kind: "pack" | "lesson";
  payload: Uint8Array;
  /** The version of the payload's format. */
  format: number;
  counter: number;
  /** Of the header, the payload and the protected TLVs, in hex. */
  hash: string;
  signature: Uint8Array | null;
}

export interface Signer {
  /** The public key as DER (SubjectPublicKeyInfo). */
  publicKey: Uint8Array;
  /** The Ed25519 signature of `message`. */
  sign(message: Uint8Array): Uint8Array | Promise<Uint8Array>;
}

function magicOf(bytes: Uint8Array): number | null {
  return bytes.length >= ImageHeader.Bytes ? numberAt(bytes, 0) : null;
}

export function isImage(bytes: Uint8Array): boolean {
  return magicOf(bytes) === imageMagic;
}

export function kindOf(payload: Uint8Array): Image["kind"] | null {
  return magicOf(payload) === packMagic ? "pack" : magicOf(payload) === lessonMagic ? "lesson" : null;
}

function little16(...values: number[]): number[] {
  return values.flatMap((value) => [value & 255, (value >> 8) & 255]);
}

function tlvArea(magic: number, tlvs: [Tlv, ArrayLike<number>][]): number[] {
  const body = tlvs.flatMap(([type, value]) => [...little16(type, value.length), ...Array.from(value)]);
  return [...little16(magic, tlvHeaderBytes + body.length), ...body];
}

/** The image's version is the pack's own; a lesson's is 0.0.0. Without a signer it has a hash only. */
export async function writeImage(payload: Uint8Array, signer: Signer | null, counter: number = 0): Promise<Uint8Array> {
  const protectedTlvs = tlvArea(protectedTlvMagic, [[Tlv.SecurityCounter, little16(counter, counter >>> 16)]]);
  const signed = new Uint8Array(ImageHeader.Bytes + payload.length + protectedTlvs.length);
  const view = new DataView(signed.buffer);
  const release = kindOf(payload) === "pack" ? numberAt(payload, PackField.Release) : 0;
  view.setUint32(ImageHeader.Magic, imageMagic, true);
  view.setUint16(ImageHeader.HeaderBytes, ImageHeader.Bytes, true);
  view.setUint16(ImageHeader.ProtectedBytes, protectedTlvs.length, true);
  view.setUint32(ImageHeader.PayloadBytes, payload.length, true);
  view.setUint8(ImageHeader.Major, release >>> 24);
  view.setUint8(ImageHeader.Minor, release >>> 16);
  view.setUint16(ImageHeader.Revision, release, true);
  signed.set(payload, ImageHeader.Bytes);
  signed.set(protectedTlvs, ImageHeader.Bytes + payload.length);

  const hash = fromHex(await sha256(signed));
  const tlvs: [Tlv, Uint8Array][] = [[Tlv.Sha256, hash]];
  if (signer) tlvs.push([Tlv.KeyHash, fromHex(await sha256(signer.publicKey))], [Tlv.Ed25519, await signer.sign(hash)]);
  const plainTlvs = tlvArea(plainTlvMagic, tlvs);
  const image = new Uint8Array(signed.length + plainTlvs.length);
  image.set(signed);
  image.set(plainTlvs, signed.length);
  return image;
}

/** An area's TLVs by type, and where it ends. */
function readTlvs(bytes: Uint8Array, start: number, magic: number): { tlvs: Map<Tlv, Uint8Array>; end: number } {
  const read16 = (at: number): number => bytes[at] | (bytes[at + 1] << 8);
  const end = start + read16(start + 2);
  const tlvs = new Map<Tlv, Uint8Array>();
  let at = start + tlvHeaderBytes;
  for (; at + tlvHeaderBytes <= end; at += tlvHeaderBytes + read16(at + 2)) {
    tlvs.set(read16(at), bytes.subarray(at + tlvHeaderBytes).subarray(0, read16(at + 2)));
  }
  if (read16(start) !== magic || at !== end || end > bytes.length) throw new DeviceFault(Fault.Damaged);
  return { tlvs, end };
}

/** Checks the layout and the hash. Whether the signature is good depends on the device's keys. */
export async function readImage(bytes: Uint8Array): Promise<Image> {
  if (!isImage(bytes)) throw new DeviceFault(Fault.NotAnImage);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const headerBytes = view.getUint16(ImageHeader.HeaderBytes, true);
  if (view.getUint32(ImageHeader.Flags, true) & ~nonBootableFlag) {
    throw new DeviceFault(Fault.NotAnImage, "it is encrypted, compressed or tied to an address");
  }
  if (headerBytes < ImageHeader.Bytes || headerBytes % 4 !== 0) {
    throw new DeviceFault(Fault.NotAnImage, "its header size must be a multiple of 4, from 32");
  }
  const payloadEnd = headerBytes + view.getUint32(ImageHeader.PayloadBytes, true);
  const signedBytes = payloadEnd + view.getUint16(ImageHeader.ProtectedBytes, true);
  const protectedTlvs = signedBytes > payloadEnd ? readTlvs(bytes, payloadEnd, protectedTlvMagic).tlvs : null;
  const { tlvs, end } = readTlvs(bytes, signedBytes, plainTlvMagic);
  const [hash, signature, counter] = [
    tlvs.get(Tlv.Sha256),
    tlvs.get(Tlv.Ed25519),
    protectedTlvs?.get(Tlv.SecurityCounter),
  ];
  if (hash?.length !== hashBytes) throw new DeviceFault(Fault.NotAnImage, "it has no SHA-256");
  if (toHex(hash) !== (await sha256(bytes.subarray(0, signedBytes)))) throw new DeviceFault(Fault.Damaged);

  const payload = bytes.subarray(headerBytes, payloadEnd);
  const kind = kindOf(payload);
  if (!kind) throw new DeviceFault(Fault.WrongKind);
  return {
    bytes: bytes.subarray(0, end),
    kind,
    payload,
    format: numberAt(payload, kind === "pack" ? PackField.Version : LessonField.Version),
    counter: counter?.length === 4 ? numberAt(counter, 0) : 0,
    hash: toHex(hash),
    signature: signature?.length === signatureBytes ? signature : null,
  };
}
