import { Failure, flag, text } from "@x/utility";
import { Aggregator, type Group } from "../expressions/aggregations.ts";
import { keyOf, otherColumns, pick, selectColumns } from "../selection.ts";
import { defineSubcommand, limitOption, selectOption } from "../subcommand.ts";
import { type Row, sizeOfRow } from "../table.ts";
import { Tally } from "../tally.ts";

export const agg = defineSubcommand({
  name: "agg",
  summary: "aggregate all the rows",
  usage: "'AGGREGATION [as NAME], ...' [FILE]",
  operands: [1, 2],
  options: {},
  *run(job, _, [source, file]) {
    const table = yield* job.open(file);
    const aggregator = new Aggregator(job.process, source!, table.headers);
    const group = aggregator.startGroup();
    yield* table.each(group.add);
    yield* job.writeAll([aggregator.names, group.results()]);
  },
});

export const groupby = defineSubcommand({
  name: "groupby",
  summary: "aggregate each group of rows",
  usage: "COLUMNS 'AGGREGATION [as NAME], ...' [FILE]",
  operands: [2, 3],
  options: {},
  *run(job, _, [selection, source, file]) {
    const table = yield* job.open(file);
    const columns = selectColumns(table.headers, selection!);
    const aggregator = new Aggregator(job.process, source!, table.headers);
    const groups = new Map<string, { readonly cells: Row; readonly group: Group }>();
    yield* table.each((row, index) => {
      const key = keyOf(row, columns);
      if (!groups.has(key)) {
        job.process.hold(sizeOfRow([key]));
        groups.set(key, { cells: pick(row, columns), group: aggregator.startGroup() });
      }
      return groups.get(key)!.group.add(row, index);
    });
    yield* job.write([...pick(table.headers, columns), ...aggregator.names]);
    yield* job.writeAll([...groups.values()].map(({ cells, group }) => [...cells, ...group.results()]));
  },
});

export const pivot = defineSubcommand({
  name: "pivot",
  summary: "give each value of a column a column of its own",
  usage: "COLUMNS AGGREGATION [FILE]",
  operands: [2, 3],
  options: {
    groupBy: text("-g, --groupby=COLUMNS", "what makes a row; unless given, the columns that are not otherwise used"),
    separator: text("--column-sep=TEXT", "what joins the values of several COLUMNS; _ unless given", { default: "_" }),
  },
  *run(job, { groupBy, separator }, [selection, source, file]) {
    const table = yield* job.open(file);
    const { headers } = table;
    const pivoted = selectColumns(headers, selection!);
    const aggregator = new Aggregator(job.process, source!, headers);
    if (aggregator.names.length > 1) throw new Failure("give one aggregation");
    const used = [...pivoted, ...aggregator.inputs.map((name) => headers.indexOf(name))];
    const kept = groupBy === undefined ? otherColumns(headers, used) : selectColumns(headers, groupBy);
    const lines = new Map<string, { readonly cells: Row; readonly groups: Map<string, Group> }>();
    const seen = new Set<string>();
    yield* table.each((row, index) => {
      const [key, name] = [keyOf(row, kept), pick(row, pivoted).join(separator)];
      if (!lines.has(key)) lines.set(key, { cells: pick(row, kept), groups: new Map() });
      const { groups } = lines.get(key)!;
      if (!groups.has(name)) {
        job.process.hold(sizeOfRow([key, name]));
        groups.set(name, aggregator.startGroup());
        seen.add(name);
      }
      return groups.get(name)!.add(row, index);
    });
    const names = [...seen];
    yield* job.writeHeaders([...pick(headers, kept), ...names]);
    for (const { cells, groups } of lines.values()) {
      yield* job.writeAll([[...cells, ...names.map((name) => groups.get(name)?.results()[0] ?? "")]]);
    }
  },
});

export const frequency = defineSubcommand({
  name: "frequency",
  summary: "count the values of each column",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    select: selectOption("count"),
    limit: limitOption("how many values for each column; 10 unless given, and 0 for all", 10),
    all: flag("-A, --all", "list every value"),
    noExtra: flag("-N, --no-extra", "leave out the rows <empty> and <rest>"),
    separator: text("--sep=TEXT", "split each cell into several values"),
  },
  *run(job, { select, limit, all, noExtra, separator }, [file]) {
    const table = yield* job.open(file);
    const tallies = selectColumns(table.headers, select).map((column) => ({ column, tally: new Tally(job.process) }));
    yield* table.each((row) => {
      for (const { column, tally } of tallies) {
        for (const value of separator ? row[column]!.split(separator) : [row[column]!])
          if (value !== "" || !noExtra) tally.add(value);
      }
    });
    yield* job.write(["field", "value", "count"]);
    for (const { column, tally } of tallies) {
      const ranked = tally.ranked();
      const rest = all || limit === 0 ? [] : ranked.splice(limit);
      if (rest.length > 0 && !noExtra) ranked.push(["<rest>", rest.reduce((total, [, count]) => total + count, 0)]);
      yield* job.writeAll(ranked.map(([value, count]) => [table.headers[column]!, value || "<empty>", `${count}`]));
    }
  },
});
