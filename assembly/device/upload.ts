// The image group's upload: into the spare slot, with checkpoints in the state so that it resumes after a power cut.
import { StateField, Trial } from "../layout/flash";
import { ImageHeader, ImageKind, hashBytes, imageMagic } from "../layout/image";
import { Fault } from "../layout/smp";
import { copyBytes } from "../work-area";
import { allBytesAre, loadBig16, loadLittle16, sameBytes } from "./bytes";
import { Major, writeFlag, writeHead, writeNumber } from "./cbor";
import { erase, flush, seek, write } from "./flash";
import { matchKey, offKey } from "./keys";
import { sha256 } from "./platform";
import { Device, Request } from "./ram";
import { forgetUpload, spareSlot, trialOf } from "./slots";
import { saveState, setStateField, stateField } from "./state";

const minCheckpointBytes = 16384;

function uploadOffset(device: Device): i32 {
  const kind = stateField(device, StateField.UploadKind);
  return device.slotOffset(kind, spareSlot(device, kind));
}

function uploadSha(device: Device): usize {
  return device.state + StateField.UploadSha256 * 4;
}

/** Goes back to the last checkpoint. What follows it may be torn, and is erased again. */
export function rewindUpload(device: Device): void {
  device.uploadedBytes = stateField(device, StateField.UploadSafeBytes);
  seek(device.uploadWriter, uploadOffset(device) + device.uploadedBytes);
}

export function isUploading(device: Device, kind: ImageKind): bool {
  const unfinished = device.uploadedBytes < stateField(device, StateField.UploadBytes);
  return unfinished && stateField(device, StateField.UploadKind) == kind;
}

/** Major, minor and revision, as one number that sorts. */
function versionOf(header: usize): u32 {
  return (loadBig16(header + ImageHeader.Major) << 16) | loadLittle16(header + ImageHeader.Revision);
}

function begin(device: Device, request: Request): Fault {
  const kind = max(request.image, 0);
  if (kind >= ImageKind.Count || request.len < 0) return Fault.Invalid;
  if (trialOf(device, kind) == Trial.Started) return Fault.OnTrial;
  if (request.len > device.slotBytes(kind)) return Fault.TooLarge;
  if (request.dataBytes > request.len) return Fault.Overrun;
  const header = request.data;
  if (request.dataBytes < ImageHeader.Bytes) return Fault.NotAnImage;
  if ((loadLittle16(header) | (loadLittle16(header + 2) << 16)) != <i32>imageMagic) return Fault.NotAnImage;
  const running = device.running(kind).start;
  if (request.upgrade && running && versionOf(header) <= versionOf(running)) return Fault.NotAnUpgrade;

  const sameSize = stateField(device, StateField.UploadBytes) == request.len;
  const sameKind = stateField(device, StateField.UploadKind) == kind;
  if (sameSize && sameKind && request.sha && sameBytes(request.sha, uploadSha(device), hashBytes)) return Fault.None;

  setStateField(device, StateField.TrialState + kind, Trial.None);
  setStateField(device, StateField.UploadKind, kind);
  setStateField(device, StateField.UploadBytes, request.len);
  setStateField(device, StateField.UploadSafeBytes, 0);
  if (request.sha) copyBytes(uploadSha(device), request.sha, hashBytes);
  else memory.fill(uploadSha(device), 0, hashBytes);
  rewindUpload(device);
  if (saveState(device)) return Fault.None;
  forgetUpload(device);
  return Fault.FlashFailed;
}

function checkpoint(device: Device): bool {
  setStateField(device, StateField.UploadSafeBytes, device.uploadedBytes);
  return saveState(device);
}

function storeChunk(device: Device, data: usize, bytes: i32): bool {
  const writer = device.uploadWriter;
  const total = stateField(device, StateField.UploadBytes);
  for (let done = 0; done < bytes;) {
    const inSector = device.uploadedBytes % device.sectorBytes;
    const count = min(device.sectorBytes - inSector, bytes - done);
    if (inSector == 0 && !erase(device, writer.offset)) return false;
    if (!write(device, writer, data + done, count)) return false;
    done += count;
    device.uploadedBytes += count;
    if (device.uploadedBytes == total) return flush(device, writer) && checkpoint(device);
    if (device.uploadedBytes % max(device.sectorBytes, minCheckpointBytes) == 0 && !checkpoint(device)) return false;
  }
  return true;
}

/** A chunk at another offset than the expected one is answered with the expected one, so repeats do no harm. */
export function upload(device: Device, request: Request): Fault {
  if (request.off < 0 || !request.data) return Fault.Invalid;
  const fault = request.off == 0 ? begin(device, request) : Fault.None;
  if (fault) return fault;
  const total = stateField(device, StateField.UploadBytes);
  if (request.off == device.uploadedBytes) {
    if (request.dataBytes > total - request.off) return Fault.Overrun;
    if (!storeChunk(device, request.data, request.dataBytes)) {
      rewindUpload(device);
      return Fault.FlashFailed;
    }
  }
  const checked = total > 0 && device.uploadedBytes == total && !allBytesAre(0, uploadSha(device), hashBytes);
  writeHead(device.cursor, Major.Map, checked ? 2 : 1);
  writeNumber(device.cursor, offKey, device.uploadedBytes);
  if (checked) {
    sha256(device.flash + uploadOffset(device), total, device.digest);
    const match = sameBytes(device.digest, uploadSha(device), hashBytes);
    writeFlag(device.cursor, matchKey, match);
    if (!match) forgetUpload(device);
  }
  return Fault.None;
}
