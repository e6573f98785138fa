import { formatterNames, type LocaleRequest, toWire } from "../../borrowed.ts";
import { borrow } from "../host.ts";
import { process } from "../node/process.ts";

type FormatterName = (typeof formatterNames)[number];
type Settings = Omit<LocaleRequest, "method">;

// biome-ignore format: a table
const methods: Readonly<Record<FormatterName, readonly string[]>> = {
  Collator: ["compare"],
  DateTimeFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
  DisplayNames: ["of"],
  ListFormat: ["format", "formatToParts"],
  NumberFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
  PluralRules: ["select", "selectRange"],
  RelativeTimeFormat: ["format", "formatToParts"],
  Segmenter: ["segment"],
};

/** QuickJS has no `Intl`, and would ignore a locale or options without a word, so the host's does the work. */
export function installLocales(): void {
  define(globalThis, "Intl", {
    ...Object.fromEntries(formatterNames.map((name) => [name, classFor(name)])),
    getCanonicalLocales: (locales: unknown) => borrow("canonicalLocales", settingsOf(locales, {}).locales),
    supportedValuesOf: (key: "timeZone") => borrow("supportedValuesOf", key),
  });
  const localized = [
    [Number.prototype, ["toLocaleString"]],
    [BigInt.prototype, ["toLocaleString"]],
    [Date.prototype, ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]],
    [String.prototype, ["toLocaleUpperCase", "toLocaleLowerCase"]],
  ] as const;
  for (const [prototype, names] of localized)
    for (const name of names)
      define(prototype, name, function (this: object, locales?: unknown, options?: object) {
        return localize(settingsOf(locales, options), name, this instanceof Date ? this : this.valueOf());
      });
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)])
    define(prototype, "toLocaleString", function (this: Date[], locales?: string, options?: object) {
      return Array.from(this, (item) => item?.toLocaleString(locales, options)).join(",");
    });
  define(
    String.prototype,
    "localeCompare",
    function (this: string, other: unknown, locales?: unknown, options?: object) {
      return localize({ ...settingsOf(locales, options), formatter: "Collator" }, "compare", `${this}`, `${other}`);
    },
  );
  for (const name of ["toString", "toTimeString"] as const) nameZoneIn(name);
}

function define(holder: object, name: string, value: unknown): void {
  Object.defineProperty(holder, name, { value, writable: true, configurable: true });
}

function settingsOf(locales: unknown, options: object | undefined): Settings {
  const given: Record<string, unknown> = {};
  for (const name in options) {
    const value: unknown = Reflect.get(options, name);
    // JSON would make it null, which counts as 0.
    given[name] = typeof value === "number" && !Number.isFinite(value) ? `${value}` : value;
  }
  return { locales: [locales ?? []].flat().map(String), options: given };
}

/** An object, such as a library's decimal or moment, is converted here, since its methods cannot travel. */
function operandOf(formatter: FormatterName, value: unknown): unknown {
  if (Object(value) !== value) return value;
  if (formatter === "ListFormat") return [...(value as Iterable<unknown>)];
  if (formatter === "Collator" || formatter === "DisplayNames" || formatter === "Segmenter") return `${value}`;
  const primitive = (value as object).valueOf();
  return Object(primitive) === primitive ? `${value}` : primitive;
}

function segmentsOf(parts: readonly Intl.SegmentData[], input: string): object {
  const segments = parts.map((part) => ({ ...part, input }));
  return {
    [Symbol.iterator]: () => segments.values(),
    containing: (at = 0) => segments.find(({ index, segment }) => index <= at && at < index + segment.length),
  };
}

function localize(settings: Settings, method: string, ...args: unknown[]): unknown {
  const { TZ, LC_ALL, LC_MESSAGES, LANG } = process.env;
  return borrow(
    "localize",
    [TZ ?? null, LC_ALL || LC_MESSAGES || LANG || null],
    { ...settings, method },
    args.map(toWire),
  );
}

/** Most of these can be called without `new`, and their methods without their object. */
function classFor(formatter: FormatterName): unknown {
  function Formatter(locales?: unknown, options?: object): object {
    const settings = { ...settingsOf(locales, options), formatter };
    const resolved = localize(settings, "resolvedOptions") as object;
    const instance = Object.create((new.target ?? Formatter).prototype);
    define(instance, "resolvedOptions", () => ({ ...resolved }));
    for (const method of methods[formatter])
      define(instance, method, (first: unknown, second: unknown) => {
        const result = localize(settings, method, operandOf(formatter, first), operandOf(formatter, second));
        return method === "segment" ? segmentsOf(result as Intl.SegmentData[], `${first}`) : result;
      });
    return instance;
  }
  define(Formatter, "name", formatter);
  define(Formatter, "supportedLocalesOf", (locales: unknown) =>
    localize({ ...settingsOf(locales, {}), formatter }, "supportedLocalesOf"),
  );
  return Formatter;
}

/** V8 ends the text of a date with the name of its zone. */
function nameZoneIn(method: "toString" | "toTimeString"): void {
  const plain = Date.prototype[method];
  define(Date.prototype, method, function (this: Date) {
    if (Number.isNaN(this.getTime())) return plain.call(this);
    const text = plain.call(this);
    return `${text} (${zoneNameAt(this) ?? text.slice(-8).replace(/\d\d$/, ":$&")})`;
  });
}

/** `Intl` has no name for a `TZ` that is a rule, such as `IST-5:30`. */
function zoneNameAt(date: Date): string | undefined {
  try {
    const parts = new Intl.DateTimeFormat([], { timeZoneName: "long" }).formatToParts(date);
    return parts.find(({ type }) => type === "timeZoneName")?.value;
  } catch {
    return undefined;
  }
}
