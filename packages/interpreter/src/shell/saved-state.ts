import type { Environment } from "@x/kernel";
import { type FunctionDefinition, ParseError, parse, printFunction } from "@x/parser";
import { allBuiltins } from "../builtins/table.ts";
import { compileOnUse } from "../compile/statements.ts";
import { AssociativeArray, IndexedArray, type ShellArray } from "../variables/arrays.ts";
import { initialBindings } from "../variables/special.ts";
import { attributeLetters, Flag, isArray, type Value, type Variable } from "../variables/variable.ts";
import { defaultOptions, interactiveOptions, isOptionName, type OptionName } from "./options.ts";
import { loadProgress, type SavedProgress, saveProgress } from "./saved-progress.ts";
import { isImported } from "./start.ts";
import type { ShellFunction, ShellState } from "./state.ts";
import type { TrapName } from "./traps.ts";

type Pairs<Key, Item> = readonly (readonly [Key, Item])[];

export interface SavedVariable {
  readonly name: string;
  /** The letters of `declare`. */
  readonly attributes: string;
  /** Text, or an array's keys and values. Absent if the variable is only declared, or is `inherited`. */
  readonly value?: string | Pairs<string, string>;
  /** Set if the value is the one that a new shell gives it, from its environment or by itself. */
  readonly inherited?: boolean;
}

export interface SavedFunction {
  readonly name: string;
  /** The whole definition. */
  readonly text: string;
  readonly source: string;
  readonly exported: boolean;
  readonly readonly: boolean;
  readonly traced: boolean;
}

/** What a shell keeps between scripts, as JSON data. It holds no value that the environment gave. */
export interface SavedShell extends SavedProgress {
  readonly directory: string;
  readonly directoryStack: readonly string[];
  readonly variables: readonly SavedVariable[];
  /** The variables that a new shell has and this one has not. */
  readonly unset: readonly string[];
  readonly functions: readonly SavedFunction[];
  readonly aliases: Pairs<string, string>;
  /** Those of `set -o` and `shopt` that are not at their defaults. */
  readonly options: Pairs<string, boolean>;
  readonly traps: Pairs<TrapName, string>;
  readonly disabledBuiltins: readonly string[];
}

/** A function is printed once, and a fork in the same process does not parse or compile it again. */
const printed = new WeakMap<ShellFunction, SavedFunction>();
const compiled = new WeakMap<SavedFunction, ShellFunction>();

export function saveShell(shell: ShellState, env: Environment): SavedShell {
  const { bindings } = shell.variables;
  const optionNames = Object.keys(defaultOptions) as OptionName[];
  const initialNames = [...initialBindings().entries().keys(), ...env.keys(), "PWD", "OLDPWD", "SHLVL"];
  return {
    ...saveProgress(shell),
    directory: shell.directory,
    directoryStack: shell.directoryStack,
    variables: shell.variables.list().flatMap(([name, variable]) => saveVariable(name, variable, env)),
    unset: initialNames.filter((name) => !bindings.find(name)),
    functions: [...shell.functions.entries()].map(([, defined]) => saveFunction(defined)),
    aliases: [...shell.aliases.entries()],
    options: optionNames.flatMap((name) =>
      shell.options[name] === defaultOptions[name] ? [] : [[name, shell.options[name]] as const],
    ),
    traps: [...shell.traps.actions],
    disabledBuiltins: [...allBuiltins().keys()].filter((name) => !shell.builtins.has(name)),
  };
}

function saveVariable(name: string, variable: Variable, env: Environment): SavedVariable[] {
  if (variable === initialBindings().find(name)) return [];
  const { value, flags, computed } = variable;
  let attributes = isArray(value) ? (value.associative ? "A" : "a") : "";
  for (const [letter, flag] of attributeLetters) if (flags & flag) attributes += letter;
  const inherited = computed !== undefined || (isImported(name) && value !== undefined && value === env.get(name));
  if (inherited) return [{ name, attributes, inherited }];
  if (value === undefined || flags & Flag.unassigned) return [{ name, attributes }];
  if (!isArray(value)) return [{ name, attributes, value: `${value}` }];
  return [{ name, attributes, value: [...value.keys()].map((key) => [`${key}`, value.get(key)!]) }];
}

