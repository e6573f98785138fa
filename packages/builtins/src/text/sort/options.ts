import { encode } from "@x/kernel";
import {
  choice,
  Failure,
  flag,
  list,
  type OptionValues,
  parsed,
  parseInteger,
  quote,
  quoteName,
  text,
} from "@x/utility";
import { zeroTerminated } from "../lines.ts";

/** An ordering's name here is its letter in a key. */
export const sortOptions = {
  b: flag("-b, --ignore-leading-blanks", "skip blanks at the start of a key"),
  d: flag("-d, --dictionary-order", "compare only blanks, letters and digits"),
  f: flag("-f, --ignore-case", "take lower case as upper case"),
  g: flag("-g, --general-numeric-sort", "compare floating-point numbers, such as 1e3"),
  i: flag("-i, --ignore-nonprinting", "compare only printable characters"),
  M: flag("-M, --month-sort", "compare months: others < JAN < ... < DEC"),
  h: flag("-h, --human-numeric-sort", "compare sizes, such as 2K and 1G"),
  n: flag("-n, --numeric-sort", "compare decimal numbers"),
  R: flag("-R, --random-sort", "shuffle, but keep equal keys together"),
  randomSource: text("--random-source=FILE", "seed -R from FILE; the order repeats, but is not GNU's"),
  r: flag("-r, --reverse", "reverse the order"),
  ordering: choice(
    "--sort=WORD",
    "general-numeric, human-numeric, month, numeric, random or version",
    {
      "general-numeric": "g",
      "human-numeric": "h",
      month: "M",
      numeric: "n",
      random: "R",
      version: "V",
    },
    { status: 1 },
  ),
  V: flag("-V, --version-sort", "compare numbers within text as versions"),
  batchSize: parsed("--batch-size=NMERGE", "has no effect: all inputs are merged at once", checkBatchSize),
  check: choice(
    "-c, --check[=HOW]",
    "only check the order; HOW is diagnose-first, quiet or silent",
    { quiet: "C", silent: "C", "diagnose-first": "c" },
    { implied: "diagnose-first", status: 1 },
  ),
  checkQuietly: flag("-C", "like -c, but print nothing"),
  compressProgram: text("--compress-program=PROG", "has no effect: there are no temporary files"),
  debug: flag("--debug", "underline the part of each line that was compared, and warn of doubtful keys"),
  list: text("--files0-from=F", "take the files' names from F, each ended by NUL"),
  keys: list("-k, --key=KEYDEF", "compare by the key F[.C][OPTS][,F[.C][OPTS]], with OPTS from bdfgiMhnRrV"),
  merge: flag("-m, --merge", "merge files that are already sorted"),
  outputs: list("-o, --output=FILE", "write to FILE, which may be one of the inputs"),
  stable: flag("-s, --stable", "keep lines with equal keys in their order"),
  bufferSize: parsed("-S, --buffer-size=SIZE", "has no effect: the shell's limit on memory applies", checkBufferSize),
  separators: list("-t, --field-separator=SEP", "fields are parted by SEP, not by blanks"),
  temporaryDirectory: text("-T, --temporary-directory=DIR", "has no effect: there are no temporary files"),
  parallel: parsed("--parallel=N", "has no effect: there is one thread", checkParallel),
  unique: flag("-u, --unique", "print only the first of lines with equal keys; with -c, reject them"),
  zeroTerminated,
};

export type SortOptions = OptionValues<typeof sortOptions>;

function parseCount(argument: string, name: string): number {
  const count = parseInteger(argument);
  if (count !== undefined && count >= 0) return count;
  throw new Failure(`invalid ${/^\d/.test(argument) ? "suffix in " : ""}${name} argument ${quoteName(argument)}`);
}

function checkBatchSize(argument: string, name: string): void {
  if (parseCount(argument, name) >= 2) return;
  throw new Failure(`invalid ${name} argument ${quote(argument)}\nsort: minimum ${name} argument is ${quote("2")}`);
}

function checkBufferSize(argument: string, name: string): void {
  if (!/^\d+[%bkKmMgGtTPEZY]$/.test(argument)) parseCount(argument, name);
}

function checkParallel(argument: string, name: string): void {
  if (parseCount(argument, name) === 0) throw new Failure("number in parallel must be nonzero");
}

export function parseSeparator(given: readonly string[]): number | undefined {
  const separators = new Set(
    given.map((argument) => {
      const bytes = encode(argument === "\\0" ? "\0" : argument);
      if (bytes.length === 1) return bytes[0]!;
      throw new Failure(argument === "" ? "empty tab" : `multi-character tab ${quote(argument)}`);
    }),
  );
  if (separators.size > 1) throw new Failure("incompatible tabs");
  return [...separators][0];
}
