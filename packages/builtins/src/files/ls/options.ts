import {
  Failure,
  flag,
  lastOf,
  list,
  matchChoice,
  type Option,
  type OptionForm,
  type OptionValues,
  parsed,
  parseInteger,
  quote,
  unsupported,
} from "@x/utility";
import { parseBlockSize, type SizeScale } from "../sizes.ts";
import { type QuotingStyle, quotingStyles } from "./quoting.ts";

export type Format = "long" | "commas" | "across" | "vertical" | "single-column";
export type SortKey = "name" | "none" | "time" | "size" | "extension" | "version" | "width";
export type TimeField = "atime" | "ctime" | "mtime";
export type IndicatorStyle = "none" | "slash" | "file-type" | "classify";

/** A setting that several options write, the last one winning. */
function setting<T>(...forms: OptionForm<T | undefined>[]): Option<T | undefined> {
  return { forms, initial: undefined };
}

function sets<const T>(spelling: string, help: string, value: T): OptionForm<T | undefined> {
  return { spelling, help, apply: () => value };
}

/** GNU ls gives 1 for a wrong word, though 2 for its other errors of usage. */
function word<const T extends string>(argument: string, words: Record<string, T> | readonly T[], name: string): T {
  return matchChoice(argument, words, name, 1);
}

function reads<const T extends string>(
  spelling: string,
  help: string,
  words: Record<string, T> | readonly T[],
): OptionForm<T | undefined> {
  return { spelling, help, apply: (_, argument = "", name) => word(argument, words, name) };
}

const whenWords = {
  always: "always",
  yes: "always",
  force: "always",
  never: "never",
  no: "never",
  none: "never",
  auto: "auto",
  tty: "auto",
  "if-tty": "auto",
} as const;

/** Output is never a terminal, so `auto` means no. */
function isAlways(argument: string | undefined, name: string): boolean {
  return word(argument ?? "always", whenWords, name) === "always";
}

function columnCount(what: string): (argument: string) => number {
  return (argument) => {
    const count = parseInteger(argument);
    if (count === undefined || count < 0) throw new Failure(`invalid ${what}: ${quote(argument)}`);
    return count;
  };
}

function blockSize(_: unknown, argument = ""): SizeScale {
  const scale = parseBlockSize(argument);
  if (!scale) throw new Failure(`invalid --block-size argument '${argument}'`);
  return scale;
}

