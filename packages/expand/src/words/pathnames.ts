import { attempt, compareText, type DirectoryEntry, done, SystemError, type Task, turn } from "@x/kernel";
import { hasGlobSyntax, unescapeGlob } from "@x/pattern";
import type { ExpandContext } from "../context.ts";
import { elementOf } from "../parameters/lookup.ts";
import { dialectOf, globFor } from "./patterns.ts";

const dotEntries: readonly DirectoryEntry[] = [
  { name: ".", type: "directory" },
  { name: "..", type: "directory" },
];

/** The paths that a pattern matches, sorted. */
export function* matchPaths(pattern: string, context: ExpandContext): Task<string[]> {
  const ignoredList = `${elementOf(context.get("GLOBIGNORE"), undefined) ?? ""}`;
  context.budget.require("maxArgumentSize", ignoredList.length);
  const ignored = splitPattern(ignoredList, ":").filter(Boolean);
  const search = new Search(context, ignored.length > 0);
  const paths = yield* search.run(splitPattern(pattern, "/"));
  const ignoredNames = ignored.map((one) => splitPattern(one, "/"));
  return paths.filter((path) => !ignoredNames.some((names) => isIgnored(path, names, context))).sort(compareText);
}

/** Splits at a separator. A slash separates even if it is escaped or in brackets; a colon does not. */
function splitPattern(pattern: string, separator: "/" | ":"): string[] {
  const tokens = separator === "/" ? /\\\/|\\.|[^\\/]+|./gs : /\\.|\[[!^]?\]?(?:\[:\w+:\]|[^\]]){0,256}\]|./gs;
  const pieces = [""];
  for (const [token] of pattern.matchAll(tokens)) {
    if (token === separator || (separator === "/" && token === "\\/")) pieces.push("");
    else pieces[pieces.length - 1] += token;
  }
  return pieces;
}

function isIgnored(path: string, patterns: readonly string[], context: ExpandContext): boolean {
  const dialect = dialectOf(context, context.options.nocaseglob);
  const names = path.split("/");
  if (names.at(-1) === "." || names.at(-1) === "..") return true;
  // Only a star at the very end of the pattern matches across slashes.
  const fits = names.length === patterns.length || (names.length > patterns.length && patterns.at(-1)!.endsWith("*"));
  return fits && patterns.every((one, index) => globFor(one, dialect).matches(names[index]!, context.budget));
}

/** Whether a pattern spells out a leading dot, itself or in an alternative of the group that it starts with. */
function asksForDot(pattern: string): boolean {
  return /^\\?\./.test(pattern) || /^[@?*+]\((?:.*[|(])?\\?\./s.test(pattern) || /^[?*]\([^)]*\)\\?\./.test(pattern);
}

/** In `@(.a|*b)`, only the first alternative can match a hidden name. */
function keepDotAlternatives(pattern: string): string {
  return pattern.replace(/^@\(([^()]*)\)/, (_, group: string) => `@(${group.split("|").filter(asksForDot).join("|")})`);
}

class Search {
  readonly #context: ExpandContext;
  readonly #showsHidden: boolean;

  constructor(context: ExpandContext, ignoring: boolean) {
    this.#context = context;
    this.#showsHidden = context.options.dotglob || ignoring;
  }

  /** Takes the pattern one name at a time. Between steps, each path is empty or ends in a slash. */
  *run(names: readonly string[]): Task<string[]> {
    const { options, budget } = this.#context;
    let paths = [""];
    let afterPattern = false;
    for (const [index, name] of names.entries()) {
      const last = index === names.length - 1;
      const recursive = name === "**" && options.globstar;
      if (recursive && names[index + 1] === "**") continue;
      if (name === "" && afterPattern && !last) continue;
      const isPattern = hasGlobSyntax(name, options.extglob);
      const found: string[] = [];
      if (isPattern && paths.length > 1) yield* this.#expect(paths);
      for (const directory of paths) {
        if (recursive) yield* this.#addTree(directory, last, afterPattern, names[index + 1] === "", found);
        else if (isPattern) yield* this.#addMatches(directory, name, last, found);
        else if (!last) found.push(`${directory}${unescapeGlob(name)}/`);
        else yield* this.#addIfPresent(directory + unescapeGlob(name), found);
        if (budget.tick()) yield turn;
      }
      paths = found;
      afterPattern ||= isPattern;
    }
    return paths;
  }

  #add(path: string, found: string[]): void {
    this.#context.budget.require("maxGlobResults", found.length + 1);
    found.push(path);
  }

  #expect(directories: readonly string[]): Task<void> {
    return this.#context.files.expect?.(directories, "directory") ?? done;
  }

  /** A directory that cannot be read has no matches. */
  *#list(directory: string): Task<readonly DirectoryEntry[] | undefined> {
    const entries = yield* attempt(this.#context.files.list(directory || "."));
    return entries instanceof SystemError ? undefined : entries;
  }

  *#addIfPresent(path: string, found: string[]): Task<void> {
    if (path === "") return;
    const wantsDirectory = path.endsWith("/");
    const stat = yield* this.#context.files.probe(path, wantsDirectory);
    if (stat && (!wantsDirectory || stat.type === "directory")) this.#add(path, found);
  }

  *#addMatches(directory: string, pattern: string, last: boolean, found: string[]): Task<void> {
    const { options, budget } = this.#context;
    const entries = yield* this.#list(directory);
    if (!entries) return;
    const dialect = dialectOf(this.#context, options.nocaseglob);
    const glob = globFor(pattern, dialect);
    const hiddenGlob = this.#showsHidden ? glob : globFor(keepDotAlternatives(pattern), dialect);
    const explicitDot = asksForDot(pattern);
    for (const { name, type } of explicitDot && !options.globskipdots ? [...dotEntries, ...entries] : entries) {
      if (name[0] === "." && !explicitDot && !this.#showsHidden) continue;
      if (!last && type !== "directory" && type !== "symlink") continue;
      const matcher = name[0] === "." ? hiddenGlob : glob;
      if (matcher.matches(name, budget)) this.#add(last ? directory + name : `${directory}${name}/`, found);
    }
  }

  /** `**` does not descend through links, though it lists them. */
  *#addTree(root: string, last: boolean, afterPattern: boolean, withLinks: boolean, found: string[]): Task<void> {
    const waiting = [root];
    for (let directory = waiting.pop(); directory !== undefined; directory = waiting.pop()) {
      const entries = yield* this.#list(directory);
      if (!entries) continue;
      if (!last) this.#add(directory, found);
      else if (directory === root && root !== "") this.#add(afterPattern ? root.slice(0, -1) : root, found);
      const known = waiting.length;
      for (const { name, type } of entries) {
        if (name[0] === "." && !this.#showsHidden) continue;
        if (last) this.#add(directory + name, found);
        else if (type === "symlink" && (withLinks || root !== "")) this.#add(`${directory}${name}/`, found);
        if (type === "directory") waiting.push(`${directory}${name}/`);
      }
      if (waiting.length > known + 1) yield* this.#expect(waiting.slice(known).reverse());
    }
  }
}
