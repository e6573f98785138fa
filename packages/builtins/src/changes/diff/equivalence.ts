import { asciiLowerCase, type Budget, changeText, isLong, patiently, type Task, TextBuilder, toTask } from "@x/kernel";
import { compileRegex, PatternError } from "@x/pattern";
import { displayWidth, eachField, Failure } from "@x/utility";
import type { Sides } from "./hunk-formats.ts";
import type { DiffOptions } from "./options.ts";

export function expandTabs(line: string, tabSize: number, budget: Budget): string {
  if (!line.includes("\t")) return line;
  const expanded = new TextBuilder(budget);
  let column: number | undefined;
  for (const text of eachField(line, "\t")) {
    const gap = column === undefined ? 0 : tabSize - (column % tabSize);
    budget.require("maxStringSize", gap);
    expanded.append(" ".repeat(gap) + text);
    column = (column ?? 0) + gap + displayWidth(text);
  }
  return expanded.text;
}

function dropBlanks(text: string): string {
  return text.replace(/[ \t-\r]+/g, "");
}

function trimEnd(line: string): string {
  let end = line.length;
  while (end > 0 && " \t\n\v\f\r".includes(line[end - 1]!)) end--;
  return line.slice(0, end);
}

/** What is left of a line once everything that the options ignore is taken out. */
export function lineKey(options: DiffOptions, budget: Budget): ((line: string) => string) | undefined {
  const steps: ((line: string) => string)[] = [];
  if (options.ignoresSpace) steps.push((line) => changeText(line, dropBlanks, budget));
  if (options.ignoresSpaceChange) steps.push((line) => trimEnd(line).replace(/[ \t-\r]+/g, " "));
  if (options.ignoresTrailing) steps.push(trimEnd);
  if (options.ignoresTabs) steps.push((line) => expandTabs(line, options.tabSize, budget));
  if (options.ignoresCase) steps.push((line) => changeText(line, asciiLowerCase, budget));
  return steps.length === 0 ? undefined : (line) => steps.reduce((key, step) => step(key), line);
}

/** The same keys, with those of long lines worked out now, in turns. */
export function* knowingLongLines(
  key: (line: string) => string,
  { before, after }: Sides,
  budget: Budget,
): Task<(line: string) => string> {
  const known = new Map<string, string>();
  for (const lines of [before, after]) {
    for (let index = 0; index < lines.length; index++) {
      const line = lines.at(index)!;
      if (isLong(line)) known.set(line, yield* toTask(patiently(budget, key, line)));
    }
  }
  return known.size === 0 ? key : (line) => known.get(line) ?? key(line);
}

export type LineTest = (line: string) => boolean;

export function matchesAny(patterns: readonly string[], budget: Budget): LineTest | undefined {
  if (patterns.length === 0) return undefined;
  try {
    const regex = compileRegex(patterns, { dialect: "basic", tool: "grep" });
    return (line) => regex.test(line.endsWith("\n") ? line.slice(0, -1) : line, budget);
  } catch (error) {
    throw error instanceof PatternError ? new Failure(`${patterns.join(", ")}: ${error.message}`) : error;
  }
}

/** Which lines may come and go without counting as a difference. */
export function ignorableLines(options: DiffOptions, budget: Budget): LineTest | undefined {
  const matches = matchesAny(options.ignoredLines, budget);
  if (!options.ignoresBlankLines) return matches;
  const trims = options.ignoresTrailing || options.ignoresSpaceChange || options.ignoresSpace;
  return (line) => line === "\n" || (trims && trimEnd(line) === "") || matches?.(line) === true;
}
