import {
  andThen,
  attempt,
  compareText,
  type DirectoryEntry,
  type Eventually,
  type Listed,
  nameOf,
  type Process,
  Refused,
  SystemError,
  type Task,
  toTask,
} from "@x/kernel";
import {
  defineUtility,
  Failure,
  formatHelp,
  type GivenOption,
  UsageFailure,
  type Utility,
  type WalkEntry,
  type WalkVerdict,
  walkTree,
} from "@x/utility";
import { BlockedFiles } from "../blocked.ts";
import { readListFile } from "../grep/patterns.ts";
import { isOutput } from "../output.ts";
import { FileSearch } from "./file-search.ts";
import { compileMatcher } from "./matcher.ts";
import { type RgOptions, rgOptions } from "./options.ts";
import { Selection, type Selector } from "./selection.ts";
import { decoderFor } from "./source.ts";
import { defineTypes } from "./types.ts";

const version = "(nacre, compatible with ripgrep) 13.0.0";

export const rg: Utility = defineUtility({
  name: "rg",
  summary: "search directories for a pattern, heeding ignore files",
  usage: ["[OPTION]... PATTERN [PATH]...", "[OPTION]... --files [PATH]..."],
  version,
  failureStatus: 2,
  options: rgOptions,
  *run(process, options, operands, given) {
    try {
      return yield* run(process, options, operands, given);
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof UsageFailure) throw error;
      yield* process.stderr.write(`${error.message}\n`);
      return 2;
    }
  },
});

const errorNumbers = new Map(Object.entries({ ENOENT: 2, EACCES: 13, ENOTDIR: 20, EISDIR: 21, ELOOP: 40 }));
const times = { modified: "mtime", accessed: "atime", created: "ctime" } as const;

function* gatherPatterns(process: Process, options: RgOptions, operands: string[]): Task<readonly string[]> {
  let { patterns } = options;
  for (const name of options.patternFiles) patterns = patterns.concat(yield* readListFile(process, name));
  if (patterns.length > 0 || options.patternFiles.length > 0 || options.listsFiles) return patterns;
  if (operands.length === 0) throw new UsageFailure("a pattern is required");
  return operands.splice(0, 1);
}

/** A configuration could have rg read or run more than its command line shows to those who judge it. */
function* refuseConfiguration({ env, files, stderr }: Process): Task<void> {
  const path = env.get("RIPGREP_CONFIG_PATH");
  if (!path) return;
  const stat = yield* files.probe(path);
  if (!stat) yield* stderr.write(`${path}: No such file or directory (os error 2)\n`);
  else if (stat.size > 0)
    throw new Failure(
      "rg: RIPGREP_CONFIG_PATH is not supported; unset it or pass --no-config, and give its options as arguments",
    );
}

function* run(process: Process, options: RgOptions, operands: string[], given: readonly GivenOption[]): Task<number> {
  if (options.help || options.version) {
    yield* process.stdout.write(options.help ? formatHelp(rg.manual) : `rg ${version}\n`);
    return 0;
  }
  if (!options.noConfig) yield* refuseConfiguration(process);
  if (options.listsTypes) {
    const types = [...defineTypes(given)].sort(([one], [other]) => compareText(one, other));
    yield* process.stdout.write(types.map(([name, globs]) => `${name}: ${globs.join(", ")}\n`).join(""));
    return 0;
  }
  const { encoding = "auto", json, count, summary, listsFiles } = options;
  if (json && (count || summary || listsFiles)) throw new UsageFailure("--json cannot be used with -c, -l or --files");
  if (encoding !== "auto" && encoding !== "none") decoderFor(encoding);
  const matcher = compileMatcher(yield* gatherPatterns(process, options, operands), options, process.budget);
  if (operands.length === 0 && !listsFiles && !options.patternFiles.includes("-")) {
    const stat = yield* attempt(process.stdin.stat());
    if (!(stat instanceof SystemError) && stat.type !== "device") operands.push("-");
  }
  const isMany = operands.length !== 1 || (yield* process.files.probe(operands[0]!))?.type === "directory";
  const selection = new Selection(process, options, given);
  yield* selection.prepare();
  return yield* new Sweep(process, options, selection, new FileSearch(process, matcher, options, given, isMany)).run(
    operands,
  );
}

interface Candidate {
  readonly path: string;
  readonly isNamed: boolean;
  readonly time: number;
}

/** Goes through the paths, and keeps the exit status. */
class Sweep {
  readonly #process: Process;
  readonly #options: RgOptions;
  readonly #selection: Selection;
  readonly #search: FileSearch;
  readonly #blocked: BlockedFiles;
  /** Files wait here if they are to be searched in another order than the walk's. */
  readonly #waiting: Candidate[] = [];
  readonly #selectors = new WeakMap<WalkEntry, Selector>();
  /** The name of the file that is standard output. Only a file of that name is looked at more closely. */
  readonly #outputName: string | undefined;
  #visited = false;
  #matched = false;
  #failed = false;

  constructor(process: Process, options: RgOptions, selection: Selection, search: FileSearch) {
    this.#process = process;
    this.#options = options;
    this.#selection = selection;
    this.#search = search;
    this.#blocked = new BlockedFiles(process);
    const output = options.listsFiles ? undefined : process.descriptors.get(1)?.path;
    this.#outputName = output && nameOf(output);
  }

