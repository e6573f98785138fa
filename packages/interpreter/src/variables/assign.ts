import {
  compileAssignmentValue,
  compileEntryText,
  compileFields,
  compileSubscript,
  ExpansionError,
  evaluateStrictly,
  hasBraces,
  type Integer,
  type Key,
  type Scalar,
} from "@x/expand";
import { joinText } from "@x/expand/internal";
import { andThen, type Eventually, isTask, start, type Task, toTask } from "@x/kernel";
import { type ArrayElement, type ArrayLiteral, parseReference, parseWord, type Word } from "@x/parser";
import type { ShellState } from "../shell/state.ts";
import { AssociativeArray, IndexedArray, nextIndex, type ShellArray } from "./arrays.ts";
import { isArray } from "./variable.ts";

/** One expanded element of `name=(…)`. */
export type ArrayItem = string | { readonly subscript: string; readonly append: boolean; readonly value: string };

export type ArrayExpansion = (shell: ShellState, associative: boolean) => Eventually<readonly ArrayItem[]>;

export function isAssociative(shell: ShellState, name: string): boolean {
  const value = shell.variables.get(name);
  return isArray(value) && value.associative;
}

export function compileArrayLiteral({ elements }: ArrayLiteral): ArrayExpansion {
  const allPlain = elements.every(({ subscript }) => !subscript);
  const fields = allPlain
    ? compileFields(
        elements.map(({ value }) => value),
        "element",
      )
    : undefined;
  let parts: ArrayExpansion[] | undefined;
  return (shell, associative) => {
    if (fields && !associative) return fields(shell);
    parts ??= elements.map(compileElement);
    return expandElements(shell, parts, associative);
  };
}

function compileElement({ subscript, append, value }: ArrayElement): ArrayExpansion {
  const entry = compileEntryText(value);
  if (!subscript) {
    const fields = compileFields([value], "element");
    return (shell, associative) => (associative ? andThen(entry(shell), (text) => [text]) : fields(shell));
  }
  const key = compileEntryText(subscript);
  const single = compileAssignmentValue(value);
  // Brace expansion makes ordinary words of an indexed array's `[1]={a,b}`.
  const words = hasBraces(value)
    ? compileFields([withPrefix(`[${subscript.text}]${append ? "+" : ""}=`, value)])
    : undefined;
  return (shell, associative) => {
    if (words && !associative && shell.options.braceexpand) return words(shell);
    return andThen(key(shell), (text) =>
      andThen<Scalar, ArrayItem[]>((associative ? entry : single)(shell), (item) => [
        { subscript: text, append, value: `${item}` },
      ]),
    );
  };
}

/** The word that an assignment's two sides make together. */
export function withPrefix(prefix: string, word: Word): Word {
  return { ...word, text: prefix + word.text, parts: [...parseWord(prefix).parts, ...word.parts] };
}

function* expandElements(shell: ShellState, parts: readonly ArrayExpansion[], associative: boolean): Task<ArrayItem[]> {
  const items: ArrayItem[] = [];
  for (const part of parts) {
    for (const item of yield* toTask(part(shell, associative))) items.push(item);
    shell.budget.require("maxArrayElements", items.length);
  }
  return items;
}

/** `name=(…)` or `name+=(…)`. The variable keeps its kind; `depth` is as in `Variables`. */
export function assignArray(
  shell: ShellState,
  name: string,
  items: readonly ArrayItem[],
  append: boolean,
  depth?: number,
): Eventually<void> {
  const { variables } = shell;
  const { variable } = variables.resolve(name, depth);
  const old = variable && variables.valueOf(variable);
  shell.budget.charge(items.length);
  shell.budget.require("maxArrayElements", items.length + (append && isArray(old) ? old.size : 0));
  if (isArray(old) && old.associative) return assignAssociative(shell, name, items, append, depth);
  // Set one by one, the elements of a short list take 38% longer.
  if (!append && !variable?.flags && items.every((item) => typeof item === "string")) {
    return variables.setArray(name, new IndexedArray(items.slice()), depth);
  }
  if (!append || old === undefined || (isArray(old) && old.size === 0))
    variables.setArray(name, new IndexedArray(), depth);
  else if (!isArray(old)) variables.setArray(name, new IndexedArray([`${old}`]), depth);
  const first = !append || old === undefined ? 0 : isArray(old) ? nextIndex(old.lastIndex) : 1;
  return assignIndexed(shell, name, items, 0, first, depth);
}

