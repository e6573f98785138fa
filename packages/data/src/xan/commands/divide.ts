import { attempt, SystemError, type Task } from "@x/kernel";
import { Failure, flag, integer, type OptionValues, text, UsageFailure } from "@x/utility";
import { findColumn, otherColumns, pick } from "../selection.ts";
import { defineSubcommand, Job } from "../subcommand.ts";
import type { Row, Table } from "../table.ts";

const placement = {
  directory: text("-O, --out-dir=DIRECTORY", "where to write the files; -o means the same"),
  template: text("-f, --filename=TEMPLATE", "their names, with {} for what differs; {}.csv unless given", {
    default: "{}.csv",
  }),
};

/** Writes each part to a file of its own, under the same headers. If one would replace the input, none is written. */
function* writeParts(
  job: Job,
  input: Table,
  headers: Row,
  parts: readonly (readonly [string, readonly Row[]])[],
  where: OptionValues<typeof placement>,
): Task<void> {
  const output = job.takePath();
  const { template, directory = output ?? "." } = where;
  if (!template.includes("{}")) throw new UsageFailure("the template of the names must have {} in it");
  const pathOf = (name: string): string => `${directory}/${template.replace("{}", () => name)}`;
  for (const [name] of parts) {
    const stat = yield* attempt(job.process.files.stat(pathOf(name)));
    if (!(stat instanceof SystemError) && input.isReadFrom(stat))
      throw new Failure(`${pathOf(name)} is the input, and a part would replace it; choose other names with -O or -f`);
  }
  for (const [name, rows] of parts) {
    const path = pathOf(name);
    yield* job.process.files.makeParents(path);
    const part = new Job(job.process, job.dialect, path);
    yield* part.writeHeaders(headers);
    yield* part.writeAll(rows);
    yield* part.finish();
  }
}

export const split = defineSubcommand({
  name: "split",
  summary: "divide the rows among several files",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    size: integer("-S, --size=N", "N rows to a file, named for its first row; 4096 unless given", {
      default: 4096,
      min: 1,
    }),
    chunks: integer("-c, --chunks=N", "at most N files, numbered from 0", { min: 1 }),
    ...placement,
  },
  *run(job, options, [file]) {
    const { chunks } = options;
    const table = yield* job.open(file);
    const rows = yield* table.collect((row) => row);
    const size = chunks ? Math.ceil(rows.length / chunks) || 1 : options.size;
    const parts = Array.from(
      { length: Math.ceil(rows.length / size) || 1 },
      (_, part) => [`${chunks ? part : part * size}`, rows.slice(part * size, (part + 1) * size)] as const,
    );
    yield* writeParts(job, table, table.headers, parts, options);
  },
});

/** Makes names of files from cells. No two differ only in case, and none can lead out of the directory. */
function namer(): (cell: string) => string {
  const taken = new Set<string>();
  let counter = 1;
  return (cell) => {
    const stem = cell.replace(/[^\p{L}\p{M}\p{N}_]/gu, "").slice(0, 60) || "empty";
    let name = stem;
    while (taken.has(name.toLowerCase())) name = `${stem}_${counter++}`;
    taken.add(name.toLowerCase());
    return name;
  };
}

export const partition = defineSubcommand({
  name: "partition",
  summary: "write a file for each value of a column",
  usage: "COLUMN [FILE]",
  operands: [1, 2],
  options: { drop: flag("--drop", "leave that column out of the files"), ...placement },
  *run(job, options, [reference, file]) {
    const table = yield* job.open(file);
    const column = findColumn(table.headers, reference!);
    const kept = otherColumns(table.headers, options.drop ? [column] : []);
    const parts = new Map<string, Row[]>();
    yield* table.collect(
      (row) => parts.get(row[column]!)?.push(pick(row, kept)) ?? parts.set(row[column]!, [pick(row, kept)]),
    );
    const nameOf = namer();
    yield* writeParts(
      job,
      table,
      pick(table.headers, kept),
      [...parts].map(([cell, rows]) => [nameOf(cell), rows] as const),
      options,
    );
  },
});
