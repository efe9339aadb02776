import { BoardField, deviceIdBytes } from "../layout/board";
import { StateField, Trial } from "../layout/flash";
import { ImageKind, hashBytes, publicKeyBytes } from "../layout/image";
import { Fault, HeldField, IdentityField, identityMagic, identityVersion } from "../layout/smp";
import { copyBytes, set32 } from "../work-area";
import { Major, writeHead, writeString } from "./cbor";
import { newestFormat } from "./image";
import { dataKey } from "./keys";
import { freeLogBytes } from "./log";
import { Device } from "./ram";
import { trialOf } from "./slots";
import { stateField } from "./state";

function describeHeld(device: Device, kind: ImageKind, held: usize): void {
  const image = device.running(kind);
  set32(held, HeldField.SlotBytes, device.slotBytes(kind));
  set32(held, HeldField.Format, newestFormat(kind));
  set32(held, HeldField.Counter, stateField(device, StateField.Counter + kind));
  set32(held, HeldField.OnTrial, <i32>(trialOf(device, kind) == Trial.Started));
  set32(held, HeldField.PayloadBytes, image.payloadBytes);
  if (image.hash) copyBytes(held + HeldField.Hash * 4, image.hash, hashBytes);
}

export function identify(device: Device): Fault {
  const identity = device.identity;
  memory.fill(identity, 0, IdentityField.Count * 4);
  set32(identity, IdentityField.Magic, identityMagic);
  set32(identity, IdentityField.Version, identityVersion);
  copyBytes(identity + IdentityField.Id * 4, device.board + BoardField.Id * 4, deviceIdBytes);
  set32(identity, IdentityField.WorkBytes, device.workBytes);
  set32(identity, IdentityField.Testing, <i32>(device.testsDue != 0));
  set32(identity, IdentityField.Fault, device.fault);
  set32(identity, IdentityField.Collected, stateField(device, StateField.Collected));
  set32(identity, IdentityField.Logged, device.logged);
  set32(identity, IdentityField.LogFreeBytes, freeLogBytes(device));
  copyBytes(identity + IdentityField.PackKey * 4, device.board + BoardField.PackKey * 4, 2 * publicKeyBytes);
  for (let kind = 0; kind < ImageKind.Count; kind++) {
    describeHeld(device, kind, identity + (IdentityField.Held + kind * HeldField.Count) * 4);
  }
  writeHead(device.cursor, Major.Map, 1);
  writeString(device.cursor, dataKey, Major.Bytes, identity, IdentityField.Count * 4 + device.labelBytes);
  return Fault.None;
}
