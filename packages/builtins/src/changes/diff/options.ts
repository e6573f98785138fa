import {
  choice,
  flag,
  type GivenOption,
  integer,
  list,
  type OptionValues,
  parsed,
  text,
  UsageFailure,
  unsupported,
} from "@x/utility";

function contextLength(spelling: string, help: string) {
  const parse = (argument: string): number => {
    if (!/^\d+$/.test(argument)) throw new UsageFailure(`invalid context length '${argument}'`);
    return Number(argument);
  };
  return parsed(spelling, help, parse, { implied: "3" });
}

export const diffOptions = {
  version: flag("-v", ""),
  normal: flag("--normal", "print a normal diff, the default"),
  brief: flag("-q, --brief", "say only whether the files differ"),
  reportsIdentical: flag("-s, --report-identical-files", "say when two files are the same"),
  copied: flag("-c", "print 3 lines of copied context"),
  copiedLines: contextLength("-C NUM", "print NUM lines of copied context"),
  copiedLong: contextLength("--context[=NUM]", "the same as -c or -C"),
  unified: flag("-u", "print 3 lines of unified context"),
  unifiedLines: contextLength("-U NUM", "print NUM lines of unified context"),
  unifiedLong: contextLength("--unified[=NUM]", "the same as -u or -U"),
  oldStyleLines: contextLength("-NUM", ""),
  ed: flag("-e, --ed", "print an ed script"),
  rcs: flag("-n, --rcs", "print an RCS diff"),
  sideBySide: flag("-y, --side-by-side", "print two columns"),
  width: integer("-W, --width=NUM", "print at most NUM columns", { default: 130, min: 1, invalid: "invalid width" }),
  leftColumn: flag("--left-column", "print common lines only on the left"),
  suppressesCommon: flag("--suppress-common-lines", "do not print common lines"),
  showsFunction: flag("-p, --show-c-function", "show which C function each change is in"),
  headings: list("-F, --show-function-line=RE", "show the latest line that matches RE"),
  labels: list("-L, --label=LABEL", "use LABEL for a file's name and time; may be given twice"),
  expandsTabs: flag("-t, --expand-tabs", "print tabs as spaces"),
  initialTab: flag("-T, --initial-tab", "put a tab before each line, so that tabs line up"),
  tabSize: integer("--tabsize=NUM", "a tab stop every NUM columns", { default: 8, min: 1, invalid: "invalid tabsize" }),
  suppressesBlank: flag("--suppress-blank-empty", "put no space or tab before an empty line"),
  paginate: unsupported("-l, --paginate"),
  recursive: flag("-r, --recursive", "compare subdirectories too"),
  noDereference: flag("--no-dereference", "do not follow symbolic links"),
  newFile: flag("-N, --new-file", "take an absent file as empty"),
  newFirstFile: flag("-P, --unidirectional-new-file", "take an absent first file as empty"),
  ignoresNameCase: flag("--ignore-file-name-case", "ignore case in file names", { group: "names" }),
  heedsNameCase: flag("--no-ignore-file-name-case", "heed case in file names", { group: "names" }),
  excluded: list("-x, --exclude=PAT", "leave out files that match PAT"),
  exclusionFiles: list("-X, --exclude-from=FILE", "leave out files that match a pattern in FILE"),
  startingFile: text("-S, --starting-file=FILE", "start at FILE when comparing directories"),
  fromFile: text("--from-file=FILE1", "compare FILE1 to every operand"),
  toFile: text("--to-file=FILE2", "compare every operand to FILE2"),
  ignoresCase: flag("-i, --ignore-case", "ignore differences of case"),
  ignoresTabs: flag("-E, --ignore-tab-expansion", "ignore whether tabs were expanded"),
  ignoresTrailing: flag("-Z, --ignore-trailing-space", "ignore white space at the end of a line"),
  ignoresSpaceChange: flag("-b, --ignore-space-change", "ignore changes in the amount of white space"),
  ignoresSpace: flag("-w, --ignore-all-space", "ignore all white space"),
  ignoresBlankLines: flag("-B, --ignore-blank-lines", "ignore changes whose lines are all blank"),
  ignoredLines: list("-I, --ignore-matching-lines=RE", "ignore changes whose lines all match RE"),
  asText: flag("-a, --text", "take all files as text"),
  stripsReturns: flag("--strip-trailing-cr", "drop a carriage return at the end of a line"),
  ifdef: text("-D, --ifdef=NAME", "print both files, merged with #ifdef NAME"),
  oldGroup: text("--old-group-format=GFMT", "how to print lines of FILE1 alone"),
  newGroup: text("--new-group-format=GFMT", "how to print lines of FILE2 alone"),
  changedGroup: text("--changed-group-format=GFMT", "how to print lines that replace others"),
  unchangedGroup: text("--unchanged-group-format=GFMT", "how to print common lines"),
  anyLine: text("--line-format=LFMT", "how to print each line"),
  oldLine: text("--old-line-format=LFMT", "how to print a line of FILE1 alone"),
  newLine: text("--new-line-format=LFMT", "how to print a line of FILE2 alone"),
  unchangedLine: text("--unchanged-line-format=LFMT", "how to print a common line"),
  minimal: flag("-d, --minimal", "try hard to find the fewest changes"),
  horizon: integer("--horizon-lines=NUM", "keep NUM lines of the common head and tail", { default: 0 }),
  hints: flag("-H, --speed-large-files, --binary", "has no effect"),
  color: choice("--color[=WHEN]", "colour the output: never, always or auto", ["never", "always", "auto"], {
    implied: "auto",
  }),
  palette: text("--palette=PALETTE", "the colours, as in ad=32:de=31:hd=1:ln=36", { default: "" }),
};

