import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { UtterkitError } from "../sdk/errors.js";

async function readKey(path: string, kind: string, parse: (pem: Buffer) => KeyObject): Promise<KeyObject> {
  const advice = "Make a pair with `utterkit keygen KEY`.";
  const pem = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
    throw new UtterkitError("bad-input", `cannot read the key ${path} (${cause.code}). ${advice}`, { cause });
  });
  let key: KeyObject;
  try {
    key = parse(pem);
  } catch (cause) {
    throw new UtterkitError("bad-input", `${path} is not an unencrypted ${kind} key in PEM. ${advice}`, { cause });
  }
  if (key.asymmetricKeyType !== "ed25519") {
    throw new UtterkitError("bad-input", `${path} is a key of type ${key.asymmetricKeyType}, not Ed25519. ${advice}`);
  }
  return key;
}

/** An Ed25519 private key from a PKCS #8 PEM file. */
export function readPrivateKey(path: string): Promise<KeyObject> {
  return readKey(path, "private", createPrivateKey);
}

/** An Ed25519 public key from a PEM file. */
export function readPublicKey(path: string): Promise<KeyObject> {
  return readKey(path, "public", createPublicKey);
}

/** The 32 bytes that a device holds of a key's public half. */
export function rawPublicKey(key: KeyObject): Uint8Array {
  return Buffer.from(key.export({ format: "jwk" }).x ?? "", "base64url");
}

async function writeNew(path: string, pem: string | Buffer, mode: number): Promise<void> {
  await writeFile(path, pem, { flag: "wx", mode, flush: true }).catch((cause: NodeJS.ErrnoException) => {
    const problem =
      cause.code === "EEXIST"
        ? `${path} exists already, and a key is never overwritten. Choose another name.`
        : `cannot write ${path} (${cause.code}). Choose a folder that you may write to.`;
    throw new UtterkitError("bad-input", problem, { cause });
  });
}

/** Writes a new private key to `path`, for its owner's eyes only, and its public key to `path`.pub. */
export async function writeKeyPair(path: string): Promise<void> {
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeNew(path, privateKey.export({ type: "pkcs8", format: "pem" }), 0o600);
  try {
    await writeNew(`${path}.pub`, publicKey.export({ type: "spki", format: "pem" }), 0o644);
  } catch (error) {
    await rm(path);
    throw error;
  }
}
