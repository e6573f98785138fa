import { attempt, done, type Eventually, isTask, type Listed, type Process, SystemError, type Task } from "@x/kernel";
import { type Input, ReadError, tryInput, type WalkEntry, type WalkVerdict, walkTree, warn } from "@x/utility";
import { BlockedFiles } from "../blocked.ts";
import { isOutput } from "../output.ts";
import type { NameFilter } from "./name-filter.ts";
import type { GrepOptions } from "./options.ts";
import type { Printer } from "./printer.ts";
import { type SearchResult, type SearchSettings, search } from "./searcher.ts";

export interface Plan {
  readonly options: GrepOptions;
  readonly settings: SearchSettings;
  readonly printer: Printer;
  readonly filter: NameFilter;
  /** `-R` was given. A later `-r` does not take that back. */
  readonly followsLinks: boolean;
}

const nothingFound: SearchResult = { count: 0, matchedInBinary: false, overshoot: 0 };

/** The digits in the largest offset, which stands in for the size of a pipe. */
const widestNumber = 19;

/** Takes grep through its operands: which files are searched, what is said of each, and the exit status. */
export class FileSearch {
  readonly #process: Process;
  readonly #plan: Plan;
  readonly #options: GrepOptions;
  readonly #blocked: BlockedFiles;
  readonly #recurses: boolean;
  readonly #showsLines: boolean;
  #showsNames = false;
  #matched = false;
  #failed = false;

  constructor(process: Process, plan: Plan) {
    const { options } = plan;
    this.#process = process;
    this.#plan = plan;
    this.#options = options;
    this.#blocked = new BlockedFiles(process);
    this.#recurses = options.recursive || options.dereference || options.directories === "recurse";
    this.#showsLines = !options.quiet && !options.count && !options.listFiles;
  }

