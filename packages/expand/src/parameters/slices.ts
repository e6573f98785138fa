import { andThen, countCharacters, type Eventually, normalizeInTurns, patiently, sliceCharacters } from "@x/kernel";
import type { Parameter, ParameterOperation } from "@x/parser";
import { splitBytes } from "@x/pattern";
import { compileArithmetic } from "../arithmetic/arithmetic.ts";
import { add } from "../arithmetic/integers.ts";
import { ArithmeticError, type ArrayValue, type ExpandContext, ExpansionError, type Integer } from "../context.ts";
import { chain, type Expansion, withResult } from "../expansion.ts";
import { chargeFor } from "../text/characters.ts";
import { List, type Result } from "../words/results.ts";
import { describeReference, type Value } from "./lookup.ts";

type Slice = Extract<ParameterOperation, { kind: "Slice" }>;

/** `${name:offset:length}` */
export function compileSlice(node: Parameter, lookup: Expansion<Value>, slice: Slice): Expansion<Result> {
  const label = describeReference(node);
  const offset = labelErrors(compileArithmetic(slice.offset), label);
  const length = slice.length ? labelErrors(compileArithmetic(slice.length), label) : () => Number.POSITIVE_INFINITY;
  const negative = () => new ExpansionError(`${slice.length?.text}: substring expression < 0`, "expression");

  const sliceCharactersOf = withResult(offset, (from, text: string, context): Eventually<Result> => {
    const size = measure(text, context);
    const start = Number(from) + (from < 0 ? size : 0);
    if (start < 0 || start > size) return "";
    return andThen(length(context), (count) => {
      const end = Number(count) + (count < 0 ? size : start);
      if (end < start) throw negative();
      const part = size === text.length ? text.slice(start, end) : sliceCharacters(text, start, end);
      return context.bytewise ? normalizeInTurns(part) : part;
    });
  });

  const sliceBytes = (text: string, context: ExpandContext): Eventually<Result> =>
    andThen(patiently(context.budget, splitBytes, text, context.budget), (bytes) => sliceCharactersOf(bytes, context));
  const sliceText = (text: string, context: ExpandContext): Eventually<Result> =>
    context.bytewise ? sliceBytes(text, context) : sliceCharactersOf(text, context);

  const sliceList = withResult(offset, (from, { values, form }: List, context): Eventually<Result> => {
    const variable = node.subscript === undefined ? undefined : context.get(node.name);
    const all = node.name === form ? [context.special("0") ?? "", ...values] : values;
    const start =
      typeof variable === "object" ? positionIn(variable, from) : Number(from) + (from < 0 ? all.length : 0);
    if (start < 0 || start > all.length) return new List([], form);
    return andThen(length(context), (count) => {
      if (count < 0) throw negative();
      context.budget.charge(all.length >> 4);
      return new List(all.slice(start, start + Number(count)), form);
    });
  });

  return chain(lookup, (value, context) => {
    if (value === undefined) return "";
    if (!(value instanceof List)) return sliceText(`${value}`, context);
    if (node.subscript === undefined) return sliceList(value, context);
    if (value.values.length === 0) return value;
    // `${scalar[@]:1}` is a substring.
    return typeof context.get(node.name) === "object"
      ? sliceList(value, context)
      : sliceText(value.values[0]!, context);
  });
}

let measured = "";
let measuredSize = 0;

/** Loops take one character at a time from the same text, so its size is remembered, unless it is huge. */
function measure(text: string, context: ExpandContext): number {
  if (text === measured) return measuredSize;
  chargeFor(text, context);
  const size = countCharacters(text);
  if (text.length <= 1 << 20) [measured, measuredSize] = [text, size];
  return size;
}

/** The position among the values of the first element at or after an index, or -1. */
function positionIn(array: ArrayValue, offset: Integer): number {
  if (array.associative) {
    // Bash counts these from 1, and takes 0 for 1.
    const position = Number(offset) + (offset < 0 ? array.size + 1 : 0);
    return position < 0 || position > array.size ? -1 : Math.max(0, position - 1);
  }
  const index = offset < 0 ? add(add(array.lastIndex, 1), offset) : offset;
  if (index < 0 || index > array.lastIndex) return -1;
  return array.lastIndex === array.size - 1
    ? Number(index)
    : array.keys().findIndex((key) => (key as Integer) >= index);
}

function labelErrors(evaluate: Expansion<Integer>, label: string): Expansion<Integer> {
  return (context) => {
    try {
      return evaluate(context);
    } catch (error) {
      throw error instanceof ArithmeticError ? new ExpansionError(`${label}: ${error.message}`, error.aborts) : error;
    }
  };
}
