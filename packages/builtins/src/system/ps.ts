import { type Process, type ProcessEntry, userId } from "@x/kernel";
import { defineUtility, Failure, flag, list, type OptionValues, text } from "@x/utility";
import { ownerId } from "../files/describe.ts";

interface Column {
  readonly heading: string;
  /** Negative for a column that is aligned to the left. */
  readonly width: number;
  show(process: ProcessEntry, self: Process): string | number;
}

const unmeasured = (heading: string, width: number): Column => ({ heading, width, show: () => "-" });
const commandLine = ({ argv }: ProcessEntry): string => argv.join(" ").replaceAll("\n", " ");

const columns: ReadonlyMap<string, Column> = new Map<string, Column>([
  ["pid", { heading: "PID", width: 7, show: ({ pid }) => pid }],
  ["ppid", { heading: "PPID", width: 7, show: ({ parentPid }) => parentPid }],
  ["uid", { heading: "UID", width: 5, show: () => userId }],
  ["user", { heading: "USER", width: -8, show: (_, { user }) => user.name }],
  ["tty", { heading: "TTY", width: -8, show: () => "?" }],
  ["stat", { heading: "STAT", width: -4, show: (process, self) => (process === self ? "R" : "S") }],
  ["comm", { heading: "COMMAND", width: -15, show: ({ name }) => name.slice(0, 15) }],
  ["args", { heading: "COMMAND", width: -27, show: commandLine }],
  ["command", { heading: "COMMAND", width: -27, show: commandLine }],
  ["cmd", { heading: "CMD", width: -27, show: commandLine }],
  ["time", unmeasured("TIME", 8)],
  ["etime", unmeasured("ELAPSED", 11)],
  ["stime", unmeasured("STIME", 5)],
  ["c", unmeasured("C", 2)],
  ["pcpu", unmeasured("%CPU", 4)],
  ["pmem", unmeasured("%MEM", 4)],
  ["vsz", unmeasured("VSZ", 6)],
  ["rss", unmeasured("RSS", 5)],
]);

const options = {
  all: flag("-e, -A, -a, -x", "select every process (default)"),
  pids: list("-p, -q, --pid=LIST", "select by id"),
  parents: list("--ppid=LIST", "select by parent"),
  names: list("-C LIST", "select by name"),
  users: list("-u, -U, --user=LIST", "select by user"),
  full: flag("-f", "show parents and arguments"),
  format: list("-o, --format=LIST", "show these columns; NAME=HEADING renames one"),
  wide: flag("-w", "do not cut lines (default)"),
  noHeadings: flag("--no-headers, --no-heading", "leave out the headings"),
  sort: text("--sort=COLUMN", "sort by this column, or in reverse with a leading -"),
};

export const ps = defineUtility({
  name: "ps",
  summary: "list the session's processes",
  usage: ["[OPTION]...", "aux"],
  notes:
    "The columns are pid, ppid, uid, user, tty, stat, comm and args. Those for time and memory are not measured, and show -. The f of auxf draws no tree.",
  version: "(nacre, compatible with procps-ng) 4.0.2",
  options,
  rewrite: fromBsd,
  *run(self, values, operands) {
    const usual = values.full ? "user=UID,pid,ppid,c,stime,tty,time,cmd" : "pid,tty,time,comm=CMD";
    const shown = itemsOf(values.format.length > 0 ? values.format : [usual]).map(readColumn);
    const key = readColumn(values.sort?.replace(/^[-+]/, "") ?? "pid");
    const processes = select(self, values, operands).sort((one, other) =>
      key.show(one, self) < key.show(other, self) ? -1 : 1,
    );
    if (values.sort?.startsWith("-")) processes.reverse();
    const rows = processes.map((process) => shown.map(({ show }) => `${show(process, self)}`));
    if (!values.noHeadings && shown.some(({ heading }) => heading)) rows.unshift(shown.map(({ heading }) => heading));
    for (const row of rows) {
      const cells = shown.map(({ width }, index) =>
        width < 0 ? row[index]!.padEnd(-width) : row[index]!.padStart(width),
      );
      yield* self.stdout.write(`${cells.join(" ").trimEnd()}\n`);
    }
    return processes.length > 0 ? 0 : 1;
  },
});

const bsdValues: Readonly<Record<string, string>> = { o: "-o", p: "-p", U: "-U", k: "--sort" };

/** Rewrites a first word of BSD's letters, such as `aux` or `axo pid`. Its `f` draws no tree. */
function fromBsd(args: readonly string[]): readonly string[] {
  const [first = "", ...rest] = args;
  const [word, letters = "", valued, value] =
    /^([auxwfh]*)(?:([opUk])(.*))?$/.exec(first.replace(/^-(?=aux)/, "")) ?? [];
  if (!word && /^[a-z]/i.test(first))
    throw new Failure(`the BSD options "${first}" are not supported; the letters are a, u, x, w, f, h, o, p, U and k`);
  if (!word) return args;
  const others = [...(valued ? [bsdValues[valued]!] : []), ...(value ? [value] : []), ...rest];
  const layout = letters.includes("u")
    ? "user,pid,pcpu,pmem,vsz,rss,tty,stat,stime=START,time,args"
    : "pid,tty,stat,time,args";
  const hasFormat = others.some((other) => /^(-[a-z]*o|--format)/.test(other));
  return [...(letters.includes("h") ? ["--no-headers"] : []), ...(hasFormat ? [] : ["-o", layout]), ...others];
}

function itemsOf(lists: readonly string[]): string[] {
  return lists.flatMap((items) => items.split(/[, ]/)).filter(Boolean);
}

function readColumn(spec: string): Column {
  const [name = "", heading] = spec.split("=");
  const column = columns.get(name.replace("%", "p"));
  if (!column)
    throw new Failure(`the column "${name}" is not supported; try ${[...columns.keys()].slice(0, 8).join(", ")}`);
  return { ...column, heading: heading ?? column.heading };
}

function select(self: Process, values: OptionValues<typeof options>, operands: readonly string[]): ProcessEntry[] {
  const [pids = [], parents = [], names = [], users = []] = [
    [...values.pids, ...operands],
    values.parents,
    values.names,
    values.users,
  ].map(itemsOf);
  if (![...pids, ...parents].every((pid) => /^\d+$/.test(pid))) throw new Failure("process ID list syntax error");
  const all =
    values.all ||
    [pids, parents, names, users].flat().length === 0 ||
    users.some((user) => ownerId(self, user) === userId);
  return self
    .processTable()
    .filter(
      ({ pid, parentPid, name }) =>
        all || pids.includes(`${pid}`) || parents.includes(`${parentPid}`) || names.includes(name),
    );
}
