import { type Budget, compareText, encode } from "@x/kernel";
import { compareFileTimes } from "@x/utility";
import { ByteBuilder } from "../../text/byte-builder.ts";
import { byVersion } from "../../text/sort/version.ts";
import type { Entry } from "./entries.ts";
import type { Names } from "./names.ts";
import type { Settings } from "./settings.ts";

type Comparison = (a: Entry, b: Entry) => number;

/** `isByName` says that the entries are in the order of their names already. */
export function sortEntries(
  entries: Entry[],
  settings: Settings,
  names: Names,
  budget: Budget,
  isByName: boolean,
): Entry[] {
  const { reverse, directoriesFirst } = settings.options;
  if (settings.sort === "none") return entries;
  const byKey = comparisonFor(entries, settings, names);
  budget.charge(entries.length * (32 - Math.clz32(entries.length)));
  if (byKey) entries.sort((a, b) => byKey(a, b) || byName(a, b));
  else if (!isByName) entries.sort(byName);
  if (reverse) entries.reverse();
  if (!directoriesFirst) return entries;
  return entries.filter(leadsToDirectory).concat(entries.filter((entry) => !leadsToDirectory(entry)));
}

function byName(a: Entry, b: Entry): number {
  return compareText(a.name, b.name);
}

function comparisonFor(entries: readonly Entry[], { sort, time }: Settings, names: Names): Comparison | undefined {
  switch (sort) {
    case "name":
    case "none":
      return undefined;
    case "time":
      return (a, b) =>
        a.stat && b.stat ? compareFileTimes(b.stat, a.stat, time) : (b.stat?.[time] ?? 0) - (a.stat?.[time] ?? 0);
    case "size":
      return (a, b) => (b.stat?.size ?? 0) - (a.stat?.size ?? 0);
    case "extension":
      return (a, b) => compareText(extensionOf(a.name), extensionOf(b.name));
    case "version": {
      const keys = new Map(entries.map((entry) => [entry, versionKey(entry.name)]));
      return (a, b) => compareText(keys.get(a)!, keys.get(b)!);
    }
    case "width":
      return (a, b) => names.widthOf(a.name) - names.widthOf(b.name);
  }
}

function extensionOf(name: string): string {
  return name.includes(".") ? name.slice(name.lastIndexOf(".")) : "";
}

function leadsToDirectory({ type, targetStat }: Entry): boolean {
  return (targetStat?.type ?? type) === "directory";
}

/** Text whose plain order is the order of `sort -V`. */
function versionKey(name: string): string {
  const bytes = encode(name);
  const code = new ByteBuilder();
  byVersion({ bytes, start: 0, end: bytes.length }, code);
  return String.fromCharCode(...code.take());
}