export type DiffOptions = OptionValues<typeof diffOptions>;

/** The group formats that `--ifdef` stands for. */
export function ifdefFormats(macro: string): Record<`${"unchanged" | "old" | "new" | "changed"}Group`, string> {
  const name = macro.replaceAll("%", "%%");
  return {
    unchangedGroup: "%=",
    oldGroup: `#ifndef ${name}\n%<#endif /* ! ${name} */\n`,
    newGroup: `#ifdef ${name}\n%>#endif /* ${name} */\n`,
    changedGroup: `#ifndef ${name}\n%<#else /* ${name} */\n%>#endif /* ${name} */\n`,
  };
}

/** A format may be given twice only if it is the same both times. */
export function refuseConflictingFormats(given: readonly GivenOption[]): void {
  const chosen = new Map<string, string>();
  for (const { key, name, argument = "" } of given) {
    for (const [kind, format] of Object.entries(formatsSetBy(key, argument))) {
      if ((chosen.get(kind) ?? format) !== format) {
        throw new UsageFailure(`conflicting ${key === "ifdef" ? "-D" : name} option value '${format}'`);
      }
      chosen.set(kind, format);
    }
  }
}

function formatsSetBy(key: string, argument: string): Record<string, string> {
  if (key === "ifdef") return ifdefFormats(argument);
  if (key === "anyLine") return { oldLine: argument, newLine: argument, unchangedLine: argument };
  return /^(old|new|changed|unchanged)(Group|Line)$/.test(key) ? { [key]: argument } : {};
}

export type Style = "normal" | "copied" | "unified" | "ed" | "rcs" | "sideBySide" | "merged";

export function chooseStyle(options: DiffOptions): { style: Style; context: number } {
  const copied = [options.copied ? 3 : undefined, options.copiedLines, options.copiedLong];
  const unified = [options.unified ? 3 : undefined, options.unifiedLines, options.unifiedLong];
  const groups = [options.ifdef, options.oldGroup, options.newGroup, options.changedGroup, options.unchangedGroup];
  const lines = [options.anyLine, options.oldLine, options.newLine, options.unchangedLine];
  const isGiven = (value: unknown): boolean => value !== undefined;
  const asked: Record<Style, boolean> = {
    normal: options.normal,
    copied: copied.some(isGiven),
    unified: unified.some(isGiven),
    ed: options.ed,
    rcs: options.rcs,
    sideBySide: options.sideBySide,
    merged: [...groups, ...lines].some(isGiven),
  };
  const styles = (Object.keys(asked) as Style[]).filter((each) => asked[each]);
  if (styles.length > 1) throw new UsageFailure("conflicting output style options");
  const style = styles[0] ?? (options.showsFunction ? "copied" : "normal");
  if (style !== "copied" && style !== "unified") return { style, context: 0 };
  const lengths = [...copied, ...unified].filter((length) => length !== undefined);
  return { style, context: options.oldStyleLines ?? (lengths.length > 0 ? Math.max(...lengths) : 3) };
}
