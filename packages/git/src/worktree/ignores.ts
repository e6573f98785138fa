import { ancestorsOf, type Task } from "@x/kernel";
import { IgnoreFiles, type IgnoreRule, type IgnoreRules } from "@x/pattern";
import { expandHome } from "../repository/config.ts";
import { absolutePath } from "../repository/location.ts";
import type { Repository } from "../repository/repository.ts";
import type { Overview } from "./overview.ts";
import { directoryOf } from "./paths.ts";
import { RuleFiles } from "./rule-files.ts";

/** Judges one name. Whether a directory above it is ignored is for the caller to know. */
export type IgnoreTest = (path: string, isDirectory: boolean) => Task<boolean>;

/** The rule that decides, and the file that it is written in. */
export interface Verdict {
  readonly file: string;
  readonly rule: IgnoreRule;
}

interface IgnoreSettings {
  /** Patterns that outweigh the files. */
  readonly more?: readonly string[];
  /** Whether no file is read. */
  readonly alone?: boolean;
  readonly overview?: Overview;
}

export function ignores(verdict: Verdict | undefined): boolean {
  return verdict?.rule.negated === false;
}

export function* loadIgnoreRules(repository: Repository, settings?: IgnoreSettings): Task<IgnoreTest> {
  const judge = yield* loadIgnoreLookup(repository, settings);
  return function* (path, isDirectory) {
    return ignores(yield* judge(path, isDirectory));
  };
}

export function* loadIgnoreLookup(
  repository: Repository,
  { more = [], alone = false, overview }: IgnoreSettings = {},
): Task<(path: string, isDirectory: boolean) => Task<Verdict | undefined>> {
  const { process, config, root, commonDirectory } = repository;
  const syntax = { dialect: "git", ignoreCase: yield* config.isOn("core.ignoreCase") } as const;
  const parse = (text: string): IgnoreRules => process.cache(IgnoreFiles).parse(text, syntax, process.budget).rules;
  const files = new RuleFiles(repository, ".gitignore", parse, overview);
  const userFile =
    (yield* config.get("core.excludesFile")) ?? `${process.env.get("XDG_CONFIG_HOME") || "~/.config"}/git/ignore`;
  const general = [
    ...(yield* files.read(`${commonDirectory}/info/exclude`)),
    ...(yield* files.read(absolutePath(root, expandHome(process, userFile)))),
  ];
  const given = more.length > 0 ? [{ name: "", base: "", rules: parse(more.join("\n")) }] : [];
  return function* (path, isDirectory) {
    const directory = directoryOf(path);
    const name = path.slice(directory.length);
    const sources = alone ? given : [...given, ...(yield* files.around(directory)), ...general];
    for (const { name: file, base, rules } of sources) {
      const rule = rules.match(directory.slice(base.length), name, isDirectory, process.budget);
      if (rule) return { file, rule };
    }
    return undefined;
  };
}

/** The outermost part of a path that is ignored. */
export function* ignoredPartOf(isIgnored: IgnoreTest, path: string, isDirectory: boolean): Task<string | undefined> {
  for (const part of [...ancestorsOf(path), path])
    if (yield* isIgnored(part, isDirectory || part !== path)) return part;
  return undefined;
}
