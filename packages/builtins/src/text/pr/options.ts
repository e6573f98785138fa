import { Failure, flag, integer, type OptionValues, parsed, quote, text, UsageFailure, unsupported } from "@x/utility";

/** The argument of `-e`, `-i` and `-n`. */
export interface Mark {
  readonly character: string;
  readonly width: number;
}

function mark(defaultWidth: number): (argument: string, name: string) => Mark {
  return (argument, name) => {
    const [, character = "\t", digits = ""] = /^(\D)?(.*)$/su.exec(argument)!;
    if (digits === "") return { character, width: defaultWidth };
    if (/^\d{1,9}$/.test(digits) && Number(digits) > 0) return { character, width: Number(digits) };
    throw new UsageFailure(`'${name}' extra characters or invalid number in the argument: ${quote(digits)}`);
  };
}

function parsePages(argument: string): { readonly first: number; readonly last: number } {
  const [, from, to] = /^(\d+)(?::(\d+))?$/.exec(argument) ?? [];
  const [first, last] = [Number(from), Number(to ?? Infinity)];
  if (first >= 1 && last >= first) return { first, last };
  throw new Failure(`invalid page range ${quote(argument)}`);
}

export const prOptions = {
  pages: parsed("--pages=FIRST[:LAST]", "print only these pages; also written +FIRST[:LAST]", parsePages),
  columns: integer("--columns=N, -NUM", "set the text in N columns", { min: 1, invalid: "invalid number of columns" }),
  across: flag("-a, --across", "fill the columns row by row"),
  doubleSpace: flag("-d, --double-space", "put an empty line after each line"),
  dateFormat: text("-D, --date-format=FORMAT", "the form of the header's date", { default: "%Y-%m-%d %H:%M" }),
  inputTabs: parsed("-e[CHAR[WIDTH]], --expand-tabs[=CHAR[WIDTH]]", "turn tabs into spaces", mark(8)),
  formFeeds: flag("-F, -f, --form-feed", "end a page with a form feed, not with empty lines"),
  header: text("-h, --header=TEXT", "put TEXT in the header instead of the file's name"),
  outputTabs: parsed("-i[CHAR[WIDTH]], --output-tabs[=CHAR[WIDTH]]", "turn spaces into tabs", mark(8)),
  joins: flag("-J, --join-lines", "neither cut nor align the columns"),
  length: integer("-l, --length=N", "make a page N lines long, not 66", {
    default: 66,
    min: 1,
    invalid: "'-l PAGE_LENGTH' invalid number of lines",
  }),
  merges: flag("-m, --merge", "print the files side by side"),
  numbers: parsed("-n[SEP[DIGITS]], --number-lines[=SEP[DIGITS]]", "number the lines", mark(5)),
  firstNumber: integer("-N, --first-line-number=N", "give the first printed line the number N", {
    min: -Infinity,
    invalid: "'-N NUMBER' invalid starting line number",
  }),
  indent: integer("-o, --indent=N", "indent each line by N spaces", {
    default: 0,
    invalid: "'-o MARGIN' invalid line offset",
  }),
  quiet: flag("-r, --no-file-warnings", "say nothing of files that cannot be opened"),
  character: text("-s[CHAR], --separator[=CHAR]", "separate columns by CHAR or a tab; without -w, do not align them"),
  separator: text("-S[STRING], --sep-string[=STRING]", "separate columns by STRING"),
  bare: flag("-t, --omit-header", "print no headers and trailers"),
  unpaged: flag("-T, --omit-pagination", "like -t, and drop the input's form feeds"),
  width: integer("-w, --width=N", "make a page of columns N characters wide, not 72", {
    min: 1,
    invalid: "'-w PAGE_WIDTH' invalid number of characters",
  }),
  pageWidth: integer("-W, --page-width=N", "cut every line at N characters", {
    min: 1,
    invalid: "'-W PAGE_WIDTH' invalid number of characters",
  }),
  showsControls: unsupported("-c, -v, --show-control-chars, --show-nonprinting", "pipe the text through cat -v"),
};

export type PrOptions = OptionValues<typeof prOptions>;
