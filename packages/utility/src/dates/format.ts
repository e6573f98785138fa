import type { Budget } from "@x/kernel";
import { isoWeek, type LocalTime, localTime, type Moment } from "./calendar.ts";
import type { TimeZone } from "./zones.ts";

export interface TimeFormatSettings {
  /** `date` has `%N`, `%q`, `%:z` and the `+` flag; C's own `strftime`, which bash and awk use, does not. */
  readonly dialect?: "date" | "c";
  /** Give one when a script wrote the format, so that its widths are held to the run's limit. */
  readonly budget?: Budget;
}

interface Directive {
  readonly source: string;
  /** The last of the flags `-_0+`, if any. */
  readonly padding: string | undefined;
  readonly flags: string;
  readonly width: number | undefined;
  readonly colons: number;
  readonly letter: string;
}

const weekdays = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const months = "January February March April May June July August September October November December".split(" ");

const composites: Readonly<Record<string, string>> = {
  c: "%a %b %e %H:%M:%S %Y",
  D: "%m/%d/%y",
  F: "%Y-%m-%d",
  r: "%I:%M:%S %p",
  R: "%H:%M",
  T: "%H:%M:%S",
  x: "%m/%d/%y",
  X: "%H:%M:%S",
};

const words: Readonly<Record<string, (time: LocalTime) => string>> = {
  a: ({ weekday }) => weekdays[weekday]!.slice(0, 3),
  A: ({ weekday }) => weekdays[weekday]!,
  b: ({ month }) => months[month - 1]!.slice(0, 3),
  B: ({ month }) => months[month - 1]!,
  h: ({ month }) => months[month - 1]!.slice(0, 3),
  n: () => "\n",
  p: ({ hour }) => (hour < 12 ? "AM" : "PM"),
  P: ({ hour }) => (hour < 12 ? "am" : "pm"),
  t: () => "\t",
  Z: ({ abbreviation }) => abbreviation,
};

const numbers: Readonly<Record<string, readonly [digits: number, value: (time: LocalTime) => number]>> = {
  C: [2, ({ year }) => Math.trunc(year / 100)],
  d: [2, ({ day }) => day],
  e: [2, ({ day }) => day],
  g: [2, (time) => Math.abs(isoWeek(time).year % 100)],
  G: [4, (time) => isoWeek(time).year],
  H: [2, ({ hour }) => hour],
  I: [2, ({ hour }) => hour % 12 || 12],
  j: [3, ({ dayOfYear }) => dayOfYear + 1],
  k: [2, ({ hour }) => hour],
  l: [2, ({ hour }) => hour % 12 || 12],
  m: [2, ({ month }) => month],
  M: [2, ({ minute }) => minute],
  q: [1, ({ month }) => Math.ceil(month / 3)],
  s: [1, ({ seconds }) => seconds],
  S: [2, ({ second }) => second],
  u: [1, ({ weekday }) => weekday || 7],
  U: [2, ({ dayOfYear, weekday }) => Math.floor((dayOfYear + 7 - weekday) / 7)],
  V: [2, (time) => isoWeek(time).week],
  w: [1, ({ weekday }) => weekday],
  W: [2, ({ dayOfYear, weekday }) => Math.floor((dayOfYear + 7 - ((weekday + 6) % 7)) / 7)],
  y: [2, ({ year }) => Math.abs(year % 100)],
  Y: [4, ({ year }) => year],
};

