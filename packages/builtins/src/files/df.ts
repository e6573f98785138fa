import {
  defineUtility,
  Failure,
  flag,
  list,
  type OptionValues,
  quote,
  quoteNameIfNeeded,
  UsageFailure,
} from "@x/utility";
import { type Capacity, capacityOf, fileSystemName } from "./capacity.ts";
import { Reporter } from "./reporter.ts";
import { defaultScale, scaleOption } from "./scale-options.ts";
import { formatSize, type SizeScale, unitsOf } from "./sizes.ts";

const options = {
  all: flag("-a, --all", "list every filesystem (default)"),
  scale: scaleOption([
    ["-h, --human-readable", "show sizes such as 1.5K and 234M", "human-readable"],
    ["-H, --si", "like -h, in powers of 1000", "si"],
    ["-k", "like --block-size=1K", "1K"],
    ["-m", "like --block-size=1M", "1M"],
  ]),
  inodes: flag("-i, --inodes", "count files instead of space"),
  local: flag("-l, --local", "list only local filesystems (default)"),
  ignored: flag("-v, --sync, --no-sync", "ignored"),
  output: list("--output[=FIELD_LIST]", "show these columns, or all"),
  portable: flag("-P, --portability", "use POSIX's headings"),
  total: flag("--total", "add a grand total"),
  types: list("-t, --type=TYPE", "list only filesystems of this type"),
  printType: flag("-T, --print-type", "show the type"),
  excluded: list("-x, --exclude-type=TYPE", "leave out filesystems of this type"),
};

type Options = OptionValues<typeof options>;

interface Column {
  readonly heading: string;
  readonly minWidth: number;
  readonly left?: boolean;
  show(file: string, count: number): string;
  readonly total?: string;
}

export const df = defineUtility({
  name: "df",
  summary: "show the space that is left for files",
  usage: "[OPTION]... [FILE]...",
  notes:
    "There is one filesystem. Its size is the limit on what scripts may keep in memory; files on a real disk do not count.",
  options,
  *run(process, values, operands) {
    const columns = chooseColumns(
      allColumns(capacityOf(process), values.scale ?? defaultScale(process, "DF_BLOCK_SIZE"), values),
      values,
    );
    if (
      values.excluded.includes(fileSystemName) ||
      (values.types.length > 0 && !values.types.includes(fileSystemName))
    ) {
      throw new Failure("no file systems processed");
    }
    const reporter = new Reporter(process);
    const files = operands.length > 0 ? [] : ["-"];
    for (const path of operands)
      if (yield* reporter.try(process.files.stat(path), quoteNameIfNeeded(path))) files.push(path);
    if (files.length === 0) return 1;
    const rows = [
      columns.map(({ heading }) => heading),
      ...files.map((file) => columns.map(({ show }) => show(file, 1))),
    ];
    if (values.total) rows.push(columns.map(({ total, show }) => total ?? show("-", files.length)));
    const widths = columns.map(({ minWidth }, index) =>
      rows.reduce((width, row) => Math.max(width, row[index]!.length), minWidth),
    );
    for (const row of rows) {
      const cells = row.map((cell, index) =>
        columns[index]!.left ? cell.padEnd(widths[index]!) : cell.padStart(widths[index]!),
      );
      yield* process.stdout.write(`${cells.join(" ").trimEnd()}\n`);
    }
    return reporter.status;
  },
});

function allColumns(
  { bytes, usedBytes, entries, usedEntries }: Capacity,
  scale: SizeScale,
  values: Options,
): Map<string, Column> {
  const human = scale.kind === "human";
  const countScale = human ? scale : unitsOf(1);
  const amount = (heading: string, value: number, unit: SizeScale): Column => ({
    heading,
    minWidth: 5,
    show: (_file, count) => formatSize(value * count, unit),
  });
  const share = (heading: string, used: number, all: number): Column => ({
    heading,
    minWidth: 4,
    show: () => (all ? `${Math.ceil((100 * used) / all)}%` : "-"),
  });
  const label = (heading: string, minWidth: number, value?: string, total = "-"): Column => ({
    heading,
    minWidth,
    left: true,
    total,
    show: (file) => value ?? file,
  });
  return new Map([
    ["source", label("Filesystem", 14, fileSystemName, "total")],
    ["fstype", label("Type", 4, fileSystemName)],
    ["itotal", amount("Inodes", entries, countScale)],
    ["iused", amount("IUsed", usedEntries, countScale)],
    ["iavail", amount("IFree", entries - usedEntries, countScale)],
    ["ipcent", share("IUse%", usedEntries, entries)],
    ["size", amount(human ? "Size" : `${unitName(scale.unit, values.portable)}-blocks`, bytes, scale)],
    ["used", amount("Used", usedBytes, scale)],
    ["avail", amount(human || values.output.length > 0 ? "Avail" : "Available", bytes - usedBytes, scale)],
    ["pcent", share(values.portable && !human ? "Capacity" : "Use%", usedBytes, bytes)],
    ["file", label("File", 0)],
    ["target", label("Mounted on", 0, "/")],
  ]);
}

function unitName(unit: number, portable: boolean): string {
  if (portable) return `${unit}`;
  if (unit % 1024 === 0) return formatSize(unit, { kind: "human", base: 1024 }).replace(".0", "");
  return `${formatSize(unit, { kind: "human", base: 1000 }).replace(".0", "")}B`;
}

function chooseColumns(
  columns: ReadonlyMap<string, Column>,
  { output, inodes, printType, portable }: Options,
): Column[] {
  const conflict = (inodes && "-i") || (printType && "-T") || (portable && "-P");
  if (output.length > 0 && conflict) throw new UsageFailure(`options ${conflict} and --output are mutually exclusive`);
  const amounts = inodes ? ["itotal", "iused", "iavail", "ipcent"] : ["size", "used", "avail", "pcent"];
  const usual = ["source", ...(printType ? ["fstype"] : []), ...amounts, "target"];
  const names =
    output.length > 0 ? output.flatMap((fields) => (fields ? fields.split(",") : [...columns.keys()])) : usual;
  return names.map((name) => {
    const column = columns.get(name);
    if (!column) throw new UsageFailure(`option --output: field ${quote(name)} unknown`);
    return column;
  });
}
