import { type Clues, createPipe, type Listed, nameOf, type Process, type Reader, type Task } from "@x/kernel";
import { IgnoreRules } from "@x/pattern";
import { type GivenOption, Input, openInput, ReadError } from "@x/utility";
import { type SearchSettings, search } from "../grep/searcher.ts";
import { globRules } from "./globs.ts";
import type { Matcher } from "./matcher.ts";
import { searchMultiline } from "./multiline.ts";
import type { RgOptions } from "./options.ts";
import { Printer } from "./printer.ts";
import { JsonReport, jsonDuration, noTotals, Report, type Totals } from "./report.ts";
import { Source } from "./source.ts";

const decompressors = new Map([
  ...["gz", "tgz"].map((suffix) => [suffix, "gzip"] as const),
  ...["bz2", "tbz2"].map((suffix) => [suffix, "bzip2"] as const),
  ...["xz", "txz"].map((suffix) => [suffix, "xz"] as const),
  ...["zst", "zstd"].map((suffix) => [suffix, "zstd"] as const),
]);

/** `-C` and `--passthru` cancel an earlier `-A` or `-B`, and the reverse. */
function contextOf(
  options: RgOptions,
  given: readonly GivenOption[],
): { before: number; after: number; passthru: boolean } {
  const kinds = given
    .filter(({ key }) => ["before", "after", "context", "passthru"].includes(key))
    .map(({ key }) => key);
  const last = kinds.at(-1);
  if (last === "context") return { before: options.context!, after: options.context!, passthru: false };
  const recent = kinds.slice(kinds.findLastIndex((kind) => kind === "context" || kind === "passthru") + 1);
  const lines = (kind: "before" | "after"): number => (recent.includes(kind) ? options[kind]! : 0);
  return { before: lines("before"), after: lines("after"), passthru: last === "passthru" };
}

/** Searches one file after another, and prints what the options ask for. */
export class FileSearch {
  readonly #process: Process;
  readonly #options: RgOptions;
  readonly #settings: SearchSettings;
  readonly #printer: Printer;
  /** Absent when only the number of lines matters. */
  readonly #report: Report | undefined;
  readonly #showsNames: boolean;
  readonly #showsLines: boolean;
  readonly #spansLines: boolean;
  readonly #countsMatches: boolean;
  readonly #preprocessed: IgnoreRules;
  readonly #totals = noTotals();
  readonly #startedAt: number;

