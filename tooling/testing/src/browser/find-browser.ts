import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of the first of these names that is on `PATH`. */
export function findBrowser(names: readonly string[]): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}
