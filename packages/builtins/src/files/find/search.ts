import {
  attempt,
  BufferedWriter,
  type Eventually,
  type Process,
  type Stat,
  SystemError,
  type Task,
  type Writer,
} from "@x/kernel";
import { Failure, type FollowMode, quote, type WalkEntry, warn } from "@x/utility";

/** A test, an action, or an expression made of them. */
export type Predicate = (entry: WalkEntry) => Eventually<boolean>;

/** One word of the expression language, such as `-name`. */
export interface Primary {
  /** The names of its arguments, as `--help` shows them. That many are read for it, unless it has `readsOwn`. */
  readonly parameters: readonly string[];
  readonly readsOwn?: boolean;
  /** An expression with no action prints each file that it is true of. */
  readonly isAction?: boolean;
  compile(search: Search, args: string[], name: string): Eventually<Predicate>;
}

export type Primaries = Readonly<Record<string, Primary>>;

export const always: Predicate = () => true;

export function withStat(test: (stat: Stat, entry: WalkEntry) => boolean): Predicate {
  return (entry) => {
    const stat = entry.knownStat;
    return stat ? test(stat, entry) : testStat(entry, test);
  };
}

function* testStat(entry: WalkEntry, test: (stat: Stat, entry: WalkEntry) => boolean): Task<boolean> {
  return test(yield* entry.stat(), entry);
}

/** One run of find: what its options have set, and what its actions have done so far. */
export class Search {
  readonly process: Process;
  /** The words of the expression that have not been read yet, last first. */
  readonly words: string[];
  readonly startTime: number;
  follow: FollowMode;
  minDepth = 0;
  maxDepth = Number.POSITIVE_INFINITY;
  sameDevice = false;
  /** Whether a directory comes after its contents, and if so who asked. */
  depthFirst: "-depth" | "-delete" | undefined;
  ignoresRaces = false;
  startsFile: string | undefined;
  regexType = "emacs";
  /** The moment from which ages are counted. */
  ageOrigin: number;
  hasAction = false;
  hasPrune = false;

  status = 0;
  pruned = false;
  /** What is left to do at the end, such as a last batch of `-exec … +`. */
  readonly finishers: (() => Task<void>)[] = [];
  readonly #outputs = new Map<string, BufferedWriter>();

  constructor(process: Process, expression: readonly string[], follow: FollowMode) {
    this.process = process;
    this.words = expression.toReversed();
    this.follow = follow;
    this.startTime = this.ageOrigin = process.now();
  }

  /** Reports a failure that the search outlives. */
  fail(message: string): Task<void> {
    this.status = 1;
    return warn(this.process, message);
  }

  /** Examines the argument of a test such as `-newer`. */
  *reference(path: string): Task<Stat> {
    const followed = this.follow === "never" ? undefined : yield* this.process.files.probe(path);
    const stat = followed ?? (yield* attempt(this.process.files.lstat(path)));
    if (stat instanceof SystemError) throw new Failure(`${quote(path)}: ${stat.message}`);
    return stat;
  }

  /** Opens the file of an action such as `-fprint`, once however often it is named. */
  *output(path: string): Task<Writer> {
    if (path === "/dev/stdout") return this.process.stdout;
    if (path === "/dev/stderr") return this.process.stderr;
    const stream = yield* attempt(this.process.files.open(path, "write"));
    if (stream instanceof SystemError) throw new Failure(`${quote(path)}: ${stream.message}`);
    const { device, inode } = yield* stream.stat();
    const writer = this.#outputs.get(`${device}:${inode}`) ?? new BufferedWriter(stream);
    this.#outputs.set(`${device}:${inode}`, writer);
    return writer;
  }

  *finish(): Task<void> {
    for (const writer of this.#outputs.values()) yield* writer.flush();
    for (const finisher of this.finishers) yield* finisher();
  }
}
