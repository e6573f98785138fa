import { flag, integer, type OptionValues, parsed, text, UsageFailure, unsupported } from "@x/utility";
import { type FormatName, formatNamed, formats } from "./formats/registry.ts";

function parseFormat(argument: string): FormatName | undefined {
  const name = formatNamed(argument);
  if (name || argument === "auto" || argument === "a") return name;
  throw new UsageFailure(`unknown format '${argument}'; use one of ${Object.keys(formats).join(", ")}`);
}

export const yqOptions = {
  input: parsed(
    "-p, --input-format=FORMAT",
    "yaml, json, toml, xml, csv or tsv; by default, as the file's name says",
    parseFormat,
  ),
  output: parsed(
    "-o, --output-format=FORMAT",
    "one of those, or props; by default, as the file's name says",
    parseFormat,
  ),
  toJson: flag("-j, --tojson", "the same as -o json"),
  inPlace: flag("-i, --inplace", "replace the first file with the results"),
  indent: integer("-I, --indent=N", "indent with N spaces", { default: 2, max: 16 }),
  nullInput: flag("-n, --null-input", "read nothing, and start from null"),
  exitStatus: flag("-e, --exit-status", "fail unless some result is neither null nor false"),
  noSeparators: flag("-N, --no-doc", "print no --- between documents"),
  pretty: flag("-P, --prettyPrint", "print YAML in block style, with no needless quotes"),
  unwrap: parsed(
    "-r, --unwrapScalar[=BOOL]",
    "print strings without quotes; the default, but for JSON",
    (word) => word !== "false",
  ),
  nulOutput: flag("-0, --nul-output", "end each result with NUL"),
  noColors: flag("-M, --no-colors", "print no colours, which is the default"),
  fromFile: text("--from-file=FILE", "read the expression from FILE"),
  expression: text("--expression=TEXT", "the expression, where it could be taken for a file"),
  separator: text("--csv-separator=CHARACTER", "what separates the cells of CSV; by default it is detected"),
  version: flag("-V, --version", "print the version"),
  colors: unsupported("-C, --colors"),
  split: unsupported("-s, --split-exp=EXPRESSION"),
  frontMatter: unsupported("-f, --front-matter=MODE"),
};

export type YqOptions = OptionValues<typeof yqOptions>;

/** Go's flags may be written `-o=json`. */
export function dropEqualsSigns(args: readonly string[]): string[] {
  return args.map((arg) => arg.replace(/^(-[a-zA-Z]*[opI])=/, "$1").replace(/^-r=/, "--unwrapScalar="));
}
