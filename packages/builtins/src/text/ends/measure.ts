import { chunkSize, type Process, type Reader, type Task, type Writer } from "@x/kernel";
import { countByte } from "../lines.ts";

/** The byte that ends each thing being counted, or `undefined` to count bytes. */
export type Unit = number | undefined;

export function countUnits(chunk: Uint8Array, unit: Unit): number {
  return unit === undefined ? chunk.length : countByte(chunk, unit);
}

/** The offset after the first `count` units, which the chunk must hold. */
export function offsetAfter(chunk: Uint8Array, count: number, unit: Unit): number {
  if (unit === undefined) return count;
  let offset = 0;
  for (let left = count; left > 0; offset++) if (chunk[offset] === unit) left--;
  return offset;
}

export const discard: Writer = { *write() {} };

/** Copies the first `count` units, and returns what it read past them. It reads no further than a count of bytes. */
export function* copyFirst(
  reader: Reader,
  writer: Writer,
  { count, unit, readSize = chunkSize }: { count: number; unit: Unit; readSize?: number },
): Task<Uint8Array | undefined> {
  for (let left = count; left > 0; ) {
    const chunk = yield* reader.read(unit === undefined ? Math.min(left, chunkSize) : readSize);
    if (!chunk) break;
    const units = countUnits(chunk, unit);
    const end = units < left ? chunk.length : offsetAfter(chunk, left, unit);
    yield* writer.write(chunk.subarray(0, end));
    if (end < chunk.length) return chunk.subarray(end);
    left -= units;
  }
  return undefined;
}

interface Link {
  readonly chunk: Uint8Array;
  /** A count of more than are wanted may be too low. */
  units: number;
  next?: Link;
}

/** The last lines are mostly found in the last few bytes, and the rest then need not be looked at. */
function countEnough(chunk: Uint8Array, wanted: number, unit: Unit): number {
  const sample = 256 * (wanted + 1);
  const found = 4 * sample < chunk.length ? countUnits(chunk.subarray(-sample), unit) : 0;
  return found > wanted && unit !== undefined ? found : countUnits(chunk, unit);
}

/** What keeping a chunk costs beyond its bytes. */
const linkSize = 128;

/** Copies all but the last `count` units to `early` as soon as that is safe, and then those to `late`. */
export function* divideAtLast(
  process: Process,
  reader: Reader,
  { count, unit }: { count: number; unit: Unit },
  { early, late }: { early: Writer; late: Writer },
): Task<void> {
  const before: Link = { chunk: new Uint8Array(0), units: 0 };
  let last = before;
  let units = 0;
  for (let chunk = yield* reader.read(); chunk; chunk = yield* reader.read()) {
    process.hold(chunk.length + linkSize);
    last.next = { chunk, units: countEnough(chunk, count, unit) };
    last = last.next;
    units += last.units;
    while (before.next !== last && (count === 0 || units - before.next!.units > count)) {
      const first = before.next!;
      before.next = first.next;
      // A dropped link that has grown old would keep all later ones alive until a full collection.
      first.next = undefined;
      units -= first.units;
      process.hold(-first.chunk.length - linkSize);
      yield* early.write(first.chunk);
    }
  }
  const oldest = before.next;
  if (oldest && oldest.units > count) {
    units -= oldest.units;
    oldest.units = countUnits(oldest.chunk, unit);
    units += oldest.units;
  }
  const unfinished = unit !== undefined && last !== before && last.chunk.at(-1) !== unit;
  let surplus = units + Number(unfinished) - count;
  for (let link = before.next; link; link = link.next) {
    const { chunk } = link;
    const cut = surplus > link.units ? chunk.length : offsetAfter(chunk, Math.max(0, surplus), unit);
    surplus -= link.units;
    process.hold(-chunk.length - linkSize);
    if (cut > 0) yield* early.write(chunk.subarray(0, cut));
    if (cut < chunk.length) yield* late.write(chunk.subarray(cut));
  }
}
