import {
  attempt,
  decode,
  isWithin,
  joinPath,
  normalizePath,
  type Process,
  parentOf,
  SystemError,
  type Task,
} from "@x/kernel";
import { PatternError } from "@x/pattern";
import { Failure, type GivenOption, type WalkEntry } from "@x/utility";
import type { RgOptions } from "./options.ts";
import { lastMatch, parseRule, type Rule } from "./rules.ts";
import { defineTypes, globsOf } from "./types.ts";

/** The ignore files of a directory. An earlier kind wins over a later one, wherever in the tree each lies. */
const kinds = [".rgignore", ".ignore", ".gitignore", ".git/info/exclude"];

interface Level {
  readonly path: string;
  readonly parent: Level | undefined;
  /** By kind. */
  readonly rules: readonly (readonly Rule[])[];
  readonly isRepository: boolean;
  readonly isInRepository: boolean;
}

export function globRules(glob: string, ignoreCase: boolean): Rule[] {
  try {
    const rule = parseRule(glob, ignoreCase);
    return rule ? [rule] : [];
  } catch (error) {
    throw error instanceof PatternError ? new Failure(`error parsing glob '${glob}': ${error.message}`) : error;
  }
}

function relativeTo(directory: string, path: string): string {
  return isWithin(path, directory) ? path.slice(directory === "/" ? 1 : directory.length + 1) : path;
}

/** Decides which files of a tree are searched: by globs, then ignore files, then types, then whether they are hidden. */
export class Selection {
  readonly #process: Process;
  readonly #options: RgOptions;
  readonly #globs: Rule[] = [];
  readonly #types: Rule[] = [];
  readonly #levels = new WeakMap<WalkEntry, Level>();
  #globalRules: readonly Rule[] = [];
  #extraRules: readonly Rule[] = [];

  constructor(process: Process, options: RgOptions, given: readonly GivenOption[]) {
    this.#process = process;
    this.#options = options;
    for (const glob of options.globs) this.#globs.push(...globRules(glob, options.foldsGlobs));
    for (const glob of options.foldedGlobs) this.#globs.push(...globRules(glob, true));
    const types = defineTypes(given);
    const add = (name: string, sign: string): number =>
      this.#types.push(...globsOf(types, name).flatMap((glob) => globRules(sign + glob, false)));
    for (const name of options.types) add(name, "");
    for (const name of options.excludedTypes) add(name, "!");
  }

  get #heedsIgnores(): boolean {
    return !(this.#options.noIgnore ?? this.#options.unrestricted > 0);
  }

  /** Reads the rules that hold everywhere. */
  *prepare(): Task<void> {
    const { ignoreFiles, noIgnoreFiles, noIgnoreGlobal, noIgnoreVcs } = this.#options;
    const { env, files, stderr } = this.#process;
    for (const name of noIgnoreFiles ? [] : ignoreFiles) {
      if (!(yield* files.probe(name))) yield* stderr.write(`${name}: No such file or directory (os error 2)\n`);
      this.#extraRules = this.#extraRules.concat(yield* this.#read(name));
    }
    if (!this.#heedsIgnores || noIgnoreGlobal || noIgnoreVcs) return;
    this.#globalRules = yield* this.#read(`${env.get("XDG_CONFIG_HOME") || `${env.get("HOME")}/.config`}/git/ignore`);
  }

  *#read(path: string): Task<Rule[]> {
    const { files, stderr, budget } = this.#process;
    const bytes = (yield* files.probe(path))?.type === "file" ? yield* attempt(files.readFile(path)) : undefined;
    if (!bytes || bytes instanceof SystemError) return [];
    budget.require("maxScriptSize", bytes.length);
    const rules: Rule[] = [];
    for (const [index, line] of decode(bytes).split("\n").entries()) {
      budget.charge(64);
      try {
        rules.push(...globRules(line, this.#options.foldsIgnores));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (!this.#options.noMessages) yield* stderr.write(`${path}: line ${index + 1}: ${error.message}\n`);
      }
    }
    return rules;
  }

  *#level(path: string, parent: Level | undefined, reads: boolean): Task<Level> {
    const { noIgnoreDot, noIgnoreVcs, noIgnoreExclude, noRequireGit = false } = this.#options;
    const isRepository = this.#heedsIgnores && (yield* this.#process.files.probe(joinPath(path, ".git"))) !== undefined;
    const isInRepository = isRepository || (parent?.isInRepository ?? noRequireGit);
    const heedsGit = isInRepository && !noIgnoreVcs;
    const heeded = [!noIgnoreDot, !noIgnoreDot, heedsGit, heedsGit && isRepository && !noIgnoreExclude];
    const rules: Rule[][] = [];
    for (const [index, kind] of kinds.entries()) {
      rules.push(reads && this.#heedsIgnores && heeded[index] ? yield* this.#read(joinPath(path, kind)) : []);
    }
    return { path, parent, rules, isRepository, isInRepository };
  }

  /** Reads a directory's ignore files and, at the root of a walk, those above it. */
  *enter(entry: WalkEntry): Task<void> {
    let parent = entry.parent && this.#levels.get(entry.parent);
    const path = parent ? joinPath(parent.path, entry.name) : yield* this.#process.files.realPath(entry.path);
    const above: string[] = [];
    for (let at = path; !parent && at !== "/"; at = parentOf(at)) above.unshift(parentOf(at));
    for (const each of above) parent = yield* this.#level(each, parent, !this.#options.noIgnoreParent);
    this.#levels.set(entry, yield* this.#level(path, parent, true));
  }

  includes(entry: WalkEntry): boolean {
    const { budget, cwd } = this.#process;
    const { hidden = this.#options.unrestricted > 1, types } = this.#options;
    const isDirectory = entry.type === "directory";
    const typed = entry.path.startsWith("/")
      ? relativeTo(cwd, normalizePath(entry.path))
      : entry.path.replace(/^(\.\/+)+/, "");
    const glob = lastMatch(this.#globs, typed, isDirectory, budget);
    if (glob) return !glob.negated;
    if (!isDirectory && this.#globs.some(({ negated }) => !negated)) return false;
    const ignore = this.#ignoreRule(entry, typed);
    if (ignore && !ignore.negated) return false;
    const type = isDirectory ? undefined : lastMatch(this.#types, entry.name, false, budget);
    if (type) return !type.negated;
    if (!isDirectory && types.length > 0) return false;
    return hidden || ignore !== undefined || !entry.name.startsWith(".");
  }

  #ignoreRule(entry: WalkEntry, typed: string): Rule | undefined {
    const { budget } = this.#process;
    const isDirectory = entry.type === "directory";
    const nearest = this.#levels.get(entry.parent!)!;
    const path = joinPath(nearest.path, entry.name);
    for (const [index, kind] of kinds.entries()) {
      for (let level: Level | undefined = nearest; level; level = level.parent) {
        const rules = level.rules[index]!;
        const rule = rules.length > 0 && lastMatch(rules, relativeTo(level.path, path), isDirectory, budget);
        if (rule) return rule;
        if (level.isRepository && kind.startsWith(".git")) break;
      }
    }
    const global = nearest.isInRepository ? lastMatch(this.#globalRules, typed, isDirectory, budget) : undefined;
    return global ?? lastMatch(this.#extraRules, typed, isDirectory, budget);
  }
}
