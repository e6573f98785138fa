import type { ByteBuilder } from "../text/byte-builder.ts";
import { type Cursor, illegal, incomplete, isCharacter, readUtf8, writeUtf8 } from "./utf8.ts";

/** What `read` gives for a mark that is no part of the text. */
export const byteOrderMark = -3;

/** A character set. One serves one stream, since it may keep track of a byte order mark. */
export interface Charset {
  /** Moves past one character, or past one unit of an illegal one. */
  read(cursor: Cursor): number;
  /** Returns false, having written nothing, if the set lacks the character. */
  write(codePoint: number, output: ByteBuilder): boolean;
}

const utf8: Charset = { read: readUtf8, write: writeUtf8 };

/** UTF-16 and UTF-32. With no order given, a byte order mark is read and written. */
export class WideCharset implements Charset {
  readonly #size: number;
  readonly #hasPairs: boolean;
  #bigEndian: boolean;
  #markDue: boolean;

  constructor(size: number, order: string | undefined, hasPairs = size === 2) {
    this.#size = size;
    this.#hasPairs = hasPairs;
    this.#bigEndian = order === "BE";
    this.#markDue = order === undefined;
  }

  read(cursor: Cursor): number {
    const unit = this.#unitAt(cursor);
    if (unit === incomplete) return incomplete;
    cursor.at += this.#size;
    if (this.#markDue) {
      this.#markDue = false;
      this.#bigEndian = unit === (this.#size === 2 ? 0xfffe : 0xfffe0000);
      if (this.#bigEndian || unit === 0xfeff) return byteOrderMark;
    }
    if (isCharacter(unit)) return unit;
    if (!this.#hasPairs || unit >= 0xdc00) return illegal;
    const low = this.#unitAt(cursor);
    if (low >> 10 !== 0xdc00 >> 10) return low === incomplete ? incomplete : illegal;
    cursor.at += this.#size;
    return 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff);
  }

  write(codePoint: number, output: ByteBuilder): boolean {
    const needsPair = this.#size === 2 && codePoint > 0xffff;
    if (needsPair && !this.#hasPairs) return false;
    if (this.#markDue) this.#writeUnit(0xfeff, output);
    this.#markDue = false;
    if (needsPair) this.#writeUnit(0xd800 + ((codePoint - 0x10000) >> 10), output);
    this.#writeUnit(needsPair ? 0xdc00 + (codePoint & 0x3ff) : codePoint, output);
    return true;
  }

  #unitAt({ bytes, at }: Cursor): number {
    const size = this.#size;
    if (at + size > bytes.length) return incomplete;
    if (size === 2) return this.#halfAt(bytes, at);
    const high = this.#bigEndian ? 0 : 2;
    return 0x10000 * this.#halfAt(bytes, at + high) + this.#halfAt(bytes, at + 2 - high);
  }

  #halfAt(bytes: Uint8Array, at: number): number {
    return this.#bigEndian ? (bytes[at]! << 8) | bytes[at + 1]! : bytes[at]! | (bytes[at + 1]! << 8);
  }

  #writeUnit(unit: number, output: ByteBuilder): void {
    if (this.#size === 4 && this.#bigEndian) this.#writeHalf(unit >> 16, output);
    this.#writeHalf(unit, output);
    if (this.#size === 4 && !this.#bigEndian) this.#writeHalf(unit >> 16, output);
  }

  #writeHalf(half: number, output: ByteBuilder): void {
    output.push(this.#bigEndian ? half >> 8 : half);
    output.push(this.#bigEndian ? half : half >> 8);
  }
}

function singleByte(upperHalf: (byte: number) => number): Charset {
  const codePoints = Array.from({ length: 256 }, (_, byte) => (byte < 0x80 ? byte : upperHalf(byte)));
  const bytes = new Map(codePoints.map((codePoint, byte) => [codePoint, byte]));
  return {
    read: (cursor) => codePoints[cursor.bytes[cursor.at++]!]!,
    write(codePoint, output) {
      const byte = bytes.get(codePoint);
      if (byte !== undefined) output.push(byte);
      return byte !== undefined;
    },
  };
}

/** Takes the table from the platform. The web's tables differ from glibc's in what they do with the C1 controls. */
function fromPlatform(label: string): Charset {
  const decoder = new TextDecoder(label);
  return singleByte((byte) => {
    if (label.startsWith("iso") && byte < 0xa0) return byte;
    // Without `stream`, some releases of Node read windows-1252 as Latin-1.
    const codePoint = decoder.decode(Uint8Array.of(byte), { stream: true }).charCodeAt(0);
    return codePoint < 0xa0 || codePoint === 0xfffd ? illegal : codePoint;
  });
}

const platformLabels = [
  ...[2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15].map((part) => `iso-8859-${part}`),
  ...[1250, 1251, 1252, 1253, 1254, 1256, 1257].map((page) => `windows-${page}`),
  "koi8-r",
  "ibm866",
];
const wideNames = ["UTF-16", "UTF-32", "UCS-2", "UCS-4"].flatMap((name) => [name, `${name}BE`, `${name}LE`]);

export const charsetNames = ["ASCII", "UTF-8", ...wideNames, "ISO-8859-1", ...platformLabels].map((name) =>
  name.toUpperCase(),
);

const synonyms = new Map(
  Object.entries({
    "": "UTF8",
    USASCII: "ASCII",
    "ANSIX3.41968": "ASCII",
    LATIN1: "ISO88591",
    L1: "ISO88591",
    LATIN2: "ISO88592",
    LATIN9: "ISO885915",
    CP866: "IBM866",
    UCS2: "UCS2LE",
    UCS4: "UCS4BE",
  }),
);

function keyOf(name: string): string {
  const key = name.toUpperCase().replace(/[-_]/g, "");
  return synonyms.get(key) ?? key.replace(/^CP/, "WINDOWS");
}

export function findCharset(name: string): Charset | undefined {
  const key = keyOf(name);
  if (key === "UTF8") return utf8;
  if (key === "ASCII") return singleByte(() => illegal);
  if (key === "ISO88591") return singleByte((byte) => byte);
  const [, wide, order] = /^(UTF16|UTF32|UCS2|UCS4)(BE|LE)?$/.exec(key) ?? [];
  if (wide) return new WideCharset(wide === "UTF16" || wide === "UCS2" ? 2 : 4, order, wide === "UTF16");
  const label = platformLabels.find((candidate) => keyOf(candidate) === key);
  return label ? fromPlatform(label) : undefined;
}
