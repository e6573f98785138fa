import type { Task } from "@x/kernel";
import { integer, parseInteger, text, UsageFailure } from "@x/utility";
import { keyOf, selectColumns } from "../selection.ts";
import { defineSubcommand, type Job } from "../subcommand.ts";
import { type Row, sizeOfRow } from "../table.ts";

const seed = integer("--seed=N", "make the same choice each time", { min: 0 });

/** Gives whole numbers below a bound. It steps by the golden ratio, and scrambles each step as MurmurHash does. */
function dice(start = Math.random() * 2 ** 32): (sides: number) => number {
  let state = start;
  return (sides) => {
    state = (state + 0x9e3779b9) >>> 0;
    const once = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return Math.floor((((twice ^ (twice >>> 16)) >>> 0) / 2 ** 32) * sides);
  };
}

/** Keeps up to `size` rows of each group, in a random order, and holds no others. */
function* draw(job: Job, file: string | undefined, size: number, start?: number, groupBy?: string): Task<void> {
  const table = yield* job.open(file);
  const columns = groupBy === undefined ? [] : selectColumns(table.headers, groupBy);
  const roll = dice(start);
  const groups = new Map<string, { seen: number; readonly rows: Row[] }>();
  yield* table.each(
    (row) => {
      const key = keyOf(row, columns);
      const group = groups.get(key) ?? { seen: 0, rows: [] };
      if (group.seen === 0) groups.set(key, group);
      const { rows } = group;
      const place = roll(++group.seen);
      if (place >= size) return;
      const dropped = rows.length < size ? undefined : rows[place]!;
      job.process.hold(sizeOfRow(row) - (dropped ? sizeOfRow(dropped) : 0));
      if (!dropped) rows.push(rows[place] ?? row);
      rows[place] = row;
    },
    () => size === 0,
  );
  yield* job.writeHeaders(table.headers);
  for (const { rows } of groups.values()) yield* job.writeAll(rows);
}

export const sample = defineSubcommand({
  name: "sample",
  summary: "keep some rows at random",
  usage: "SIZE [FILE]",
  operands: [1, 2],
  options: { seed, groupBy: text("-g, --groupby=COLUMNS", "keep SIZE rows of each group") },
  run(job, { seed, groupBy }, [count, file]) {
    const size = parseInteger(count!) ?? -1;
    if (size < 0) throw new UsageFailure("give the number of rows first");
    return draw(job, file, size, seed, groupBy);
  },
});

export const shuffle = defineSubcommand({
  name: "shuffle",
  summary: "put the rows in a random order",
  usage: "[FILE]",
  operands: [0, 1],
  options: { seed },
  run: (job, { seed }, [file]) => draw(job, file, Number.POSITIVE_INFINITY, seed),
});
