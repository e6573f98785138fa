import { Failure } from "@x/utility";
import type { Evaluate } from "./emitter.ts";

function divisor(number: number, operator: string): number {
  if (number === 0) throw new Failure(`division by zero attempted${operator === "%" ? " in `%'" : ""}`);
  return number;
}

/** gawk multiplies out a whole exponent, which rounds differently from `pow`. */
function power(base: number, exponent: number): number {
  if (!Number.isSafeInteger(exponent)) return base === 1 ? 1 : base ** exponent;
  let result = 1;
  let square = base;
  for (let rest = Math.abs(exponent); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) result *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

export function operation(operator: string): (left: number, right: number) => number {
  switch (operator) {
    case "+":
      return (left, right) => left + right;
    case "-":
      return (left, right) => left - right;
    case "*":
      return (left, right) => left * right;
    case "/":
      return (left, right) => left / divisor(right, operator);
    case "%":
      return (left, right) => left % divisor(right, operator);
    default:
      return power;
  }
}

/** The commonest operators get closures of their own, which saves a call. */
export function arithmetic(operator: string, left: Evaluate<number>, right: Evaluate<number>): Evaluate<number> {
  if (operator === "+") return () => left() + right();
  if (operator === "-") return () => left() - right();
  if (operator === "*") return () => left() * right();
  const operate = operation(operator);
  return () => operate(left(), right());
}

export function comparison(operator: string, order: Evaluate<number>): Evaluate<boolean> {
  switch (operator) {
    case "<":
      return () => order() < 0;
    case "<=":
      return () => order() <= 0;
    case ">":
      return () => order() > 0;
    case ">=":
      return () => order() >= 0;
    case "==":
      return () => order() === 0;
    default:
      return () => order() !== 0;
  }
}
