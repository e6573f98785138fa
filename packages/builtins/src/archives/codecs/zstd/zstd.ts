import { hostZstd } from "@x/codecs";
import { awaited, concatBytes, type Process, type Task, turn, type Writer } from "@x/kernel";
import { ByteBuilder } from "../../../text/byte-builder.ts";
import { type ByteSource, pack, readNumber, verify } from "../byte-source.ts";
import { ZstdChecksum } from "../checksums.ts";
import { type Codec, Corrupt } from "../codec.ts";
import { BlockDecoder, largestBlock } from "./blocks.ts";
import { check } from "./readers.ts";

const frameMagic = 0xfd2fb528;
const skippableMagic = 0x184d2a5;
const hasChecksum = 4;
const reserved = 8;
const blockKinds = { raw: 0, repeated: 1, compressed: 2 };
/** As in zstd itself. */
const largestWindow = 2 ** 27;

interface FrameHeader {
  readonly descriptor: number;
  readonly windowSize: number;
  readonly contentSize: number | undefined;
}

function* readHeader(source: ByteSource): Task<FrameHeader> {
  const descriptor = yield* source.number(1);
  const isSingleSegment = (descriptor & 32) !== 0;
  const window = isSingleSegment ? 0 : yield* source.number(1);
  const dictionary = yield* source.number([0, 1, 2, 4][descriptor & 3]!);
  const width = [Number(isSingleSegment), 2, 4, 8][descriptor >> 6]!;
  const contentSize = width === 0 ? undefined : (yield* source.number(width)) + (width === 2 ? 256 : 0);
  const windowSize = Math.min(
    contentSize ?? Infinity,
    isSingleSegment ? Infinity : 2 ** (7 + (window >> 3)) * (8 + (window & 7)),
  );
  if (descriptor & reserved || dictionary !== 0 || windowSize > largestWindow) throw new Corrupt("unsupported");
  return { descriptor, windowSize, contentSize };
}

/** The window grows with the data, so a small file costs little whatever window it asks for. */
function* decodeFrame(process: Process, source: ByteSource, output: Writer): Task<void> {
  const { descriptor, windowSize, contentSize } = yield* readHeader(source);
  const window = new ByteBuilder();
  const decoder = new BlockDecoder();
  const checksum = new ZstdChecksum();
  let held = 0;
  let total = 0;
  for (let isLast = false; !isLast; ) {
    const header = yield* source.number(3);
    const kind = (header >> 1) & 3;
    const size = header >> 3;
    isLast = (header & 1) === 1;
    check(kind <= blockKinds.compressed && size <= largestBlock);
    if (window.length > 1.5 * windowSize) window.keepLast(windowSize);
    const start = window.length;
    if (kind === blockKinds.raw) window.append(yield* source.take(size));
    else if (kind === blockKinds.repeated) window.append(new Uint8Array(size).fill(yield* source.number(1)));
    else decoder.decode(yield* source.take(size), window);
    process.hold(window.bytes.length - held);
    held = window.bytes.length;
    const piece = window.bytes.slice(start, window.length);
    check(piece.length <= windowSize);
    if (process.budget.tick(256 + ((size + piece.length) >> 2))) yield turn;
    if (descriptor & hasChecksum) checksum.update(piece);
    total += piece.length;
    if (piece.length > 0) yield* output.write(piece);
  }
  process.hold(-held);
  check(contentSize === undefined || total === contentSize);
  if (descriptor & hasChecksum) yield* verify(source, checksum.digest());
}

/** workerd forbids it, and so may a page's content security policy. */
function mayCompileWebAssembly(): boolean {
  try {
    new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));
    return true;
  } catch {
    return false;
  }
}

async function loadLibrary(): Promise<(bytes: Uint8Array, level: number) => Uint8Array> {
  const { Zstd } = await import("@hpcc-js/wasm-zstd");
  const library = await Zstd.load();
  return (bytes, level) => library.compress(bytes, level);
}

/** A frame that holds the bytes as they are: one segment, with its size in four bytes. */
function storedFrame(bytes: Uint8Array): Uint8Array {
  const pieces = [pack([4, frameMagic], [1, 0b1010_0000], [4, bytes.length])];
  for (let start = 0, isLast = false; !isLast; start += largestBlock) {
    const block = bytes.subarray(start, start + largestBlock);
    isLast = start + largestBlock >= bytes.length;
    pieces.push(pack([3, (block.length << 3) | Number(isLast)]), block);
  }
  return concatBytes(pieces);
}

export const zstdCodec: Codec = {
  recognizes: (start) => readNumber(start, 0, 4) === frameMagic || readNumber(start, 0, 4) >>> 4 === skippableMagic,

  *decode(process, source, output) {
    if ((yield* source.number(4)) === frameMagic) yield* decodeFrame(process, source, output);
    else yield* source.copy(yield* source.number(4));
  },

  /** No compressor gives a synchronous stream to each of its users, so each slice is a frame of its own. */
  *encode({ budget }, source, output, level) {
    const compress = hostZstd() ?? (mayCompileWebAssembly() ? yield* awaited(loadLibrary()) : storedFrame);
    do {
      const slice = yield* source.takeUpTo(level > 9 ? 2 ** 18 : 2 ** 20);
      const frame = compress(slice, level);
      const checksum = new ZstdChecksum();
      checksum.update(slice);
      frame[4]! |= hasChecksum;
      if (budget.tick(slice.length >> 2)) yield turn;
      yield* output.write(concatBytes([frame, checksum.digest()]));
    } while ((yield* source.peek(1)).length > 0);
  },
};
