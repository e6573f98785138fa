import { hostInflate } from "@x/codecs";
import { concatBytes, decode, encode, type Process, type Task, turn, type Writer } from "@x/kernel";
import { type ByteSource, pack, readNumber, Tally, verify } from "./byte-source.ts";
import { Crc32 } from "./checksums.ts";
import { type Codec, Corrupt, type Origin, startsWith } from "./codec.ts";
import { deflate, inflate } from "./deflate.ts";

const flags = { headerCrc: 2, extra: 4, name: 8, comment: 16, reserved: 0xe0 };
const longestHeader = 2 ** 17;
const unix = 3;

/** Reads a header, but leaves it in the source. */
export function* peekHeader(source: ByteSource): Task<Origin & { size: number }> {
  const start = yield* source.peek(10);
  if (start.length < 10) throw new Corrupt("truncated");
  const present = start[3]!;
  if (start[2] !== 8 || present & flags.reserved) throw new Corrupt("unsupported");
  let size = present & flags.extra ? 12 + readNumber(yield* source.peek(12), 10, 2) : 10;
  let name: string | undefined;
  for (const field of [flags.name, flags.comment].filter((each) => present & each)) {
    let bytes = yield* source.peek(size + 256);
    if (!bytes.includes(0, size)) bytes = yield* source.peek(longestHeader);
    const end = bytes.indexOf(0, size);
    if (end < 0) throw new Corrupt("truncated");
    if (field === flags.name) name = decode(bytes.subarray(size, end));
    size = end + 1;
  }
  return { name, mtime: readNumber(start, 4, 4) * 1000 || undefined, size: size + (present & flags.headerCrc) };
}

/** The host cannot be interrupted, and takes about 20 ms over this much. */
const largestAtOnce = 2 ** 23;

/** Leaves a small file to the host, which takes half the time. Tells whether it could: it cannot stream, or say what is wrong. */
function* inflateAtOnce({ budget }: Process, file: Uint8Array, source: ByteSource, output: Writer): Task<boolean> {
  const size = readNumber(file, file.length - 4, 4);
  if (size > Math.min(largestAtOnce, budget.freeBytes / 2)) return false;
  const found = hostInflate(file.subarray(source.consumed), size);
  if (budget.tick(size >> 5)) yield turn;
  if (!found) return false;
  yield* source.copy(found.used);
  yield* output.write(found.content);
  return true;
}

export const gzipCodec: Codec = {
  recognizes: (start) => startsWith(start, [0x1f, 0x8b]),

  *decode(process, source, output) {
    const file = yield* source.peekFile(largestAtOnce);
    yield* source.copy((yield* peekHeader(source)).size);
    const crc = new Crc32();
    const tally = new Tally(output, (bytes) => crc.update(bytes));
    if (!file || !(yield* inflateAtOnce(process, file, source, tally))) yield* inflate(process, source, tally);
    yield* verify(source, pack([4, crc.value], [4, tally.size]));
  },

  *encode(process, source, output, level, { name, mtime = 0 }) {
    const effort = level === 9 ? 2 : level === 1 ? 4 : 0;
    const header = pack(
      [3, 0x088b1f],
      [1, name ? flags.name : 0],
      [4, Math.max(0, mtime / 1000)],
      [1, effort],
      [1, unix],
    );
    yield* output.write(concatBytes([header, encode(name ? `${name}\0` : "")]));
    const crc = yield* deflate(process, source, output, level);
    yield* output.write(pack([4, crc], [4, source.consumed]));
  },
};
