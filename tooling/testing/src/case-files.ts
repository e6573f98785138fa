import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { CaseFile } from "./format.ts";
import { type CaseSource, parseSource } from "./portable.ts";

/** The given files, and every `.cases` file under the given directories. */
export function findCaseFiles(paths: readonly string[]): string[] {
  return paths.flatMap((path) => (statSync(path).isDirectory() ? search(path) : [path])).sort();
}

function search(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (!entry.isDirectory()) return entry.name.endsWith(".cases") ? [path] : [];
    return /^(\.|node_modules$|dist$)/.test(entry.name) ? [] : search(path);
  });
}

export function readCaseFile(path: string): CaseFile {
  return parseSource(readSource(path));
}

/** What `findCaseFiles` finds, in the form that `runCases` takes. */
export function readCaseSources(paths: readonly string[]): CaseSource[] {
  return findCaseFiles(paths).map(readSource);
}

function readSource(path: string): CaseSource {
  return { path, text: readFileSync(path, "utf8") };
}
