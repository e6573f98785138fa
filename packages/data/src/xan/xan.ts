import type { Command, Process, Task } from "@x/kernel";
import { quote, type Utility, warn } from "@x/utility";
import { agg, frequency, groupby } from "./commands/aggregate.ts";
import { drop, headers, map, rename, select } from "./commands/columns.ts";
import { cat, join } from "./commands/combine.ts";
import { from } from "./commands/from.ts";
import { dedup, sort, top } from "./commands/order.ts";
import { count, filter, head, search, slice, tail } from "./commands/rows.ts";
import { stats } from "./commands/stats.ts";
import { to, view } from "./commands/to.ts";

const subcommands: Readonly<Record<string, Utility>> = {
  headers,
  count,
  head,
  tail,
  slice,
  select,
  drop,
  rename,
  filter,
  search,
  map,
  sort,
  dedup,
  top,
  frequency,
  stats,
  agg,
  groupby,
  join,
  cat,
  view,
  from,
  to,
};

const aliases = new Map([
  ["h", "headers"],
  ["freq", "frequency"],
  ["v", "view"],
]);

function help(): string {
  const lines = Object.entries(subcommands).map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}\n`);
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
