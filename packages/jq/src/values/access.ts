import { type Budget, countCharacters, sliceCharacters } from "@x/kernel";
import { equals } from "./compare.ts";
import { describe, raise } from "./errors.ts";
import { type Fields, hasSurrogates, isNumber, maxDepth, toDouble, typeOf, type Value } from "./value.ts";

/** `target[key]`, where a key of the form `{start, end}` is a slice. */
export function index(target: Value, key: Value, budget: Budget): Value {
  if (typeof key === "string") {
    if (target instanceof Map) return target.get(key) ?? null;
    if (target === null) return null;
  } else if (isNumber(key)) {
    if (Array.isArray(target)) return Number.isNaN(key) ? null : (target.at(toDouble(key)) ?? null);
    if (target === null) return null;
  } else if (key instanceof Map) {
    if (target === null) return null;
    if (Array.isArray(target) || typeof target === "string") return slice(target, key, budget);
  } else if (Array.isArray(key) && Array.isArray(target)) {
    return findRuns(target, key, budget);
  }
  return raise(`Cannot index ${typeOf(target)} with ${describe(key)}`);
}

/** The start is rounded down and the end up. */
export function sliceBounds(key: Fields, length: number): [start: number, end: number] {
  const bound = (name: string, otherwise: number): number => {
    const given = key.get(name);
    if (given === null || Number.isNaN(given)) return otherwise;
    if (!isNumber(given)) return raise("Array/string slice indices must be integers");
    const offset = toDouble(given);
    return Math.min(Math.max(offset < 0 ? offset + length : offset, 0), length);
  };
  const start = Math.floor(bound("start", 0));
  return [start, Math.max(start, Math.ceil(bound("end", length)))];
}

function slice(target: Value[] | string, key: Fields, budget: Budget): Value {
  budget.charge(target.length >> (typeof target === "string" ? 8 : 3));
  if (typeof target !== "string" || !hasSurrogates(target)) return target.slice(...sliceBounds(key, target.length));
  budget.charge(target.length >> 2);
  return sliceCharacters(target, ...sliceBounds(key, countCharacters(target)));
}

function findRuns(items: readonly Value[], run: readonly Value[], budget: Budget): number[] {
  const starts: number[] = [];
  for (let start = 0; run.length > 0 && start + run.length <= items.length; start++) {
    budget.charge(1 + (run.length >> 3));
    if (run.every((item, offset) => equals(items[start + offset]!, item, budget))) starts.push(start);
  }
  return starts;
}

export function asPath(path: Value): Value[] {
  if (!Array.isArray(path)) return raise("Path must be specified as an array");
  return path.length > maxDepth ? raise("Path too deep") : path;
}

export function getPath(root: Value, path: readonly Value[], budget: Budget): Value {
  let value = root;
  for (const key of path) value = index(value, key, budget);
  return value;
}

/** What `.[]` gives. */
export function itemsOf(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  return value instanceof Map ? [...value.values()] : raise(`Cannot iterate over ${describe(value)}`);
}
