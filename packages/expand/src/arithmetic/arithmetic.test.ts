import { Budget, defaultLimits, Stop } from "@x/kernel";
import { parseWord } from "@x/parser";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ExpansionError } from "../context.ts";
import { compileArithmetic, compileFields, evaluateArithmetic } from "../index.ts";

function contextWith(values = {}, limits = {}) {
  const variables = new Map(Object.entries(values));
  return {
    budget: new Budget({ ...defaultLimits, ...limits }),
    options: { braceexpand: true },
    get: (name) => variables.get(name),
    set: (name, value) => variables.set(name, value),
    referent: () => undefined,
  };
}

const wrap = (value) => BigInt.asIntN(64, value);
const truth = (holds) => (holds ? 1n : 0n);

const reference = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << (b & 63n),
  ">>": (a, b) => a >> (b & 63n),
  "<": (a, b) => truth(a < b),
  ">=": (a, b) => truth(a >= b),
  "==": (a, b) => truth(a === b),
  "!=": (a, b) => truth(a !== b),
  "&&": (a, b) => truth(a && b),
  "||": (a, b) => truth(a || b),
};

/** Values gather round the sizes at which the representation changes. */
const integer = fc.oneof(
  fc.bigInt(-70n, 70n),
  fc.bigInt(-(2n ** 53n), 2n ** 53n),
  fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
  fc
    .tuple(fc.constantFrom(1n, -1n), fc.constantFrom(31n, 32n, 52n, 53n, 63n), fc.bigInt(-2n, 2n))
    .map(([sign, bits, offset]) => wrap(sign * 2n ** bits + offset)),
);

const canonical = (value) => (Number.isSafeInteger(Number(value)) ? Number(value) : value);
const seeded = { seed: 52, numRuns: 5000 };

describe("arithmetic agrees with BigInt", () => {
  test("for binary operators, on literals, variables and expansions", () => {
    const property = fc.property(integer, fc.constantFrom(...Object.keys(reference)), integer, (a, operator, b) => {
      fc.pre(b !== 0n || !"/%".includes(operator));
      const expected = canonical(wrap(reference[operator](a, b)));
      const context = contextWith({ a: `${a}`, b: `${b}` });
      expect(evaluateArithmetic(`(${a}) ${operator} (${b})`, context)).toBe(expected);
      expect(evaluateArithmetic(`a ${operator} b`, context)).toBe(expected);
      expect(compileArithmetic(parseWord(`$a ${operator} $b`))(context)).toBe(expected);
    });
    fc.assert(property, seeded);
  });

  test("for powers and unary operators", () => {
    const property = fc.property(integer, fc.bigInt(0n, 70n), (a, exponent) => {
      const context = contextWith({ a: `${a}` });
      expect(evaluateArithmetic(`a ** ${exponent}`, context)).toBe(canonical(wrap(a ** exponent)));
      expect(evaluateArithmetic("-a", context)).toBe(canonical(wrap(-a)));
      expect(evaluateArithmetic("~a", context)).toBe(canonical(~a));
      expect(evaluateArithmetic("++a", context)).toBe(canonical(wrap(a + 1n)));
    });
    fc.assert(property, seeded);
  });
});

describe("hostile input", () => {
  test("a long sum needs no deep stack", () => {
    expect(evaluateArithmetic(Array(100_000).fill("1").join("+"), contextWith())).toBe(100_000);
  });

  test.each([
    ["parentheses", `${"(".repeat(50_000)}1${")".repeat(50_000)}`, {}],
    ["signs", `${"~".repeat(50_000)}1`, {}],
    ["a variable that names itself", "x", { x: "x" }],
    ["a variable nested in itself", "x", { x: `${"(1+".repeat(200)}x${")".repeat(200)}` }],
    ["a variable that is its own subscript", "x", { x: "y[x]" }],
  ])("deep nesting is an error: %s", (_, text, values) => {
    expect(() => evaluateArithmetic(text, contextWith(values))).toThrow(ExpansionError);
  });

  test("exponential work is paid for", () => {
    const values = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`v${n}`, `v${n + 1}+v${n + 1}`]));
    expect(() => evaluateArithmetic("v0", contextWith(values, { maxSteps: 100_000 }))).toThrow(Stop);
  });

  test.each([
    ["{1..9999999999}", "maxBraceResults"],
    ["{a,b}".repeat(2000), "maxBraceResults"],
    [`${"{a,".repeat(5000)}${"}".repeat(5000)}`, "maxNesting"],
    ["$x$x$x", "maxStringSize"],
    ["${x//?/$x}", "maxStringSize"],
  ])("sizes are checked first: %#", (text, limit) => {
    const context = contextWith({ x: "x".repeat(400) }, { maxStringSize: 1000 });
    expect(() => compileFields([parseWord(text)])(context)).toThrow(expect.objectContaining({ limit }));
  });
});
