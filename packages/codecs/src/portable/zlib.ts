import { Deflate, type DeflateOptions, Inflate, Zlib, zlibSync } from "fflate/browser";
import type { Deflater } from "../types.ts";

/** Deflate expands about a thousandfold at most, so one slice gives at most 16 MB. */
const sliceSize = 16_384;
const headerSize = 2;

/**
 * What a stream holds, in pieces between which the caller may take turns. Bytes after the stream are ignored, and
 * one that is cut short gives what it has. It throws a `RangeError` past `limit` bytes, and an `Error` on corrupt data.
 */
export function* inflate(bytes: Uint8Array, limit: number, format: "raw" | "zlib" = "zlib"): Iterable<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let total = 0;
  const inflater = new Inflate((piece) => {
    total += piece.length;
    pieces.push(piece);
  });
  for (let start = format === "raw" ? 0 : headerSize; start < bytes.length; start += sliceSize) {
    inflater.push(bytes.subarray(start, start + sliceSize));
    if (total > limit) throw new RangeError(`the data is longer than ${limit} bytes`);
    yield* pieces.splice(0);
  }
}

/** A whole zlib stream. */
export function deflate(bytes: Uint8Array, level = 6): Uint8Array {
  return zlibSync(bytes, { level: level as DeflateOptions["level"] });
}

/** A `raw` stream has neither the header of zlib nor its checksum. */
export function createDeflater(level: number, format: "raw" | "zlib"): Deflater {
  const Kind = format === "raw" ? Deflate : Zlib;
  const pieces: Uint8Array[] = [];
  const deflater = new Kind({ level: level as DeflateOptions["level"], mem: 4 }, (piece) => pieces.push(piece));
  return (slice, isLast) => {
    deflater.push(slice, isLast);
    return pieces.splice(0);
  };
}
