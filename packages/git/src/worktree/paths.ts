import { isWithin, normalizePath } from "@x/kernel";
import { compileGlob, hasGlobSyntax } from "@x/pattern";
import { fatal, refusal } from "../failure.ts";
import { pathFromTop, topOf } from "../repository/location.ts";
import type { Repository } from "../repository/repository.ts";
import type { PathFilter } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";

/** The directory that a path is in: empty, or ending in a slash. */
export function directoryOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** As `directoryOf`, without the slash. */
export function parentPathOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Names from a tree or a patch must stay in the work tree and out of `.git`. */
export function requireSafePath(path: string): void {
  if (/(^|\/)(\.{0,2}|\.git)(\/|$)/i.test(path)) throw fatal(`invalid path '${path}'`);
}

/** A path from the top, as seen from the directory `prefix`. */
export function relativeTo(prefix: string, path: string): string {
  let shared = prefix;
  let ascent = "";
  while (!path.startsWith(shared)) {
    shared = shared.slice(0, shared.lastIndexOf("/", shared.length - 2) + 1);
    ascent += "../";
  }
  return ascent + path.slice(shared.length) || "./";
}

/** What the user typed, as a path from the top. */
export function fromTop(repository: Repository, word: string): string {
  const path = pathFromTop(repository, word, repository.process.cwd);
  if (path === undefined) throw fatal(`${word}: '${word}' is outside repository at '${topOf(repository)}'`);
  return path;
}

/** Throws if a path that the user wrote lies outside the mounted part of the work tree, whether or not it exists. */
export function requireReachable(repository: Repository, word: string, path: string): void {
  const visibility = visibilityOf(repository);
  if (!visibility.reaches(path)) throw fatal(`'${word}' is ${visibility.describeOutside()}`);
}

export interface PathPattern {
  readonly word: string;
  readonly path: string;
  readonly excludes: boolean;
  matches(path: string): boolean;
}

const shortMagic = new Map([
  ["/", "top"],
  ["!", "exclude"],
  ["^", "exclude"],
]);

function parsePattern(repository: Repository, word: string): PathPattern {
  if (word === "")
    throw fatal("empty string is not a valid pathspec. please use . instead if you meant to match all paths");
  const [lead = "", long, short = ""] = /^:(?:\(([^)]*)\)|([/!^]*):?)/.exec(word) ?? [];
  const magic = long?.split(",") ?? Array.from(short, (sign) => shortMagic.get(sign)!);
  const unknown = magic.find((name) => !["top", "exclude", "glob", "literal"].includes(name));
  if (unknown) throw fatal(`pathspec magic '${unknown}' in '${word}' is not supported`);
  const written = word.slice(lead.length) || ".";
  const path = magic.includes("top") ? normalizePath(`/${written}`).slice(1) : fromTop(repository, written);
  const isGlob = hasGlobSyntax(path, false) && !magic.includes("literal");
  if (!isGlob && !magic.includes("exclude")) requireReachable(repository, word, path);
  const glob = isGlob ? compileGlob(path, { pathname: magic.includes("glob") }) : undefined;
  const matches = (candidate: string): boolean =>
    path === "" || isWithin(candidate, path) || glob?.matches(candidate, repository.process.budget) === true;
  return { word, path, excludes: magic.includes("exclude"), matches };
}

/** The paths that a command is about. With no words, that is all of them. */
export class Pathspec implements PathFilter {
  readonly patterns: readonly PathPattern[];
  readonly isEverything: boolean;
  readonly #exclusions: readonly PathPattern[];
  readonly #coversAll: boolean;
  readonly #scope: string;
  /** What each pattern has before its first wildcard. */
  readonly #stems: readonly string[];

  /** `fallback` stands in if the words only exclude, or there are none. */
  constructor(repository: Repository, words: readonly string[] = [], fallback?: string) {
    const patterns = words.map((word) => parsePattern(repository, word));
    if (fallback && patterns.every(({ excludes }) => excludes)) patterns.push(parsePattern(repository, fallback));
    this.patterns = patterns.filter(({ excludes }) => !excludes);
    this.#exclusions = patterns.filter(({ excludes }) => excludes);
    this.isEverything = words.length === 0;
    this.#coversAll = patterns.every(({ path, excludes }) => path === "" && !excludes);
    this.#scope = repository.scope ?? "";
    this.#stems = this.patterns.map(({ path }) => path.replace(/[*?[\\].*/s, ""));
  }

  /** Never true of a path outside the mounted part of the work tree. */
  readonly matches = (path: string): boolean => path.startsWith(this.#scope) && (this.#coversAll || this.covers(path));

  /** As `matches`, wherever the path lies. */
  readonly covers = (path: string): boolean =>
    (this.patterns.length === 0 || this.patterns.some((pattern) => pattern.matches(path))) &&
    !this.#exclusions.some((pattern) => pattern.matches(path));

  reaches(directory: string): boolean {
    const inside = `${directory}/`;
    return this.#stems.length === 0 || this.#stems.some((stem) => stem.startsWith(inside) || inside.startsWith(stem));
  }

  unmatched(paths: readonly string[]): PathPattern[] {
    const inside = paths.filter((path) => path.startsWith(this.#scope));
    return this.patterns.filter((pattern) => !inside.some(pattern.matches));
  }
}

export function requireKnown(pathspec: Pathspec, paths: readonly string[]): void {
  const complaints = pathspec
    .unmatched(paths)
    .map(({ word }) => `pathspec '${word}' did not match any file(s) known to git`);
  if (complaints.length > 0) throw refusal(complaints.join("\nerror: "));
}
