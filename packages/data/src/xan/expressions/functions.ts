import { type Budget, countCharacters, sliceCharacters, widthAt } from "@x/kernel";
import { type Extent, type Match, type Regex, substitute } from "@x/pattern";
import { Failure } from "@x/utility";
import {
  areEqual,
  compareAsText,
  compareNumbers,
  isList,
  isRegex,
  isTrue,
  toNumber,
  toText,
  type Value,
} from "./values.ts";

export interface Definition {
  readonly arity: readonly [fewest: number, most: number];
  apply(args: readonly Value[], budget: Budget): Value;
}

const many = Number.POSITIVE_INFINITY;

function unary(apply: (value: Value) => Value): Definition {
  return { arity: [1, 1], apply: ([value]) => apply(value!) };
}

function binary(apply: (left: Value, right: Value, budget: Budget) => Value): Definition {
  return { arity: [2, 2], apply: ([left, right], budget) => apply(left!, right!, budget) };
}

const ofNumber = (apply: (number: number) => number) => unary((value) => apply(toNumber(value)));
const ofText = (apply: (text: string) => Value) => unary((value) => apply(toText(value)));

function arithmetic(combine: (left: number, right: number) => number): Definition {
  return { arity: [2, many], apply: (args) => args.map(toNumber).reduce((left, right) => combine(left, right)) };
}

function ofNumbers(apply: (numbers: number[]) => number): Definition {
  return {
    arity: [1, many],
    apply(args) {
      const numbers = args.flatMap((value) => (isList(value) ? value : [value])).map(toNumber);
      return numbers.length > 0 ? apply(numbers) : null;
    },
  };
}

/** The second argument is the unit to round to, as in `round(price, 0.01)`. */
function rounding(round: (number: number) => number): Definition {
  return {
    arity: [1, 2],
    apply([value, unit]) {
      if (unit === undefined) return round(toNumber(value!));
      return Number((round(toNumber(value!) / divisor(toNumber(unit))) * toNumber(unit)).toPrecision(15));
    },
  };
}

function divisor(number: number): number {
  if (number === 0) throw new Failure("division by zero");
  return number;
}

function lengthOf(value: Value): number {
  return isList(value) ? value.length : countCharacters(toText(value));
}

function itemAt(value: Value, index: number): Value {
  if (isList(value)) return value.at(index) ?? null;
  const offset = Math.trunc(index) + (index <= -1 ? lengthOf(value) : 0);
  return (offset >= 0 && sliceCharacters(toText(value), offset, offset + 1)) || null;
}

function split(text: string, separator: Value, budget: Budget): string[] {
  const parts = isRegex(separator)
    ? splitByRegex(text, separator, budget)
    : splitByText(text, toText(separator), budget);
  budget.require("maxArrayElements", parts.length);
  budget.charge(parts.length);
  return parts;
}

/** Stops at one part too many. */
function splitByText(text: string, separator: string, { limits }: Budget): string[] {
  const enough = Math.min(limits.maxArrayElements + 1, 2 ** 30);
  return separator === "" ? [...sliceCharacters(text, 0, enough)] : text.split(separator, enough);
}

function splitByRegex(text: string, regex: Regex, budget: Budget): string[] {
  const parts: string[] = [];
  let copied = 0;
  for (let match = regex.exec(text, 0, budget); match; ) {
    const { start, end } = match;
    budget.require("maxArrayElements", parts.push(text.slice(copied, start)));
    copied = end;
    match = regex.exec(text, end > start ? end : end + widthAt(text, end), budget);
  }
  parts.push(text.slice(copied));
  return parts;
}

function join(parts: readonly string[], separator: string, budget: Budget): string {
  budget.require(
    "maxStringSize",
    parts.reduce((size, part) => size + part.length + separator.length, 0),
  );
  return parts.join(separator);
}

function replaceText(text: string, sought: string, replacement: string, budget: Budget): string {
  const find = (whole: string, from: number): Extent | undefined => {
    const start = whole.indexOf(sought, from);
    return start < 0 ? undefined : { start, end: start + sought.length };
  };
  const substitution = { find, replace: () => replacement, occurrence: 1, global: true };
  return substitute(text, substitution, budget, [sought, replacement]).text;
}

function replace(text: string, pattern: Value, replacement: string, budget: Budget): string {
  if (!isRegex(pattern) && toText(pattern) !== "") return replaceText(text, toText(pattern), replacement, budget);
  if (!isRegex(pattern)) return join(split(text, pattern, budget), replacement, budget);
  const pieces = replacement.split(/\$(\d)/);
  const fill = (match: Match): string =>
    join(
      pieces.map((piece, index) => (index % 2 === 0 ? piece : (match.group(Number(piece)) ?? ""))),
      "",
      budget,
    );
  const find = pattern.exec.bind(pattern);
  return substitute(text, { find, replace: fill, occurrence: 1, global: true, adjacent: true }, budget, [
    pattern,
    replacement,
  ]).text;
}

function contains(whole: Value, part: Value, budget: Budget): boolean {
  if (isList(whole)) return whole.some((item) => areEqual(item, part));
  return isRegex(part) ? part.test(toText(whole), budget) : toText(whole).includes(toText(part));
}

