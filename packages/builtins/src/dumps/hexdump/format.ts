import { type Budget, byteLength } from "@x/kernel";
import { byteAsText, type Conversion, Failure, formatFloat, formatInteger, padField } from "@x/utility";
import { isVisible } from "../../text/ascii.ts";
import { characterOrDot, characterOrEscape, controlNames, integerAt, wordAt } from "../values.ts";

interface Field extends Conversion {
  /** How many bytes it takes. */
  readonly size: number;
  /** For a narrow field of one byte, what each value has been shown as. */
  readonly shown?: string[] | undefined;
}

/** `count/size "text"`, as `-e` has it. */
interface Unit {
  count: number | undefined;
  readonly parts: readonly (string | Field)[];
  readonly size: number;
  /** It has a `%_A`, and so is printed only after all the input. */
  readonly isFinal: boolean;
}

const escapes = new Map(Object.entries({ a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", 0: "\0" }));

/** The formats of one run, each of which is applied to every block. */
export class Formats {
  readonly blockSize: number;
  /** What it costs to show a block. */
  readonly steps: number;
  readonly #formats: Unit[][];

  constructor(texts: readonly string[], budget: Budget) {
    this.#formats = texts.map(parseFormat);
    this.blockSize = Math.max(0, ...this.#formats.map(sizeOf));
    let length = 0;
    for (const units of this.#formats) {
      const last = units.at(-1);
      if (last?.size && last.count === undefined)
        last.count = 1 + Math.floor((this.blockSize - sizeOf(units)) / last.size);
      for (const { count = 1, parts } of units) {
        length += count;
        for (const part of parts) length += count * (typeof part === "string" ? part.length : widthOf(part));
      }
    }
    budget.require("maxStringSize", length + this.blockSize);
    this.steps = length >> 4;
  }

  show(block: Uint8Array, offset: number): string {
    let text = "";
    for (const units of this.#formats) {
      let at = 0;
      for (const { count = 1, parts, isFinal } of units) {
        if (isFinal) break;
        for (let round = 1; round <= count; round++) {
          for (let index = 0; index < parts.length; index++) {
            const part = parts[index]!;
            if (typeof part === "string") {
              text += count > 1 && round === count && index === parts.length - 1 ? part.replace(/\s$/, "") : part;
              continue;
            }
            text += at < block.length ? recallField(part, block, at, offset + at) : " ".repeat(part.width);
            at += part.size;
          }
        }
      }
    }
    return text;
  }

  showEnd(offset: number): string {
    const parts = this.#formats.flat().findLast((unit) => unit.isFinal)?.parts ?? [];
    const show = (part: Field): string => (part.size === 0 ? showField(part, new Uint8Array(), 0, offset) : "");
    return parts.map((part) => (typeof part === "string" ? part : show(part))).join("");
  }
}

function widthOf({ width, precision = 0 }: Field): number {
  return 1 + width + precision;
}

function sizeOf(units: readonly Unit[]): number {
  return units.reduce((sum, { count = 1, size }) => sum + count * size, 0);
}

function parseFormat(format: string): Unit[] {
  const items = format.trim().matchAll(/\s*(?:(\d+)\s*)?(?:\/\s*(\d+)\s*)?"([^"]*)"|./gs);
  return Array.from(items, ([, count, bytes, quoted]) => {
    if (quoted === undefined) throw new Failure(`bad format {${format}}`);
    const text = quoted.replace(/\\(.)/gs, (_, letter: string) => escapes.get(letter) ?? letter);
    const pieces = text.match(/%[-+ #0]*\d*(?:\.\d*)?(?:_[aA].?|_?.?)|[^%]+/gs) ?? [];
    const parts = pieces.map((piece) =>
      piece[0] === "%" ? parseField(piece, bytes ? Number(bytes) : undefined) : piece,
    );
    const fields = parts.filter((part) => typeof part !== "string");
    if (bytes && fields.filter((field) => field.size > 0).length > 1) {
      throw new Failure("byte count with multiple conversion characters");
    }
    const size = fields.reduce((sum, field) => sum + field.size, 0);
    const isFinal = fields.some((field) => field.letter.startsWith("_A"));
    return { count: count ? Number(count) : undefined, parts, size, isFinal };
  });
}

function parseField(text: string, bytes: number | undefined): Field {
  const [, flags = "", width, digits, letter = ""] = /^%([-+ #0]*)(\d*)(?:\.(\d*))?(.*)/s.exec(text)!;
  const precision = digits === undefined ? undefined : Number(digits);
  const conversion = { flags, width: Number(width), precision, letter };
  if (/^_[aA][dox]$/.test(letter)) return { ...conversion, size: 0 };
  if (letter === "s") {
    const size = bytes ?? precision;
    if (size === undefined) throw new Failure("%s requires a precision or a byte count");
    return { ...conversion, size };
  }
  const sizes = sizesOf(letter);
  if (bytes && !sizes.includes(bytes)) throw new Failure(`bad byte count for conversion character ${letter}`);
  const size = bytes || sizes[0]!;
  return { ...conversion, size, shown: size === 1 && widthOf({ ...conversion, size }) < 16 ? [] : undefined };
}

/** The usual size comes first. */
function sizesOf(letter: string): number[] {
  if (/^[diouxX]$/.test(letter)) return [4, 1, 2, 8];
  if (/^[eEfgG]$/.test(letter)) return [8, 4];
  if (/^(c|_[cpu])$/.test(letter)) return [1];
  throw new Failure(`bad conversion character %${letter}`);
}

function recallField(field: Field, block: Uint8Array, at: number, offset: number): string {
  const { shown } = field;
  if (!shown) return showField(field, block, at, offset);
  shown[block[at]!] ??= showField(field, block, at, offset);
  return shown[block[at]!]!;
}

function showField(field: Field, block: Uint8Array, at: number, offset: number): string {
  const { flags, width, precision, letter, size } = field;
  const byte = block[at]!;
  switch (letter) {
    case "c":
      return padField(byteAsText(byte), field);
    case "_c":
      return padField(characterOrEscape(byte), field);
    case "_p":
      return padField(characterOrDot(byte), field);
    case "_u":
      return padField(nameOf(byte), field);
    case "s": {
      const [text = ""] = Array.from(block.subarray(at, at + size), byteAsText)
        .join("")
        .split("\0", 1);
      return padField(text, field, byteLength(text));
    }
  }
  if (size === 0) return formatInteger(offset, { flags, width, precision, letter: letter[2]! });
  if ("diouxX".includes(letter)) return formatInteger(integerAt(block, at, size, "di".includes(letter)), field);
  const word = wordAt(block, at, size);
  return formatFloat(size === 4 ? word.getFloat32(0, true) : word.getFloat64(0, true), field);
}

function nameOf(byte: number): string {
  if (byte === 0x0a) return "lf";
  if (byte >= 0x7f) return byte === 0x7f ? "del" : byte.toString(16);
  return isVisible(byte) ? String.fromCharCode(byte) : controlNames[byte]!;
}
