import { decode, type Task } from "@x/kernel";
import { compileGlob, type Glob } from "@x/pattern";
import { expandHome } from "../repository/config.ts";
import { absolutePath, locate } from "../repository/location.ts";
import type { Repository } from "../repository/repository.ts";
import { Staging } from "../repository/staging.ts";
import { readOptional } from "../repository/storage.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { ancestorsOf } from "./paths.ts";

/** One line of a `.gitignore` or a `.gitattributes`. */
export interface Rule {
  /** Where it is written, and how. */
  readonly file: string;
  readonly number: number;
  readonly written: string;
  /** Where the rule holds: empty, or ending in a slash. */
  readonly base: string;
  readonly glob: Glob;
  readonly anchored: boolean;
  readonly onlyDirectories: boolean;
  /** What the line says of the paths that match. */
  readonly verdict: string;
}

type LineParser = (line: string) => readonly [pattern: string, verdict: string];

const parseIgnore: LineParser = (line) => {
  const trimmed = line.trimEnd();
  const pattern = trimmed.endsWith("\\") && trimmed !== line ? `${trimmed} ` : trimmed;
  return pattern.startsWith("!") ? [pattern.slice(1), "keep"] : [pattern, "ignore"];
};

const parseAttributes: LineParser = (line) => {
  const [pattern = "", ...attributes] = line.trim().split(/\s+/);
  return [pattern, attributes.join(" ")];
};

/** The files of one name in each directory of the work tree, each read when a path first needs it. */
class RuleFiles {
  readonly #repository: Repository;
  readonly #name: string;
  readonly #parse: LineParser;
  readonly #byDirectory = new Map<string, readonly Rule[]>();
  #index: Staging | undefined;

  constructor(repository: Repository, name: string, parse: LineParser) {
    this.#repository = repository;
    this.#name = name;
    this.#parse = parse;
  }

  *read(file: string): Task<Rule[]> {
    const { process, root } = this.#repository;
    return this.rulesIn((yield* readOptional(process.files, file)) ?? "", "", file.replace(`${root}/.git/`, ".git/"));
  }

  /** A file that scripts cannot read counts as unchanged, so the index has its text. */
  *#textOf(path: string): Task<string | undefined> {
    const repository = this.#repository;
    const { process, objects, gitDirectory } = repository;
    if (!visibilityOf(repository).isHidden(path)) return yield* readOptional(process.files, locate(repository, path));
    this.#index ??= yield* new Staging(process, `${gitDirectory}/index`).load();
    const entry = this.#index.entries.get(path);
    return entry && decode(yield* objects.read(entry.id));
  }

  rulesIn(text: string, base: string, file: string): Rule[] {
    const lines = text.replace(/^\ufeff/, "").split(/\r?\n/);
    return lines.flatMap((line, place) => {
      if (line.trim() === "" || line[0] === "#") return [];
      const [pattern, verdict] = this.#parse(line);
      const body = pattern.replace(/\/$/, "");
      const glob = compileGlob(body.replace(/^\//, ""), { pathname: true });
      const source = { file, number: place + 1, written: (verdict === "keep" ? "!" : "") + pattern };
      return { base, glob, anchored: body.includes("/"), onlyDirectories: body !== pattern, verdict, ...source };
    });
  }

  /** The rules that bear on a path, weakest first. */
  *around(path: string): Task<readonly Rule[]> {
    const base = path.slice(0, path.lastIndexOf("/") + 1);
    const known = this.#byDirectory.get(base);
    if (known) return known;
    const outer = base === "" ? [] : yield* this.around(base.slice(0, -1));
    const file = base + this.#name;
    const rules = [...outer, ...this.rulesIn((yield* this.#textOf(file)) ?? "", base, file)];
    this.#byDirectory.set(base, rules);
    return rules;
  }

  matches({ base, glob, anchored, onlyDirectories }: Rule, path: string, isDirectory: boolean): boolean {
    if (onlyDirectories && !isDirectory) return false;
    return glob.matches(
      path.slice(anchored ? base.length : path.lastIndexOf("/") + 1),
      this.#repository.process.budget,
    );
  }
}

/** Judges one name. Whether a directory above it is ignored is for the caller to know. */
export type IgnoreTest = (path: string, isDirectory: boolean) => Task<boolean>;

interface IgnoreSettings {
  /** Patterns that outweigh the files. */
  readonly more?: readonly string[];
  /** Whether no file is read. */
  readonly alone?: boolean;
}

export function* loadIgnoreRules(repository: Repository, settings?: IgnoreSettings): Task<IgnoreTest> {
  const ruleFor = yield* loadIgnoreLookup(repository, settings);
  return function* (path, isDirectory) {
    return (yield* ruleFor(path, isDirectory))?.verdict === "ignore";
  };
}

/** As `loadIgnoreRules`, for the rule that decides. */
export function* loadIgnoreLookup(
  repository: Repository,
  { more = [], alone = false }: IgnoreSettings = {},
): Task<(path: string, isDirectory: boolean) => Task<Rule | undefined>> {
  const files = new RuleFiles(repository, ".gitignore", parseIgnore);
  const setting = (yield* repository.config.get("core.excludesFile")) ?? "~/.config/git/ignore";
  const userFile = absolutePath(repository.root, expandHome(repository.process, setting));
  const general = [
    ...(yield* files.read(userFile)),
    ...(yield* files.read(`${repository.commonDirectory}/info/exclude`)),
  ];
  const given = files.rulesIn(more.join("\n"), "", "");
  return function* (path, isDirectory) {
    const applies = (rule: Rule): boolean => files.matches(rule, path, isDirectory);
    if (alone) return given.findLast(applies);
    return given.findLast(applies) ?? (yield* files.around(path)).findLast(applies) ?? general.findLast(applies);
  };
}

/** The outermost part of a path that is ignored. */
export function* ignoredPartOf(isIgnored: IgnoreTest, path: string, isDirectory: boolean): Task<string | undefined> {
  for (const part of [...ancestorsOf(path), path])
    if (yield* isIgnored(part, isDirectory || part !== path)) return part;
  return undefined;
}

/** A value is `set`, `unset`, or what follows the equals sign. */
export type AttributeLookup = (path: string) => Task<ReadonlyMap<string, string>>;

export function attributeLookup(repository: Repository): AttributeLookup {
  const files = new RuleFiles(repository, ".gitattributes", parseAttributes);
  let local: Rule[] | undefined;
  return function* (path) {
    local ??= yield* files.read(`${repository.commonDirectory}/info/attributes`);
    const rules = [...(yield* files.around(path)), ...local].filter((rule) => files.matches(rule, path, false));
    const words = rules.flatMap(({ verdict }) => verdict.split(" "));
    const attributes = new Map<string, string>();
    for (const word of words.flatMap((written) => (written === "binary" ? ["-text", "-diff"] : [written]))) {
      const [name = "", value = "set"] = word.split("=");
      if (name.startsWith("!")) attributes.delete(name.slice(1));
      else attributes.set(name.replace(/^-/, ""), name.startsWith("-") ? "unset" : value);
    }
    return attributes;
  };
}
