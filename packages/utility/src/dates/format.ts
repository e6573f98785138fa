import type { Budget } from "@x/kernel";
import { BoundedMap } from "../bounded-map.ts";
import { isoWeek, type LocalTime, localTime, type Moment } from "./calendar.ts";
import type { TimeZone } from "./zones.ts";

export interface TimeFormatSettings {
  /** `date` has `%N`, `%q`, `%:z` and the `+` flag; C's own `strftime`, which bash and awk use, does not. */
  readonly dialect?: "date" | "c";
  /** Give one when a script wrote the format, so that its widths are held to the run's limit. */
  readonly budget?: Budget;
}

interface Directive {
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
  date: /[^%]+|%([-_0+^#]*)(\d*)(?:E(?=[cCxXyY])|O(?=[bBCdeGghHIjklmMNpPqsSuUVwWyz]))?(:{1,3}(?=z))?(.?)/gs,
  c: /[^%]+|%([-_0^#]*)(\d*)(?:E(?=[cCxXyY])|O(?=[bBCdeGghHIjklmMpPsSuUVwWyz]))?()(.?)/gs,
};

/** `strftime` in the `C` locale. A number is milliseconds since the epoch. An unknown directive stays as it is. */
export function formatTime(
  format: string,
  time: number | Moment,
  zone: TimeZone,
  { dialect = "date", budget }: TimeFormatSettings = {},
): string {
  budget?.require("maxArgumentSize", format.length);
  const template = templateOf(format, dialect);
  budget?.require("maxStringSize", template.size);
  budget?.charge(2 * template.parts.length);
  return fill(template, localTime(time, zone));
}

type Dialect = "date" | "c";
type Part = (time: LocalTime) => string;

interface Template {
  readonly parts: readonly Part[];
  /** The length of the format, and all its widths. */
  readonly size: number;
}

/** Short formats, by dialect. Most callers use one again and again. */
const known = { date: /* @__PURE__ */ new BoundedMap<Template>(64), c: /* @__PURE__ */ new BoundedMap<Template>(64) };

function templateOf(format: string, dialect: Dialect): Template {
  if (format.length > 128) return compile(format, dialect);
  return known[dialect].get(format) ?? known[dialect].add(format, compile(format, dialect));
}

function fill({ parts }: Template, time: LocalTime): string {
  let text = "";
  for (let index = 0; index < parts.length; index++) text += parts[index]!(time);
  return text;
}

function compile(format: string, dialect: Dialect): Template {
  let size = format.length;
  const parts = Array.from(
    format.matchAll(syntaxes[dialect]),
    ([source, flags, digits, colons = "", letter = ""]): Part => {
      if (flags === undefined || source === "%%") return () => (flags === undefined ? source : "%");
      const [padding, width] = [flags.replace(/[#^]/g, "").at(-1), digits ? Number(digits) : undefined];
      const directive = { padding, flags, width, colons: colons.length, letter };
      size += width ?? 0;
      const part = compileDirective(directive, dialect) ?? (() => padWord(source, directive));
      // To C, `-` only drops the zeros: a width is still filled.
      return dialect === "c" && width ? (time) => part(time).padStart(width) : part;
    },
  );
  return { parts, size };
}

function compileDirective(directive: Directive, dialect: Dialect): Part | undefined {
  const { letter, padding, width } = directive;
  if (dialect === "c" && (letter === "N" || letter === "q")) return undefined;
  if (numbers[letter]) return compileNumber(directive, dialect);
  if (letter === "N") return ({ nanoseconds }) => formatNanoseconds(nanoseconds, directive);
  if (letter === "z") return ({ offset }) => formatOffset(offset, directive);
  if (letter === "F" && dialect === "date") {
    const yearWidth = width === undefined && padding === undefined ? 4 : Math.max(0, (width ?? 0) - 6);
    const year = compileNumber(
      { ...directive, letter: "Y", width: yearWidth, padding: padding ?? (width ? "0" : "+") },
      dialect,
    );
    const rest = templateOf("-%m-%d", dialect);
    return (time) => year(time) + fill(rest, time);
  }
  const composite = composites[letter] && templateOf(composites[letter], dialect);
  const word: Part | undefined = composite ? (time) => fill(composite, time) : words[letter];
  if (!word || (directive.flags === "" && width === undefined)) return word;
  return (time) => padWord(changeCase(word(time), directive), directive);
}

function compileNumber({ letter, padding, width }: Directive, dialect: Dialect): Part {
  const [digits, read] = numbers[letter]!;
  const field = dialect === "date" ? (width ?? digits) : Math.max(width ?? 0, digits === 4 ? 1 : digits);
  const filling = padding ?? ("ekl".includes(letter) ? "_" : "0");
  const isYear = padding === "+" && "CGYgy".includes(letter);
  const signedFrom = !isYear ? Number.POSITIVE_INFINITY : (width ?? 0) > digits ? 0 : 10 ** digits;
  return (time) => {
    const value = read(time);
    if (value >= 0 && value < signedFrom && field === 2 && filling === "0")
      return value < 10 ? `0${value}` : `${value}`;
    return padDigits(value < 0 ? "-" : value >= signedFrom ? "+" : "", `${Math.abs(value)}`, field, filling);
  };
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
