import {
  attempt,
  type DirectoryEntry,
  decode,
  type FileType,
  isWithin,
  joinPath,
  type Listed,
  normalizePath,
  type Process,
  parentOf,
  SystemError,
  type Task,
} from "@x/kernel";
import { IgnoreFiles, type IgnoreRule, IgnoreRules } from "@x/pattern";
import type { GivenOption, WalkEntry } from "@x/utility";
import { globRules } from "./globs.ts";
import type { RgOptions } from "./options.ts";
import { defineTypes, globsOf } from "./types.ts";

/** The ignore files of a directory. An earlier kind wins over a later one, wherever in the tree each lies. */
const kinds = [".rgignore", ".ignore", ".gitignore", ".git/info/exclude"];

interface Level {
  readonly path: string;
  readonly parent: Level | undefined;
  /** By kind. */
  readonly rules: readonly IgnoreRules[];
  readonly isRepository: boolean;
  readonly isInRepository: boolean;
}

interface Seen {
  readonly types: ReadonlyMap<string, FileType>;
  readonly listed: Listed | undefined;
}

/** Whether a name in one directory is searched. */
export type Selector = (name: string, isDirectory: boolean) => boolean;

const noRules = new IgnoreRules([]);

/** The way from a directory to the names in another, as `IgnoreRules` take it. */
function wayFrom(directory: string, path: string): string {
  if (path === directory) return "";
  return joinPath(isWithin(path, directory) ? path.slice(directory === "/" ? 1 : directory.length + 1) : path, "");
}

/** Decides which files of a tree are searched: by globs, then ignore files, then types, then whether they are hidden. */
export class Selection {
  readonly #process: Process;
  readonly #options: RgOptions;
  readonly #globs: IgnoreRules;
  readonly #types: IgnoreRules;
  readonly #levels = new WeakMap<WalkEntry, Level>();
  #globalRules = noRules;
  #extraRules = noRules;

