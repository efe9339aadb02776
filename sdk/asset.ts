/** A file that can go straight into an engine's memory, so that no second copy of it is ever held. */
export interface Asset {
  length: number;
  /** `target` has the asset's length. */
  readInto(target: Uint8Array): void;
}

export function asAsset(source: Asset | Uint8Array): Asset {
  return source instanceof Uint8Array ? { length: source.length, readInto: (target) => target.set(source) } : source;
}
