import { compileFields, ExpansionError, inSingleQuotes, separatorsOf } from "@x/expand";
import { type Task, toTask } from "@x/kernel";
import { ParseError, parse, parseWord, type Word, type WordPart } from "@x/parser";
import { compileGlob, escapeGlob } from "@x/pattern";
import { callFunction } from "../../run/functions.ts";
import { substituteCommand } from "../../run/substitution.ts";
import type { ShellState } from "../../shell/state.ts";
import { IndexedArray } from "../../variables/arrays.ts";
import { isArray } from "../../variables/variable.ts";
import type { Builtin } from "../builtin.ts";
import { wordsOfAction } from "./actions.ts";
import { parseSpecification, type Specification } from "./specification.ts";

export const compgen: Builtin = {
  name: "compgen",
  usage:
    "compgen [-abcdefgjksuv] [-o option] [-A action] [-G globpat] [-W wordlist] [-F function] [-C command] " +
    "[-X filterpat] [-P prefix] [-S suffix] [word]",
  *run(shell, args) {
    const parsed = parseSpecification(shell, compgen, "", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands, specification } = parsed;
    if (options.size === 0) return 0;
    for (const letter of "FC")
      if (options.has(letter)) shell.warn(`compgen: warning: -${letter} option may not work as you expect`);
    const [word = ""] = operands;
    const reply = yield* generate(shell, specification, word);
    if (typeof reply === "number") return reply;
    const words = yield* withFallbacks(shell, specification, word, decorate(shell, specification, word, reply));
    return words.length === 0 ? 1 : yield* toTask(shell.print(`${words.join("\n")}\n`));
  },
};

/** Gives the words, or the jump by which a function left. */
function* generate(
  shell: ShellState,
  { actions, texts }: Specification,
  word: string,
): Task<readonly string[] | number> {
  const lists: (readonly string[])[] = [];
  for (const action of actions) lists.push(yield* wordsOfAction(shell, action, word));
  if (texts.has("G"))
    lists.push(
      yield* expandWords(shell, [globWord(texts.get("G")!)], { noglob: false, nullglob: true, braceexpand: false }),
    );
  if (texts.has("W")) {
    const words = yield* expandWords(shell, splitWordList(shell, texts.get("W")!), { noglob: true });
    const prefix = word.replace(/\\(.)|['"]/gs, "$1");
    lists.push(words.filter((one) => one.startsWith(prefix)));
  }
  const reply = texts.has("F") ? yield* askFunction(shell, texts.get("F")!, word) : [];
  if (typeof reply === "number") return reply;
  lists.push(reply);
  if (texts.has("C")) {
    const output = yield* substituteCommand(
      shell,
      parsing(() => parse(`${texts.get("C")} compgen ${inSingleQuotes(word)} ''`, { limits: shell.budget.limits })),
    );
    lists.push(output.split(/(?<!\\)\n/).filter(Boolean));
  }
  return lists.flat();
}

function parsing<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof ParseError ? new ExpansionError(`compgen: ${error.message}`) : error;
  }
}

function wordOf(parts: readonly WordPart[]): Word {
  return { type: "Word", text: "", parts, start: 0, end: 0 };
}

function globWord(pattern: string): Word {
  return wordOf([{ type: "Literal", value: pattern, start: 0, end: 0 }]);
}

/** The list is split at the characters of `IFS` that stand outside quotes and expansions. */
function splitWordList(shell: ShellState, list: string): Word[] {
  shell.budget.require("maxArgumentSize", list.length);
  shell.budget.charge(list.length);
  const separators = separatorsOf(shell);
  const words: WordPart[][] = [[]];
  // A quote that is never closed runs to the end.
  const unclosed = list.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^'"\\]+|\\/gs, "").slice(0, 1);
  for (const part of parsing(() => parseWord(list + unclosed)).parts) {
    if (part.type !== "Literal") {
      words.at(-1)!.push(part);
      continue;
    }
    for (let from = 0; from < part.value.length; ) {
      const end = separators.find(part.value, from);
      if (end > from) words.at(-1)!.push({ ...part, value: part.value.slice(from, end) });
      if (end < part.value.length) words.push([]);
      from = end + 1;
    }
  }
  return words.filter((parts) => parts.length > 0).map(wordOf);
}

function* expandWords(
  shell: ShellState,
  words: readonly Word[],
  changes: Partial<ShellState["options"]>,
): Task<string[]> {
  const { options } = shell;
  shell.options = { ...options, ...changes };
  try {
    return yield* toTask(compileFields(words, "element")(shell));
  } finally {
    shell.options = options;
  }
}

function* askFunction(shell: ShellState, name: string, word: string): Task<readonly string[] | number> {
  const { variables } = shell;
  const callee = shell.functions.get(name);
  if (!callee) return shell.fail(`completion: function \`${name}' not found`);
  const line = {
    COMP_LINE: "",
    COMP_POINT: 0,
    COMP_TYPE: 0,
    COMP_KEY: 0,
    COMP_CWORD: -1,
    COMP_WORDS: new IndexedArray(),
  };
  variables.pushScope("temporary");
  try {
    for (const [variable, value] of Object.entries(line)) variables.replace(variable, variables.bindings.depth, value);
    const result = yield* toTask(callFunction(shell, callee, ["compgen", word, ""]));
    if (result < 0) return result;
  } finally {
    variables.popScope();
  }
  const reply = variables.get("COMPREPLY");
  variables.unset("COMPREPLY");
  if (reply === undefined) return [];
  return isArray(reply) ? reply.values() : [`${reply}`];
}

/** Applies `-X`, and then `-P` and `-S`. */
function decorate(shell: ShellState, { texts }: Specification, word: string, words: readonly string[]): string[] {
  const { extglob, nocasematch } = shell.options;
  const filter = (texts.get("X") ?? "").replace(/\\.|&/gs, (found) => (found === "&" ? escapeGlob(word) : found));
  const keepsMatches = filter.startsWith("!") && !(extglob && filter[1] === "(");
  const glob = compileGlob(filter.slice(Number(keepsMatches)), { extglob, ignoreCase: nocasematch });
  const kept = filter === "" ? words : words.filter((one) => glob.matches(one, shell.budget) === keepsMatches);
  const [prefix, suffix] = [texts.get("P") ?? "", texts.get("S") ?? ""];
  shell.budget.require("maxStringSize", kept.length * (prefix.length + suffix.length));
  return kept.map((one) => prefix + one + suffix);
}

function* withFallbacks(shell: ShellState, { settings }: Specification, word: string, words: string[]): Task<string[]> {
  const wantsDirectories = settings.includes("plusdirs") || (words.length === 0 && settings.includes("dirnames"));
  const all = wantsDirectories ? [...words, ...(yield* wordsOfAction(shell, "directory", word))] : words;
  return all.length === 0 && settings.includes("default") ? yield* wordsOfAction(shell, "file", word) : all;
}
