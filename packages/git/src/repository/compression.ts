import { createDeflater, inflate as inflatePieces } from "@x/codecs";
import { type Budget, chunkSize, concatBytes, noBytes, type Task, turn, type Writer } from "@x/kernel";
import { fatal } from "../failure.ts";

/** Inflates a zlib stream, whatever follows it, and pays into the budget. With `size` it must hold just so much. */
export function* inflate(bytes: Uint8Array, budget: Budget, size?: number): Task<Uint8Array> {
  if (size !== undefined) budget.require("maxMemoryBytes", size);
  const chunks: Uint8Array[] = [];
  for (const chunk of piecesOf(bytes, budget, size)) {
    chunks.push(chunk);
    if (budget.tick(16 + (chunk.length >> 8))) yield turn;
  }
  const content = concatBytes(chunks);
  if (size !== undefined && content.length !== size) throw fatal("compressed data is corrupt");
  return content;
}

function* piecesOf(bytes: Uint8Array, budget: Budget, size: number | undefined): Iterable<Uint8Array> {
  try {
    yield* inflatePieces(bytes, size ?? budget.limits.maxMemoryBytes);
  } catch (error) {
    if (error instanceof RangeError && size === undefined) budget.exceed("maxMemoryBytes");
    throw fatal("compressed data is corrupt");
  }
}

/** Writes the parts as one zlib stream, at the level that git uses for loose objects. */
export function* deflate(parts: readonly Uint8Array[], writer: Writer, budget: Budget): Task<void> {
  const compress = createDeflater(1, "zlib");
  for (const part of parts) {
    for (let start = 0; start < part.length; start += chunkSize) {
      const slice = part.subarray(start, start + chunkSize);
      yield* writer.write(concatBytes(compress(slice, false)));
      if (budget.tick(16 + (slice.length >> 6))) yield turn;
    }
  }
  yield* writer.write(concatBytes(compress(noBytes, true)));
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
