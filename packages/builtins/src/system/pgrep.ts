import { type Process, type ProcessEntry, parseSignal, signals, userId } from "@x/kernel";
import { compileRegex, PatternError } from "@x/pattern";
import { defineUtility, Failure, flag, list, type OptionValues, parsed, text, UsageFailure } from "@x/utility";
import { ownerId } from "../files/describe.ts";
import { signalReader } from "./signal-reader.ts";

const readSignal = signalReader((word) => new Failure(`Unknown signal "${word}".`));
const version = "(nacre, compatible with procps-ng) 4.0.2";

const selection = {
  full: flag("-f, --full", "match the whole command line, not only the name"),
  exact: flag("-x, --exact", "match all of it"),
  ignoreCase: flag("-i, --ignore-case", "ignore case"),
  newest: flag("-n, --newest", "select only the latest"),
  oldest: flag("-o, --oldest", "select only the earliest"),
  parents: list("-P, --parent=LIST", "select by parent"),
  users: list("-u, --euid=LIST", "select by user"),
  realUsers: list("-U, --uid=LIST", "select by real user, which is the same"),
  count: flag("-c, --count", "print how many there are"),
};

export const pgrep = defineUtility({
  name: "pgrep",
  summary: "find the session's processes by name",
  usage: "[OPTION]... PATTERN",
  version,
  failureStatus: 2,
  options: {
    ...selection,
    names: flag("-l, --list-name", "print each one's name too"),
    lines: flag("-a, --list-full", "print each one's command line too"),
    delimiter: text("-d, --delimiter=TEXT", "print this between them instead of a newline"),
  },
  *run(self, values, operands) {
    const { count, names, lines, delimiter = "\n" } = values;
    const found = select(self, values, operands);
    const show = ({ pid, name, argv }: ProcessEntry): string =>
      lines ? `${pid} ${argv.join(" ")}` : names ? `${pid} ${name.slice(0, 15)}` : `${pid}`;
    if (count || found.length > 0)
      yield* self.stdout.write(`${count ? found.length : found.map(show).join(delimiter)}\n`);
    return found.length > 0 ? 0 : 1;
  },
});

export const pkill = defineUtility({
  name: "pkill",
  summary: "signal the session's processes by name",
  usage: "[-SIGNAL] [OPTION]... PATTERN",
  version,
  failureStatus: 2,
  options: {
    ...selection,
    signal: parsed("--signal=SIGNAL", "send this signal instead of TERM", readSignal),
    echo: flag("-e, --echo", "print what is signalled"),
  },
  rewrite: (args) =>
    args.map((word) =>
      /^-\w+$/.test(word) && parseSignal(word.slice(1)) !== undefined ? `--signal=${word.slice(1)}` : word,
    ),
  *run(self, values, operands) {
    const found = select(self, values, operands);
    for (const target of found) {
      target.signal(values.signal ?? signals.TERM);
      if (values.echo) yield* self.stdout.write(`${target.name.slice(0, 15)} killed (pid ${target.pid})\n`);
    }
    if (values.count) yield* self.stdout.write(`${found.length}\n`);
    return found.length > 0 ? 0 : 1;
  },
});

/** Whether a list of users is empty or has the one user that every process belongs to. */
function admitsUser(self: Process, lists: readonly string[]): boolean {
  const ids = lists
    .flatMap((items) => items.split(","))
    .map((name) => {
      const id = ownerId(self, name);
      if (id === undefined) throw new Failure(`invalid user name: ${name}`);
      return id;
    });
  return ids.length === 0 || ids.includes(userId);
}

function select(self: Process, values: OptionValues<typeof selection>, operands: readonly string[]): ProcessEntry[] {
  const parents = values.parents.flatMap((items) => items.split(","));
  if (operands.length > 1) throw new UsageFailure("only one pattern can be provided");
  if ([operands, parents, values.users, values.realUsers].flat().length === 0 && !values.newest && !values.oldest)
    throw new UsageFailure("no matching criteria specified");
  const matches = matcherFor(self, operands[0], values);
  if (!admitsUser(self, values.users) || !admitsUser(self, values.realUsers)) return [];
  const found = self
    .processTable()
    .filter((entry) => entry.pid !== self.pid && (parents.length === 0 || parents.includes(`${entry.parentPid}`)))
    .filter(({ name, argv }) => matches(values.full ? argv.join(" ") : name.slice(0, 15)));
  return values.newest ? found.slice(-1) : values.oldest ? found.slice(0, 1) : found;
}

function matcherFor(
  { budget }: Process,
  pattern: string | undefined,
  { exact, ignoreCase }: OptionValues<typeof selection>,
): (text: string) => boolean {
  if (pattern === undefined) return () => true;
  try {
    const regex = compileRegex(pattern, { dialect: "extended", ignoreCase, wholeLine: exact });
    return (candidate) => regex.test(candidate, budget);
  } catch (error) {
    throw error instanceof PatternError ? new Failure(`regex error: ${error.message}`) : error;
  }
}