function saveFunction(defined: ShellFunction): SavedFunction {
  const known = printed.get(defined);
  if (known) return known;
  const { definition, source, exported, readonly, traced } = defined;
  const saved = { name: definition.name, text: printFunction(definition), source, exported, readonly, traced };
  printed.set(defined, saved);
  compiled.set(saved, defined);
  return saved;
}

/** Lays a saved state over a shell that has just started. */
export function loadShell(shell: ShellState, state: SavedShell): void {
  shell.directory = state.directory;
  shell.directoryStack = state.directoryStack;
  for (const name of state.unset) {
    if (!((shell.variables.bindings.find(name)?.flags ?? 0) & Flag.readonly)) shell.variables.unset(name, false);
  }
  // A bad value, as of `BASH_COMPAT`, was reported when it was assigned.
  const stderr = shell.process.descriptors.swap(2, undefined);
  try {
    for (const variable of state.variables) loadVariable(shell, variable);
  } finally {
    shell.process.descriptors.swap(2, stderr);
  }
  for (const saved of state.functions) {
    const defined = compiled.get(saved) ?? compileFunction(saved);
    shell.functions.set(defined.definition.name, defined);
  }
  for (const [name, text] of state.aliases) shell.aliases.set(name, text);
  // Only the state of an interactive shell can tell that one of a prompt's options was turned off.
  const options = Object.fromEntries(state.options.filter(([name]) => isOptionName(name)));
  shell.changeOptions({ ...defaultOptions, ...(shell.interactive && !state.prompt && interactiveOptions), ...options });
  // Without a prompt, an `EXIT` trap belongs to the one script that set it.
  for (const [name, action] of state.traps) if (name !== "EXIT" || shell.interactive) shell.traps.set(name, action);
  loadProgress(shell, state);
  if (state.disabledBuiltins.length === 0) return;
  shell.builtins = new Map([...shell.builtins].filter(([name]) => !state.disabledBuiltins.includes(name)));
}

function loadVariable({ variables }: ShellState, saved: SavedVariable): void {
  let flags = 0;
  for (const letter of saved.attributes) flags |= attributeLetters.get(letter) ?? 0;
  if (!saved.inherited) {
    const value = toValue(saved);
    variables.replace(saved.name, 0, value);
    if (isArray(value) && saved.value === undefined) flags |= Flag.unassigned;
  }
  variables.changeFlags(saved.name, 0, flags, ~(flags | Flag.watched));
}

function toValue({ attributes, value }: SavedVariable): Value | undefined {
  if (typeof value === "string") return value;
  if (!/[aA]/.test(attributes)) return undefined;
  const associative = attributes.includes("A");
  const array: ShellArray = associative ? new AssociativeArray() : new IndexedArray();
  // A new key goes to the front of its bucket, so filling backwards keeps the order.
  if (associative) for (const [key, item] of value?.toReversed() ?? []) array.set(key, item);
  else for (const [key, item] of value ?? []) array.set(toIndex(key), item);
  return array;
}

function toIndex(key: string): number | bigint {
  if (!/^\d{1,19}$/.test(key)) throw new SyntaxError(`${key} is not an index of an array`);
  return Number.isSafeInteger(Number(key)) ? Number(key) : BigInt(key);
}

function compileFunction(saved: SavedFunction): ShellFunction {
  const { name, text, ...marks } = saved;
  // A few things read differently in POSIX mode. The reading that prints as it was saved is the one that it had.
  const usual = readDefinition(text, false);
  const definition = usual && printFunction(usual) === text ? usual : (readDefinition(text, true) ?? usual);
  if (definition?.name !== name) throw new SyntaxError(`the text of ${name} is not its definition`);
  const defined = { ...marks, definition, body: compileOnUse(definition.body) };
  printed.set(defined, saved);
  compiled.set(saved, defined);
  return defined;
}

function readDefinition(text: string, posix: boolean): FunctionDefinition | undefined {
  try {
    const [definition, ...more] = parse(text, { posix, limits: { maxNesting: Infinity } }).body;
    return definition?.type === "FunctionDefinition" && more.length === 0 ? definition : undefined;
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}

/** Throws now what `loadShell` would throw in the middle of a script's start. */
export function checkSavedShell(state: SavedShell): void {
  for (const saved of state.functions) if (!compiled.has(saved)) compileFunction(saved);
  for (const variable of state.variables) toValue(variable);
}
