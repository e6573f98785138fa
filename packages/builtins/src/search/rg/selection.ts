import {
  attempt,
  type DirectoryEntry,
  decode,
  type Eventually,
  isWithin,
  joinPath,
  type Listed,
  normalizePath,
  type Process,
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

/** An ignore file, and the way from where it holds to the names in some directory. */
interface Ignore {
  readonly kind: string;
  readonly rules: IgnoreRules;
  readonly way: string;
}

/** What holds for the names in one directory. */
interface Level {
  readonly path: string;
  /** Strongest first. */
  readonly ignores: readonly Ignore[];
  readonly isInRepository: boolean;
}

/** Whether a name in one directory is searched. */
export type Selector = (name: string, isDirectory: boolean) => boolean;

const noRules = new IgnoreRules([]);

/** What a subdirectory inherits. */
function descend({ path, ignores, isInRepository }: Level, name: string): Level {
  return {
    path: joinPath(path, name),
    ignores: ignores.map(({ kind, rules, way }) => ({ kind, rules, way: `${way}${name}/` })),
    isInRepository,
  };
}

function bearsRules({ name }: DirectoryEntry): boolean {
  return name[0] === "." && (name === ".git" || kinds.includes(name));
}

/** The way to the names in a directory as `--glob` sees it: as it was typed, or from the working directory. */
function typedWay(directory: string, cwd: string): string {
  if (!directory.startsWith("/")) return joinPath(directory, "").replace(/^(\.\/+)+/, "");
  const way = joinPath(normalizePath(directory), "");
  return isWithin(way, cwd) ? way.slice(joinPath(cwd, "").length) : way;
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
    // Defining the types takes longer than many a search.
    const types = given.some(({ key }) => /types$/i.test(key)) ? defineTypes(given) : new Map();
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
    const { files, stderr } = this.#process;
    for (const name of noIgnoreFiles ? [] : ignoreFiles) {
      if (!(yield* files.probe(name))) yield* stderr.write(`${name}: No such file or directory (os error 2)\n`);
      this.#extraRules = new IgnoreRules(this.#extraRules.all.concat((yield* this.#read(name)).all));
    }
    if (!this.#heedsIgnores || noIgnoreGlobal || noIgnoreVcs) return;
    this.#globalRules = yield* this.#read(yield* this.#globalIgnoreFile());
  }

  /** As rg does, this takes the first line that looks like `core.excludesFile`, and does not parse git's syntax. */
  *#globalIgnoreFile(): Task<string> {
    const { env } = this.#process;
    const home = env.get("HOME") ?? "";
    const directory = `${env.get("XDG_CONFIG_HOME") || `${home}/.config`}/git`;
    for (const path of [`${home}/.gitconfig`, `${directory}/config`]) {
      const value = /^[ \t]*excludesfile[ \t]*=(.+)/im.exec(yield* this.#readText(path))?.[1];
      if (value) return value.trimStart().replace(/^~/, () => home);
    }
    return `${directory}/ignore`;
  }

  /** Empty if it cannot be read. With `listedIn`, it is known to be a regular file. */
  *#readText(path: string, listedIn?: Listed): Task<string> {
    const { files, budget } = this.#process;
    const isFile = listedIn !== undefined || (yield* files.probe(path))?.type === "file";
    const bytes = isFile ? yield* attempt(files.readFile(path, { listedIn })) : undefined;
    if (!bytes || bytes instanceof SystemError) return "";
    budget.require("maxScriptSize", bytes.length);
    return decode(bytes);
  }

  *#read(path: string, listedIn?: Listed): Task<IgnoreRules> {
    const { stderr, budget } = this.#process;
    const text = yield* this.#readText(path, listedIn);
    if (text === "") return noRules;
    const syntax = { dialect: "ripgrep", ignoreCase: this.#options.foldsIgnores } as const;
    const { rules, faults } = this.#process.cache(IgnoreFiles).parse(text, syntax, budget);
    for (const fault of this.#options.noMessages ? [] : faults) yield* stderr.write(`${path}: ${fault}\n`);
    return rules;
  }

  /** Reads a directory's ignore files and, at the root of a walk, those above it. */
  enter(entry: WalkEntry, children: readonly DirectoryEntry[]): Eventually<Selector> {
    const parent = entry.parent && this.#levels.get(entry.parent);
    const inherited = parent && descend(parent, entry.name);
    if (inherited && !children.some(bearsRules)) return this.#selectorFor(entry, inherited);
    return this.#enterAndRead(entry, children.filter(bearsRules), inherited);
  }

  *#enterAndRead(entry: WalkEntry, seen: readonly DirectoryEntry[], inherited: Level | undefined): Task<Selector> {
    const level = inherited ?? (yield* this.#inheritedAt(yield* this.#process.files.realPath(entry.path)));
    return this.#selectorFor(entry, yield* this.#withOwnRules(level, true, seen, entry.listed));
  }

  *#inheritedAt(path: string): Task<Level> {
    const { noIgnoreParent, noRequireGit = false } = this.#options;
    let level: Level = { path: "/", ignores: [], isInRepository: noRequireGit };
    for (const name of path.split("/").filter(Boolean))
      level = descend(yield* this.#withOwnRules(level, !noIgnoreParent), name);
    return level;
  }

  /** The directory's entries, if they have been seen, save looking for each ignore file. */
  *#withOwnRules(level: Level, reads: boolean, seen?: readonly DirectoryEntry[], listed?: Listed): Task<Level> {
    if (!this.#heedsIgnores) return level;
    const { path } = level;
    const { noIgnoreDot, noIgnoreVcs, noIgnoreExclude } = this.#options;
    const entryOf = (name: string) => seen?.find((entry) => entry.name === name);
    const mayHave = (name: string): boolean => !seen || entryOf(name) !== undefined;
    const isRepository = mayHave(".git") && (yield* this.#process.files.probe(joinPath(path, ".git"))) !== undefined;
    const isInRepository = isRepository || level.isInRepository;
    const heedsGit = isInRepository && !noIgnoreVcs;
    const heeded = [
      !noIgnoreDot && mayHave(".rgignore"),
      !noIgnoreDot && mayHave(".ignore"),
      heedsGit && mayHave(".gitignore"),
      heedsGit && isRepository && !noIgnoreExclude,
    ];
    const ignores: Ignore[] = [];
    for (const [index, kind] of kinds.entries()) {
      const listedIn = entryOf(kind)?.type === "file" ? listed : undefined;
      const rules = reads && heeded[index] ? yield* this.#read(joinPath(path, kind), listedIn) : noRules;
      if (rules.all.length > 0) ignores.push({ kind, rules, way: "" });
      if (!isRepository || !kind.startsWith(".git")) ignores.push(...level.ignores.filter((one) => one.kind === kind));
    }
    return { path, ignores, isInRepository };
  }

  #selectorFor(entry: WalkEntry, level: Level): Selector {
    this.#levels.set(entry, level);
    const { budget, cwd } = this.#process;
    const { hidden = this.#options.unrestricted > 1, types } = this.#options;
    const { ignores } = level;
    const [globalRules, extraRules] = [level.isInRepository ? this.#globalRules : noRules, this.#extraRules];
    const isTypedWayUsed = this.#globs.all.length + globalRules.all.length + extraRules.all.length > 0;
    const typed = isTypedWayUsed ? typedWay(entry.path, cwd) : "";
    const needsGlob = this.#globs.all.some(({ negated }) => !negated);
    return (name, isDirectory) => {
      const glob = this.#globs.match(typed, name, isDirectory, budget);
      if (glob) return !glob.negated;
      if (!isDirectory && needsGlob) return false;
      let ignore: IgnoreRule | undefined;
      for (let index = 0; !ignore && index < ignores.length; index++)
        ignore = ignores[index]!.rules.match(ignores[index]!.way, name, isDirectory, budget);
      ignore ??=
        globalRules.match(typed, name, isDirectory, budget) ?? extraRules.match(typed, name, isDirectory, budget);
      if (ignore && !ignore.negated) return false;
      const type = isDirectory ? undefined : this.#types.match("", name, false, budget);
      if (type) return !type.negated;
      if (!isDirectory && types.length > 0) return false;
      return hidden || ignore !== undefined || !name.startsWith(".");
    };
  }
}