const add = arithmetic((left, right) => left + right);
const sub = arithmetic((left, right) => left - right);
const mul = arithmetic((left, right) => left * right);
const div = arithmetic((left, right) => left / divisor(right));
const idiv = arithmetic((left, right) => Math.floor(left / divisor(right)));
const mod = arithmetic((left, right) => left % divisor(right));
const pow = arithmetic((left, right) => left ** right);
const concat: Definition = { arity: [1, many], apply: (args, budget) => join(args.map(toText), "", budget) };
const total = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number);

/** The operators and functions that evaluate all their arguments. */
export const functions: ReadonlyMap<string, Definition> = new Map(
  Object.entries<Definition>({
    "+": add,
    "-": sub,
    "*": mul,
    "/": div,
    "//": idiv,
    "%": mod,
    "**": pow,
    "++": concat,
    add,
    sub,
    mul,
    div,
    idiv,
    mod,
    pow,
    concat,
    "[]": { arity: [0, many], apply: (args) => args },
    "==": binary(areEqual),
    "!=": binary((left, right) => !areEqual(left, right)),
    "<": binary((left, right) => compareNumbers(left, right) < 0),
    "<=": binary((left, right) => compareNumbers(left, right) <= 0),
    ">": binary((left, right) => compareNumbers(left, right) > 0),
    ">=": binary((left, right) => compareNumbers(left, right) >= 0),
    eq: binary((left, right) => compareAsText(left, right) === 0),
    ne: binary((left, right) => compareAsText(left, right) !== 0),
    lt: binary((left, right) => compareAsText(left, right) < 0),
    le: binary((left, right) => compareAsText(left, right) <= 0),
    gt: binary((left, right) => compareAsText(left, right) > 0),
    ge: binary((left, right) => compareAsText(left, right) >= 0),
    in: binary((part, whole, budget) => contains(whole, part, budget)),
    not: unary((value) => !isTrue(value)),
    neg: ofNumber((number) => -number),
    abs: ofNumber(Math.abs),
    sqrt: ofNumber(Math.sqrt),
    log: ofNumber(Math.log),
    log2: ofNumber(Math.log2),
    log10: ofNumber(Math.log10),
    int: ofNumber(Math.trunc),
    float: unary(toNumber),
    ceil: rounding(Math.ceil),
    floor: rounding(Math.floor),
    trunc: rounding(Math.trunc),
    round: rounding((number) => Math.sign(number) * Math.round(Math.abs(number))),
    to_fixed: binary((number, places) => toNumber(number).toFixed(Math.min(Math.max(toNumber(places), 0), 100))),
    min: ofNumbers((numbers) => numbers.reduce((left, right) => Math.min(left, right))),
    max: ofNumbers((numbers) => numbers.reduce((left, right) => Math.max(left, right))),
    sum: ofNumbers(total),
    mean: ofNumbers((numbers) => total(numbers) / numbers.length),
    lower: ofText((text) => text.toLowerCase()),
    upper: ofText((text) => text.toUpperCase()),
    trim: ofText((text) => text.trim()),
    ltrim: ofText((text) => text.trimStart()),
    rtrim: ofText((text) => text.trimEnd()),
    len: unary(lengthOf),
    first: unary((value) => itemAt(value, 0)),
    last: unary((value) => itemAt(value, -1)),
    get: binary((value, index) => itemAt(value, toNumber(index))),
    contains: binary(contains),
    startswith: binary((text, prefix) => toText(text).startsWith(toText(prefix))),
    endswith: binary((text, suffix) => toText(text).endsWith(toText(suffix))),
    count: binary((text, pattern, budget) => split(toText(text), pattern, budget).length - 1),
    split: binary((text, separator, budget) => split(toText(text), separator, budget)),
    join: binary((items, separator, budget) =>
      join(isList(items) ? items.map(toText) : split(toText(items), "", budget), toText(separator), budget),
    ),
    replace: {
      arity: [3, 3],
      apply: ([text, pattern, by], budget) => replace(toText(text!), pattern!, toText(by!), budget),
    },
    slice: {
      arity: [2, 3],
      apply([value, start, end]) {
        const [from, to] = [toNumber(start!), end === undefined ? Number.POSITIVE_INFINITY : toNumber(end)];
        if (isList(value!)) return value.slice(from, to);
        const length = lengthOf(value!);
        const offset = (index: number): number =>
          index <= -1 ? Math.max(0, length + Math.trunc(index)) : Math.trunc(index) || 0;
        return sliceCharacters(toText(value!), offset(from), offset(to));
      },
    },
    match: {
      arity: [2, 3],
      apply([text, pattern, group], budget) {
        if (!isRegex(pattern!)) throw new Failure("match needs a regular expression, such as /a+/");
        return pattern.exec(toText(text!), 0, budget)?.group(toNumber(group ?? 0)) ?? null;
      },
    },
    fmt: {
      arity: [1, many],
      apply([format, ...args], budget) {
        const pieces = toText(format!).split("{}");
        if (pieces.length !== args.length + 1) throw new Failure("fmt needs one argument for each {}");
        return join(
          pieces.map((piece, index) => piece + toText(args[index] ?? "")),
          "",
          budget,
        );
      },
    },
  }),
);
