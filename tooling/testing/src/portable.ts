// The runner of cases. Nothing here imports Node, so it can be bundled for any runtime.
import { type CaseFile, parseCases, scriptOf } from "./format.ts";
import { describeMismatch } from "./mismatch.ts";
import { askNacre } from "./nacre.ts";

/** A `.cases` file as plain data. */
export interface CaseSource {
  readonly path: string;
  readonly text: string;
}

export interface CaseReport {
  readonly total: number;
  /** For each case that failed: its place, its script and both answers. */
  readonly failures: readonly string[];
}

export interface CaseSettings {
  /** Runs only the cases whose names hold this. */
  readonly only?: string;
  readonly onFailure?: (failure: string) => void;
}

/** Runs each case in a new shell, one at a time. */
export async function runCases(
  sources: readonly CaseSource[],
  { only = "", onFailure }: CaseSettings = {},
): Promise<CaseReport> {
  let total = 0;
  const failures: string[] = [];
  for (const source of sources) {
    const file = parseSource(source);
    for (const testCase of file.cases.filter(({ name }) => name.includes(only))) {
      const failure = describeMismatch(source.path, testCase, await askNacre(scriptOf(file, testCase)));
      total++;
      if (failure === undefined) continue;
      failures.push(failure);
      onFailure?.(failure);
    }
  }
  return { total, failures };
}

/** A report of no cases is not a pass. */
export function summarize({ total, failures }: CaseReport): { readonly passed: boolean; readonly line: string } {
  return { passed: total > 0 && failures.length === 0, line: `${total - failures.length} of ${total} cases pass` };
}

export function parseSource({ path, text }: CaseSource): CaseFile {
  try {
    return parseCases(text);
  } catch (cause) {
    throw new Error(`${path}: ${(cause as Error).message}`, { cause });
  }
}
