import { type Budget, compareText } from "@x/kernel";
import { compareVersions } from "../../text/sort/orderings.ts";
import type { Entry } from "./entries.ts";
import type { Names } from "./names.ts";
import type { Settings } from "./settings.ts";

type Comparison = (a: Entry, b: Entry) => number;

export function sortEntries(entries: Entry[], settings: Settings, names: Names, budget: Budget): Entry[] {
  const { reverse, directoriesFirst } = settings.options;
  if (settings.sort === "none") return entries;
  const byKey = comparisonFor(settings, names);
  entries.sort((a, b) => {
    budget.charge(1);
    return byKey(a, b) || compareText(a.name, b.name);
  });
  if (reverse) entries.reverse();
  if (!directoriesFirst) return entries;
  return entries.filter(leadsToDirectory).concat(entries.filter((entry) => !leadsToDirectory(entry)));
}

function comparisonFor({ sort, time }: Settings, names: Names): Comparison {
  switch (sort) {
    case "name":
    case "none":
      return () => 0;
    case "time":
      return (a, b) => (b.stat?.[time] ?? 0) - (a.stat?.[time] ?? 0);
    case "size":
      return (a, b) => (b.stat?.size ?? 0) - (a.stat?.size ?? 0);
    case "extension":
      return (a, b) => compareText(extensionOf(a.name), extensionOf(b.name));
    case "version":
      return (a, b) => compareVersions(a.name, b.name);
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
