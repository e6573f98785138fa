import {
  changeInTurns,
  changeText,
  type Eventually,
  isLong,
  isTask,
  lengthy,
  normalizeInTurns,
  normalizeText,
  patiently,
  start,
  type Task,
  toLowerCase,
  toTask,
  toUpperCase,
  turn,
} from "@x/kernel";
import type { ParameterOperation } from "@x/parser";
import { type Glob, splitBytes } from "@x/pattern";
import type { ExpandContext } from "../context.ts";
import { chain, type Expansion, withResult } from "../expansion.ts";
import { chargeFor } from "../text/characters.ts";
import { compileGlobSource, dialectOf, globCache } from "../words/patterns.ts";
import { List, type Result } from "../words/results.ts";
import type { Value } from "./lookup.ts";

export type Operation<Kind> = Extract<ParameterOperation, { kind: Kind }>;
export type Edit = (value: Value, context: ExpandContext) => Eventually<Result>;
type Change<T> = (text: string, operand: T, context: ExpandContext) => string;

/** Changes a scalar, or each value of a list. A change has no effects, so it can be made `patiently`. */
export function changeEach<T>(value: Value, change: Change<T>, operand: T, context: ExpandContext): Eventually<Result> {
  if (value === undefined) return "";
  if (typeof value !== "object") return changeOne(`${value}`, change, operand, context);
  return start(changeList(value, change, operand, context));
}

function* changeList<T>(list: List, change: Change<T>, operand: T, context: ExpandContext): Task<Result> {
  const values: string[] = [];
  let size = 0;
  for (const text of list.values) {
    const changing = changeOne(text, change, operand, context);
    const changed = isTask(changing) ? yield* changing : changing;
    values.push(changed);
    size += changed.length;
    context.budget.require("maxMemoryBytes", size);
    if (context.budget.tick()) yield turn;
  }
  return new List(values, list.form);
}

function changeOne<T>(text: string, change: Change<T>, operand: T, context: ExpandContext): Eventually<string> {
  chargeFor(text, context);
  if (isLong(text)) return changeLong(text, change, operand, context);
  if (!context.bytewise) return change(text, operand, context);
  return normalizeText(change(splitBytes(text), operand, context));
}

function* changeLong<T>(whole: string, change: Change<T>, operand: T, context: ExpandContext): Task<string> {
  const { budget, bytewise } = context;
  const text = bytewise ? yield* toTask(patiently(budget, splitBytes, whole, budget)) : whole;
  const changed = yield* toTask(patiently(budget, () => change(text, operand, context)));
  return bytewise ? yield* toTask(normalizeInTurns(changed)) : changed;
}

/** The operand is not expanded when the parameter is unset. */
export function compileEdit<T>(operand: Expansion<T>, change: Change<T>): Edit {
  const edit = withResult(operand, (found, value: Value, context) => changeEach(value, change, found, context));
  return (value, context) => (value === undefined ? "" : edit(value, context));
}

/** Makes the function that reads one operation's pattern. An empty pattern gives `undefined`. */
export function patternReader(obeysNocasematch: boolean): (source: string, context: ExpandContext) => Glob | undefined {
  const cached = globCache();
  return (source, context) =>
    source === "" ? undefined : cached(source, dialectOf(context, obeysNocasematch && context.options.nocasematch));
}

function compilePattern({ pattern }: Operation<"Remove" | "ChangeCase">): Expansion<Glob | undefined> {
  return chain(compileGlobSource(pattern), patternReader(false));
}

/** `${name#pattern}` and `${name%pattern}` */
export function compileRemoval(operation: Operation<"Remove">): Edit {
  const longest = operation.operator.length === 2;
  const fromStart = operation.operator[0] === "#";
  return compileEdit(compilePattern(operation), (text, glob, { budget }) => {
    if (!glob) return text;
    const at = fromStart ? glob.matchPrefix(text, longest, budget) : glob.matchSuffix(text, longest, budget);
    if (at < 0) return text;
    return fromStart ? text.slice(at) : text.slice(0, at);
  });
}

/** `${name^pattern}`, `${name,pattern}` and `${name~pattern}` */
export function compileCaseChange(operation: Operation<"ChangeCase">): Edit {
  const { operator } = operation;
  return compileEdit(compilePattern(operation), (text, glob, context) => changeCase(text, operator, glob, context));
}

export function changeCase(
  text: string,
  operator: Operation<"ChangeCase">["operator"],
  glob: Glob | undefined,
  { budget }: ExpandContext,
): string {
  if (!glob && operator === "^^") return changeText(text, toUpperCase, budget);
  if (!glob && operator === ",,") return changeText(text, toLowerCase, budget);
  const changeCharacter = (character: string): string => {
    if (glob && !glob.matches(character, budget)) return character;
    const upper = toUpperCase(character);
    return operator[0] === "^" || (operator[0] === "~" && upper !== character) ? upper : toLowerCase(character);
  };
  if (operator.length === 1) return text.replace(/./su, changeCharacter);
  const change = (piece: string): string => piece.replace(/./gsu, changeCharacter);
  if (isLong(text)) return lengthy(budget, [operator, glob, text], changeInTurns(text, change, budget));
  budget.charge(text.length);
  return change(text);
}
