import { formatterNames, type LocaleRequest, toWire } from "../../borrowed.ts";
import { borrow } from "../host.ts";
import { process } from "../node/process.ts";

type Settings = Omit<LocaleRequest, "method">;

// biome-ignore format: a table
const methods: Readonly<Record<(typeof formatterNames)[number], readonly string[]>> = {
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
  define(globalThis, "Intl", Object.fromEntries(formatterNames.map((name) => [name, classFor(name)])));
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
  define(Array.prototype, "toLocaleString", function (this: Date[], locales?: string, options?: object) {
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
  return { locales: [locales ?? []].flat().map(String), options: { ...options } };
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
function classFor(formatter: (typeof formatterNames)[number]): unknown {
  function Formatter(locales?: unknown, options?: object): object {
    const settings = { ...settingsOf(locales, options), formatter };
    const resolved = localize(settings, "resolvedOptions") as object;
    const instance = Object.create((new.target ?? Formatter).prototype);
    define(instance, "resolvedOptions", () => ({ ...resolved }));
    for (const method of methods[formatter])
      define(instance, method, (first: unknown, second: unknown) => {
        const result = localize(
          settings,
          method,
          first,
          /^(format|of)$/.test(method) && formatter !== "RelativeTimeFormat" ? undefined : second,
        );
        return method === "segment" ? (result as object[]).map((part) => ({ ...part, input: first })) : result;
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
    const parts = new Intl.DateTimeFormat([], { timeZoneName: "long" }).formatToParts(this);
    return `${plain.call(this)} (${parts.find(({ type }) => type === "timeZoneName")!.value})`;
  });
}
