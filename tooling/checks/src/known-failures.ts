import { existsSync, readFileSync, writeFileSync } from "node:fs";

/**
 * Holds a suite to a list of the ids that are known to fail, one a line. Returns the faults.
 * An update drops the ids that now pass, and adds none unless there was no list.
 */
export function holdToList(path: string, failing: readonly string[], update: boolean): string[] {
  if (!existsSync(path) && !update) return [`${path} is missing`];
  const failures = new Set(failing);
  const known = new Set(existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : failing);
  const regressions = [...failures].filter((id) => !known.has(id)).map((id) => `${id} fails, and is not in ${path}`);
  if (!update) {
    const mended = [...known].filter((id) => !failures.has(id));
    return [...regressions, ...mended.map((id) => `${id} now passes; take it out of ${path}`)];
  }
  const remaining = [...known].filter((id) => failures.has(id)).sort();
  writeFileSync(path, remaining.map((id) => `${id}\n`).join(""));
  return regressions;
}