  *run(operands: readonly string[]): Task<number> {
    const { names } = this.#options;
    this.#showsNames = names ? names === "always" : operands.length > 1;
    if (operands.length === 0) yield* this.#recurses ? this.#walk(".", true) : this.#searchFile("-", "-");
    if (operands.length > 1)
      yield* this.#process.files.expect(operands.filter((path) => this.#plan.filter.admits(path, false)));
    for (let index = 0; index < operands.length && !this.#isSettled; index++)
      yield* this.#searchOperand(operands[index]!);
    if (!this.#options.noMessages) yield* this.#blocked.report();
    if (this.#failed && !this.#isSettled) return 2;
    return this.#matched ? 0 : 1;
  }

  get #isSettled(): boolean {
    return this.#options.quiet && this.#matched;
  }

  *#complain(name: string, message: string): Task<void> {
    this.#failed = true;
    if (!this.#options.noMessages) yield* warn(this.#process, `${name}: ${message}`);
  }

  *#searchOperand(path: string): Task<unknown> {
    if (path === "-") return yield* this.#searchFile(path, path);
    const stat = yield* attempt(this.#process.files.stat(path));
    if (stat instanceof SystemError) return yield* this.#complain(path, stat.message);
    const isDirectory = stat.type === "directory";
    if (!this.#plan.filter.admits(path, isDirectory)) return;
    if (isDirectory && this.#recurses) return yield* this.#walk(path, false);
    const action = isDirectory ? this.#options.directories : stat.type !== "file" && this.#options.devices;
    if (action !== "skip") yield* this.#searchFile(path, path);
  }

  /** With no operand, names are shown without the `./` that they start with. */
  #walk(root: string, implied: boolean): Task<unknown> {
    const { names, noMessages, count, listFiles, invert } = this.#options;
    const { filter, settings, followsLinks } = this.#plan;
    const tellsOfEveryFile = count || listFiles === "without" || invert;
    const shown = (path: string) => (implied && path !== root ? path.slice(2) : path);
    this.#showsNames = names !== "never";
    return walkTree(this.#process, root.replace(/(?<=[^/])\/+$/, "/"), {
      follow: followsLinks ? "always" : "root",
      isPassive: true,
      reads: tellsOfEveryFile || (settings.regex.clues() ?? true),
      // What a link leads to is not known yet.
      choose: (_, children) =>
        children.filter(({ name, type }) => type === "symlink" || filter.admits(name, type === "directory")),
      enter: (entry) =>
        entry.depth === 0 || entry.followed
          ? this.#resolve(entry, shown(entry.path))
          : this.#visit(entry, shown(entry.path)),
      fail: (failure) => {
        if (failure.kind !== "loop") return this.#complain(shown(failure.path), failure.error.message);
        return noMessages || warn(this.#process, `${shown(failure.path)}: warning: recursive directory loop`);
      },
    });
  }

  /** Visits the root of a walk, or a link that it followed. */
  *#resolve(entry: WalkEntry, shown: string): Task<WalkVerdict> {
    yield* this.#blocked.resolve(entry);
    const verdict = entry.depth === 0 ? undefined : this.#visit(entry, shown);
    return isTask(verdict) ? yield* verdict : verdict;
  }

  #visit(entry: WalkEntry, shown: string): Eventually<WalkVerdict> {
    const { path, name, type } = entry;
    const { devices } = this.#options;
    const { followsLinks } = this.#plan;
    const isLink = entry.followed || type === "symlink";
    if (isLink && !this.#plan.filter.admits(name, type === "directory")) return "skip";
    if (type === "directory") return this.#blocked.skips(entry, shown) ? "skip" : undefined;
    const isRead = type === "file" || (type === "symlink" ? followsLinks : devices ? devices === "read" : followsLinks);
    return isRead && !this.#blocked.skips(entry, shown) ? this.#searchFile(path, shown, entry.listedIn) : undefined;
  }

  *#searchFile(path: string, shown: string, listedIn?: Listed): Task<WalkVerdict> {
    const name = path === "-" ? this.#options.label : shown;
    const input = yield* tryInput(this.#process, path, listedIn);
    if (input instanceof SystemError) {
      yield* this.#complain(name, input.message);
      return undefined;
    }
    try {
      if (this.#feedsItself(input)) yield* this.#complain(name, "input file is also the output");
      else yield* this.#summarize(name, yield* this.#searchInput(input, name));
    } finally {
      yield* input.close();
    }
    return this.#isSettled ? "stop" : undefined;
  }

  #feedsItself({ stream }: Input): boolean {
    return this.#showsLines && this.#options.maxCount > 1 && isOutput(this.#process, stream.path);
  }

  *#numberWidth(input: Input): Task<number> {
    const { type, size } = yield* input.stat();
    return type === "file" ? `${size + (this.#options.lineNumbers ? 1 : 0)}`.length : widestNumber;
  }

  *#searchInput(input: Input, name: string): Task<SearchResult> {
    const { printer, settings } = this.#plan;
    printer.startFile(
      this.#showsNames ? name : undefined,
      this.#options.initialTab ? yield* this.#numberWidth(input) : 0,
    );
    try {
      const result = yield* search(this.#process, input, settings, this.#showsLines ? printer : undefined);
      // After -m, the next reader of a file on standard input goes on from the last selected line.
      if (input.name === "-" && result.overshoot > 0 && result.count === this.#options.maxCount) {
        yield* attempt(input.stream.seek(-result.overshoot, "current"));
      }
      return result;
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      yield* this.#complain(name, error.message);
      return nothingFound;
    }
  }

  #summarize(name: string, { count, matchedInBinary }: SearchResult): Task<void> {
    const { printer, settings } = this.#plan;
    const { quiet, listFiles } = this.#options;
    this.#matched ||= count > 0;
    if (quiet) return done;
    if (listFiles) return count > 0 === (listFiles === "with") ? printer.fileName(name) : done;
    if (this.#options.count) return printer.count(count);
    const isWithheld = settings.binaryFiles === "binary" && (matchedInBinary || printer.withheld);
    return isWithheld ? warn(this.#process, `${name}: binary file matches`) : done;
  }
}
