import type { Command, Process, Task } from "@x/kernel";
import { quote, type Utility, warn } from "@x/utility";
import { agg, frequency, groupby, pivot } from "./commands/aggregate.ts";
import { drop, enumerate, headers, map, rename, select, transform } from "./commands/columns.ts";
import { cat, join } from "./commands/combine.ts";
import { partition, split } from "./commands/divide.ts";
import { from } from "./commands/from.ts";
import { fixlengths, flatten, fmt } from "./commands/layout.ts";
import { dedup, merge, reverse, sort, top } from "./commands/order.ts";
import { sample, shuffle } from "./commands/random.ts";
import { explode, flatmap, implode, transpose } from "./commands/reshape.ts";
import { behead, count, filter, head, search, slice, tail } from "./commands/rows.ts";
import { stats } from "./commands/stats.ts";
import { to, view } from "./commands/to.ts";

const subcommands: Readonly<Record<string, Utility>> = {
  headers,
  count,
  head,
  tail,
  slice,
  sample,
  behead,
  select,
  drop,
  rename,
  enum: enumerate,
  filter,
  search,
  map,
  transform,
  flatmap,
  explode,
  implode,
  transpose,
  sort,
  reverse,
  shuffle,
  dedup,
  top,
  frequency,
  stats,
  agg,
  groupby,
  pivot,
  join,
  cat,
  merge,
  split,
  partition,
  view,
  flatten,
  fmt,
  fixlengths,
  from,
  to,
};

const aliases = new Map([
  ["h", "headers"],
  ["freq", "frequency"],
  ["v", "view"],
  ["f", "flatten"],
  ["t", "transpose"],
]);

function help(): string {
  const lines = Object.entries(subcommands).map(([name, { summary }]) => `  ${name.padEnd(12)}${summary}\n`);
  return `Usage: xan COMMAND [OPTION]... [FILE]\n\n${lines.join("")}\nTry 'xan COMMAND --help' for a command's options.\n`;
}

function* run(process: Process): Task<number> {
  const [word, ...args] = process.argv.slice(1);
  if (word === undefined || ["--help", "-h", "help", "--version"].includes(word)) {
    yield* process.stdout.write(word === "--version" ? "xan (nacre)\n" : help());
    return 0;
  }
  const name = aliases.get(word) ?? word;
  if (!Object.hasOwn(subcommands, name)) {
    yield* warn(
      process,
      `the command ${quote(word)} is not supported; use one of ${Object.keys(subcommands).join(", ")}`,
    );
    return 1;
  }
  process.argv = [`xan ${name}`, ...args];
  return yield* subcommands[name]!.run(process);
}

export const xan: Command = { name: "xan", run };
