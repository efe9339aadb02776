// Reads and verifies an MCUboot image in a slot.
import { BoardField } from "../layout/board";
import { StateField } from "../layout/flash";
import {
  ImageHeader,
  ImageKind,
  Tlv,
  hashBytes,
  imageMagic,
  nonBootableFlag,
  plainTlvMagic,
  protectedTlvMagic,
  publicKeyBytes,
  signatureBytes,
  tlvHeaderBytes,
} from "../layout/image";
import { LessonField, lessonMagic, lessonVersion } from "../layout/lesson";
import { PackField, packMagic, packVersion } from "../layout/pack";
import { Fault } from "../layout/smp";
import { get32 } from "../work-area";
import { allBytesAre, loadLittle16, sameBytes } from "./bytes";
import { sha256, verifyEd25519 } from "./platform";
import { Device, Image } from "./ram";
import { stateField } from "./state";

/** Reads an area of TLVs of at most `room` bytes. Returns its size, or −1. */
function readTlvs(image: Image, area: usize, room: i32, magic: i32): i32 {
  if (room < tlvHeaderBytes || loadLittle16(area) != magic) return -1;
  const areaBytes = loadLittle16(area + 2);
  if (areaBytes > room) return -1;
  let at = tlvHeaderBytes;
  while (at + tlvHeaderBytes <= areaBytes) {
    const type = loadLittle16(area + at);
    const bytes = loadLittle16(area + at + 2);
    const value = area + at + tlvHeaderBytes;
    at += tlvHeaderBytes + bytes;
    if (at > areaBytes) return -1;
    if (magic == protectedTlvMagic) {
      if (type == Tlv.SecurityCounter && bytes == 4)
        image.counter = loadLittle16(value) | (loadLittle16(value + 2) << 16);
    } else if (type == Tlv.Sha256 && bytes == hashBytes) {
      image.hash = value;
    } else if (type == Tlv.Ed25519 && bytes == signatureBytes) {
      image.signature = value;
    }
  }
  return at == areaBytes ? areaBytes : -1;
}

export function clearImage(image: Image): void {
  memory.fill(changetype<usize>(image), 0, offsetof<Image>());
}

/** Finds the parts of the image in a slot, reading nothing outside it, and leaves them in `device.candidate`. */
export function readImage(device: Device, kind: ImageKind, slot: i32): Fault {
  const image = device.candidate;
  const start = device.flash + device.slotOffset(kind, slot);
  const room = device.slotBytes(kind);
  clearImage(image);
  if (load<u32>(start) != <u32>imageMagic) return Fault.NotAnImage;
  const headerBytes = loadLittle16(start + ImageHeader.HeaderBytes);
  const protectedBytes = loadLittle16(start + ImageHeader.ProtectedBytes);
  const payloadBytes = load<i32>(start + ImageHeader.PayloadBytes);
  if (load<i32>(start + ImageHeader.Flags) & ~nonBootableFlag) return Fault.NotAnImage;
  if (headerBytes < ImageHeader.Bytes || headerBytes % 4 != 0) return Fault.NotAnImage;
  if (payloadBytes < 0 || payloadBytes > room - headerBytes - protectedBytes) return Fault.Damaged;

  image.start = start;
  image.payload = start + headerBytes;
  image.payloadBytes = payloadBytes;
  image.signedBytes = headerBytes + payloadBytes + protectedBytes;
  const tlvs = image.payload + payloadBytes;
  if (protectedBytes > 0 && readTlvs(image, tlvs, protectedBytes, protectedTlvMagic) != protectedBytes) {
    return Fault.Damaged;
  }
  const plainBytes = readTlvs(image, tlvs + protectedBytes, room - image.signedBytes, plainTlvMagic);
  return plainBytes < 0 || image.hash == 0 ? Fault.Damaged : Fault.None;
}

/** Of the candidate, whose hash is in `device.digest`. */
function isSignedBy(device: Device, keyField: BoardField): bool {
  const key = device.board + keyField * 4;
  if (allBytesAre(0, key, publicKeyBytes)) return false;
  return verifyEd25519(device.candidate.signature, device.digest, hashBytes, key);
}

/** The newest format of this kind of payload that the device reads. */
export function newestFormat(kind: ImageKind): i32 {
  return kind == ImageKind.Pack ? packVersion : lessonVersion;
}

/** `readImage`, and then whether the device may run it. The payload's insides are for the self-test to judge. */
export function verifyImage(device: Device, kind: ImageKind, slot: i32): Fault {
  const fault = readImage(device, kind, slot);
  if (fault) return fault;
  const image = device.candidate;
  sha256(image.start, image.signedBytes, device.digest);
  if (!sameBytes(device.digest, image.hash, hashBytes)) return Fault.Damaged;
  if (image.signature == 0) return Fault.Unsigned;
  if (!isSignedBy(device, BoardField.PackKey)) {
    if (!isSignedBy(device, BoardField.LessonKey)) return Fault.UnknownKey;
    if (kind != ImageKind.Lesson) return Fault.LessonKeyOnly;
  }
  if (image.counter < <u32>stateField(device, StateField.Counter + kind)) return Fault.LowerCounter;

  const isPack = kind == ImageKind.Pack;
  if (image.payloadBytes < 8 || load<i32>(image.payload) != (isPack ? packMagic : lessonMagic)) return Fault.WrongKind;
  const format = get32(image.payload, isPack ? <i32>PackField.Version : <i32>LessonField.Version);
  return format > newestFormat(kind) ? Fault.NewerFormat : Fault.None;
}