export const options = {
  hidden: lastOf({
    all: flag("-a, --all", "show names that start with a dot"),
    almost: flag("-A, --almost-all", "the same, without . and .."),
  }),
  plain: flag("-f", "the same as -aU, and cancel -l, -s and --color"),
  ignoreBackups: flag("-B, --ignore-backups", "leave out names that end with ~"),
  ignore: list("-I, --ignore=PATTERN", "leave out names that match PATTERN"),
  hide: list("--hide=PATTERN", "the same, unless -a or -A is given"),
  directory: flag("-d, --directory", "list directories themselves, not their contents"),
  recursive: flag("-R, --recursive", "list subdirectories too"),
  follow: lastOf({
    always: flag("-L, --dereference", "show what each link leads to"),
    operands: flag("-H, --dereference-command-line", "follow links that are operands"),
    directories: flag("--dereference-command-line-symlink-to-dir", "follow operands that lead to directories"),
  }),

  format: setting<Format>(
    sets("-l", "use the long format", "long"),
    sets("-1", "list one name on each line", "single-column"),
    sets("-C", "list down columns", "vertical"),
    sets("-x", "list across columns", "across"),
    sets("-m", "separate names with commas", "commas"),
    reads("--format=WORD", "long, single-column, vertical, across or commas", {
      verbose: "long",
      long: "long",
      commas: "commas",
      horizontal: "across",
      across: "across",
      vertical: "vertical",
      "single-column": "single-column",
    } as const),
  ),
  zero: flag("--zero", "end each line with a NUL"),
  width: parsed("-w, --width=COLUMNS", "fit the output to COLUMNS; 0 for no limit", columnCount("line width")),
  tabSize: parsed("-T, --tabsize=COLUMNS", "assume a tab stop at every COLUMNS", columnCount("tab size")),
  longWithoutOwner: flag("-g", "like -l, without the owner"),
  longWithoutGroup: flag("-o", "like -l, without the group"),
  numeric: flag("-n, --numeric-uid-gid", "like -l, with numbers for the owner and group"),
  noGroup: flag("-G, --no-group", "with -l, leave out the group"),
  author: flag("--author", "with -l, show the author"),
  inode: flag("-i, --inode", "show each inode number"),
  blocks: flag("-s, --size", "show the space that each file takes, in blocks"),
  context: flag("-Z, --context", "show each security context, which is unknown"),
  scale: setting<SizeScale>(
    sets("-h, --human-readable", "show sizes such as 1K, 234M and 2G", { kind: "human", base: 1024 }),
    sets("--si", "the same, in powers of 1000", { kind: "human", base: 1000 }),
    { spelling: "--block-size=SIZE", help: "show sizes in units of SIZE", apply: blockSize },
  ),
  kibibytes: flag("-k, --kibibytes", "count blocks of 1024 bytes, whatever the environment says"),

  sort: setting<SortKey>(
    sets("-t", "sort by time, newest first", "time"),
    sets("-S", "sort by size, largest first", "size"),
    sets("-X", "sort by extension", "extension"),
    sets("-v", "sort numbers in names by value", "version"),
    sets("-U", "do not sort", "none"),
    reads("--sort=WORD", "none, time, size, extension, version or width", [
      "none",
      "time",
      "size",
      "extension",
      "version",
      "width",
    ]),
  ),
  reverse: flag("-r, --reverse", "reverse the order"),
  directoriesFirst: flag("--group-directories-first", "put directories before files"),
  time: setting<TimeField | "birth">(
    sets("-c", "use the time of the last change of status", "ctime"),
    sets("-u", "use the time of the last access", "atime"),
    reads("--time=WORD", "atime, ctime or mtime", {
      atime: "atime",
      access: "atime",
      use: "atime",
      ctime: "ctime",
      status: "ctime",
      mtime: "mtime",
      modification: "mtime",
      birth: "birth",
      creation: "birth",
    } as const),
  ),
  timeStyle: setting<string>(
    { spelling: "--time-style=STYLE", help: "full-iso, long-iso, iso, locale or +FORMAT", apply: (_, style) => style },
    sets("--full-time", "like -l --time-style=full-iso", "full-iso"),
  ),

  indicator: setting<IndicatorStyle>(
    {
      spelling: "-F, --classify[=WHEN]",
      help: "append one of */@| to show the type",
      apply: (previous, when) => (isAlways(when, "--classify") ? "classify" : previous),
    },
    sets("--file-type", "the same, without *", "file-type"),
    sets("-p", "append / to directories", "slash"),
    reads("--indicator-style=WORD", "none, slash, file-type or classify", ["none", "slash", "file-type", "classify"]),
  ),
  quoting: setting<QuotingStyle>(
    sets("-N, --literal", "show names as they are", "literal"),
    sets("-b, --escape", "use C escapes in names", "escape"),
    sets("-Q, --quote-name", "put names in double quotes", "c"),
    reads("--quoting-style=WORD", quotingStyles.join(", "), quotingStyles),
  ),
  controls: lastOf({
    hide: flag("-q, --hide-control-chars", "show ? for what cannot be printed"),
    show: flag("--show-control-chars", "show such characters as they are"),
  }),
  color: setting<boolean>({
    spelling: "--color[=WHEN]",
    help: "colour names as LS_COLORS says: always, auto or never",
    apply: (_, when, name) => isAlways(when, name),
  }),
  hyperlink: setting<boolean>({
    spelling: "--hyperlink[=WHEN]",
    help: "make names links for a terminal",
    apply: (_, when, name) => isAlways(when, name),
  }),
  dired: unsupported("-D, --dired"),
};

export type Options = OptionValues<typeof options>;

/** The format that one use of an option of `format` asks for. */
export function formatNamed(name: string, argument: string | undefined): Format {
  const form = options.format.forms.find(({ spelling }) => spelling.startsWith(name))!;
  return form.apply(undefined, argument, name)!;
}
