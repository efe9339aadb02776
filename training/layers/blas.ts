import { createRequire } from "node:module";
import type * as Koffi from "koffi";
import { UtterkitError } from "../../sdk/errors.js";

const [rowMajor, asIs, transposed] = [101, 111, 112]; // cblas.h
const libraryNames: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "libopenblas.dylib",
  win32: "libopenblas.dll",
};

let sgemm: ((...values: (number | Float32Array)[]) => void) | undefined;

function load(): NonNullable<typeof sgemm> {
  try {
    const koffi = createRequire(import.meta.url)("koffi") as typeof Koffi;
    const library = koffi.load(process.env.UTTERKIT_OPENBLAS ?? libraryNames[process.platform] ?? "libopenblas.so.0");
    // Its own threads would change the order of sums, and so the bits of a run. The trainer has threads of its own.
    library.func("void openblas_set_num_threads(int)")(1);
    return library.func(
      "void cblas_sgemm(int, int, int, int, int, int, float, void *, int, void *, int, float, void *, int)",
    );
  } catch (cause) {
    throw new UtterkitError(
      "bad-call",
      "Training needs OpenBLAS and the optional package koffi. Install both (on Debian: apt install libopenblas0), " +
        "or set UTTERKIT_OPENBLAS to the library's path.",
      { cause },
    );
  }
}

export interface Product {
  rows: number;
  columns: number;
  /** The dimension that is summed over. */
  depth: number;
  transposeA?: boolean;
  transposeB?: boolean;
  /** Add to `c` instead of overwriting it. */
  accumulate?: boolean;
}

/** c = a × b, all row-major. */
export function matrixProduct(c: Float32Array, a: Float32Array, b: Float32Array, product: Product): void {
  const { rows, columns, depth, transposeA, transposeB, accumulate } = product;
  if (a.length < rows * depth || b.length < depth * columns || c.length < rows * columns) {
    throw new RangeError(`The matrices are too small for a product of ${rows} × ${depth} × ${columns}.`);
  }
  const [aOrder, aStride] = transposeA ? [transposed, rows] : [asIs, depth];
  const [bOrder, bStride] = transposeB ? [transposed, depth] : [asIs, columns];
  const keep = accumulate ? 1 : 0;
  (sgemm ??= load())(rowMajor, aOrder, bOrder, rows, columns, depth, 1, a, aStride, b, bStride, keep, c, columns);
}
