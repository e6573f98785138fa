import { Budget, defaultLimits } from "@x/kernel";
import { expect, test } from "vitest";
import { divide, fromDigits, multiply, power, squareRoot, toDigits } from "./integers.ts";

function finish(task) {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

const budget = new Budget();
const numbers = [12_345n, 3n ** 40_000n + 1n, (1n << 300_000n) - 1n, 1n << 300_000n, 7n ** 200_000n];

test("large products and quotients agree with native ones", () => {
  for (const left of numbers) {
    for (const right of numbers) {
      expect(finish(multiply(budget, left, right)) === left * right).toBe(true);
      const [quotient, rest] = finish(divide(budget, left, right));
      expect([quotient === left / right, rest === left % right]).toEqual([true, true]);
    }
  }
});

test("large roots and digits are exact", () => {
  for (const number of numbers.slice(0, 4)) {
    const root = finish(squareRoot(budget, number));
    expect([root * root <= number, (root + 1n) ** 2n > number]).toEqual([true, true]);
    const digits = finish(toDigits(budget, number, 10));
    expect([digits === `${number}`, finish(fromDigits(budget, digits, 10)) === number]).toEqual([true, true]);
  }
});

test("one power stops at the limit on steps", () => {
  const small = new Budget({ ...defaultLimits, maxSteps: 100_000 });
  expect(() => finish(power(small, 9n, 9_999_999))).toThrow();
  expect(small.stopped?.message).toContain("maxSteps");
});
