import { type Budget, concatBytes, noBytes, type Task, turn, type Writer } from "@x/kernel";
import { Inflate, Zlib } from "fflate";
import { fatal } from "../failure.ts";

/** Deflate expands about a thousandfold at most, so one slice gives at most 16 MB. */
const sliceSize = 16_384;
const zlibHeaderSize = 2;

/** Inflates a zlib stream in slices that pay into the budget. With `size` it stops there, whatever follows. */
export function* inflate(bytes: Uint8Array, budget: Budget, size = Infinity): Task<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  const inflater = new Inflate((chunk) => {
    chunks.push(chunk);
    total += chunk.length;
  });
  for (let start = zlibHeaderSize; start < bytes.length && total < size; start += sliceSize) {
    const before = total;
    try {
      inflater.push(bytes.subarray(start, start + sliceSize));
    } catch {
      throw fatal("compressed data is corrupt");
    }
    budget.require("maxMemoryBytes", total);
    if (budget.tick(16 + ((total - before) >> 8))) yield turn;
  }
  if (size !== Infinity && total !== size) throw fatal("compressed data is corrupt");
  return concatBytes(chunks);
}

/** Writes the parts as one zlib stream, at the level that git uses for loose objects. */
export function* deflate(parts: readonly Uint8Array[], writer: Writer, budget: Budget): Task<void> {
  const chunks: Uint8Array[] = [];
  const deflater = new Zlib({ level: 1 }, (chunk) => chunks.push(chunk));
  for (const part of parts) {
    for (let start = 0; start < part.length; start += sliceSize) {
      deflater.push(part.subarray(start, start + sliceSize));
      if (chunks.length > 0) yield* writer.write(concatBytes(chunks.splice(0)));
      if (budget.tick(sliceSize >> 6)) yield turn;
    }
  }
  deflater.push(noBytes, true);
  yield* writer.write(concatBytes(chunks));
}

/** Builds an object from another and a list of ranges to copy and bytes to insert. */
export function applyDelta(base: Uint8Array, delta: Uint8Array, budget: Budget): Uint8Array {
  let next = 0;
  const readSize = (): number => {
    let size = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      const byte = delta[next++] ?? 0;
      size += (byte & 0x7f) * scale;
      more = byte > 0x7f;
    }
    return size;
  };
  /** Each bit of `present` says whether that byte of the number is written. */
  const readSparse = (present: number): number => {
    let value = 0;
    for (let place = 0; place < 4; place++) if (present & (1 << place)) value += (delta[next++] ?? 0) * 256 ** place;
    return value;
  };
  const [baseSize, size] = [readSize(), readSize()];
  if (baseSize !== base.length || !Number.isSafeInteger(size)) throw fatal("delta is corrupt");
  budget.require("maxMemoryBytes", size);
  budget.charge(1 + (size >> 10) + (delta.length >> 4));
  const result = new Uint8Array(size);
  let filled = 0;
  while (next < delta.length) {
    const code = delta[next++]!;
    const copies = code > 0x7f;
    const start = copies ? readSparse(code & 0xf) : next;
    const length = copies ? readSparse((code >> 4) & 7) || 0x10000 : code;
    const piece = (copies ? base : delta).subarray(start, start + length);
    if (piece.length !== length || filled + length > size) throw fatal("delta is corrupt");
    result.set(piece, filled);
    filled += length;
    if (!copies) next += length;
  }
  if (filled !== size) throw fatal("delta is corrupt");
  return result;
}
