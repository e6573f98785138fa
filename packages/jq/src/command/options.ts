import { flag, list, type OptionValues, parsed, UsageFailure } from "@x/utility";

function parseIndent(argument: string): number {
  if (/^(-1|[0-7])$/.test(argument)) return Number(argument);
  throw new UsageFailure("--indent takes a number between -1 and 7");
}

const layout = { group: "layout" };

export const jqOptions = {
  nullInput: flag("-n, --null-input", "use null as the one input"),
  rawInput: flag("-R, --raw-input", "read each line as a string"),
  slurp: flag("-s, --slurp", "read all inputs into one array, or with -R one string"),
  compact: flag("-c, --compact-output", "print each result on one line", layout),
  tab: flag("--tab", "indent with tabs", layout),
  indent: parsed("--indent=N", "indent with N spaces", parseIndent, { ...layout, default: 2 }),
  raw: flag("-r, --raw-output", "print strings without quotes"),
  rawZero: flag("--raw-output0", "like -r, with NUL after each result"),
  join: flag("-j, --join-output", "like -r, with nothing after each result"),
  ascii: flag("-a, --ascii-output", "escape all that is not ASCII"),
  sortKeys: flag("-S, --sort-keys", "sort the keys of objects"),
  color: flag("-C, --color-output", "colour the output, as JQ_COLORS says"),
  monochrome: flag("-M, --monochrome-output", "do not colour the output"),
  unbuffered: flag("--unbuffered", "flush after each result"),
  binary: flag("-b, --binary", ""),
  stream: flag("--stream", "read inputs as [path, leaf] events"),
  streamErrors: flag("--stream-errors", "like --stream, with a parse error as an event"),
  sequence: flag("--seq", "read and write application/json-seq"),
  fromFile: flag("-f, --from-file", "read the filter from the file that the first operand names"),
  libraryPath: list("-L, --library-path=DIRECTORY", "look for modules there"),
  arg: list("--arg=NAME", "set $NAME to the next argument"),
  argjson: list("--argjson=NAME", "set $NAME to the next argument, which is JSON"),
  slurpfile: list("--slurpfile=NAME", "set $NAME to an array of the values in the file named next"),
  rawfile: list("--rawfile=NAME", "set $NAME to the text of the file named next"),
  args: flag("--args", "put further operands in $ARGS.positional"),
  jsonargs: flag("--jsonargs", "the same, reading each as JSON"),
  exitStatus: flag("-e, --exit-status", "exit with 1 if the last result is false or null, and 4 if there is none"),
  version: flag("-V, --version", "print the version"),
};

export type JqOptions = OptionValues<typeof jqOptions>;

/** Joins an option's two arguments into one. No argument can hold this character. */
export const pairSeparator = "\0";

export function joinPairs(args: readonly string[]): string[] {
  const joined: string[] = [];
  for (let position = 0; position < args.length; position++) {
    const arg = args[position]!;
    if (arg === "--") return [...joined, ...args.slice(position)];
    if (!/^--(arg|argjson|slurpfile|rawfile)$/.test(arg)) {
      joined.push(arg === "-h" ? "--help" : arg);
      continue;
    }
    if (position + 2 >= args.length) throw new UsageFailure(`${arg} takes two parameters (e.g. ${arg} varname value)`);
    joined.push(arg, args[++position] + pairSeparator + args[++position]);
  }
  return joined;
}
