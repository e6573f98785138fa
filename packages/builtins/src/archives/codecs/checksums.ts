import { crc32 } from "@x/codecs";
import { concatBytes, noBytes } from "@x/kernel";
import { pack } from "./byte-source.ts";

export interface Checksum {
  update(bytes: Uint8Array): unknown;
  /** As it is stored. */
  digest(): Uint8Array;
}

/** The low and the high half of each entry in the table of a reflected CRC. */
function crcTable(polynomial: bigint): [Int32Array, Int32Array] {
  const entries = Array.from({ length: 256 }, (_, byte) => {
    let value = BigInt(byte);
    for (let bit = 0; bit < 8; bit++) value = (value >> 1n) ^ (value & 1n ? polynomial : 0n);
    return value;
  });
  const half = (shift: bigint): Int32Array =>
    Int32Array.from(entries, (value) => Number(BigInt.asIntN(32, value >> shift)));
  return [half(0n), half(32n)];
}

const [lows64, highs64] = crcTable(0xc96c5795d7870f42n);

export class Crc32 implements Checksum {
  value = 0;

  update(bytes: Uint8Array): this {
    this.value = crc32(bytes, this.value);
    return this;
  }

  digest(): Uint8Array {
    return pack([4, this.value]);
  }
}

export class Crc64 implements Checksum {
  #low = -1;
  #high = -1;

  update(bytes: Uint8Array): void {
    let low = this.#low;
    let high = this.#high;
    for (let index = 0; index < bytes.length; index++) {
      const entry = (low ^ bytes[index]!) & 255;
      low = lows64[entry]! ^ ((low >>> 8) | (high << 24));
      high = highs64[entry]! ^ (high >>> 8);
    }
    this.#low = low;
    this.#high = high;
  }

  digest(): Uint8Array {
    return pack([4, ~this.#low >>> 0], [4, ~this.#high >>> 0]);
  }
}

const prime1 = 0x9e3779b185ebca87n;
const prime2 = 0xc2b2ae3d27d4eb4fn;
const prime3 = 0x165667b19e3779f9n;
const prime4 = 0x85ebca77c2b2ae63n;
const prime5 = 0x27d4eb2f165667c5n;
const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate = (value: bigint, bits: bigint): bigint => wrap(value << bits) | (wrap(value) >> (64n - bits));
const mix = (lane: bigint, word: bigint): bigint => wrap(rotate(wrap(lane + wrap(word * prime2)), 31n) * prime1);

/** The high half of the product of two unsigned words. */
function multiplyHigh(word: number, other: number): number {
  const middle = (Math.imul(word >>> 16, other & 0xffff) + (Math.imul(word & 0xffff, other & 0xffff) >>> 16)) | 0;
  const carried = (Math.imul(word & 0xffff, other >>> 16) + (middle & 0xffff)) | 0;
  return (Math.imul(word >>> 16, other >>> 16) + (middle >>> 16) + (carried >>> 16)) | 0;
}

/** `mix` with every fourth word, done in halves of 32 bits, since a `bigint` is allocated. */
function mixAll(lane: bigint, view: DataView, start: number, end: number): bigint {
  let low = Number(BigInt.asIntN(32, lane));
  let high = Number(BigInt.asIntN(32, lane >> 32n));
  for (let at = start; at < end; at += 32) {
    const word = view.getInt32(at, true);
    const product = Math.imul(word, 0x27d4eb4f);
    const sumLow = (low + product) | 0;
    const carry = ((low & product) | ((low | product) & ~sumLow)) >>> 31;
    const crossed = Math.imul(word, 0xc2b2ae3d) + Math.imul(view.getInt32(at + 4, true), 0x27d4eb4f);
    const sumHigh = (high + multiplyHigh(word, 0x27d4eb4f) + crossed + carry) | 0;
    const turnedLow = (sumLow << 31) | (sumHigh >>> 1);
    const turnedHigh = (sumHigh << 31) | (sumLow >>> 1);
    low = Math.imul(turnedLow, 0x85ebca87);
    high =
      (multiplyHigh(turnedLow, 0x85ebca87) + Math.imul(turnedLow, 0x9e3779b1) + Math.imul(turnedHigh, 0x85ebca87)) | 0;
  }
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

/** The low half of XXH64, which ends a zstd frame. */
export class ZstdChecksum implements Checksum {
  readonly #lanes = BigUint64Array.of(prime1 + prime2, prime2, 0n, -prime1);
  #rest = noBytes;
  #size = 0;

  update(chunk: Uint8Array): void {
    const bytes = this.#rest.length > 0 ? concatBytes([this.#rest, chunk]) : chunk;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const end = bytes.length & ~31;
    for (let lane = 0; lane < 4; lane++) this.#lanes[lane] = mixAll(this.#lanes[lane]!, view, 8 * lane, end);
    this.#rest = bytes.slice(end);
    this.#size += chunk.length;
  }

  digest(): Uint8Array {
    let hash = prime5;
    if (this.#size >= 32) {
      hash = [1n, 7n, 12n, 18n].reduce((sum, bits, index) => sum + rotate(this.#lanes[index]!, bits), 0n);
      for (const lane of this.#lanes) hash = (hash ^ mix(0n, lane)) * prime1 + prime4;
    }
    hash += BigInt(this.#size);
    const view = new DataView(this.#rest.buffer);
    let at = 0;
    for (; at + 8 <= view.byteLength; at += 8)
      hash = rotate(hash ^ mix(0n, view.getBigUint64(at, true)), 27n) * prime1 + prime4;
    for (; at + 4 <= view.byteLength; at += 4)
      hash = rotate(hash ^ (BigInt(view.getUint32(at, true)) * prime1), 23n) * prime2 + prime3;
    for (const byte of this.#rest.subarray(at)) hash = rotate(hash ^ (BigInt(byte) * prime5), 11n) * prime1;
    hash = wrap(hash);
    hash = wrap((hash ^ (hash >> 33n)) * prime2);
    hash = wrap((hash ^ (hash >> 29n)) * prime3);
    return pack([4, Number(BigInt.asUintN(32, hash ^ (hash >> 32n)))]);
  }
}
