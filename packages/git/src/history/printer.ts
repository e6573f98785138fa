import { splitLines } from "@x/diff";
import { type Data, decode, type Task, toBytes } from "@x/kernel";
import { flag, integer, type OptionValues, parsed, text } from "@x/utility";
import { formatCombined } from "../diff/combined.ts";
import { diffOptions, hasFormat, showsPatch } from "../diff/options.ts";
import { compareTrees, type Pair } from "../diff/pairs.ts";
import { DiffReport } from "../diff/report.ts";
import { fatal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import { attributeLookup } from "../worktree/attributes.ts";
import type { Pathspec } from "../worktree/paths.ts";
import { type Commit, treeOf } from "./commits.ts";
import type { Drawing } from "./graph.ts";
import { readMailmap } from "./mailmap.ts";
import { notesTreeOf, readNote } from "./notes.ts";
import { formatCommit, formatNames, idsToShorten, readDecorations, type Style } from "./pretty.ts";

/** A `format:` template stands between commits; any other ends each of them. */
function parseFormat(written: string): { format: string; isTemplate: boolean; terminates: boolean } {
  if (formatNames.includes(written)) return { format: written, isTemplate: false, terminates: written === "oneline" };
  if (written === "reference") return parseFormat("%h (%s, %as)");
  if (written !== "" && !/^t?format:|%/.test(written))
    throw fatal(`invalid or unsupported --pretty format: ${written}`);
  return { format: written.replace(/^t?format:/, ""), isTemplate: true, terminates: !written.startsWith("format:") };
}

/** How a commit is shown, apart from its changes. */
export const messageOptions = {
  format: parsed(
    "--pretty[=FORMAT], --format[=FORMAT]",
    "oneline, short, medium, full, fuller, reference or a template",
    parseFormat,
    { implied: "medium", group: "format" },
  ),
  oneline: flag("--oneline", "show a short id and the subject", { group: "format" }),
  shortIds: flag("--abbrev-commit", "shorten the commit's id", { group: "ids" }),
  longIds: flag("--no-abbrev-commit", "show the whole id", { group: "ids" }),
  abbreviation: integer("--abbrev[=N]", "use N digits for a short id", { implied: "7", min: 4, max: 40 }),
  date: text("--date=STYLE", "default, iso, iso-strict, rfc, short, raw, unix, relative or format:…"),
  decorate: parsed("--decorate[=short|no|auto]", "show the names of commits", parseDecorate, {
    implied: "short",
    group: "decorate",
  }),
  noDecorate: flag("--no-decorate", "the default", { group: "decorate" }),
  noNotes: flag("--no-notes", "leave out notes"),
};

export const printerOptions = { ...messageOptions, ...diffOptions };

function parseDecorate(style: string): boolean {
  if (!["short", "no", "auto"].includes(style)) throw fatal(`--decorate=${style} is not supported`);
  return style === "short";
}

type Settings = OptionValues<typeof printerOptions>;

/** How a merge's changes are shown. */
type MergeView = "none" | "first-parent" | "combined";

/** Prints commits and their changes, with what git puts between them. */
export class CommitPrinter {
  hasPrinted = false;
  readonly report: DiffReport;
  readonly #repository: Repository;
  readonly #settings: Settings;
  readonly #pathspec: Pathspec;
  readonly #mergeView: MergeView;
  readonly #format: ReturnType<typeof parseFormat>;
  #style: Omit<Style, "short"> | undefined;
  #notesTree: string | undefined;
  #endedLine = true;

  constructor(repository: Repository, settings: Settings, pathspec: Pathspec, mergeView: MergeView) {
    this.#repository = repository;
    this.#settings = settings;
    this.#pathspec = pathspec;
    this.#mergeView = mergeView;
    this.#format = settings.format ?? parseFormat(settings.oneline ? "oneline" : "medium");
    this.report = new DiffReport(repository, settings, attributeLookup(repository));
  }

  /** Whether something will be put between the last commit and the next. */
  get separates(): boolean {
    return this.hasPrinted && !this.#format.terminates;
  }

  /** What the commit changed since its first parent. `found` is that, if it is already known. */
  *changesOf(commit: Commit, found?: readonly Pair[]): Task<Pair[]> {
    if (!hasFormat(this.#settings) && !this.#settings.filter) return [];
    if (commit.parents.length > 1 && this.#mergeView === "none") return [];
    return yield* this.report.refine(found ?? (yield* this.#compare(commit, commit.parents[0])));
  }

  *print(commit: Commit, pairs: readonly Pair[], drawing?: Drawing): Task<void> {
    const { stdout } = this.#repository.process;
    const settings = this.#settings;
    const { format, isTemplate, terminates } = this.#format;
    const end = settings.nul ? "\0" : "\n";
    this.#style ??= yield* this.#chooseStyle();
    if (!this.hasPrinted && !settings.format && !settings.oneline && !settings.noNotes)
      this.#notesTree = yield* notesTreeOf(this.#repository);
    if (this.separates) yield* stdout.write((this.#endedLine && drawing ? drawing.above : "") + end);
    this.hasPrinted = true;
    const shortIds = new Map<string, string>();
    for (const id of idsToShorten(commit, this.#style))
      shortIds.set(id, yield* this.#repository.objects.short(id, settings.abbreviation));
    const note = this.#notesTree && (yield* readNote(this.#repository, this.#notesTree, commit.id));
    const text = formatCommit(commit, { ...this.#style, short: (id) => shortIds.get(id)! }) + formatNote(note);
    this.#endedLine = text.endsWith("\n");
    const margin = drawing?.below ?? "";
    yield* stdout.write(drawing ? drawBeside(text, drawing) : text);
    if (terminates && format !== "") yield* stdout.write((this.#endedLine ? margin : "") + end);

    const isCombined = commit.parents.length > 1 && this.#mergeView === "combined";
    if (!hasFormat(settings) || settings.noPatch || (pairs.length === 0 && !isCombined)) return;
    const hasDashes = settings.stat !== undefined && showsPatch(settings) && !isCombined;
    if (format !== "" && (isTemplate || format !== "oneline" || isCombined))
      yield* stdout.write(`${margin}${hasDashes ? "---" : ""}\n`);
    if (isCombined) return yield* this.#printCombined(commit, pairs);
    const indent = (data: Data): string =>
      splitLines(decode(toBytes(data)))
        .map((line) => margin + line)
        .join("");
    yield* this.report.print(pairs, drawing ? { write: (data) => stdout.write(indent(data)) } : stdout, margin.length);
  }

  *#chooseStyle(): Task<Omit<Style, "short">> {
    const { process } = this.#repository;
    const { date, oneline, shortIds, longIds, decorate } = this.#settings;
    const { format, isTemplate } = this.#format;
    const showsPeople = isTemplate ? /%[acg][NEL]/.test(format) : format !== "oneline";
    const isDecorated = isTemplate ? /%[dD]/.test(format) : decorate;
    return {
      format,
      isTemplate,
      date,
      now: process.now(),
      budget: process.budget,
      shortIds: (oneline || shortIds) && !longIds,
      mailmap: showsPeople ? yield* readMailmap(this.#repository) : (person) => person,
      decorations: isDecorated ? yield* readDecorations(this.#repository) : new Map(),
    };
  }

  *#compare(commit: Commit, parent: string | undefined): Task<Pair[]> {
    const repository = this.#repository;
    return yield* compareTrees(repository.objects, yield* treeOf(repository, parent), commit.tree, this.#pathspec);
  }

  /** Counts are against the first parent. Names and patches are of the files that differ from every parent. */
  *#printCombined(commit: Commit, pairs: readonly Pair[]): Task<void> {
    const repository = this.#repository;
    const { stdout } = repository.process;
    const settings = this.#settings;
    const counts = { ...settings, patch: false, binary: false, context: undefined };
    if (!settings.names) yield* new DiffReport(repository, counts).print(pairs, stdout);
    const others: Map<string, Pair>[] = [];
    for (const parent of commit.parents.slice(1)) {
      others.push(
        new Map((yield* this.report.refine(yield* this.#compare(commit, parent))).map((pair) => [pair.path, pair])),
      );
    }
    const merged = pairs.filter(({ path }) => others.every((side) => side.has(path)));
    if (merged.length > 0 && showsPatch(settings) && hasFormat(counts)) yield* stdout.write("\n");
    for (const first of merged) {
      const { path, now: result } = first;
      const sides = [first, ...others.map((side) => side.get(path)!)];
      if (settings.names === "status")
        yield* stdout.write(
          sides
            .slice(0, -1)
            .map(({ status }) => status)
            .join(""),
        );
      const last = { ...sides.at(-1)!, from: path };
      if (settings.names) yield* this.report.print([last], stdout);
      if (!showsPatch(settings)) continue;
      yield* stdout.write(
        yield* formatCombined(
          repository,
          { path, formerPaths: sides.map(({ from }) => from), result, parents: sides.map(({ old }) => old) },
          false,
          settings.context,
        ),
      );
    }
  }
}

function formatNote(note: string | undefined): string {
  return note ? `\nNotes:\n${note.replace(/\n$/, "").replace(/^|(?<=\n)/g, "    ")}\n` : "";
}

function drawBeside(text: string, { rows, below }: Drawing): string {
  const lines = text.replace(/\n$/, "").split("\n");
  const drawn = Array.from(
    { length: Math.max(lines.length, rows.length) },
    (_, index) => (rows[index] ?? below) + (lines[index] ?? ""),
  );
  return drawn.join("\n") + (text.endsWith("\n") ? "\n" : "");
}
