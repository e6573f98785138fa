import { unquotePath } from "@x/diff";
import type { Task } from "@x/kernel";
import { IgnoreRule } from "@x/pattern";
import type { Repository } from "../repository/repository.ts";
import { isBinary } from "../text.ts";
import type { Overview } from "./overview.ts";
import { directoryOf } from "./paths.ts";
import { type RuleFile, RuleFiles } from "./rule-files.ts";

/** A value is `set`, `unset`, or what follows the equals sign. */
export type AttributeLookup = (path: string) => Task<ReadonlyMap<string, string>>;

/** Each line's words are kept last first, which is strongest first. */
interface Attributes {
  readonly rules: readonly { readonly pattern: IgnoreRule; readonly words: readonly string[] }[];
  readonly macros: ReadonlyMap<string, readonly string[]>;
}

const builtInMacros = new Map([["binary", ["-text", "-merge", "-diff"]]]);

function parseAttributes(text: string): Attributes {
  const rules: Attributes["rules"][number][] = [];
  const macros = new Map<string, string[]>();
  for (const line of text.split("\n")) {
    const [, written, rest = ""] = /^("(?:[^"\\]|\\.)*"|[^#\s]\S*)(.*)/s.exec(line.trim()) ?? [];
    if (written === undefined) continue;
    const [pattern, words] = [unquotePath(written), rest.match(/\S+/g)?.reverse() ?? []];
    if (pattern.startsWith("[attr]")) macros.set(pattern.slice("[attr]".length), words);
    else if (!pattern.startsWith("!")) rules.push({ pattern: new IgnoreRule(pattern, { dialect: "git" }), words });
  }
  return { rules: rules.reverse(), macros };
}

/** A file's `diff` attribute outweighs its contents. */
export function countsAsBinary(attribute: string | undefined, contents: readonly Uint8Array[]): boolean {
  return attribute === "unset" || (attribute !== "set" && contents.some(isBinary));
}

export function attributeLookup(repository: Repository, overview?: Overview): AttributeLookup {
  const { process, commonDirectory } = repository;
  const files = new RuleFiles(repository, ".gitattributes", parseAttributes, overview);
  let local: RuleFile<Attributes>[] | undefined;
  return function* (path) {
    local ??= yield* files.read(`${commonDirectory}/info/attributes`);
    const directory = directoryOf(path);
    const name = path.slice(directory.length);
    const sources = [...local, ...(yield* files.around(directory))];
    const decided = new Set<string>();
    const attributes = new Map<string, string>();
    const decide = (word: string): void => {
      const [, sign, key = "", value = sign === "-" ? "unset" : "set"] = /^([-!]?)([^=]*)(?:=(.*))?/.exec(word)!;
      if (decided.has(key)) return;
      decided.add(key);
      if (sign !== "!") attributes.set(key, value);
      if (sign !== "" || value !== "set") return;
      const definer = sources.find(({ base, rules }) => base === "" && rules.macros.has(key));
      for (const inner of (definer?.rules.macros ?? builtInMacros).get(key) ?? []) decide(inner);
    };
    for (const { base, rules } of sources) {
      const way = directory.slice(base.length);
      for (const { pattern, words } of rules.rules)
        if (pattern.matches(way, name, false, process.budget)) words.forEach(decide);
    }
    return attributes;
  };
}
