import type { Process, Task } from "@x/kernel";
import type { Dialect, Regex } from "@x/pattern";
import { defineUtility, type GivenOption, isCLocale, type Utility, warn } from "@x/utility";
import { FileSearch } from "./file-search.ts";
import { NameFilter } from "./name-filter.ts";
import { type GrepOptions, grepOptions } from "./options.ts";
import { noColors, type Palette, paletteOf } from "./palette.ts";
import { chooseDialect, compilePatterns, gatherPatterns, type Patterns } from "./patterns.ts";
import { Printer } from "./printer.ts";
import type { SearchSettings } from "./searcher.ts";

const version = "(nacre, compatible with GNU grep) 3.8";

function defineGrep(name: string, summary: string, implied?: Dialect): Utility {
  return defineUtility({
    name,
    summary,
    version,
    usage: "[OPTION]... PATTERNS [FILE]...",
    notes: "The exit status is 0 if a line is selected, 1 if none is, and 2 after an error unless -q found a line.",
    options: grepOptions,
    failureStatus: 2,
    repeatsUsage: true,
    run(process, options, operands, given) {
      if (options.version) return printVersion(process, name);
      return runGrep(process, options, chooseDialect(options, implied), operands, given);
    },
  });
}

export const grep = defineGrep("grep", "print the lines that match patterns");
export const egrep = defineGrep("egrep", "the same as grep -E", "extended");
export const fgrep = defineGrep("fgrep", "the same as grep -F", "fixed");

function* printVersion({ stdout }: Process, name: string): Task<number> {
  yield* stdout.write(`${name} ${version}\n`);
  return 0;
}

function* runGrep(
  process: Process,
  options: GrepOptions,
  dialect: Dialect,
  operands: string[],
  given: readonly GivenOption[],
): Task<number> {
  if (options.unixOffsets) yield* warn(process, "warning: --unix-byte-offsets (-u) is obsolete");
  const patterns = yield* gatherPatterns(process, given, operands);
  const filter = yield* NameFilter.of(process, given);
  if (selectsNothing(patterns, options) && options.listFiles !== "without") return 1;

  const { ignoreCase, wholeWord, wholeLine, context, before = context, after = context } = options;
  const bytewise = isCLocale(process.env);
  const syntax = { dialect, tool: "grep", asciiClasses: true, ignoreCase, wholeWord, wholeLine, bytewise } as const;
  const settings = searchSettings(yield* compilePatterns(process, patterns, syntax), options, bytewise);
  const hasContext = before !== undefined || after !== undefined;
  const printer = new Printer(process, {
    regex: settings.regex,
    invert: settings.invert,
    terminator: settings.terminator,
    lineNumbers: options.lineNumbers,
    byteOffsets: options.byteOffsets,
    onlyMatching: options.onlyMatching,
    initialTab: options.initialTab,
    nullAfterName: options.nullAfterName,
    lineBuffered: options.lineBuffered,
    withholdsInvalidText: settings.binaryFiles !== "text" && !bytewise,
    groupSeparator: hasContext && !options.noGroupSeparator ? options.groupSeparator : undefined,
    palette: options.color === "always" ? yield* choosePalette(process, options) : noColors,
  });
  const followsLinks = given.some(({ key }) => key === "dereference");
  return yield* new FileSearch(process, { options, settings, printer, filter, followsLinks }).run(operands);
}

/** Where this is plain from the command line, GNU grep opens no file. */
function selectsNothing(patterns: Patterns, { maxCount, invert, wholeLine, wholeWord }: GrepOptions): boolean {
  if (maxCount === 0) return true;
  return invert ? patterns.size === 1 && patterns.has("") && !wholeLine && !wholeWord : patterns.size === 0;
}

function searchSettings(regex: Regex, options: GrepOptions, bytewise: boolean): SearchSettings {
  const { invert, lineNumbers, byteOffsets, maxCount, context = 0, before = context, after = context } = options;
  return {
    regex,
    invert,
    before,
    after,
    lineNumbers,
    byteOffsets,
    bytewise,
    terminator: options.nullData ? "\0" : "\n",
    maxCount: options.quiet || options.listFiles ? Math.min(maxCount, 1) : maxCount,
    binaryFiles: options.binaryFiles ?? (options.text ? "text" : options.skipBinary ? "without-match" : "binary"),
  };
}

function* choosePalette(process: Process, { invert }: GrepOptions): Task<Palette> {
  const { palette, usesOldVariable } = paletteOf(process.env, invert);
  if (usesOldVariable) {
    const color = process.env.get("GREP_COLOR");
    yield* warn(process, `warning: GREP_COLOR='${color}' is deprecated; use GREP_COLORS='mt=${color}'`);
  }
  return palette;
}
