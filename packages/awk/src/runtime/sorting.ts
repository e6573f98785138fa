import type { Task } from "@x/kernel";
import { Failure } from "@x/utility";
import { AwkArray, type Key } from "./cells.ts";
import { naturalOrder } from "./key-order.ts";
import type { Machine } from "./machine.ts";
import { comparableNumber, compareStrings, toNumber, type Value } from "./values.ts";

/** Entries are ordered by these in turn. */
interface Rank {
  readonly key: Key;
  readonly group: number;
  readonly number: number;
  readonly text: string;
}

const namedOrder = /^@(ind_str|ind_num|val_str|val_num|val_type)_(asc|desc)$/;

function rank(machine: Machine, basis: string, key: Key, content: Value | AwkArray): Rank {
  if (basis.startsWith("ind"))
    return { key, group: 0, number: basis === "ind_num" ? toNumber(key) : 0, text: `${key}` };
  if (content instanceof AwkArray) return { key, group: 2, number: 0, text: "" };
  const text = machine.text(content);
  if (basis !== "val_type") return { key, group: 0, number: basis === "val_num" ? toNumber(content) : 0, text };
  const number = comparableNumber(content);
  return number === undefined ? { key, group: 1, number: 0, text } : { key, group: 0, number, text: "" };
}

/** A merge sort, since a comparison that the program wrote may have to wait. */
function* sortWith(keys: Key[], compare: (left: Key, right: Key) => Task<number>): Task<Key[]> {
  if (keys.length < 2) return keys;
  const left = yield* sortWith(keys.slice(0, keys.length >> 1), compare);
  const right = yield* sortWith(keys.slice(keys.length >> 1), compare);
  const merged: Key[] = [];
  let taken = 0;
  for (const key of left) {
    while (taken < right.length && (yield* compare(key, right[taken]!)) > 0) merged.push(right[taken++]!);
    merged.push(key);
  }
  return merged.concat(right.slice(taken));
}

/** `order` is one of gawk's names, such as `@val_num_desc`, or that of a function of the program. */
export function* sortedKeys(machine: Machine, { cells }: AwkArray, order: string): Task<Key[]> {
  const keys = [...cells.keys()];
  machine.budget.charge(keys.length);
  if (order === "" || order === "@unsorted") return naturalOrder(keys);
  const [, basis, direction] = namedOrder.exec(order) ?? [];
  if (basis === undefined) {
    const routine = machine.routines.get(order);
    if (!routine) throw new Failure(`sort comparison function \`${order}' is not defined`);
    return yield* sortWith(naturalOrder(keys), function* (left, right) {
      return toNumber(yield* machine.invoke(routine, [`${left}`, cells.get(left), `${right}`, cells.get(right)]));
    });
  }
  const ranks = keys.map((key) => rank(machine, basis, key, cells.get(key)!.content));
  ranks.sort((left, right) => {
    machine.budget.charge(1);
    return (
      left.group - right.group ||
      left.number - right.number ||
      compareStrings(left.text, right.text, machine.ignoreCase) ||
      compareStrings(`${left.key}`, `${right.key}`, false)
    );
  });
  if (direction === "desc") ranks.reverse();
  return ranks.map(({ key }) => key);
}

/** The keys for `for (key in array)`. gawk keeps numbers as numbers only in an array that began with one. */
export function* loopKeys(machine: Machine, array: AwkArray, order: string): Task<Key[]> {
  const [first] = array.cells.keys();
  const keys = yield* sortedKeys(machine, array, order);
  return typeof first === "number" && !order.startsWith("@ind_str") ? keys : keys.map(String);
}
