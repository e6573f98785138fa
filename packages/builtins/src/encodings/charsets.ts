import type { ByteBuilder } from "../text/byte-builder.ts";
import { illegal, incomplete, isCharacter, readUtf8 } from "./utf8.ts";

/** What a character set makes of some bytes: code points, and `illegal` for each unit of what is none. */
export class Characters {
  readonly points: Int32Array;
  /** Where each begins. One more tells where the last ends: what follows it has been cut short. */
  readonly starts: Int32Array;
  count = 0;

  constructor(capacity: number) {
    this.points = new Int32Array(capacity);
    this.starts = new Int32Array(capacity + 1);
  }
}

/** A character set. One serves one stream, since it may keep track of a byte order mark. */
export interface Charset {
  /** `into` has room for a character for each byte. */
  read(bytes: Uint8Array, into: Characters): void;
  /** Goes on to the end, or to the first that is illegal or not in the set, and returns how far it got. */
  write(points: Int32Array, start: number, end: number, output: ByteBuilder): number;
}

const utf8: Charset = {
  read(bytes, into) {
    const { points, starts } = into;
    const cursor = { bytes, at: 0 };
    let count = 0;
    for (starts[0] = 0; cursor.at < bytes.length; starts[++count] = cursor.at) {
      points[count] = readUtf8(cursor);
      if (points[count] === incomplete) break;
    }
    into.count = count;
  },

  write(points, start, end, output) {
    const bytes = output.reserve(4 * (end - start));
    let { length } = output;
    let index = start;
    for (; index < end && points[index]! >= 0; index++) {
      const point = points[index]!;
      const following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
      bytes[length++] = following === 0 ? point : (0xff80 >> following) | (point >> (6 * following));
      for (let shift = 6 * (following - 1); shift >= 0; shift -= 6) bytes[length++] = 0x80 | ((point >> shift) & 0x3f);
    }
    output.length = length;
    return index;
  },
};

const byteOrderMark = 0xfeff;

/** UTF-16 and UTF-32. With no order given, a byte order mark is read and written. */
class WideCharset implements Charset {
  readonly #size: number;
  readonly #hasPairs: boolean;
  #littleEndian: boolean;
  #markDue: boolean;

  constructor(size: number, order: string | undefined, hasPairs = size === 2) {
    this.#size = size;
    this.#hasPairs = hasPairs;
    this.#littleEndian = order !== "BE";
    this.#markDue = order === undefined;
  }

  read(bytes: Uint8Array, into: Characters): void {
    const { points, starts } = into;
    const size = this.#size;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let at = this.#markDue && bytes.length >= size ? this.#readMark(view) : 0;
    let count = 0;
    for (starts[0] = at; at + size <= bytes.length; starts[++count] = at) {
      const unit = this.#unitAt(view, at);
      at += size;
      points[count] = isCharacter(unit) ? unit : illegal;
      if (!this.#hasPairs || unit >> 10 !== 0xd800 >> 10) continue;
      if (at + size > bytes.length) break;
      const low = this.#unitAt(view, at);
      if (low >> 10 !== 0xdc00 >> 10) continue;
      points[count] = 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff);
      at += size;
    }
    into.count = count;
  }

  /** Returns the size of the mark, if there is one. */
  #readMark(view: DataView): number {
    this.#markDue = false;
    this.#littleEndian = this.#unitAt(view, 0) !== (this.#size === 2 ? 0xfffe : 0xfffe0000);
    return this.#unitAt(view, 0) === byteOrderMark ? this.#size : 0;
  }

  #unitAt(view: DataView, at: number): number {
    return this.#size === 2 ? view.getUint16(at, this.#littleEndian) : view.getUint32(at, this.#littleEndian);
  }

  write(points: Int32Array, start: number, end: number, output: ByteBuilder): number {
    output.reserve(4 * (end - start) + 128);
    const view = output.block.view!;
    const bound = this.#size === 2 && !this.#hasPairs ? 0x10000 : 0x110000;
    let { length } = output;
    let index = start;
    for (; index < end && points[index]! >= 0 && points[index]! < bound; index++) {
      const point = points[index]!;
      if (this.#markDue) length = this.#put(view, length, byteOrderMark);
      this.#markDue = false;
      const needsPair = this.#hasPairs && point > 0xffff;
      if (needsPair) length = this.#put(view, length, 0xd7c0 + (point >> 10));
      length = this.#put(view, length, needsPair ? 0xdc00 + (point & 0x3ff) : point);
    }
    output.length = length;
    return index;
  }

  #put(view: DataView, at: number, unit: number): number {
    if (this.#size === 2) view.setUint16(at, unit, this.#littleEndian);
    else view.setUint32(at, unit, this.#littleEndian);
    return at + this.#size;
  }
}

function singleByte(upperHalf: (byte: number) => number): Charset {
  const table = Int32Array.from({ length: 256 }, (_, byte) => (byte < 0x80 ? byte : upperHalf(byte)));
  const inverse = new Map(Array.from(table, (point, byte) => [point, byte]));
  inverse.delete(illegal);
  return {
    read(bytes, into) {
      for (let at = 0; at < bytes.length; at++) into.points[at] = table[bytes[at]!]!;
      for (let at = 0; at <= bytes.length; at++) into.starts[at] = at;
      into.count = bytes.length;
    },
    write(points, start, end, output) {
      for (let index = start; index < end; index++) {
        const byte = points[index]! >> 7 === 0 ? points[index] : inverse.get(points[index]!);
        if (byte === undefined) return index;
        output.push(byte);
      }
      return end;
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
