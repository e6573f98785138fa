import { sha256 } from "@x/codecs";
import { concatBytes, noBytes, type Process, type Task, type Writer } from "@x/kernel";
import { type ByteSource, pack, Tally, verify } from "../byte-source.ts";
import { type Checksum, Crc32, Crc64 } from "../checksums.ts";
import { type Codec, Corrupt, startsWith } from "../codec.ts";
import { decodeLzma2, encodeLzma2, sliceSize } from "./lzma2.ts";

const magic = [0xfd, 0x37, 0x7a, 0x58, 0x5a, 0];
const lzma2Filter = 0x21;
const crc64Check = 4;

const checks = new Map<number, () => Checksum>([
  [0, () => ({ update: () => undefined, digest: () => noBytes })],
  [1, () => new Crc32()],
  [crc64Check, () => new Crc64()],
  [10, sha256],
]);

const crcOf = (bytes: Uint8Array): Uint8Array => new Crc32().update(bytes).digest();
const withCrc = (bytes: Uint8Array): Uint8Array => concatBytes([bytes, crcOf(bytes)]);
const paddingFor = (size: number): Uint8Array => new Uint8Array(-size & 3);

function variableLength(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...variableLength(Math.floor(value / 128))];
}

/** The index and the footer follow from the blocks, so the reader checks them by making them. `sizes` has two for each. */
function trailer(sizes: readonly number[], check: number): Uint8Array {
  const records = Uint8Array.from([0, sizes.length / 2, ...sizes].flatMap(variableLength));
  const index = withCrc(concatBytes([records, paddingFor(records.length)]));
  const footer = pack([4, index.length / 4 - 1], [1, 0], [1, check]);
  return concatBytes([index, crcOf(footer), footer, Uint8Array.of(0x59, 0x5a)]);
}

/** Returns the size of the block's dictionary. */
function* readBlockHeader(source: ByteSource, size: number): Task<number> {
  const header = yield* source.take(size - 4);
  yield* verify(source, crcOf(header));
  const flags = header[1]!;
  let next = 2;
  for (const sizeIsPresent of [flags & 64, flags & 128]) {
    if (sizeIsPresent) next = header.findIndex((byte, index) => index >= next && byte < 128) + 1;
  }
  const [filter, propertiesSize, code = 255] = header.subarray(next);
  if (flags & 63 || filter !== lzma2Filter || propertiesSize !== 1 || code > 40) throw new Corrupt("unsupported");
  return (2 + (code & 1)) * 2 ** (11 + (code >> 1));
}

function* decodeXz(process: Process, source: ByteSource, output: Writer): Task<void> {
  const flags = (yield* source.take(8)).subarray(6);
  yield* verify(source, crcOf(flags));
  const makeCheck = checks.get(flags[1]!);
  if (!makeCheck) throw new Corrupt("unsupported");
  const sizes: number[] = [];
  for (let [words] = yield* source.peek(1); words; [words] = yield* source.peek(1)) {
    const start = source.consumed;
    const check = makeCheck();
    const tally = new Tally(output, (bytes) => check.update(bytes));
    yield* decodeLzma2(process, source, tally, yield* readBlockHeader(source, 4 * (words + 1)));
    const digest = check.digest();
    const size = source.consumed - start + digest.length;
    process.budget.require("maxArrayElements", sizes.push(size, tally.size));
    yield* verify(source, concatBytes([paddingFor(size), digest]));
  }
  yield* verify(source, trailer(sizes, flags[1]!));
}

function* encodeXz(process: Process, source: ByteSource, output: Writer, level: number): Task<void> {
  yield* output.write(concatBytes([Uint8Array.from(magic), withCrc(Uint8Array.of(0, crc64Check))]));
  const dictionaryCode = 2 * (Math.log2(sliceSize) - 12);
  const sizes: number[] = [];
  for (let slice = yield* source.takeUpTo(sliceSize); slice.length > 0; slice = yield* source.takeUpTo(sliceSize)) {
    const block = new Tally(output);
    yield* block.write(withCrc(Uint8Array.of(2, 0, lzma2Filter, 1, dictionaryCode, 0, 0, 0)));
    yield* encodeLzma2(process, slice, block, level);
    yield* block.write(new Uint8Array(1));
    const check = new Crc64();
    check.update(slice);
    yield* output.write(concatBytes([paddingFor(block.size), check.digest()]));
    sizes.push(block.size + 8, slice.length);
  }
  yield* output.write(trailer(sizes, crc64Check));
}

export const xzCodec: Codec = { recognizes: (start) => startsWith(start, magic), decode: decodeXz, encode: encodeXz };
