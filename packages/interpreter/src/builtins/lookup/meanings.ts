import { joinPath, type Task } from "@x/kernel";
import { isReservedWord, printFunction } from "@x/parser";
import { findProgram, searchDirectories } from "../../run/dispatch.ts";
import type { ShellState } from "../../shell/state.ts";

/** Something that a name could run. `kind` is the word that `type -t` prints. */
export type Meaning =
  | { readonly kind: "alias"; readonly value: string }
  | { readonly kind: "keyword" | "function" | "builtin" }
  | { readonly kind: "file"; readonly path: string; readonly hashed?: boolean };

export interface Search {
  /** Every meaning rather than the one that would run. */
  readonly all?: boolean;
  readonly filesOnly?: boolean;
  readonly skipFunctions?: boolean;
  /** Search here instead of in the table of remembered places and `PATH`. */
  readonly searchPath?: string;
  /** Give a file found through a relative directory by its absolute path. */
  readonly absolute?: boolean;
}

/** What a name means as a command, in the order in which bash looks. */
export function* findMeanings(shell: ShellState, name: string, search: Search): Task<Meaning[]> {
  const meanings = search.filesOnly ? [] : meaningsInShell(shell, name, search);
  if (meanings.length > 0 && !search.all) return meanings.slice(0, 1);
  return [...meanings, ...(yield* findFiles(shell, name, search))];
}

/** The sentence that `type` and `command -V` print. */
export function describe(shell: ShellState, name: string, meaning: Meaning): string {
  switch (meaning.kind) {
    case "alias":
      return `${name} is aliased to \`${meaning.value}'`;
    case "keyword":
      return `${name} is a shell keyword`;
    case "function":
      return `${name} is a function\n${printFunction(shell.functions.get(name)!.definition)}`;
    case "builtin":
      return `${name} is a ${shell.options.posix && shell.builtins.get(name)?.special ? "special " : ""}shell builtin`;
    case "file":
      return meaning.hashed ? `${name} is hashed (${meaning.path})` : `${name} is ${meaning.path}`;
  }
}

export function* isProgram(shell: ShellState, path: string): Task<boolean> {
  const stat = yield* shell.files.probe(path);
  return stat !== undefined && stat.type !== "directory" && (yield* shell.files.access(path, "execute"));
}

/** Where a program is remembered to be. As in bash, asking counts as a hit. */
export function* recall(shell: ShellState, name: string): Task<string | undefined> {
  if (!shell.options.hashall || !shell.hashed.get(name)) return undefined;
  const path = yield* findProgram(shell, name);
  return path === undefined || /^\.?\//.test(path) || !(yield* isProgram(shell, path)) ? path : `./${path}`;
}

function meaningsInShell(shell: ShellState, name: string, { skipFunctions }: Search): Meaning[] {
  const meanings: Meaning[] = [];
  const value = shell.options.expand_aliases ? shell.aliases.get(name) : undefined;
  if (value !== undefined) meanings.push({ kind: "alias", value });
  if (isReservedWord(name)) meanings.push({ kind: "keyword" });
  if (!skipFunctions && shell.functions.get(name)) meanings.push({ kind: "function" });
  if (shell.builtins.has(name)) meanings.push({ kind: "builtin" });
  return meanings;
}

function* findFiles(shell: ShellState, name: string, search: Search): Task<Meaning[]> {
  if (name === "") return [];
  if (name.includes("/")) return (yield* isProgram(shell, name)) ? [{ kind: "file", path: name }] : [];
  const usesTable = search.searchPath === undefined && (!search.all || search.filesOnly);
  const remembered = usesTable ? yield* recall(shell, name) : undefined;
  if (remembered !== undefined) return [{ kind: "file", path: remembered, hashed: true }];
  const searchPath = search.searchPath ?? shell.variables.text("PATH") ?? "";
  const { posix } = shell.options;
  const files: Meaning[] = [];
  for (const directories of search.all ? searchPath.split(":") : [searchPath]) {
    const path = yield* searchDirectories(shell, name, directories);
    // Otherwise bash names a file that cannot be run, since that is the one it would try.
    if (path === undefined || ((search.all || posix) && !(yield* isProgram(shell, path)))) continue;
    const resolves = (search.absolute || posix) && !path.startsWith("/");
    files.push({ kind: "file", path: resolves ? joinPath(shell.directory, path.replace(/^\.\//, "")) : path });
  }
  return files;
}