function assignIndexed(
  shell: ShellState,
  name: string,
  items: readonly ArrayItem[],
  from: number,
  first: Integer,
  depth?: number,
): Eventually<void> {
  let index = first;
  for (let position = from; position < items.length; position++) {
    const item = items[position]!;
    if (typeof item === "string") {
      shell.variables.setElement(name, index, item, false, depth);
      index = nextIndex(index);
      continue;
    }
    if (item.subscript === "" || item.subscript === "@" || item.subscript === "*") {
      rejectItem(shell, item, item.subscript === "" ? "bad array subscript" : "cannot assign to non-numeric index");
      continue;
    }
    const following = index;
    const place = (given: Integer): Integer => {
      const array = shell.variables.resolve(name, depth).variable?.value as ShellArray;
      const key = given < 0 ? Number(given) + Number(array.lastIndex) + 1 : given;
      if (key < 0) rejectItem(shell, item, "bad array subscript");
      else shell.variables.setElement(name, key, item.value, item.append, depth);
      return key < 0 ? following : nextIndex(key);
    };
    const given = evaluateStrictly(item.subscript, shell);
    if (isTask(given))
      return andThen(given, (key) => assignIndexed(shell, name, items, position + 1, place(key), depth));
    index = place(given);
  }
}

/** A bad element is passed over, and the rest are assigned. */
function rejectItem(shell: ShellState, { subscript, value }: Exclude<ArrayItem, string>, problem: string): void {
  shell.warn(`[${subscript}]=${value}: ${problem}`);
}

/** A list that starts without a subscript is read as keys and values in turn. */
function assignAssociative(
  shell: ShellState,
  name: string,
  items: readonly ArrayItem[],
  append: boolean,
  depth?: number,
): void {
  const { variables } = shell;
  const old = variables.valueOf(variables.resolve(name, depth).variable!) as ShellArray;
  if (!append || old.size === 0) variables.setArray(name, new AssociativeArray(), depth);
  const asText = (item: ArrayItem = ""): string =>
    typeof item === "string" ? item : `[${item.subscript}]=${item.value}`;
  const paired = typeof items[0] === "string";
  for (let position = 0; position < items.length; position++) {
    const item = paired
      ? { subscript: asText(items[position]), append: false, value: asText(items[++position]) }
      : items[position]!;
    if (typeof item === "string") shell.warn(`${name}: ${item}: must use subscript when assigning associative array`);
    else if (item.subscript === "") shell.warn(`[""]=${item.value}: bad array subscript`);
    else {
      // Bash appends to what the key held before the whole assignment.
      const prefix = item.append && !append ? (old.get(item.subscript) ?? "") : "";
      variables.setElement(name, item.subscript, joinText(prefix, item.value), item.append && append, depth);
    }
  }
}

/** A variable, or one element of it, that a builtin was given by name. */
export interface Reference {
  readonly name: string;
  readonly key?: Key;
  /** Set for `name[@]` and `name[*]`. */
  readonly all?: boolean;
}

/** Reads `name` or `name[subscript]`, and evaluates the subscript. Gives `undefined` for anything else. */
export function resolveReference(shell: ShellState, text: string): Eventually<Reference | undefined> {
  const reference = parseReference(text);
  if (!reference) return undefined;
  const { name, subscript } = reference;
  if (subscript === undefined) return { name };
  if (typeof subscript === "string" && !isAssociative(shell, name)) return { name, all: true };
  if (shell.options.assoc_expand_once && isAssociative(shell, name))
    return { name, key: text.slice(name.length + 1, -1) };
  const word = typeof subscript === "string" ? parseWord(subscript) : subscript;
  return andThen(compileSubscript(word)(shell, name), (key) => ({ name, key }));
}

export function assignReference(shell: ShellState, { name, key, all }: Reference, value: Scalar): void {
  if (all) throw new ExpansionError(`${name}[@]: bad array subscript`);
  if (key === undefined) shell.variables.set(name, value);
  else shell.variables.setElement(name, key, value);
}

/** Assigns and gives 0, or reports why it cannot and gives `failure`. */
export function tryAssign(shell: ShellState, name: string, value: Scalar, failure = 1): number {
  try {
    shell.variables.set(name, value);
    return 0;
  } catch (error) {
    if (error instanceof ExpansionError) return shell.fail(error.message, failure);
    throw error;
  }
}

/** `test -v` */
export function isReferenceSet(shell: ShellState, text: string): Eventually<boolean> {
  if (/^\d+$/.test(text)) return Number(text) <= shell.positional.length;
  if (text.endsWith("]")) return start(isElementSet(shell, text));
  return andThen(resolveReference(shell, text), (reference) => hasValue(shell, reference));
}

/** A subscript that is out of range is reported, and the script goes on. */
function* isElementSet(shell: ShellState, text: string): Task<boolean> {
  try {
    return hasValue(shell, yield* toTask(resolveReference(shell, text)));
  } catch (error) {
    if (!(error instanceof ExpansionError) || error.message !== `${text}: bad array subscript`) throw error;
    if (!text.endsWith("[]")) shell.warn(`${text.split("[", 1)[0]}: bad array subscript`);
    return false;
  }
}

function hasValue(shell: ShellState, reference: Reference | undefined): boolean {
  const value = reference && shell.variables.get(reference.name);
  if (value === undefined || !reference) return false;
  if (!isArray(value)) return (reference.key ?? 0) === 0;
  return reference.all ? value.size > 0 : value.get(reference.key ?? 0) !== undefined;
}
