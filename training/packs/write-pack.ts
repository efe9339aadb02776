import { BlockField, PackField, packMagic, packVersion } from "../../assembly/layout/pack.js";
import { loadEngine } from "../../sdk/engine.js";
import type { Pack } from "../../sdk/pack.js";
import { phoneSetId, phones } from "../../sdk/phones.js";

const maxNameLength: number = 4 * (PackField.Count - PackField.Name);

const engine = await loadEngine();
const align = (bytes: number): number => Math.ceil(bytes / 16) * 16;

/** Sets the checksum of a pack whose bytes are otherwise final. */
export function sealPack(bytes: Uint8Array): Uint8Array {
  const summed = bytes.subarray(4 * (PackField.Checksum + 1));
  const address = engine.place(summed);
  new DataView(bytes.buffer, bytes.byteOffset).setInt32(
    4 * PackField.Checksum,
    engine.exports.adler32(address, summed.length),
    true,
  );
  engine.release(address, summed.length);
  return bytes;
}

export function writePack({ name, version, sections }: Pack): Uint8Array {
  const blocks = [...sections]
    .sort(([a], [b]) => a - b)
    .flatMap(([section, own]) => own.map((block) => ({ section, ...block })));
  let offset = align(4 * (PackField.Count + blocks.length * BlockField.Count));
  const bytes = new Uint8Array(blocks.reduce((sum, { data }) => sum + align(data.length), offset));
  const fields = new Uint32Array(bytes.buffer);
  const [major, minor, patch] = version.split(".").map(Number);
  fields[PackField.Magic] = packMagic;
  fields[PackField.Version] = packVersion;
  fields[PackField.Bytes] = bytes.length;
  fields[PackField.BlockCount] = blocks.length;
  fields[PackField.PhoneSetId] = phoneSetId;
  fields[PackField.PhoneCount] = phones.length;
  fields[PackField.Release] = (major << 24) | (minor << 16) | patch;
  bytes.set(new TextEncoder().encode(name.replace(/[^ -~]/g, "_").slice(0, maxNameLength)), 4 * PackField.Name);
  blocks.forEach(({ section, kind, rows, columns, data }, index) => {
    const entry = fields.subarray(PackField.Count + index * BlockField.Count);
    entry[BlockField.Section] = section;
    entry[BlockField.Kind] = kind;
    entry[BlockField.Rows] = rows;
    entry[BlockField.Columns] = columns;
    entry[BlockField.Offset] = offset;
    entry[BlockField.Bytes] = data.length;
    bytes.set(data, offset);
    offset += align(data.length);
  });
  return sealPack(bytes);
}