  get #isSettled(): boolean {
    return this.#matched && this.#options.quiet && !this.#options.stats;
  }

  *run(paths: readonly string[]): Task<number> {
    if (paths.length === 0) yield* this.#walk(".", 2);
    yield* this.#process.files.expect(paths, this.#options.listsFiles ? "unknown" : "file");
    for (const path of paths) if (!this.#isSettled) yield* path === "-" ? this.#visit(path, true) : this.#walk(path, 0);
    this.#waiting.sort((one, other) => one.time - other.time);
    if (this.#options.sortReversed) this.#waiting.reverse();
    for (const { path, isNamed } of this.#waiting) if (!this.#isSettled) yield* this.#visit(path, isNamed);
    if (!this.#options.noMessages) yield* this.#blocked.report();
    if (paths.length === 0 && !this.#visited && !this.#options.listsFiles) {
      yield* this.#complain("No files were searched, which means ripgrep probably applied a filter you didn't expect.");
    }
    yield* this.#search.finish();
    return this.#failed && !this.#isSettled ? 2 : Number(!this.#matched);
  }

  *#complain(message: string): Task<void> {
    this.#failed = true;
    if (!this.#options.noMessages) yield* this.#process.stderr.write(`${message}\n`);
  }

  #reportError(path: string, error: SystemError): Task<void> {
    const number = error instanceof Refused ? undefined : errorNumbers.get(error.code);
    return this.#complain(`${path}: ${error.message}${number ? ` (os error ${number})` : ""}`);
  }

  /** `hidden` is the length of the `./` that is not shown when no path was given. */
  #walk(root: string, hidden: number): Task<unknown> {
    const {
      follows,
      maxDepth,
      maxSize,
      sameDevice,
      listsFiles,
      preprocessor,
      sortReversed,
      sort = sortReversed,
    } = this.#options;
    // Whether any file was searched depends on their sizes, which the walk does not look at.
    const clues = maxSize === undefined && !listsFiles ? this.#search.clues() : undefined;
    return walkTree(this.#process, root, {
      follow: follows ? "always" : "root",
      maxDepth,
      sameDevice,
      isPassive: !preprocessor && sort !== "accessed",
      reads: clues ?? !listsFiles,
      fail: (failure) =>
        failure.kind === "loop"
          ? this.#complain(`File system loop found: ${failure.path} points to an ancestor ${failure.ancestor}`)
          : this.#reportError(failure.path, failure.error),
      choose: (directory, children) => this.#choose(directory, children, clues !== undefined),
      enter: (entry) => this.#enter(entry, entry.path.slice(hidden)),
    });
  }

  /** A link that is followed is chosen later, by the type of what it leads to. */
  #choose(directory: WalkEntry, children: readonly DirectoryEntry[], areSifted: boolean): Eventually<DirectoryEntry[]> {
    const { follows } = this.#options;
    return andThen(this.#selection.enter(directory, children), (selects) => {
      if (follows) this.#selectors.set(directory, selects);
      const chosen = children.filter(({ name, type }) =>
        type === "symlink" ? follows : selects(name, type === "directory"),
      );
      this.#visited ||= areSifted && chosen.some(({ type }) => type === "file");
      return chosen;
    });
  }

  #enter(entry: WalkEntry, path: string): Eventually<WalkVerdict> {
    const { depth, type, followed } = entry;
    if (depth === 0) return this.#resolve(entry, path);
    if (!followed) return this.#consider(entry, path);
    return this.#selectors.get(entry.parent!)!(entry.name, type === "directory") ? this.#resolve(entry, path) : "skip";
  }

  /** Visits the root of a walk, or a link that it followed. */
  *#resolve(entry: WalkEntry, path: string): Task<WalkVerdict> {
    const realPath = yield* this.#blocked.resolve(entry);
    if (entry.depth > 0 && this.#outputName && isOutput(this.#process, realPath)) return undefined;
    return yield* toTask(this.#consider(entry, path));
  }

  #consider(entry: WalkEntry, path: string): Eventually<WalkVerdict> {
    const { depth, type } = entry;
    if (type !== "directory") return depth === 0 || type === "file" ? this.#considerFile(entry, path) : undefined;
    return depth > 0 && depth !== this.#options.maxDepth && this.#skips(entry, path) ? "skip" : undefined;
  }

  *#considerFile(entry: WalkEntry, path: string): Task<WalkVerdict> {
    const { maxSize, listsFiles, sortReversed, sort = sortReversed } = this.#options;
    const isNamed = entry.depth === 0;
    if (!isNamed && maxSize !== undefined && (yield* entry.stat()).size > maxSize) return undefined;
    if (!isNamed && !listsFiles && this.#skips(entry, path)) return undefined;
    if (!isNamed && entry.name === this.#outputName && (yield* this.#isOutput(entry))) return undefined;
    const time = sort && sort !== "path" && sort !== "none" ? (yield* entry.stat())[times[sort]] : undefined;
    if (time !== undefined || sortReversed === "path") this.#waiting.push({ path, isNamed, time: time ?? 0 });
    else yield* this.#visit(path === "-" ? "./-" : path, isNamed, entry.listedIn);
    return this.#isSettled ? "stop" : undefined;
  }

  *#isOutput({ path }: WalkEntry): Task<boolean> {
    const realPath = yield* attempt(this.#process.files.realPath(path));
    return !(realPath instanceof SystemError) && isOutput(this.#process, realPath);
  }

  /** A blocked file counts as visited, since no filter is to blame if there is no other. */
  #skips(entry: WalkEntry, path: string): boolean {
    const isBlocked = this.#blocked.skips(entry, path);
    this.#visited ||= isBlocked;
    return isBlocked;
  }

  *#visit(path: string, isNamed: boolean, listedIn?: Listed): Task<void> {
    this.#visited = true;
    if (this.#options.listsFiles) yield* this.#search.list(path);
    const result = this.#options.listsFiles || (yield* attempt(this.#search.search(path, isNamed, listedIn)));
    if (result instanceof SystemError) yield* this.#reportError(path, result);
    else this.#matched ||= result;
  }
}
