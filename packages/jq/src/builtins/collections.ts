import { type Budget, countCharacters } from "@x/kernel";
import { asKey } from "../engine/construction.ts";
import { type Builtins, definitions, pure } from "../engine/library.ts";
import { index, itemsOf } from "../values/access.ts";
import { compare, contains, sortedKeys } from "../values/compare.ts";
import { type Descent, descend } from "../values/descend.ts";
import { Draft } from "../values/draft.ts";
import { raise, raiseAbout } from "../values/errors.ts";
import { absolute } from "../values/numbers.ts";
import { reserveItems } from "../values/operators.ts";
import {
  type Fields,
  isContainer,
  isNumber,
  isTruthy,
  type Numeric,
  sizeOf,
  toDouble,
  typeOf,
  type Value,
} from "../values/value.ts";

function lengthOf(value: Value, budget: Budget): Numeric {
  if (isContainer(value)) return sizeOf(value);
  if (typeof value === "boolean") return raiseAbout(value, "has no length");
  if (typeof value !== "string") return absolute(value ?? 0);
  budget.charge(value.length >> 6);
  return countCharacters(value);
}

function keysOf(value: Value, budget: Budget): Value[] {
  if (!isContainer(value)) return raiseAbout(value, "has no keys");
  reserveItems(sizeOf(value), budget);
  return [...value.keys()];
}

function has(container: Value, key: Value): boolean {
  if (container instanceof Map && typeof key === "string") return container.has(key);
  if (Array.isArray(container) && isNumber(key)) return toDouble(key) > -1 && toDouble(key) < container.length;
  return container !== null && raise(`Cannot check whether ${typeOf(container)} has a ${typeOf(key)} key`);
}

function toEntries(value: Value, budget: Budget): Value {
  const keys = keysOf(value, budget);
  budget.charge(4 * keys.length);
  return itemsOf(value).map((item, position) =>
    new Map<string, Value>().set("key", keys[position]!).set("value", item),
  );
}

function fromEntries(entries: Value, budget: Budget): Fields {
  const object: Fields = new Map();
  for (const entry of itemsOf(entries)) {
    budget.charge(2);
    const key =
      ["key", "Key", "name"].map((name) => index(entry, name, budget)).find(isTruthy) ?? index(entry, "Name", budget);
    object.set(asKey(key), index(entry, has(entry, "value") ? "value" : "Value", budget));
  }
  return object;
}

function flatten(value: Value, budget: Budget, depth: Value = Number.POSITIVE_INFINITY): Value {
  if (compare(depth, 0, budget) < 0) raise("flatten depth must not be negative");
  const flat: Value[] = [];
  const levels = isNumber(depth) ? toDouble(depth) : raiseAbout(depth, "is not a depth");
  descend(flattenInto(flat, itemsOf(value), levels, budget), budget, "Flattening too deep");
  return flat;
}

function* flattenInto(flat: Value[], items: readonly Value[], depth: number, budget: Budget): Descent<undefined> {
  budget.charge(items.length >> 2);
  for (const item of items) {
    if (Array.isArray(item) && depth !== 0) yield flattenInto(flat, item, depth - 1, budget);
    else budget.require("maxArrayElements", flat.push(item));
  }
  return undefined;
}

function sum(value: Value, budget: Budget): Value {
  const items = itemsOf(value);
  const draft = new Draft(budget);
  budget.charge(items.length >> 2);
  return items.reduce((total, item) => draft.add(total, item), null);
}

function reverse(value: Value, budget: Budget): Value {
  if (!Array.isArray(value)) {
    const length = lengthOf(value, budget);
    return length === 0 ? [] : index(value, toDouble(length) - 1, budget);
  }
  reserveItems(value.length, budget);
  return value.toReversed();
}

export const collectionBuiltins: Builtins = {
  "type/0": pure(typeOf),
  "length/0": pure(lengthOf),
  "keys/0": pure((input, budget) => {
    const keys = keysOf(input, budget);
    return input instanceof Map ? sortedKeys(input) : keys;
  }),
  "keys_unsorted/0": pure(keysOf),
  "has/1": pure((input, _, key) => has(input, key)),
  "in/1": pure((input, _, container) => has(container, input)),
  "contains/1": pure((input, budget, part) => contains(input, part, budget)),
  "inside/1": pure((input, budget, whole) => contains(whole, input, budget)),
  "to_entries/0": pure(toEntries),
  "from_entries/0": pure(fromEntries),
  "add/0": pure(sum),
  "flatten/0": pure(flatten),
  "flatten/1": pure(flatten),
  "reverse/0": pure(reverse),
  ...definitions(`
    def with_entries(change): to_entries | map(change) | from_entries;
    def transpose: . as $rows | [range(map(length) | max // 0) as $column | $rows | map(.[$column])];
  `),
};
