import { Failure, formatFloat, quote } from "@x/utility";
import { characterOrEscape, controlNames, integerAt, wordAt } from "../values.ts";

/** One way to show the input, as `-t` names it. */
export interface OutputType {
  readonly size: number;
  readonly width: number;
  /** Whether the printable characters follow each line. */
  readonly trailer: boolean;
  show(bytes: Uint8Array, start: number, bigEndian: boolean): string;
}

type Shape = Omit<OutputType, "trailer">;

const integerSizes: Readonly<Record<string, number>> = { "": 4, C: 1, S: 2, I: 4, L: 8 };
const floatSizes: Readonly<Record<string, number>> = { "": 8, F: 4, D: 8, L: 16 };

export function parseTypes(text: string): OutputType[] {
  const items = text.matchAll(/(?:([doux])([CSIL]|\d*)|f([FDL]|\d*)|([ac]))(z?)|(.)/gs);
  return Array.from(items, ([, letter, integerSize, floatSize, character, trailer, stray]) => {
    if (stray) throw new Failure(`invalid character '${stray}' in type string ${quote(text)}`);
    return { ...shapeOf(text, character ?? letter ?? "f", integerSize ?? floatSize ?? ""), trailer: trailer === "z" };
  });
}

function shapeOf(text: string, letter: string, sizeText: string): Shape {
  if (letter === "a") return { size: 1, width: 3, show: (bytes, start) => nameOf(bytes[start]! & 0x7f) };
  if (letter === "c") return { size: 1, width: 3, show: (bytes, start) => characterOrEscape(bytes[start]!) };
  const isFloat = letter === "f";
  const size = (isFloat ? floatSizes : integerSizes)[sizeText] ?? Number(sizeText);
  if ((isFloat ? [4, 8] : [1, 2, 4, 8]).includes(size)) return isFloat ? floatShape(size) : integerShape(letter, size);
  const kind = isFloat ? "floating point" : "integral";
  throw new Failure(`invalid type string ${quote(text)};\nthis system doesn't provide a ${size}-byte ${kind} type`);
}

function nameOf(byte: number): string {
  if (byte === 0x20) return "sp";
  return byte === 0x7f ? "del" : (controlNames[byte] ?? String.fromCharCode(byte));
}

function integerShape(letter: string, size: number): Shape {
  const signed = letter === "d";
  const radix = { o: 8, x: 16 }[letter] ?? 10;
  const bits = BigInt(8 * size);
  const width = (signed ? -(2n ** (bits - 1n)) : 2n ** bits - 1n).toString(radix).length;
  const digits = radix === 10 ? 0 : width;
  const show: Shape["show"] = (bytes, start, bigEndian) =>
    integerAt(bytes, start, size, signed, bigEndian).toString(radix).padStart(digits, "0");
  if (size > 1) return { size, width, show };
  const shown = Array.from({ length: 256 }, (_, byte) => show(Uint8Array.of(byte), 0, false));
  return { size, width, show: (bytes, start) => shown[bytes[start]!]! };
}

/** Shows the fewest digits that read back as the same number. */
function floatShape(size: number): Shape {
  const single = size === 4;
  const show: Shape["show"] = (bytes, start, bigEndian) => {
    const word = wordAt(bytes, start, size, bigEndian);
    const value = single ? word.getFloat32(0, true) : word.getFloat64(0, true);
    if (Number.isNaN(value)) return word.getInt8(size - 1) < 0 ? "-nan" : "nan";
    const subnormal = Math.abs(value) < (single ? 2 ** -126 : 2 ** -1022);
    for (let precision = subnormal ? 1 : single ? 6 : 15; ; precision++) {
      const text = formatFloat(value, { flags: "", width: 0, precision, letter: "g" });
      if (!Number.isFinite(value) || (single ? Math.fround(Number(text)) : Number(text)) === value) return text;
    }
  };
  return { size, width: single ? 15 : 24, show };
}
