import { concatBytes, type Process, type Task, turn, type Writer } from "@x/kernel";
import { ByteBuilder } from "../../../text/byte-builder.ts";
import type { ByteSource } from "../byte-source.ts";
import { Corrupt } from "../codec.ts";
import { LzmaDecoder } from "./lzma-decoder.ts";
import { LzmaEncoder, MatchFinder } from "./lzma-encoder.ts";
import { Model } from "./model.ts";

/** The first byte of a chunk. Each compressed kind resets what those before it do, and more. */
const control = {
  end: 0,
  storedAfresh: 1,
  stored: 2,
  compressed: 0x80,
  newState: 0xa0,
  newProperties: 0xc0,
  afresh: 0xe0,
};

/** The encoder starts afresh after this much, so it is also the size of its dictionary. */
export const sliceSize = 2 ** 22;
const encodedChunkSize = 2 ** 16;
const usualProperties = 93;

function* readSize(source: ByteSource): Task<number> {
  const [high, low] = yield* source.take(2);
  return 256 * high! + low! + 1;
}

/** The window grows with the data, so a small file costs little whatever dictionary it asks for. */
export function* decodeLzma2(process: Process, source: ByteSource, output: Writer, dictionarySize: number): Task<void> {
  const window = new ByteBuilder();
  let held = 0;
  let properties: number | undefined;
  let model: Model | undefined;
  for (let kind = yield* source.number(1); kind !== control.end; kind = yield* source.number(1)) {
    const isCompressed = kind >= control.compressed;
    if (!isCompressed && kind > control.stored) throw new Corrupt("data");
    if (kind === control.storedAfresh || kind >= control.afresh) window.length = 0;
    // The model depends on the low four bits of a position.
    if (window.length > 1.5 * dictionarySize) window.keepLast(dictionarySize + ((window.length - dictionarySize) & 15));
    const start = window.length;
    const size = (isCompressed ? (kind & 31) << 16 : 0) + (yield* readSize(source));
    const growth = Math.max(0, 2 * (start + size) - held);
    process.hold(growth);
    held += growth;
    if (isCompressed) {
      const packedSize = yield* readSize(source);
      if (kind >= control.newProperties) properties = yield* source.number(1);
      if (properties === undefined || properties > 224 || (properties % 9) + (Math.floor(properties / 9) % 5) > 4)
        throw new Corrupt("data");
      if (kind >= control.newState || !model) model = new Model(properties);
      new LzmaDecoder(model, yield* source.take(packedSize)).run(window.reserve(size), start, start + size);
      window.length += size;
    } else window.append(yield* source.take(size));
    if (process.budget.tick(64 + (size >> 2))) yield turn;
    yield* output.write(window.bytes.slice(start, window.length));
  }
  process.hold(-held);
}

/** Writes one slice as chunks that depend on nothing before them. */
export function* encodeLzma2(process: Process, slice: Uint8Array, output: Writer, level: number): Task<void> {
  process.hold(5 * slice.length);
  const finder = new MatchFinder(slice, 4 + 3 * level);
  const sizeField = (size: number): number[] => [(size - 1) >> 8, size - 1];
  let model: Model | undefined;
  for (let start = 0; start < slice.length; start += encodedChunkSize) {
    const plain = slice.subarray(start, start + encodedChunkSize);
    const kind = start === 0 ? control.afresh : model ? control.compressed : control.newProperties;
    model ??= new Model(usualProperties);
    const packed = new LzmaEncoder(model).run(finder, start, start + plain.length);
    if (process.budget.tick(plain.length)) yield turn;
    if (packed.length < plain.length) {
      const properties = kind === control.compressed ? [] : [usualProperties];
      yield* output.write(
        concatBytes([
          Uint8Array.of(kind, ...sizeField(plain.length), ...sizeField(packed.length), ...properties),
          packed,
        ]),
      );
      continue;
    }
    model = undefined;
    yield* output.write(
      concatBytes([
        Uint8Array.of(start === 0 ? control.storedAfresh : control.stored, ...sizeField(plain.length)),
        plain,
      ]),
    );
  }
  process.hold(-5 * slice.length);
}
