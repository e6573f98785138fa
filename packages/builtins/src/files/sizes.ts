import type { Stat } from "@x/kernel";
import { parseSize } from "@x/utility";

/** How to show a size: in the largest unit that fits, or as a count of fixed units. */
export type SizeScale =
  | { readonly kind: "human"; readonly base: 1000 | 1024 }
  | { readonly kind: "units"; readonly unit: number; readonly suffix: string };

export const blockSize = 4096;
const maxInlineLink = 59;

/** The space that ext4 would give the file. */
export function allocatedBytes({ type, size }: Stat): number {
  if (type === "symlink" && size <= maxInlineLink) return 0;
  return Math.ceil(size / blockSize) * blockSize;
}

export function unitsOf(unit: number): SizeScale {
  return { kind: "units", unit, suffix: "" };
}

/** Reads the argument of `--block-size`. A unit with no number, such as `M`, is also shown after each size. */
export function parseBlockSize(text: string): SizeScale | undefined {
  if (text === "") return undefined;
  if (text === "human-readable" || text === "si") return { kind: "human", base: text === "si" ? 1000 : 1024 };
  const spec = text.replace(/^'/, "");
  const unit = parseSize(spec.replace(/[gtpe]/, (letter) => letter.toUpperCase()));
  if (unit === undefined || unit < 1) return undefined;
  const suffix = /^\d/.test(spec) ? "" : spec[0]!.toUpperCase() + spec.slice(1);
  return { kind: "units", unit, suffix: suffix === "KB" ? "kB" : suffix };
}

/** Rounds up, as `ls`, `du` and `df` do. */
export function formatSize(bytes: number, scale: SizeScale): string {
  if (scale.kind === "units") return `${Math.ceil(bytes / scale.unit)}${scale.suffix}`;
  if (bytes < scale.base) return `${bytes}`;
  let power = 1;
  while (Math.ceil(bytes / scale.base ** power) >= scale.base) power++;
  const tenths = Math.ceil((bytes * 10) / scale.base ** power);
  const number = tenths < 100 ? (tenths / 10).toFixed(1) : Math.ceil(bytes / scale.base ** power);
  return `${number}${(scale.base === 1000 ? "kMGTPEZY" : "KMGTPEZY")[power - 1]}`;
}
