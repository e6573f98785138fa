import type { Budget } from "@x/kernel";
import { asPath, index, sliceBounds } from "./access.ts";
import { type Descent, descend } from "./descend.ts";
import { raise } from "./errors.ts";
import { add, reserveItems } from "./operators.ts";
import { type Container, type Fields, isContainer, isNumber, sizeOf, toDouble, typeOf, type Value } from "./value.ts";

const maxIndex = 2 ** 29 - 1;
/** How many values `share` looks at before it assumes the worst. */
const maxSearch = 256;

/** Makes many changes to a value for the price of one copy: a container that it copied, it then changes in place. */
export class Draft {
  readonly #budget: Budget;
  #owned = new WeakSet<Container>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  set(root: Value, path: readonly Value[], replacement: Value): Value {
    const parents = [root];
    for (let depth = 1; depth < path.length; depth++)
      parents.push(index(parents[depth - 1]!, path[depth - 1]!, this.#budget));
    let value = replacement;
    for (let depth = path.length - 1; depth >= 0; depth--) value = this.#put(parents[depth]!, path[depth]!, value);
    return value;
  }

  add(left: Value, right: Value): Value {
    if (Array.isArray(left) && Array.isArray(right)) {
      this.#budget.require("maxArrayElements", left.length + right.length);
      this.#budget.charge(right.length >> 2);
      const sum = this.#own(left);
      for (const item of right) sum.push(item);
      return sum;
    }
    if (!(left instanceof Map && right instanceof Map)) return add(left, right, this.#budget);
    this.#budget.require("maxArrayElements", left.size);
    this.#budget.charge(right.size);
    const sum = this.#own(left);
    for (const [key, value] of right) sum.set(key, value);
    return sum;
  }

  /** Call this before a part of the draft is handed to code that may keep it. */
  lend(part: Value): Value {
    if (isContainer(part) && this.#owned.has(part)) this.#owned = new WeakSet();
    return part;
  }

  /** Call this before keeping a value that was computed from the draft, and so may hold a part of it. */
  share(value: Value): Value {
    if (!isContainer(value)) return value;
    const pending = [value];
    let searched = 0;
    for (let next = pending.pop(); next; next = pending.pop()) {
      searched += sizeOf(next);
      if (searched > maxSearch || this.#owned.has(next)) {
        this.#owned = new WeakSet();
        break;
      }
      for (const item of next.values()) if (isContainer(item)) pending.push(item);
    }
    return value;
  }

  #own<T extends Container>(container: T): T {
    if (this.#owned.has(container)) return container;
    const copy = (Array.isArray(container) ? container.slice() : new Map(container)) as T;
    this.#budget.charge(1 + (Array.isArray(copy) ? copy.length >> 2 : copy.size));
    this.#owned.add(copy);
    return copy;
  }

  #put(target: Value, key: Value, value: Value): Value {
    if (typeof key === "string" && (target === null || target instanceof Map)) {
      const object = this.#own<Fields>(target ?? new Map()).set(key, value);
      this.#budget.require("maxArrayElements", object.size);
      return object;
    }
    if (target === null || Array.isArray(target)) {
      if (isNumber(key)) return this.#putItem(target ?? [], toDouble(key), value);
      if (key instanceof Map) return this.#putSlice(target ?? [], key, value);
    }
    if (typeof target === "string" && key instanceof Map) raise("Cannot update string slices");
    index(target, key, this.#budget);
    return raise(`Cannot update field at ${typeOf(key)} index of ${typeOf(target)}`);
  }

  #putItem(target: Value[], key: number, value: Value): Value {
    if (Number.isNaN(key)) raise("Cannot set array element at NaN index");
    const position = Math.trunc(key) + (key <= -1 ? target.length : 0);
    if (position < 0) raise("Out of bounds negative array index");
    if (position > maxIndex) raise("Array index too large");
    if (position >= target.length) this.#budget.require("maxArrayElements", position + 1);
    const array = this.#own(target);
    this.#budget.charge(Math.max(position - array.length, 0) >> 2);
    while (array.length < position) array.push(null);
    array[position] = value;
    return array;
  }

  #putSlice(target: Value[], key: Fields, value: Value): Value {
    const [start, end] = sliceBounds(key, target.length);
    if (!Array.isArray(value)) return raise("A slice of an array can only be assigned another array");
    reserveItems(target.length - (end - start) + value.length, this.#budget);
    return target.slice(0, start).concat(value, target.slice(end));
  }
}

/** Every path refers to the value as it was before any was deleted. */
export function deletePaths(root: Value, paths: Value, budget: Budget): Value {
  if (!Array.isArray(paths)) return raise("Paths must be specified as an array");
  const checked = paths.map((path) =>
    Array.isArray(path) ? asPath(path) : raise(`Path must be specified as array, not ${typeOf(path)}`),
  );
  if (checked.length === 0) return root;
  if (checked.some((path) => path.length === 0)) return null;
  return descend(prune(root, checked, 0, budget), budget, "Path too deep");
}

function* prune(target: Value, paths: readonly Value[][], depth: number, budget: Budget): Descent<Value> {
  if (target === null) return null;
  const doomed = new Set<Value>();
  const deeper = new Map<Value, Value[][]>();
  budget.charge(paths.length);
  for (const path of paths) {
    if (path.length === depth + 1) {
      for (const key of keysToDelete(target, path[depth]!, budget)) doomed.add(key);
      continue;
    }
    if (index(target, path[depth]!, budget) === null) continue;
    const key = absoluteKey(target, path[depth]!);
    if (!deeper.get(key)?.push(path)) deeper.set(key, [path]);
  }
  const draft = new Draft(budget);
  let result: Value = target;
  for (const [key, group] of deeper) {
    if (!doomed.has(key))
      result = draft.set(result, [key], yield prune(index(result, key, budget), group, depth + 1, budget));
  }
  if (doomed.size === 0 || !isContainer(result)) return result;
  budget.charge(sizeOf(result));
  if (Array.isArray(result)) return result.filter((_, position) => !doomed.has(position));
  return new Map([...result].filter(([key]) => !doomed.has(key)));
}

function absoluteKey(target: Value, key: Value): Value {
  if (!Array.isArray(target) || !isNumber(key)) return key;
  return Math.trunc(toDouble(key)) + (toDouble(key) < 0 ? target.length : 0);
}

function keysToDelete(target: Value, key: Value, budget: Budget): Value[] {
  if (target instanceof Map)
    return typeof key === "string" ? [key] : raise(`Cannot delete ${typeOf(key)} field of object`);
  if (!Array.isArray(target)) return raise(`Cannot delete fields from ${typeOf(target)}`);
  if (isNumber(key)) return [absoluteKey(target, key)];
  if (!(key instanceof Map)) return raise(`Cannot delete ${typeOf(key)} element of array`);
  const [start, end] = sliceBounds(key, target.length);
  budget.charge(end - start);
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}
