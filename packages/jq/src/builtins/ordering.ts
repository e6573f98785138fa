import type { Budget } from "@x/kernel";
import { gather, streaming } from "../engine/filter.ts";
import { type Builtins, type Native, pure } from "../engine/library.ts";
import { itemsOf } from "../values/access.ts";
import { compare } from "../values/compare.ts";
import { raiseAbout, raiseAboutPair } from "../values/errors.ts";
import { isContainer, type Value } from "../values/value.ts";

/** Does something with items, given a key for each. */
type Arrange = (items: readonly Value[], keys: readonly Value[], budget: Budget) => Value;

function sortedPositions(keys: readonly Value[], budget: Budget): number[] {
  return Array.from(keys.keys()).sort((a, b) => {
    budget.charge(1);
    return compare(keys[a]!, keys[b]!, budget);
  });
}

const sort: Arrange = (items, keys, budget) => sortedPositions(keys, budget).map((position) => items[position]!);

/** Items with the same scalar key are put together first, so that only the distinct keys are sorted. */
function group(items: readonly Value[], keys: readonly Value[], budget: Budget): Value[][] {
  const buckets = new Map<Value, number[]>();
  const distinct: number[][] = [];
  budget.charge(keys.length);
  for (let position = 0; position < keys.length; position++) {
    const key = keys[position]!;
    const bucket = buckets.get(key);
    if (bucket) bucket.push(position);
    else if (isContainer(key) || Number.isNaN(key)) distinct.push([position]);
    else buckets.set(key, [position]);
  }
  for (const bucket of buckets.values()) distinct.push(bucket);
  const distinctKeys = distinct.map((bucket) => keys[bucket[0]!]!);
  const groups: number[][] = [];
  let previous: Value | undefined;
  for (const position of sortedPositions(distinctKeys, budget)) {
    const key = distinctKeys[position]!;
    const bucket = distinct[position]!;
    if (previous === undefined || compare(previous, key, budget) !== 0) groups.push(bucket);
    else for (const member of bucket) groups.at(-1)!.push(member);
    previous = key;
  }
  const merged = groups.length < distinct.length;
  return groups.map((members) => (merged ? members.sort((a, b) => a - b) : members).map((member) => items[member]!));
}

const unique: Arrange = (items, keys, budget) => group(items, keys, budget).map((members) => members[0]!);

/** The first of the least, or the last of the greatest. */
function extreme(least: boolean): Arrange {
  return (items, keys, budget) => {
    let best = 0;
    budget.charge(keys.length >> 1);
    for (let position = 1; position < keys.length; position++) {
      if (compare(keys[position]!, keys[best]!, budget) < 0 === least) best = position;
    }
    return items[best] ?? null;
  };
}

/** Several outputs for one item are compared as an array. */
function by(arrange: Arrange, complaint = "cannot be sorted, as they are not both arrays"): Native {
  return ({ machine }, key) =>
    streaming((input, trail, frame, emit) => {
      const items = itemsOf(input);
      const { direct } = key;
      const addKey = (keep: (value: Value) => void, item: Value): void => {
        if (direct) keep(direct(item, frame));
        else gather(machine, (keepPart) => key.run(item, undefined, frame, keepPart), keep);
      };
      gather(
        machine,
        (keep) => machine.count(items.length, (position) => addKey(keep, items[position]!)),
        (keys) => {
          if (!Array.isArray(input)) raiseAboutPair(input, direct ? keys.map((part) => [part]) : keys, complaint);
          emit(arrange(items, keys, machine.budget), trail);
        },
      );
    });
}

function bySelf(arrange: Arrange, reject: (input: Value) => never): Native {
  return pure((input, budget) => (Array.isArray(input) ? arrange(input, input, budget) : reject(input)));
}

const unsortable = (input: Value): never => raiseAbout(input, "cannot be sorted, as it is not an array");
const uniterable = (input: Value): never => raiseAboutPair(input, input, "cannot be iterated over");

function binarySearch(items: Value, budget: Budget, wanted: Value): number {
  if (!Array.isArray(items)) return raiseAbout(items, "cannot be searched from");
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const order = compare(items[middle]!, wanted, budget);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return -1 - low;
}

export const orderingBuiltins: Builtins = {
  "sort/0": bySelf(sort, unsortable),
  "unique/0": bySelf(unique, unsortable),
  "min/0": bySelf(extreme(true), uniterable),
  "max/0": bySelf(extreme(false), uniterable),
  "sort_by/1": by(sort),
  "group_by/1": by(group),
  "unique_by/1": by(unique),
  "min_by/1": by(extreme(true), "cannot be iterated over"),
  "max_by/1": by(extreme(false), "cannot be iterated over"),
  "bsearch/1": pure(binarySearch),
};
