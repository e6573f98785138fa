import type { Budget } from "@x/kernel";
import type { Match, Regex } from "@x/pattern";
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

function itemsOf(value: Value): readonly Value[] {
  return isList(value) ? value : [...toText(value)];
}

function* matchesOf(regex: Regex, text: string, budget: Budget): Generator<Match> {
  for (let from = 0; from <= text.length; ) {
    const match = regex.exec(text, from, budget);
    if (!match) return;
    yield match;
    from = match.end > match.start ? match.end : match.end + ((text.codePointAt(match.end) ?? 0) > 0xffff ? 2 : 1);
  }
}

function split(text: string, separator: Value, budget: Budget): string[] {
  if (!isRegex(separator)) return separator === "" ? [...text] : text.split(toText(separator));
  const matches = [...matchesOf(separator, text, budget)];
  return [0, ...matches.map(({ end }) => end)].map((start, index) => text.slice(start, matches[index]?.start));
}

function join(parts: readonly string[], separator: string, budget: Budget): string {
  budget.require(
    "maxStringSize",
    parts.reduce((size, part) => size + part.length + separator.length, 0),
  );
  return parts.join(separator);
}

function replace(text: string, pattern: Value, replacement: string, budget: Budget): string {
  if (!isRegex(pattern)) return join(split(text, pattern, budget), replacement, budget);
  const pieces = replacement.split(/\$(\d)/);
  let result = "";
  let copied = 0;
  for (const match of matchesOf(pattern, text, budget)) {
    const filled = pieces.map((piece, index) => (index % 2 === 0 ? piece : (match.group(Number(piece)) ?? "")));
    result += text.slice(copied, match.start) + join(filled, "", budget);
    budget.require("maxStringSize", result.length);
    copied = match.end;
  }
  return result + text.slice(copied);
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
    len: unary((value) => itemsOf(value).length),
    first: unary((value) => itemsOf(value)[0] ?? null),
    last: unary((value) => itemsOf(value).at(-1) ?? null),
    get: binary((value, index) => itemsOf(value).at(toNumber(index)) ?? null),
    contains: binary(contains),
    startswith: binary((text, prefix) => toText(text).startsWith(toText(prefix))),
    endswith: binary((text, suffix) => toText(text).endsWith(toText(suffix))),
    count: binary((text, pattern, budget) => split(toText(text), pattern, budget).length - 1),
    split: binary((text, separator, budget) => split(toText(text), separator, budget)),
    join: binary((items, separator, budget) => join(itemsOf(items).map(toText), toText(separator), budget)),
    replace: {
      arity: [3, 3],
      apply: ([text, pattern, by], budget) => replace(toText(text!), pattern!, toText(by!), budget),
    },
    slice: {
      arity: [2, 3],
      apply([value, start, end]) {
        const items = itemsOf(value!).slice(toNumber(start!), end === undefined ? undefined : toNumber(end));
        return isList(value!) ? items : items.join("");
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
