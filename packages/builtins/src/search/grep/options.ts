import {
  Failure,
  flag,
  lastOf,
  list,
  matchChoice,
  type Option,
  type OptionValues,
  parsed,
  parseInteger,
  text,
  UsageFailure,
} from "@x/utility";

function contextLength(spelling: string, help: string): Option<number | undefined> {
  return parsed(spelling, help, (argument) => {
    const length = parseInteger(argument);
    if (length === undefined || length < 0) throw new Failure(`${argument}: invalid context length argument`);
    return length;
  });
}

function maxCount(argument: string): number {
  const count = parseInteger(argument);
  if (count === undefined) throw new Failure("invalid max count");
  return count < 0 ? Infinity : count;
}

/** One of some words, spelled in full. */
function exactly<const T extends string>(words: readonly T[], complaint: string): (argument: string) => T {
  return (argument) => {
    const word = words.find((each) => each === argument);
    if (!word) throw new Failure(complaint);
    return word;
  };
}

function directoryAction(argument: string): "read" | "recurse" | "skip" {
  try {
    return matchChoice(argument, ["read", "recurse", "skip"], "--directories");
  } catch (error) {
    throw error instanceof UsageFailure ? new UsageFailure(error.message, 1) : error;
  }
}

const colorChoices = {
  ...({ always: "always", yes: "always", force: "always", never: "never", no: "never", none: "never" } as const),
  ...({ auto: "never", tty: "never", "if-tty": "never" } as const),
};

export const grepOptions = {
  extended: flag("-E, --extended-regexp", "patterns are extended regular expressions"),
  fixed: flag("-F, --fixed-strings", "patterns are plain text"),
  basic: flag("-G, --basic-regexp", "patterns are basic regular expressions (the default)"),
  perl: flag("-P, --perl-regexp", "the pattern is a Perl regular expression"),
  patterns: list("-e, --regexp=PATTERNS", "search for PATTERNS, one on each line"),
  patternFiles: list("-f, --file=FILE", "read patterns from FILE"),
  ignoreCase: flag("-i, -y, --ignore-case", "treat upper and lower case alike", { group: "case" }),
  heedCase: flag("--no-ignore-case", "tell upper from lower case (the default)", { group: "case" }),
  wholeWord: flag("-w, --word-regexp", "match only whole words"),
  wholeLine: flag("-x, --line-regexp", "match only whole lines"),
  nullData: flag("-z, --null-data", "lines end with NUL, not with a newline"),
  noMessages: flag("-s, --no-messages", "say nothing of files that cannot be read"),
  invert: flag("-v, --invert-match", "select the lines that do not match"),
  version: flag("-V", "print the version"),
  maxCount: parsed("-m, --max-count=NUM", "stop reading a file after NUM selected lines", maxCount, {
    default: Infinity,
  }),
  byteOffsets: flag("-b, --byte-offset", "print the byte offset of each line"),
  lineNumbers: flag("-n, --line-number", "print the number of each line"),
  lineBuffered: flag("--line-buffered", "write each line as soon as it is found"),
  names: lastOf({
    always: flag("-H, --with-filename", "print the file's name before each line"),
    never: flag("-h, --no-filename", "never print the file's name before a line"),
  }),
  label: text("--label=LABEL", "call standard input LABEL", { default: "(standard input)" }),
  onlyMatching: flag("-o, --only-matching", "print each match on a line of its own"),
  quiet: flag("-q, --quiet, --silent", "print nothing, and stop at the first selected line"),
  binaryFiles: parsed(
    "--binary-files=TYPE",
    "treat binary files as 'binary', 'text' or 'without-match'",
    exactly(["binary", "text", "without-match"], "unknown binary-files type"),
    { group: "binary" },
  ),
  text: flag("-a, --text", "the same as --binary-files=text", { group: "binary" }),
  skipBinary: flag("-I", "the same as --binary-files=without-match", { group: "binary" }),
  directories: parsed("-d, --directories=ACTION", "'read', 'recurse' into or 'skip' directories", directoryAction, {
    group: "directories",
  }),
  devices: parsed(
    "-D, --devices=ACTION",
    "'read' or 'skip' devices and FIFOs",
    exactly(["read", "skip"], "unknown devices method"),
  ),
  recursive: flag("-r, --recursive", "search directories, following only links that are operands", {
    group: "directories",
  }),
  dereference: flag("-R, --dereference-recursive", "search directories, following every link", {
    group: "directories",
  }),
  include: list("--include=GLOB", "search only files whose names match GLOB"),
  exclude: list("--exclude=GLOB", "skip files whose names match GLOB"),
  excludeFrom: list("--exclude-from=FILE", "skip files whose names match a glob in FILE"),
  excludeDirectories: list("--exclude-dir=GLOB", "skip directories whose names match GLOB"),
  listFiles: lastOf({
    without: flag("-L, --files-without-match", "print only the names of files with no selected line"),
    with: flag("-l, --files-with-matches", "print only the names of files with a selected line"),
  }),
  count: flag("-c, --count", "print only how many lines each file has selected"),
  initialTab: flag("-T, --initial-tab", "start the text of each line at a tab stop"),
  nullAfterName: flag("-Z, --null", "print NUL after each file's name"),
  before: contextLength("-B, --before-context=NUM", "print NUM lines before each selected line"),
  after: contextLength("-A, --after-context=NUM", "print NUM lines after each selected line"),
  context: contextLength("-C, --context=NUM, -NUM", "print NUM lines before and after each selected line"),
  groupSeparator: text("--group-separator=SEP", "print SEP between groups of lines with context", {
    default: "--",
    group: "separator",
  }),
  noGroupSeparator: flag("--no-group-separator", "print nothing between groups", { group: "separator" }),
  color: parsed(
    "--color[=WHEN], --colour[=WHEN]",
    "colour the output 'always', 'never' or 'auto'",
    (word, name) => matchChoice(word.toLowerCase(), colorChoices, name),
    { implied: "auto" },
  ),
  keepReturns: flag("-U, --binary", "keep carriage returns, as is always done"),
  unixOffsets: flag("-u, --unix-byte-offsets", ""),
};

export type GrepOptions = OptionValues<typeof grepOptions>;
