import { type Budget, compareText } from "@x/kernel";
import { compileRegex } from "@x/pattern";
import { Failure } from "@x/utility";

/** Multiplying and printing integers cannot be interrupted, so their size is bounded. */
const maxDigits = 200_000;

export type Operator = (left: string, right: string, budget: Budget) => string;

function isInteger(value: string): boolean {
  return /^-?\d+$/.test(value);
}

export function isNull(value: string): boolean {
  return value === "" || /^-?0+$/.test(value);
}

function toInteger(value: string, budget: Budget): bigint {
  if (!isInteger(value)) throw new Failure("non-integer argument");
  if (value.length > maxDigits) throw new Failure(`integers of more than ${maxDigits} digits are not supported`);
  budget.charge(value.length);
  return BigInt(value);
}

function comparison(holds: (order: number) => boolean): Operator {
  return (left, right, budget) => {
    const numeric = isInteger(left) && isInteger(right);
    return holds(numeric ? Number(toInteger(left, budget) - toInteger(right, budget)) : compareText(left, right))
      ? "1"
      : "0";
  };
}

function arithmetic(compute: (left: bigint, right: bigint) => bigint): Operator {
  return (left, right, budget) => `${compute(toInteger(left, budget), toInteger(right, budget))}`;
}

function divisor(value: bigint): bigint {
  if (value === 0n) throw new Failure("division by zero");
  return value;
}

function match(text: string, pattern: string, budget: Budget): string {
  const regex = compileRegex(pattern, { dialect: "basic" });
  const found = regex.exec(text, 0, budget);
  const anchored = found?.start === 0 ? found : undefined;
  return regex.groupCount > 0 ? (anchored?.group(1) ?? "") : `${Array.from(anchored?.group(0) ?? "").length}`;
}

/** From the loosest to the tightest. */
export const operatorLevels: readonly Readonly<Record<string, Operator>>[] = [
  { "|": (left, right) => [left, right].find((value) => !isNull(value)) ?? "0" },
  { "&": (left, right) => (isNull(left) || isNull(right) ? "0" : left) },
  {
    "<": comparison((order) => order < 0),
    "<=": comparison((order) => order <= 0),
    "=": comparison((order) => order === 0),
    "==": comparison((order) => order === 0),
    "!=": comparison((order) => order !== 0),
    ">=": comparison((order) => order >= 0),
    ">": comparison((order) => order > 0),
  },
  { "+": arithmetic((left, right) => left + right), "-": arithmetic((left, right) => left - right) },
  {
    "*": arithmetic((left, right) => left * right),
    "/": arithmetic((left, right) => left / divisor(right)),
    "%": arithmetic((left, right) => left % divisor(right)),
  },
  { ":": match },
];

interface Keyword {
  readonly arity: number;
  apply(operands: readonly string[], budget: Budget): string;
}

export const keywords: Readonly<Record<string, Keyword>> = {
  length: { arity: 1, apply: ([text = ""]) => `${Array.from(text).length}` },
  match: { arity: 2, apply: ([text = "", pattern = ""], budget) => match(text, pattern, budget) },
  index: {
    arity: 2,
    apply([text = "", characters = ""]) {
      const wanted = new Set(characters);
      return `${Array.from(text).findIndex((character) => wanted.has(character)) + 1}`;
    },
  },
  substr: {
    arity: 3,
    apply([text = "", position = "", length = ""]) {
      const start = Number(position) - 1;
      if (!isInteger(position) || !isInteger(length) || start < 0 || Number(length) < 1) return "";
      return Array.from(text)
        .slice(start, start + Number(length))
        .join("");
    },
  },
};
