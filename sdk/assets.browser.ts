import { type Asset, asAsset } from "./asset.js";

// Each address is spelled out, because that is the form that bundlers look for. Paths are from `dist/sdk`.
const addresses: Record<string, () => URL> = {
  "dist/wasm/engine-simd.wasm": () => new URL("../wasm/engine-simd.wasm", import.meta.url),
  "dist/wasm/engine-scalar.wasm": () => new URL("../wasm/engine-scalar.wasm", import.meta.url),
  "dist/wasm/lesson.wasm": () => new URL("../wasm/lesson.wasm", import.meta.url),
  "models/lexicon.bin": () => new URL("../../models/lexicon.bin", import.meta.url),
  "models/standard.ukp": () => new URL("../../models/standard.ukp", import.meta.url),
  "models/tiny.ukp": () => new URL("../../models/tiny.ukp", import.meta.url),
  "models/papers.ukp": () => new URL("../../models/papers.ukp", import.meta.url),
};

export async function loadAsset(file: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(addresses[file]());
  // A single-page server answers with its page for a file that it lacks.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error(`Utterkit cannot load its file ${response.url}. Serve it with the rest of the app.`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

export async function openAsset(file: string): Promise<Asset> {
  return asAsset(await loadAsset(file));
}

export async function sha256(bytes: Uint8Array): Promise<string> {
  if (!isSecureContext) throw new Error("Utterkit needs a secure page. Serve it over HTTPS or from localhost.");
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
