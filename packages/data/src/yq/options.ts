import {
  choice,
  flag,
  integer,
  type Option,
  type OptionValues,
  parsed,
  text,
  UsageFailure,
  unsupported,
} from "@x/utility";
import { type FormatName, formatNamed, formats } from "./formats/registry.ts";

function parseFormat(argument: string): FormatName | undefined {
  const name = formatNamed(argument);
  if (name || argument === "auto" || argument === "a") return name;
  throw new UsageFailure(`the format '${argument}' is not supported; use one of ${Object.keys(formats).join(", ")}`);
}

function parseSwitch(word: string, name: string): boolean {
  if (/^(|1|t|true|0|f|false)$/i.test(word)) return !/^[0f]/i.test(word);
  throw new UsageFailure(`${name} takes true or false`);
}

function parseSeparator(argument: string): string {
  const character = argument === "\\t" ? "\t" : argument;
  if (character.length !== 1) throw new UsageFailure("--csv-separator takes one character");
  return character;
}

/** A flag of Go's, which `=false` turns off. */
function toggle(spelling: string, help: string, initial: boolean): Option<boolean> {
  return parsed(`${spelling}[=BOOL]`, help, parseSwitch, { default: initial });
}

export const yqOptions = {
  input: parsed(
    "-p, --input-format=FORMAT",
    "yaml, json, toml, xml, ini, props, csv, tsv, base64 or uri; by default, as the file's name says",
    parseFormat,
  ),
  output: parsed(
    "-o, --output-format=FORMAT",
    "one of those, or shell; by default, as the file's name says",
    parseFormat,
  ),
  toJson: flag("-j, --tojson", "the same as -o json"),
  inPlace: flag("-i, --inplace", "replace the first file with the results"),
  indent: integer("-I, --indent=N", "indent with N spaces", { default: 2, max: 64 }),
  nullInput: flag("-n, --null-input", "read nothing, and start from null"),
  exitStatus: flag("-e, --exit-status", "fail unless some result is neither null nor false"),
  noSeparators: flag("-N, --no-doc", "print no --- between documents"),
  pretty: flag("-P, --prettyPrint", "print YAML in block style, with no needless quotes"),
  raw: flag("-r", "the same as --unwrapScalar"),
  unwrap: parsed("--unwrapScalar[=BOOL]", "print a scalar as bare text; the default for YAML and props", parseSwitch),
  nulOutput: flag("-0, --nul-output", "end each result with NUL"),
  noColors: flag("-M, --no-colors", "print no colours, which is the default"),
  compactSequences: flag("-c, --yaml-compact-seq-indent", "count a sequence's dashes as indentation"),
  frontMatter: choice(
    "-f, --front-matter=MODE",
    "work on the first file's front matter: extract prints only the results, and process adds the rest",
    ["extract", "process"],
  ),
  split: text("-s, --split-exp=EXPRESSION", "write each result to the file that EXPRESSION names; $index counts them"),
  splitFile: text("--split-exp-file=FILE", "read that expression from FILE"),
  fromFile: text("--from-file=FILE", "read the expression from FILE"),
  expression: text("--expression=TEXT", "the expression, where it could be taken for a file"),
  hasPreamble: toggle("--header-preprocess", "keep a file's first comments apart from its first key", true),
  interpolates: toggle("--string-interpolation", "expand \\(EXPRESSION) in strings", true),
  mergesAsSpecified: toggle("--yaml-fix-merge-anchor-to-spec", "let a map's own keys win over those of <<", false),
  separator: parsed(
    "--csv-separator=CHARACTER",
    "what separates the cells of CSV; by default it is detected",
    parseSeparator,
  ),
  parsesCsvCells: toggle("--csv-auto-parse", "read YAML and JSON in the cells of CSV", true),
  parsesTsvCells: toggle("--tsv-auto-parse", "the same for TSV", true),
  propertySeparator: text("--properties-separator=TEXT", "what follows a key in props", { default: " = " }),
  propertyBrackets: toggle("--properties-array-brackets", "write an index in props as [0]", false),
  shellSeparator: text("--shell-key-separator=TEXT", "what joins the keys in a shell variable's name", {
    default: "_",
  }),
  attributePrefix: text("--xml-attribute-prefix=TEXT", "what an attribute's key starts with", { default: "+@" }),
  contentName: text("--xml-content-name=KEY", "the key of text that is beside attributes", { default: "+content" }),
  directiveName: text("--xml-directive-name=KEY", "the key of a directive, such as DOCTYPE", { default: "+directive" }),
  instructionPrefix: text("--xml-proc-inst-prefix=TEXT", "what an instruction's key starts with", { default: "+p_" }),
  keepsNamespaces: toggle("--xml-keep-namespace", "keep the prefixes of names", true),
  skipsDirectives: toggle("--xml-skip-directives", "leave out directives", false),
  skipsInstructions: toggle("--xml-skip-proc-inst", "leave out instructions, such as <?xml?>", false),
  noEnvironment: flag("--security-disable-env-ops", "refuse env, strenv and envsubst"),
  noFiles: flag("--security-disable-file-ops", "refuse load"),
  version: flag("-V, --version", "print the version"),
  colors: unsupported("-C, --colors"),
};

export type YqOptions = OptionValues<typeof yqOptions>;

const plainSwitch =
  /^(--(?:inplace|null-input|exit-status|no-doc|prettyPrint|nul-output|(?:no-)?colors))=(true|false)$/;

/** Go's flags may be written `-o=json` or `--inplace=true`. `--front-matter` with no mode extracts, as it does in just-bash. */
export function normalizeFlags(args: readonly string[]): string[] {
  return args.flatMap((arg, position) => {
    const [, name, value] = plainSwitch.exec(arg) ?? [];
    if (name) return value === "true" ? name : [];
    if (/^(-f|--front-matter)$/.test(arg) && !/^(extract|process)$/.test(args[position + 1] ?? "")) return "-fextract";
    return arg === "-h" ? "--help" : arg.replace(/^(-[a-zA-Z]*[opIfs])=/, "$1").replace(/^-r=/, "--unwrapScalar=");
  });
}
