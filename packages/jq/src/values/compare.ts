import { type Budget, compareText } from "@x/kernel";
import { type Descent, descend } from "./descend.ts";
import { raiseAboutPair } from "./errors.ts";
import { compareNumbers } from "./numbers.ts";
import { type Container, type Fields, isContainer, isNumber, sizeOf, typeOf, type Value } from "./value.ts";

function rank(value: Value): number {
  if (value === null) return 0;
  if (typeof value === "boolean") return value ? 2 : 1;
  if (isNumber(value)) return 3;
  if (typeof value === "string") return 4;
  return Array.isArray(value) ? 5 : 6;
}

export function sortedKeys(object: Fields): string[] {
  return [...object.keys()].sort(compareText);
}

/** The order of two values, or `undefined` if that takes a look inside them. */
function compareSurfaces(left: Value, right: Value, budget: Budget): number | undefined {
  if (typeof left === "string" && typeof right === "string") {
    budget.charge(Math.min(left.length, right.length) >> 8);
    return compareText(left, right);
  }
  if (isNumber(left) && isNumber(right)) return compareNumbers(left, right);
  return rank(left) - rank(right) || (isContainer(left) ? undefined : 0);
}

function* compareContents(left: Container, right: Container, budget: Budget): Descent<number> {
  budget.charge(sizeOf(left));
  if (left instanceof Map && right instanceof Map) {
    const keys = sortedKeys(left);
    const order = yield* compareContents(keys, sortedKeys(right), budget);
    const valuesOf = (object: Fields): Value[] => keys.map((key) => object.get(key) ?? null);
    return order || (yield* compareContents(valuesOf(left), valuesOf(right), budget));
  }
  const [lefts, rights] = [left as Value[], right as Value[]];
  for (let index = 0; index < lefts.length && index < rights.length; index++) {
    const a = lefts[index]!;
    const b = rights[index]!;
    const order = compareSurfaces(a, b, budget) ?? (yield compareContents(a as Container, b as Container, budget));
    if (order !== 0) return order;
  }
  return lefts.length - rights.length;
}

/** jq's order: null, false, true, numbers, strings, arrays, objects. */
export function compare(left: Value, right: Value, budget: Budget, tooDeep = "Comparison too deep"): number {
  const order = compareSurfaces(left, right, budget);
  return order ?? descend(compareContents(left as Container, right as Container, budget), budget, tooDeep);
}

export function equals(left: Value, right: Value, budget: Budget): boolean {
  if (typeof left === "string" || left === right) return left === right;
  if (isContainer(left) && isContainer(right) && sizeOf(left) !== sizeOf(right)) return false;
  return compare(left, right, budget, "Equality check too deep") === 0;
}

export function contains(whole: Value, part: Value, budget: Budget): boolean {
  if (rank(whole) !== rank(part)) raiseAboutPair(whole, part, "cannot have their containment checked");
  return descend(containment(whole, part, budget), budget, "Containment check too deep");
}

function* containment(whole: Value, part: Value, budget: Budget): Descent<boolean> {
  if (typeof whole === "string" && typeof part === "string") {
    budget.charge(whole.length >> 6);
    return whole.includes(part);
  }
  if (whole instanceof Map && part instanceof Map) {
    for (const [key, wanted] of part) {
      const found = whole.get(key);
      if (found === undefined || !(yield containment(found, wanted, budget))) return false;
    }
    return true;
  }
  if (!Array.isArray(whole) || !Array.isArray(part))
    return typeOf(whole) === typeOf(part) && equals(whole, part, budget);
  for (const wanted of part) {
    let index = 0;
    while (index < whole.length && !(yield containment(whole[index]!, wanted, budget))) index++;
    if (index === whole.length) return false;
  }
  return true;
}