const syntaxes = {
  date: /%([-_0+^#]*)(\d*)(?:E(?=[cCxXyY])|O(?=[bBCdeGghHIjklmMNpPqsSuUVwWyz]))?(:{1,3}(?=z))?(.?)/gs,
  c: /%([-_0^#]*)(\d*)(?:E(?=[cCxXyY])|O(?=[bBCdeGghHIjklmMpPsSuUVwWyz]))?()(.?)/gs,
};

/** `strftime` in the `C` locale. A number is milliseconds since the epoch. An unknown directive stays as it is. */
export function formatTime(
  format: string,
  time: number | Moment,
  zone: TimeZone,
  { dialect = "date", budget }: TimeFormatSettings = {},
): string {
  budget?.require("maxArgumentSize", format.length);
  return formatParts(partsOf(format, dialect), localTime(time, zone), dialect, budget, format.length);
}

type Part = string | Directive;

/** The parts of short formats, by dialect and format. Most callers use one format again and again. */
const knownParts = { date: new Map<string, readonly Part[]>(), c: new Map<string, readonly Part[]>() };

function partsOf(format: string, dialect: "date" | "c"): readonly Part[] {
  const known = format.length <= 128 ? knownParts[dialect].get(format) : undefined;
  if (known) return known;
  const parts: Part[] = [];
  let end = 0;
  for (const { 0: source, 1: flags = "", 2: digits, 3: colons = "", 4: letter = "", index } of format.matchAll(
    syntaxes[dialect],
  )) {
    if (index > end) parts.push(format.slice(end, index));
    const [padding, width] = [flags.replace(/[#^]/g, "").at(-1), digits ? Number(digits) : undefined];
    parts.push(source === "%%" ? "%" : { source, padding, flags, width, colons: colons.length, letter });
    end = index + source.length;
  }
  if (end < format.length) parts.push(format.slice(end));
  if (knownParts[dialect].size >= 64) knownParts[dialect].clear();
  if (format.length <= 128) knownParts[dialect].set(format, parts);
  return parts;
}

function formatParts(
  parts: readonly Part[],
  time: LocalTime,
  dialect: "date" | "c",
  budget?: Budget,
  length = 0,
): string {
  let size = length;
  let result = "";
  for (const part of parts) {
    if (typeof part === "string") {
      result += part;
      continue;
    }
    const { source, letter, width = 0 } = part;
    size += width;
    budget?.require("maxStringSize", size);
    budget?.charge(2);
    const known = dialect === "date" || (letter !== "N" && letter !== "q");
    const text = (known ? formatDirective(part, time, dialect) : undefined) ?? padWord(source, part);
    // To C, `-` only drops the zeros: a width is still filled.
    result += dialect === "c" ? text.padStart(width) : text;
  }
  return result;
}

function formatDirective(directive: Directive, time: LocalTime, dialect: "date" | "c"): string | undefined {
  const { letter, padding, width } = directive;
  const number = numbers[letter];
  if (number) {
    const { 0: digits, 1: read } = number;
    const value = read(time);
    const isLongYear = "CGYgy".includes(letter) && (value >= 10 ** digits || (width ?? 0) > digits);
    const sign = value < 0 ? "-" : padding === "+" && isLongYear ? "+" : "";
    const field = dialect === "date" ? (width ?? digits) : Math.max(width ?? 0, digits === 4 ? 1 : digits);
    return padDigits(sign, `${Math.abs(value)}`, field, padding ?? ("ekl".includes(letter) ? "_" : "0"));
  }
  if (letter === "N") return formatNanoseconds(time.nanoseconds, directive);
  if (letter === "z") return formatOffset(time.offset, directive);
  if (letter === "F" && dialect === "date") {
    const yearWidth = width === undefined && padding === undefined ? 4 : Math.max(0, (width ?? 0) - 6);
    const year = { ...directive, letter: "Y", width: yearWidth, padding: padding ?? (width ? "0" : "+") };
    return formatDirective(year, time, dialect) + formatComposite("-%m-%d", time, dialect);
  }
  const composite = composites[letter];
  const word = composite ? formatComposite(composite, time, dialect) : words[letter]?.(time);
  return word === undefined ? undefined : padWord(changeCase(word, directive), directive);
}

function formatComposite(format: string, time: LocalTime, dialect: "date" | "c"): string {
  return formatParts(partsOf(format, dialect), time, dialect);
}

function changeCase(word: string, { flags, letter }: Directive): string {
  const swapped = flags.includes("#");
  if (letter === "P" || (swapped && "pZ".includes(letter))) return word.toLowerCase();
  return flags.includes("^") || (swapped && "aAbBh".includes(letter)) ? word.toUpperCase() : word;
}

function padWord(word: string, { padding, width = 0 }: Directive): string {
  return padding === "-" ? word : word.padStart(width, padding === "0" || padding === "+" ? "0" : " ");
}

function padDigits(sign: string, digits: string, width: number, padding: string): string {
  if (padding === "-") return sign + digits;
  return padding === "_" ? (sign + digits).padStart(width) : sign + digits.padStart(width - sign.length, "0");
}

/** Here the width is a number of decimals. */
function formatNanoseconds(nanoseconds: number, { width, padding }: Directive): string {
  const decimals = width ?? 9;
  const digits = `${nanoseconds}`.padStart(9, "0").slice(0, decimals);
  if (padding !== "_" && (padding !== "-" || width === undefined)) return digits.padEnd(decimals, "0");
  return digits.replace(/(?<=.)0+$/, "").padEnd(padding === "_" ? decimals : 0);
}

/** `%z` is `+hhmm`, `%:z` is `+hh:mm`, `%::z` is `+hh:mm:ss`, and `%:::z` is as precise as it must be. */
function formatOffset(offset: number, { colons, width, padding = "0" }: Directive): string {
  const total = Math.abs(offset);
  const hours = Math.floor(total / 3600);
  const minutes = Math.floor(total / 60) % 60;
  const sign = offset < 0 ? "-" : "+";
  if (colons === 0) return padDigits(sign, `${hours * 100 + minutes}`, width ?? 5, padding);
  const count = colons < 3 ? colons : total % 60 !== 0 ? 2 : minutes !== 0 ? 1 : 0;
  const rest = [minutes, total % 60].slice(0, count).map((part) => `:${`${part}`.padStart(2, "0")}`);
  return padDigits(sign, hours + rest.join(""), width ?? 3 + 3 * count, padding);
}