  constructor(
    process: Process,
    { regex, spansLines }: Matcher,
    options: RgOptions,
    given: readonly GivenOption[],
    isMany: boolean,
  ) {
    const { json = false, vimgrep, count, summary, quiet, invert, stats } = options;
    const { before, after, passthru } = contextOf(options, given);
    const lineNumbers = options.lineNumbers ?? (json || vimgrep || options.pretty || options.column === true);
    const terminator = options.nullData ? "\0" : "\n";
    this.#process = process;
    this.#options = options;
    this.#startedAt = process.now();
    this.#showsNames = options.names ?? (isMany || vimgrep);
    this.#showsLines = !quiet && !count && !summary;
    this.#spansLines = spansLines;
    this.#countsMatches = !invert && (count === "matches" || (count === "lines" && options.onlyMatching));
    this.#preprocessed = new IgnoreRules(globRules(options.preprocessed));
    const hasContext = before + after > 0;
    this.#printer = new Printer(process, regex, options, {
      showsNames: this.#showsNames,
      lineNumbers,
      hasContext,
      terminator,
    });
    if (this.#showsLines) this.#report = json ? new JsonReport(process, regex) : this.#printer;
    else if (this.#countsMatches || stats || json) this.#report = new Report(process, regex);
    const needsOnlyOne = !this.#report && (quiet || !count);
    const maxCount = Math.min(options.maxCount, needsOnlyOne ? 1 : Infinity);
    const byteOffsets = options.byteOffsets || json;
    const context = { before, after, passthru: passthru && this.#showsLines };
    this.#settings = {
      regex,
      invert,
      terminator,
      ...context,
      maxCount,
      lineNumbers,
      byteOffsets,
      bytewise: false,
      binaryFiles: "text",
    };
  }

  /** What a file must hold for the search to print or count anything of it, if that is certain. */
  clues(): Clues | undefined {
    const { invert, passthru, regex } = this.#settings;
    const { summary, includesZero, stats, preprocessor, searchesZip, encoding = "auto" } = this.#options;
    const tellsOfEveryFile = invert || passthru || summary === "others" || includesZero || stats;
    const readsOtherText = preprocessor || searchesZip || (encoding !== "auto" && encoding !== "none");
    return tellsOfEveryFile || readsOtherText ? undefined : regex.clues();
  }

  list(name: string): Task<void> {
    return this.#process.stdout.write(this.#options.quiet ? "" : this.#printer.path(name, "\n"));
  }

  /** The command whose output stands for the file, if there is one. */
  #filterFor(path: string): string[] | undefined {
    const { preprocessor, searchesZip } = this.#options;
    if (!preprocessor && !searchesZip) return undefined;
    const name = nameOf(path);
    const rule = this.#preprocessed.match(path.slice(0, -name.length), name, false, this.#process.budget);
    const isChosen = rule ? !rule.negated : this.#preprocessed.all.every(({ negated }) => negated);
    if (preprocessor && isChosen && path !== "-") return [preprocessor, path];
    const decompressor = searchesZip ? decompressors.get(path.slice(path.lastIndexOf(".") + 1)) : undefined;
    return decompressor ? [decompressor, "-dc", "--", path] : undefined;
  }

  /** Returns whether it matched. Throws a `SystemError` if the file cannot be read. */
  *search(path: string, isNamed: boolean, listedIn?: Listed): Task<boolean> {
    const process = this.#process;
    const filter = this.#filterFor(path);
    const pipe = filter && createPipe();
    const input = pipe
      ? new Input(process, path, process.adopt(pipe.reader))
      : yield* openInput(process, path, listedIn);
    let child: Process | undefined;
    let matched: boolean;
    try {
      child = pipe && (yield* process.spawn(filter, { descriptors: new Map([[1, process.adopt(pipe.writer)]]) }));
      if (pipe) yield* pipe.writer.close();
      matched = yield* this.#searchInput(input, path === "-" ? "<stdin>" : path, isNamed);
    } finally {
      yield* input.close();
    }
    const status = child ? yield* process.wait(child) : 0;
    if (status !== 0 && child?.endedBy === undefined)
      throw new ReadError("EIO", `${filter?.[0]} failed with status ${status}`);
    return matched;
  }

  *#searchInput(input: Reader, name: string, isNamed: boolean): Task<boolean> {
    const { asText, nullData, binary = this.#options.unrestricted > 2, encoding = "auto", json } = this.#options;
    const onNul = asText || nullData ? "ignore" : isNamed || binary ? "note" : "stop";
    const hidesBinary = onNul === "note" && this.#showsLines && !json;
    const source = new Source(input, encoding, onNul);
    const report = this.#report;
    const settings: SearchSettings = hidesBinary ? { ...this.#settings, binaryFiles: "binary" } : this.#settings;
    report?.startFile(name, source);
    const count = this.#spansLines
      ? yield* searchMultiline(this.#process, source, settings, () =>
          hidesBinary && source.nulOffset !== undefined ? undefined : report,
        )
      : (yield* search(this.#process, source, settings, report)).count;

    if (report && (json || this.#options.stats)) yield* this.#addUp(report, count > 0, source.size);
    if (this.#options.quiet || json) return count > 0 !== (this.#options.summary === "others");
    return yield* this.#summarize(
      name,
      this.#countsMatches ? report!.totals.matches : count,
      source.nulOffset,
      onNul === "stop",
    );
  }

  *#addUp(report: Report, matched: boolean, size: number): Task<void> {
    const totals = Object.assign(report.totals, {
      searches: 1,
      searches_with_match: Number(matched),
      bytes_searched: size,
    });
    yield* report.endFile();
    if (this.#options.json && !matched) return;
    for (const key of Object.keys(totals) as (keyof Totals)[]) this.#totals[key] += totals[key];
  }

  *#summarize(name: string, count: number, nulOffset: number | undefined, stopsAtNul: boolean): Task<boolean> {
    const { stdout } = this.#process;
    const { summary, includesZero } = this.#options;
    const prefix = (ending: string): string => (this.#showsNames ? this.#printer.path(name, ending) : "");
    if (this.#showsLines) {
      const what = stopsAtNul ? "WARNING: stopped searching binary file after match" : "binary file matches";
      const isDue = count > 0 && nulOffset !== undefined;
      if (isDue) yield* stdout.write(`${prefix(": ")}${what} (found "\\0" byte around offset ${nulOffset})\n`);
    } else if (stopsAtNul && nulOffset !== undefined) return false;
    else if (this.#options.count) yield* stdout.write(count > 0 || includesZero ? `${prefix(":")}${count}\n` : "");
    else {
      const isListed = count > 0 === (summary === "matching");
      if (isListed) yield* this.list(name);
      return isListed;
    }
    return count > 0;
  }

  *finish(): Task<void> {
    const { stdout } = this.#process;
    const totals = this.#totals;
    const elapsed = this.#process.now() - this.#startedAt;
    if (this.#options.json) {
      const data = { elapsed_total: jsonDuration(elapsed), stats: { ...totals, elapsed: jsonDuration(elapsed) } };
      const keys = ["data", "type", ...Object.keys(data), ...Object.keys(data.stats), "human", "nanos", "secs"];
      yield* stdout.write(`${JSON.stringify({ data, type: "summary" }, keys.sort())}\n`);
    } else if (this.#options.stats) {
      const seconds = (elapsed / 1000).toFixed(6);
      yield* stdout.write(`
${totals.matches} matches
${totals.matched_lines} matched lines
${totals.searches_with_match} files contained matches
${totals.searches} files searched
${totals.bytes_printed} bytes printed
${totals.bytes_searched} bytes searched
${seconds} seconds spent searching
${seconds} seconds
`);
    }
  }
}
