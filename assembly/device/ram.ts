// The device's RAM area: a `Device`, its buffers, and from `deviceRamBytes` on the engine's work area.
import { BoardField, ViewField, deviceRamBytes, stateSectors } from "../layout/board";
import { StateField } from "../layout/flash";
import { ImageKind, hashBytes } from "../layout/image";
import { maxTitleBytes, runBytes } from "../layout/lesson";
import { Fault, IdentityField, LabelField, frameBytes } from "../layout/smp";
import { get32 } from "../work-area";

/** No write to flash crosses a multiple of this, the page of common NOR chips. */
export const pageBytes = 256;
export const inputBytes = 128;
export const maxSamples = frameBytes / 2;

/** An MCUboot image in flash. An address is 0 where the image has no such part. */
@unmanaged
export class Image {
  start: usize;
  payload: usize;
  payloadBytes: i32;
  /** What the hash covers: header, payload and protected TLVs. */
  signedBytes: i32;
  counter: u32;
  hash: usize;
  signature: usize;
}

/** Gathers bytes into pages. The page's buffer follows it. */
@unmanaged
export class Writer {
  /** Where in flash the held bytes go. */
  offset: i32;
  heldBytes: i32;
}

/** The keys of a request that any command knows. A number that is absent is −1, and a string's address 0. */
@unmanaged
export class Request {
  off: i32;
  len: i32;
  image: i32;
  rate: i32;
  seq: i32;
  data: usize;
  dataBytes: i32;
  /** Only when it has 32 bytes. */
  sha: usize;
  hash: usize;
  hashBytes: i32;
  confirm: bool;
  upgrade: bool;
}

/** A place in a buffer of CBOR. */
@unmanaged
export class Cursor {
  at: usize;
  end: usize;
  failed: bool;
}

/** How far the host has come with a reading of its own. */
export enum Remote {
  None,
  Prompt,
  Audio,
  Finished,
}

const writerBytes = <i32>offsetof<Writer>() + pageBytes;
const boardAt = 256;
const stateAt = boardAt + BoardField.Count * 4;
const viewAt = stateAt + StateField.Count * 4;
const imagesAt = viewAt + ViewField.Count * 4;
const requestAt = imagesAt + (ImageKind.Count + 1) * <i32>offsetof<Image>();
const cursorAt = requestAt + 64;
const writersAt = cursorAt + 16;
const digestAt = writersAt + 2 * writerBytes;
const identityAt = digestAt + hashBytes;
const labelAt = identityAt + IdentityField.Count * 4;
const inputAt = labelAt + LabelField.Count * 4 + maxTitleBytes;
const lineAt = inputAt + inputBytes;
const receivedAt = (lineAt + 128 + 15) & ~15;
const replyAt = receivedAt + frameBytes;
const samplesAt = replyAt + frameBytes;
const runAt = samplesAt + maxSamples * 2;
export const usedRamBytes = runAt + runBytes;

@unmanaged
export class Device {
  workBytes: i32;
  inputAt: i32;
  inputEnd: i32;

  // A restart clears everything from here on.
  fault: Fault;
  booted: bool;
  restartDue: bool;

  lastTwoBytes: i32;
  inLine: bool;
  /** Bytes of the frame so far, or −1 between frames. */
  frameAt: i32;
  bits: i32;
  bitCount: i32;
  packetReady: bool;

  /** Where in flash the next state record goes, unless that is the end of a sector. */
  stateOffset: i32;
  uploadedBytes: i32;
  /** Bit masks by `ImageKind`: yet to be tested since the restart, and to be confirmed if the test is passed. */
  testsDue: i32;
  testsForGood: i32;
  testStep: i32;

  logHead: i32;
  logged: i32;
  /** The offset of the record that the host is reading, or −1. */
  logCursor: i32;

  remote: Remote;
  remotePromptBytes: i32;
  /** Bytes of the prompt, or of audio, so far. */
  remoteBytes: i32;
  remoteResult: usize;
  /** When the host or the microphone was last heard from. */
  heardMs: u32;

  inLesson: bool;
  /** Of the latest result, if the log had no room for it. */
  refusedRecordBytes: i32;
  sitting: i32;
  attempt: i32;
  samplesOnWord: i32;

  private at(offset: i32): usize {
    return changetype<usize>(this) + offset;
  }

  get board(): usize {
    return this.at(boardAt);
  }

  /** A copy of the state record, which `saveState` makes durable. */
  get state(): usize {
    return this.at(stateAt);
  }

  get view(): usize {
    return this.at(viewAt);
  }

  /** Its `payload` is 0 when there is none. */
  running(kind: ImageKind): Image {
    return changetype<Image>(this.at(imagesAt + kind * offsetof<Image>()));
  }

  get candidate(): Image {
    return this.running(ImageKind.Count);
  }

  get pack(): usize {
    return this.running(ImageKind.Pack).payload;
  }

  get lesson(): usize {
    return this.running(ImageKind.Lesson).payload;
  }

  get request(): Request {
    return changetype<Request>(this.at(requestAt));
  }

  get cursor(): Cursor {
    return changetype<Cursor>(this.at(cursorAt));
  }

  get uploadWriter(): Writer {
    return changetype<Writer>(this.at(writersAt));
  }

  get logWriter(): Writer {
    return changetype<Writer>(this.at(writersAt + writerBytes));
  }

  get digest(): usize {
    return this.at(digestAt);
  }

  /** The label follows it directly. */
  get identity(): usize {
    return this.at(identityAt);
  }

  get label(): usize {
    return this.at(labelAt);
  }

  get labelBytes(): i32 {
    return LabelField.Count * 4 + get32(this.label, LabelField.TitleBytes);
  }

  get input(): usize {
    return this.at(inputAt);
  }

  get line(): usize {
    return this.at(lineAt);
  }

  /** A frame: the packet begins 2 bytes in. So does the reply's. */
  get received(): usize {
    return this.at(receivedAt);
  }

  get reply(): usize {
    return this.at(replyAt);
  }

  get samples(): usize {
    return this.at(samplesAt);
  }

  get run(): usize {
    return this.at(runAt);
  }

  get work(): usize {
    return this.at(deviceRamBytes);
  }

  get flash(): usize {
    return <usize>get32(this.board, BoardField.Flash);
  }

  get sectorBytes(): i32 {
    return get32(this.board, BoardField.SectorBytes);
  }

  slotBytes(kind: ImageKind): i32 {
    return get32(this.board, BoardField.PackSlotBytes + kind);
  }

  slotOffset(kind: ImageKind, slot: i32): i32 {
    const before = kind == ImageKind.Pack ? 0 : 2 * this.slotBytes(ImageKind.Pack);
    return stateSectors * this.sectorBytes + before + slot * this.slotBytes(kind);
  }

  get logOffset(): i32 {
    return this.slotOffset(ImageKind.Lesson, 2);
  }

  get logBytes(): i32 {
    return get32(this.board, BoardField.LogBytes);
  }
}
