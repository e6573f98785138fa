import { scanLongDouble, toNumber } from "../printf/long-double.ts";

/** A decimal integer with an optional sign, or `undefined`. One past 2^53 is rounded. */
export function parseInteger(text: string): number | undefined {
  return /^\s*[-+]?\d+$/.test(text) ? Number(text) + 0 : undefined;
}

/** An integer with one of GNU's suffixes: `b` is 512, `K` and `KiB` are 1024, `KB` is 1000, and so on for `M`, `G`… */
export function parseSize(text: string): number | undefined {
  const match = /^(\s*[-+]?\d+)?(?:(b)|([kKmMGTPEZYRQ])(iB|B|D)?)?$/.exec(text);
  if (!match || text === "") return undefined;
  const [, digits = "1", blocks, prefix, unit] = match;
  if (prefix === undefined) return Number(digits) * (blocks ? 512 : 1);
  const base = unit === "B" || unit === "D" ? 1000 : 1024;
  return Number(digits) * base ** ("KMGTPEZYRQ".indexOf(prefix.toUpperCase()) + 1);
}

const millisecondsPer: ReadonlyMap<string, number> = new Map([
  ["", 1000],
  ["s", 1000],
  ["m", 60_000],
  ["h", 3_600_000],
  ["d", 86_400_000],
]);

/** A length of time as `sleep` reads it, such as `0.5`, `2m` or `inf`, in milliseconds. */
export function parseDuration(text: string): number | undefined {
  const { value, length } = scanLongDouble(text);
  const unit = millisecondsPer.get(text.slice(length));
  const count = toNumber(value);
  return length > 0 && unit !== undefined && count >= 0 ? count * unit : undefined;
}