  constructor(process: Process, options: RgOptions, given: readonly GivenOption[]) {
    this.#process = process;
    this.#options = options;
    this.#globs = new IgnoreRules([
      ...globRules(options.globs, options.foldsGlobs),
      ...globRules(options.foldedGlobs, true),
    ]);
    const types = defineTypes(given);
    const rulesOf = (names: readonly string[], sign: string): IgnoreRule[] =>
      globRules(names.flatMap((name) => globsOf(types, name)).map((glob) => sign + glob));
    this.#types = new IgnoreRules([...rulesOf(options.types, ""), ...rulesOf(options.excludedTypes, "!")]);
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
      this.#extraRules = new IgnoreRules(this.#extraRules.all.concat((yield* this.#read(name)).all));
    }
    if (!this.#heedsIgnores || noIgnoreGlobal || noIgnoreVcs) return;
    this.#globalRules = yield* this.#read(`${env.get("XDG_CONFIG_HOME") || `${env.get("HOME")}/.config`}/git/ignore`);
  }

  /** With `listedIn`, it is known to be a regular file. */
  *#read(path: string, listedIn?: Listed): Task<IgnoreRules> {
    const { files, stderr, budget } = this.#process;
    const isFile = listedIn !== undefined || (yield* files.probe(path))?.type === "file";
    const bytes = isFile ? yield* attempt(files.readFile(path, { listedIn })) : undefined;
    if (!bytes || bytes instanceof SystemError) return noRules;
    budget.require("maxScriptSize", bytes.length);
    const syntax = { dialect: "ripgrep", ignoreCase: this.#options.foldsIgnores } as const;
    const { rules, faults } = this.#process.cache(IgnoreFiles).parse(decode(bytes), syntax, budget);
    for (const fault of this.#options.noMessages ? [] : faults) yield* stderr.write(`${path}: ${fault}\n`);
    return rules;
  }

  /** The directory's hidden entries, if they are known, save looking for each ignore file. */
  *#level(path: string, parent: Level | undefined, reads: boolean, seen?: Seen): Task<Level> {
    const { noIgnoreDot, noIgnoreVcs, noIgnoreExclude, noRequireGit = false } = this.#options;
    const mayHave = (name: string): boolean => this.#heedsIgnores && (seen?.types.has(name) ?? true);
    const isRepository = mayHave(".git") && (yield* this.#process.files.probe(joinPath(path, ".git"))) !== undefined;
    const isInRepository = isRepository || (parent?.isInRepository ?? noRequireGit);
    const heedsGit = isInRepository && !noIgnoreVcs;
    const heeded = [
      !noIgnoreDot && mayHave(".rgignore"),
      !noIgnoreDot && mayHave(".ignore"),
      heedsGit && mayHave(".gitignore"),
      heedsGit && isRepository && !noIgnoreExclude,
    ];
    const rules: IgnoreRules[] = [];
    for (const [index, kind] of kinds.entries()) {
      const listedIn = seen?.types.get(kind) === "file" ? seen.listed : undefined;
      rules.push(reads && heeded[index] ? yield* this.#read(joinPath(path, kind), listedIn) : noRules);
    }
    return { path, parent, rules, isRepository, isInRepository };
  }

  /** Reads a directory's ignore files and, at the root of a walk, those above it. */
  *enter(entry: WalkEntry, children: readonly DirectoryEntry[]): Task<Selector> {
    let parent = entry.parent && this.#levels.get(entry.parent);
    const path = parent ? joinPath(parent.path, entry.name) : yield* this.#process.files.realPath(entry.path);
    const above: string[] = [];
    for (let at = path; !parent && at !== "/"; at = parentOf(at)) above.unshift(parentOf(at));
    for (const each of above) parent = yield* this.#level(each, parent, !this.#options.noIgnoreParent);
    const types = new Map<string, FileType>();
    for (const { name, type } of children) if (name[0] === ".") types.set(name, type);
    const level = yield* this.#level(path, parent, true, { types, listed: entry.listed });
    this.#levels.set(entry, level);
    return this.#selectorFor(entry, level);
  }

  #selectorFor({ path }: WalkEntry, level: Level): Selector {
    const { budget, cwd } = this.#process;
    const { hidden = this.#options.unrestricted > 1, types } = this.#options;
    const typed = path.startsWith("/")
      ? wayFrom(cwd, normalizePath(path))
      : joinPath(path, "").replace(/^(\.\/+)+/, "");
    const needsGlob = this.#globs.all.some(({ negated }) => !negated);
    const ignores = this.#ignoresAt(level, typed);
    return (name, isDirectory) => {
      const glob = this.#globs.match(typed, name, isDirectory, budget);
      if (glob) return !glob.negated;
      if (!isDirectory && needsGlob) return false;
      let ignore: IgnoreRule | undefined;
      for (let index = 0; !ignore && index < ignores.length; index++)
        ignore = ignores[index]!.rules.match(ignores[index]!.way, name, isDirectory, budget);
      if (ignore && !ignore.negated) return false;
      const type = isDirectory ? undefined : this.#types.match("", name, false, budget);
      if (type) return !type.negated;
      if (!isDirectory && types.length > 0) return false;
      return hidden || ignore !== undefined || !name.startsWith(".");
    };
  }

  /** The ignore files that hold in a directory, strongest first, each with the way from it to there. */
  #ignoresAt(nearest: Level, typed: string): { readonly rules: IgnoreRules; readonly way: string }[] {
    const ignores = [];
    for (const [index, kind] of kinds.entries()) {
      for (let level: Level | undefined = nearest; level; level = level.parent) {
        const rules = level.rules[index]!;
        if (rules !== noRules) ignores.push({ rules, way: wayFrom(level.path, nearest.path) });
        if (level.isRepository && kind.startsWith(".git")) break;
      }
    }
    for (const rules of [nearest.isInRepository ? this.#globalRules : noRules, this.#extraRules])
      if (rules !== noRules) ignores.push({ rules, way: typed });
    return ignores;
  }
}
