import { andThen, type Eventually } from "@x/kernel";
import { type Parameter, parseReference, type Word, type WordPart } from "@x/parser";
import { compileArithmetic, strictly } from "../arithmetic/arithmetic.ts";
import { add } from "../arithmetic/integers.ts";
import {
  type ArrayValue,
  type ExpandContext,
  ExpansionError,
  type Integer,
  type Key,
  type Scalar,
} from "../context.ts";
import { chain, type Expansion } from "../expansion.ts";
import { memoize } from "../memoize.ts";
import { chargeFor } from "../text/characters.ts";
import { List } from "../words/results.ts";
import { compileEntryText } from "../words/strings.ts";

/** What a parameter holds; `undefined` if it is unset. */
export type Value = Scalar | List | undefined;

export type Reference = Pick<Parameter, "name" | "subscript">;

/** A scalar is an array of one element, and an array without a subscript is its element 0. */
export function elementOf(variable: Scalar | ArrayValue | undefined, key: Key | undefined): Scalar | undefined {
  if (typeof variable === "object") return variable.get(key ?? (variable.associative ? "0" : 0));
  return key === undefined || key === 0 ? variable : undefined;
}

export function isAssociative(name: string, context: ExpandContext): boolean {
  const variable = context.get(name);
  return typeof variable === "object" && variable.associative;
}

/** Counts a negative index from the end of the array. Returns `undefined` if it falls before the start. */
export function resolveIndex(index: Integer, name: string, context: ExpandContext): Integer | undefined {
  if (index >= 0) return index;
  const variable = context.get(name);
  const resolved = typeof variable === "object" ? add(add(variable.lastIndex, 1), index) : -1;
  return resolved >= 0 ? resolved : undefined;
}

/** The text `array[subscript]`, if that is where a nameref leads. */
export function elementReferent(name: string, context: ExpandContext): string | undefined {
  const referent = context.referent(name);
  return referent?.endsWith("]") ? referent : undefined;
}

/** Gives `undefined` for a bad subscript. */
export function compileKey(word: Word): (context: ExpandContext, name: string) => Eventually<Key | undefined> {
  let text: Expansion<Key | undefined> | undefined;
  let index: Expansion<Integer> | undefined;
  return (context, name) => {
    if (isAssociative(name, context)) {
      text ??= chain(compileEntryText(word), (key) => key || undefined);
      return text(context);
    }
    if (word.text === "@" || word.text === "*") return undefined;
    index ??= compileArithmetic({ ...word, parts: word.parts.map(keepSingleQuotes) });
    return andThen(strictly(index, context, undefined), resolveIndex, name, context);
  };
}

/** An index is expanded as if in double quotes, where single quotes are ordinary characters. */
function keepSingleQuotes(part: WordPart): WordPart {
  return part.type === "SingleQuoted" ? { ...part, type: "Literal", value: `'${part.value}'` } : part;
}

/** Evaluates a subscript of the array `name`: to a string if it is associative, and otherwise to an index. */
export function compileSubscript(word: Word): (context: ExpandContext, name: string) => Eventually<Key> {
  const key = compileKey(word);
  const insist = (found: Key | undefined, name: string): Key => {
    if (found === undefined || word.text === "") throw new ExpansionError(`${name}[${word.text}]: bad array subscript`);
    return found;
  };
  return (context, name) => andThen(key(context, name), insist, name);
}

export function isVariableName(name: string): boolean {
  return /^[A-Za-z_]/.test(name);
}

/** Indirection can lead to no parameter, which has the name `""`, or to plain text, whose name is this and the text. */
export const literalMark = "=";

export function compileLookup({ name, subscript }: Reference): Expansion<Value> {
  if (name === "") return () => undefined;
  if (name.startsWith(literalMark)) return () => name.slice(1);
  if (name === "@" || name === "*") return (context) => new List(context.positional, name);
  if (/^\d/.test(name)) {
    const index = Number(name) - 1;
    return index < 0 ? (context) => context.special("0") : (context) => paid(context.positional[index], context);
  }
  if (name === "#") return (context) => context.positional.length;
  if (!isVariableName(name)) return (context) => context.special(name);
  if (subscript === undefined) return (context) => lookUpVariable(name, context);
  if (typeof subscript === "string") return (context) => new List(valuesOf(context.get(name)), subscript);
  const key = compileKey(subscript);
  return chain(
    (context) => key(context, name),
    (found, context) => {
      if (found !== undefined) return paid(elementOf(context.get(name), found), context);
      context.warn(`${name}: bad array subscript`);
      return undefined;
    },
  );
}

/** Whatever gets a value may pass over it, as a comparison, a key or a path does, so one pass is paid for here. */
function paid(value: Scalar | undefined, context: ExpandContext): Scalar | undefined {
  if (typeof value === "string") chargeFor(value, context);
  return value;
}

function valuesOf(variable: Scalar | ArrayValue | undefined): readonly string[] {
  if (variable === undefined) return [];
  return typeof variable === "object" ? variable.values() : [`${variable}`];
}

export function lookUpVariable(name: string, context: ExpandContext): Eventually<Value> {
  const variable = context.get(name);
  if (variable !== undefined)
    return paid(typeof variable === "object" ? elementOf(variable, undefined) : variable, context);
  const element = elementReferent(name, context);
  return element === undefined ? undefined : compileElement(element)(context);
}

const compileElement = memoize((text): Expansion<Value> => {
  const reference = parseReference(text);
  if (!reference) return () => undefined;
  const lookup = compileLookup(reference);
  let active = 0;
  // The subscript can mention the nameref itself. Waiting ends the count, and other limits bound that case.
  return (context) => {
    context.budget.require("maxNesting", active);
    active++;
    try {
      return lookup(context);
    } finally {
      active--;
    }
  };
});

/** A parameter as bash's messages name it. */
export function describeReference({ name, subscript }: Reference): string {
  if (subscript === undefined) return name;
  return `${name}[${typeof subscript === "string" ? subscript : subscript.text}]`;
}
