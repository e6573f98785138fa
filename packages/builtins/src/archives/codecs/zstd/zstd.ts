import { awaited, concatBytes, type Process, type Task, turn, type Writer } from "@x/kernel";
import { Decompress } from "fzstd";
import { type ByteSource, pack, readNumber, verify } from "./byte-source.ts";
import { ZstdChecksum } from "./checksums.ts";
import { type Codec, Corrupt } from "./codec.ts";

const frameMagic = 0xfd2fb528;
const skippableMagic = 0x184d2a5;
const hasChecksum = 4;
const largestBlock = 2 ** 17;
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
  if (dictionary !== 0 || windowSize > largestWindow) throw new Corrupt("unsupported");
  return { descriptor, windowSize, contentSize };
}

/** fzstd checks neither sizes nor sums, so this walks the frame and hands it one block at a time. */
function* decodeFrame(process: Process, source: ByteSource, output: Writer): Task<void> {
  const { descriptor, windowSize, contentSize } = yield* readHeader(source);
  const exponent = Math.max(10, Math.ceil(Math.log2(windowSize)));
  process.hold(2 ** exponent);
  const pieces: Uint8Array[] = [];
  const decompressor = new Decompress((piece) => pieces.push(piece));
  // It waits for 18 bytes before it starts, so its header is followed by empty blocks.
  decompressor.push(pack([4, frameMagic], [1, 0], [1, (exponent - 10) << 3], [12, 0]));
  const checksum = new ZstdChecksum();
  let total = 0;
  for (let isLast = false; !isLast; ) {
    const header = yield* source.number(3);
    const kind = (header >> 1) & 3;
    isLast = (header & 1) === 1;
    if (kind === 3 || header >> 3 > largestBlock) throw new Corrupt("data");
    const block = concatBytes([pack([3, header & ~1]), yield* source.take(kind === 1 ? 1 : header >> 3)]);
    try {
      decompressor.push(block);
    } catch {
      throw new Corrupt("data");
    }
    if (process.budget.tick(4096 + 2 ** (exponent - 9))) yield turn;
    for (const piece of pieces.splice(0)) {
      if (descriptor & hasChecksum) checksum.update(piece);
      total += piece.length;
      yield* output.write(piece);
    }
  }
  process.hold(-(2 ** exponent));
  if (contentSize !== undefined && total !== contentSize) throw new Corrupt("data");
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

  /** The library has one stream for all its users, so each slice is a frame of its own. */
  *encode({ budget }, source, output, level) {
    const library = mayCompileWebAssembly()
      ? yield* awaited(import("@hpcc-js/wasm-zstd").then(({ Zstd }) => Zstd.load()))
      : undefined;
    do {
      const slice = yield* source.takeUpTo(level > 9 ? 2 ** 18 : 2 ** 20);
      const frame = library ? library.compress(slice, level).slice() : storedFrame(slice);
      const checksum = new ZstdChecksum();
      checksum.update(slice);
      frame[4]! |= hasChecksum;
      if (budget.tick(slice.length >> 2)) yield turn;
      yield* output.write(concatBytes([frame, checksum.digest()]));
    } while ((yield* source.peek(1)).length > 0);
  },
};
