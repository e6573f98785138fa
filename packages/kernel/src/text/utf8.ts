/** Bytes, or text that stands for its UTF-8 bytes. Bytes handed to or from a stream are never changed again. */
export type Data = string | Uint8Array;

export const noBytes: Uint8Array = new Uint8Array(0);

const encoder = new TextEncoder();
const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const rawByte = /[\udc80-\udcff]/u;
const rawSequence = /[\udcc2-\udcf4][\udc80-\udcbf]/;
const beyondAscii = /[^\0-\x7f]/;
const rawByteBase = 0xdc00;

/** Below this length, a loop beats the cost of calling the native codec. */
const shortLength = 24;

/** Up to this length, Node is several times quicker to encode into a buffer and copy that than to make a new one. */
const scratchLength = 4096;
const scratch = new Uint8Array(3 * scratchLength);

function encodeToScratch(text: string): number {
  return encoder.encodeInto(text, scratch).written;
}

/** Whether the text carries bytes that are not valid UTF-8. */
export function hasRawBytes(text: string): boolean {
  return rawByte.test(text);
}

/** The inverse of `decode`. */
export function encode(text: string): Uint8Array {
  if (text.length <= shortLength) {
    const bytes = new Uint8Array(text.length);
    let index = 0;
    for (; index < text.length && text.charCodeAt(index) < 0x80; index++) bytes[index] = text.charCodeAt(index);
    if (index === text.length) return bytes;
  }
  if (!hasRawBytes(text)) {
    return text.length <= scratchLength ? scratch.slice(0, encodeToScratch(text)) : encoder.encode(text);
  }
  return encodeByHand(text);
}

function encodeByHand(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length * 3);
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    let point = text.codePointAt(index)!;
    if (point < 0x80 || (point >= 0xdc80 && point <= 0xdcff)) {
      bytes[length++] = point & 0xff;
      continue;
    }
    if (point > 0xffff) index++;
    else if (point >= 0xd800 && point < 0xe000) point = 0xfffd;
    const following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    bytes[length++] = (0xff80 >> following) | (point >> (6 * following));
    for (let shift = 6 * (following - 1); shift >= 0; shift -= 6) bytes[length++] = 0x80 | ((point >> shift) & 0x3f);
  }
  return bytes.slice(0, length);
}

/** Decodes UTF-8 without loss: each invalid byte becomes the lone surrogate U+DC00 plus that byte. */
export function decode(bytes: Uint8Array): string {
  if (bytes.length <= shortLength) return isAscii(bytes) ? fromUnits(bytes) : decodeByHand(bytes);
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return decodeByHand(bytes);
  }
}

function isAscii(bytes: Uint8Array): boolean {
  for (let index = 0; index < bytes.length; index++) if (bytes[index]! >= 0x80) return false;
  return true;
}

function fromUnits(units: ArrayLike<number>): string {
  return Reflect.apply(String.fromCharCode, undefined, units);
}

function decodeByHand(bytes: Uint8Array): string {
  let text = "";
  let units: number[] = [];
  for (let index = 0; index < bytes.length; ) {
    const lead = bytes[index]!;
    const length = lead < 0x80 ? 1 : sequenceLength(bytes, index);
    if (length <= 1) units.push(lead < 0x80 ? lead : rawByteBase + lead);
    else {
      let point = lead & (0x7f >> length);
      for (let next = 1; next < length; next++) point = (point << 6) | (bytes[index + next]! & 0x3f);
      if (point < 0x10000) units.push(point);
      else units.push(0xd7c0 + (point >> 10), 0xdc00 | (point & 0x3ff));
    }
    index += length || 1;
    if (units.length >= 4096) {
      text += fromUnits(units);
      units = [];
    }
  }
  return text + fromUnits(units);
}

function announcedLength(lead: number): number {
  if (lead < 0xc2 || lead > 0xf4) return 0;
  return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/** The length of the valid multi-byte sequence at `index`, or 0. */
function sequenceLength(bytes: Uint8Array, index: number): number {
  const lead = bytes[index]!;
  const length = announcedLength(lead);
  if (index + length > bytes.length) return 0;
  for (let next = 1; next < length; next++) if ((bytes[index + next]! & 0xc0) !== 0x80) return 0;
  const second = bytes[index + 1]!;
  const overlong = (lead === 0xe0 && second < 0xa0) || (lead === 0xf0 && second < 0x90);
  const notAScalar = (lead === 0xed && second > 0x9f) || (lead === 0xf4 && second > 0x8f);
  return overlong || notAScalar ? 0 : length;
}

/** Decodes a stream by the chunk, holding back a character that the chunk's end cuts. */
export class ChunkDecoder {
  readonly #decode: (bytes: Uint8Array) => string;
  #rest = noBytes;

  constructor(decodeWhole: (bytes: Uint8Array) => string = decode) {
    this.#decode = decodeWhole;
  }

  push(chunk: Uint8Array): string {
    const bytes = this.#rest.length > 0 ? concatBytes([this.#rest, chunk]) : chunk;
    let lead = bytes.length - 1;
    while (lead > 0 && lead > bytes.length - 4 && (bytes[lead]! & 0xc0) === 0x80) lead--;
    const end = lead >= 0 && lead + announcedLength(bytes[lead]!) > bytes.length ? lead : bytes.length;
    // The first `subarray` of a short array moves it out of the heap, which costs more than decoding it.
    this.#rest = end === bytes.length ? noBytes : bytes.subarray(end);
    return this.#decode(end === bytes.length ? bytes : bytes.subarray(0, end));
  }

  end(): string {
    if (this.#rest.length === 0) return "";
    const text = this.#decode(this.#rest);
    this.#rest = noBytes;
    return text;
  }
}

export function toBytes(data: Data): Uint8Array {
  return typeof data === "string" ? encode(data) : data;
}

export function concatBytes(chunks: readonly Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0]!;
  const joined = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}

/** Joins raw bytes that together make a valid character, as they would be after a trip through a pipe. */
export function normalizeText(text: string): string {
  return mayNeedNormalizing(text) ? decode(encode(text)) : text;
}

export function mayNeedNormalizing(text: string): boolean {
  return rawSequence.test(text);
}

/** The length of `encode(text)`. */
export function byteLength(text: string): number {
  if (!beyondAscii.test(text)) return text.length;
  return text.length <= scratchLength && !hasRawBytes(text) ? encodeToScratch(text) : encode(text).length;
}

/** Where UTF-16 disagrees with UTF-8 about order. */
function rank(unit: number): number {
  return unit >= 0xd800 && unit < 0xe000 ? unit + 0x2800 : unit;
}

const blockLength = 4096;

/** The engine compares for equality many times faster than a loop does. */
function skipEqualBlocks(left: string, right: string): number {
  let start = 0;
  for (
    let end = blockLength;
    end <= left.length && left.slice(start, end) === right.slice(start, end);
    end += blockLength
  )
    start = end;
  return start;
}

/** Orders text by code point, which is how `C` and `C.UTF-8` collate. */
export function compareText(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  for (let index = shared > blockLength ? skipEqualBlocks(left, right) : 0; index < shared; index++) {
    const a = left.charCodeAt(index);
    const b = right.charCodeAt(index);
    if (a !== b) return a < 0xd800 && b < 0xd800 ? a - b : rank(a) - rank(b);
  }
  return left.length - right.length;
}
