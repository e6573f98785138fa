import { type Budget, compareText, type Process, type Task, turn } from "@x/kernel";
import {
  defineUtility,
  eachInput,
  Failure,
  type Input,
  quoteNameIfNeeded,
  readText,
  requireOperands,
  warn,
} from "@x/utility";

interface Item {
  readonly name: string;
  readonly successors: Item[];
  /** How many of those that must come first have not. */
  waiting: number;
}

export const tsort = defineUtility({
  name: "tsort",
  summary: "order items so that the first of each pair comes before the second",
  usage: "[FILE]",
  options: {},
  run(process, _, operands) {
    requireOperands(operands, 0, 1);
    return eachInput(process, operands, (input) => sortInput(process, input));
  },
});

function* readItems(process: Process, input: Input): Task<Item[]> {
  const items = new Map<string, Item>();
  let first: Item | undefined;
  for (const [name] of (yield* readText(process, input)).matchAll(/[^ \t\n]+/g)) {
    process.hold(64);
    const item = items.get(name) ?? { name, successors: [], waiting: 0 };
    items.set(name, item);
    if (first && first !== item) {
      first.successors.push(item);
      item.waiting++;
    }
    first = first ? undefined : item;
    if (process.budget.tick(2)) yield turn;
  }
  if (first) throw new Failure(`${quoteNameIfNeeded(input.name)}: input contains an odd number of tokens`);
  return [...items.values()].sort((a, b) => compareText(a.name, b.name));
}

function* sortInput(process: Process, input: Input): Task<number> {
  let status = 0;
  for (let items = yield* readItems(process, input); ; status = 1) {
    process.budget.charge(items.length);
    const ready = items.filter((item) => item.waiting === 0);
    for (const { name, successors } of ready) {
      yield* process.stdout.write(`${name}\n`);
      for (const next of successors.toReversed()) if (--next.waiting === 0) ready.push(next);
    }
    items = items.filter((item) => item.waiting > 0);
    if (items.length === 0) return status;
    yield* warn(process, `${quoteNameIfNeeded(input.name)}: input contains a loop:`);
    for (const { name } of breakLoop(items, process.budget)) yield* warn(process, name);
  }
}

/** Walks from item to predecessor until one comes again, drops that last pair, and returns the loop. */
function breakLoop(items: readonly Item[], budget: Budget): Item[] {
  const path = [items[0]!];
  for (let index = 1; ; index++) {
    const item = items[index % items.length]!;
    const last = path.at(-1)!;
    budget.charge(1 + item.successors.length);
    const edge = item.successors.lastIndexOf(last);
    if (edge < 0) continue;
    if (path.includes(item, 1)) {
      item.successors.splice(edge, 1);
      last.waiting--;
      return path.slice(path.indexOf(item, 1)).reverse();
    }
    path.push(item);
  }
}
