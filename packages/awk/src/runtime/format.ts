import { type Budget, countCharacters, sliceCharacters } from "@x/kernel";
import {
  byteAsText,
  type Conversion,
  Failure,
  formatFloat,
  formatInteger,
  padField,
  readConversion,
  type WrittenConversion,
} from "@x/utility";
import type { Machine } from "./machine.ts";
import { comparableNumber, toNumber, type Value } from "./values.ts";

/** `position` is that of `%2$s`, counted from 1, or 0. */
type Piece = string | (WrittenConversion & { readonly position: number });

const templates = new Map<string, readonly Piece[]>();
const cacheSize = 256;
const explicitPosition = /(\d+)\$/y;

function parseTemplate(format: string, budget: Budget): Piece[] {
  if (format.includes("%")) budget.require("maxArgumentSize", format.length);
  const pieces: Piece[] = [];
  let from = 0;
  for (let at = format.indexOf("%"); at >= 0; at = format.indexOf("%", from)) {
    if (at > from) pieces.push(format.slice(from, at));
    explicitPosition.lastIndex = at + 1;
    const position = explicitPosition.exec(format);
    // The conversion's syntax begins with `%`, so after a position it is read from a copy that has one there.
    const skipped = position ? at + position[0].length : 0;
    const conversion = position ? readConversion(`%${format.slice(skipped + 1)}`, 0) : readConversion(format, at);
    from = skipped + conversion.end;
    if (/[cdiouxXeEfFgGaAs]/.test(conversion.letter))
      pieces.push({ ...conversion, position: Number(position?.[1] ?? 0) });
    else pieces.push(conversion.letter === "%" ? "%" : format.slice(at, from));
  }
  if (from < format.length) pieces.push(format.slice(from));
  if (templates.size >= cacheSize) templates.clear();
  if (format.length <= cacheSize) templates.set(format, pieces);
  return pieces;
}

/** A whole number in full, an infinity or NaN; `undefined` for a fraction, which needs `CONVFMT` or `OFMT`. */
export function formatExactly(number: number): string | undefined {
  if (Number.isSafeInteger(number)) return `${number}`;
  if (Number.isInteger(number)) return `${BigInt(number)}`;
  if (Number.isNaN(number)) return "-nan";
  return Number.isFinite(number) ? undefined : number > 0 ? "+inf" : "-inf";
}

function formatCharacter(machine: Machine, value: Value): string {
  const number = comparableNumber(value);
  if (number === undefined) return sliceCharacters(machine.text(value).slice(0, 2), 0, 1) || "\0";
  const point = Math.trunc(number);
  const isCharacter = point >= 0 && point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
  return isCharacter && !machine.bytewise ? String.fromCodePoint(point) : byteAsText(point & 0xff);
}

function convert(machine: Machine, value: Value, conversion: Conversion): string {
  const { letter, precision, width } = conversion;
  if (letter === "s" || letter === "c") {
    const whole = letter === "s" ? machine.text(value) : formatCharacter(machine, value);
    const text = precision === undefined || letter === "c" ? whole : sliceCharacters(whole, 0, precision);
    return width === 0 ? text : padField(text, conversion, countCharacters(text));
  }
  const number = toNumber(value);
  if (!Number.isFinite(number)) {
    const name = formatExactly(number)!;
    return padField(letter < "a" ? name.toUpperCase() : name, conversion);
  }
  if (!"diouxX".includes(letter)) return formatFloat(number, conversion);
  const fits = letter === "d" || letter === "i" || (number >= -(2 ** 63) && number < 2 ** 64);
  return fits ? formatInteger(Math.trunc(number), conversion) : formatFloat(number, { ...conversion, letter: "g" });
}

/** `sprintf`. */
export function formatValues(machine: Machine, format: string, values: readonly Value[]): string {
  const { budget } = machine;
  let used = 0;
  const take = (position = 0): Value => {
    const index = position > 0 ? position - 1 : used++;
    if (index >= values.length) throw new Failure(`not enough arguments to satisfy format string\n\t\`${format}'`);
    return values[index];
  };
  const resolve = (amount: number | "*"): number => (amount === "*" ? Math.trunc(toNumber(take())) || 0 : amount);
  let result = "";
  for (const piece of templates.get(format) ?? parseTemplate(format, budget)) {
    if (typeof piece === "string") {
      result += piece;
      continue;
    }
    const width = resolve(piece.width);
    const precision = piece.precision === undefined ? -1 : resolve(piece.precision);
    budget.require("maxStringSize", result.length + Math.max(Math.abs(width), piece.letter === "s" ? 0 : precision));
    result += convert(machine, take(piece.position), {
      letter: piece.letter,
      flags: width < 0 ? `${piece.flags}-` : piece.flags,
      width: Math.abs(width),
      precision: precision < 0 ? undefined : precision,
    });
  }
  return machine.checked(result);
}
