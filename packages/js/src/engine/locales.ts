import { bareZoneName, namedZone, timeZone } from "@x/utility";
import { formatterNames, type LocaleRequest, type Place } from "../borrowed.ts";

const formatterMethods =
  /^(compare|format(Range)?(ToParts)?|of|resolvedOptions|segment|select(Range)?|supportedLocalesOf)$/;
const valueMethods = /^toLocale((Date|Time)?String|(Upper|Lower)Case)$/;
const maxFormatters = 64;
const formatters = new Map<string, object>();

/** About what ICU allocates for a formatter of dates, which is the largest kind. */
const formatterBytes = 2 ** 15;
const maxGarbageBytes = 2 ** 24;
let garbageBytes = 0;

/**
 * ICU's memory goes only in a full collection, and V8 does not see enough of it to start one. It does for a large
 * buffer, which takes no memory while it is untouched.
 */
function noteGarbage(bytes: number): void {
  garbageBytes += bytes;
  if (garbageBytes < maxGarbageBytes) return;
  garbageBytes = 0;
  Buffer.allocUnsafeSlow(2 ** 27);
}

/** Calls `Intl` with the script's language and time zone, since the host's are no business of a script's. */
export function localize([zone, language]: Place, request: LocaleRequest, args: readonly unknown[]): unknown {
  const { formatter, method } = request;
  const isKnown = formatter
    ? formatterNames.includes(formatter) && formatterMethods.test(method)
    : valueMethods.test(method);
  if (!isKnown) throw new TypeError(`${method} is not supported`);
  if (method === "supportedLocalesOf")
    return (Intl[formatter!] as typeof Intl.Collator).supportedLocalesOf([...request.locales]);
  const locales = [...request.locales, ...localeOf(language), "en-US"];
  const isTimed = formatter === "DateTimeFormat" || (!formatter && args[0] instanceof Date);
  const { timeZone: given } = request.options as Intl.DateTimeFormatOptions;
  const options = { ...request.options, ...(isTimed && { timeZone: given ?? intlZoneOf(zone) }) };
  const key = JSON.stringify([formatter, locales, options]);
  if (!formatters.has(key)) noteGarbage(formatterBytes + 2 * key.length);
  if (method === "segment") noteGarbage(formatterBytes + 2 * `${args[0]}`.length);
  if (!formatter) return Reflect.get(Object(args[0]), method).call(args[0], locales, options);

  if (formatters.size === maxFormatters) formatters.clear();
  if (!formatters.has(key)) formatters.set(key, Reflect.construct(Intl[formatter], [locales, options]));
  const result = Reflect.get(formatters.get(key)!, method).apply(formatters.get(key), args);
  // Each would carry the whole text.
  return method === "segment" ? Array.from(result, (part: object) => ({ ...part, input: 0 })) : result;
}

function localeOf(language: string | null): string[] {
  const name = /^[a-z]{2,3}(_[A-Z]{2})?(?![^.@])/.exec(language ?? "")?.[0];
  return name ? [name.replace("_", "-")] : [];
}

/** `Intl` takes no rule such as `JST-9`, but has a name for each whole number of hours. */
function intlZoneOf(zone: string | null): string {
  const name = bareZoneName(zone ?? "");
  if (namedZone(name)) return name;
  const [winter, summer] = [0, 6].map((month) => timeZone(name)(Date.UTC(2020, month)).offset / 3600);
  if (winter !== summer || !Number.isInteger(winter))
    throw new RangeError(`TZ=${zone} cannot be used to format a date; give a name such as Europe/Paris`);
  return winter === 0 ? "UTC" : `Etc/GMT${winter! > 0 ? "-" : "+"}${Math.abs(winter!)}`;
}
