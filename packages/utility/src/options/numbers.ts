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
