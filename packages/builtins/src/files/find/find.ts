import { attempt, type Eventually, isTask, type Process, SystemError, type Task } from "@x/kernel";
import {
  defineUtility,
  Failure,
  type FollowMode,
  quote,
  readLines,
  type Walk,
  type WalkEntry,
  type WalkFailure,
  type WalkVerdict,
  walkTree,
} from "@x/utility";
import { quit } from "./actions.ts";
import { compileExpression } from "./expression.ts";
import { describePrimaries } from "./primaries.ts";
import { type Predicate, Search } from "./search.ts";

const followModes: ReadonlyMap<string, FollowMode> = new Map([
  ["-P", "never"],
  ["-H", "root"],
  ["-L", "always"],
]);

/** The primaries that can change files, and those and the directives that look at times of access. */
const active = /^-(exec|ok|delete|fprint|fls|atime|amin|anewer|newera|used)|%[^a-zA-Z]*[aA]/;

export const find = defineUtility({
  name: "find",
  summary: "search for files in directory trees",
  usage: "[-H] [-L] [-P] [PATH]... [EXPRESSION]",
  version: "(nacre, compatible with GNU findutils) 4.9.0",
  options: {},
  get notes() {
    return `The path is . unless given, and the action -print. -L follows links, and -H those that are paths.\n\n${describePrimaries()}`;
  },
  rewrite: (args) =>
    args.length === 1 && /^--?(help|version)$/.test(args[0]!) ? [args[0]!.replace(/^-+/, "--")] : ["--", ...args],
  *run(process, _, args) {
    const { follow, paths, expression } = splitArguments(args);
    const search = new Search(process, expression, follow);
    const walk = {
      ...walkFor(search, yield* compileExpression(search), expression.length),
      isPassive: !expression.some((word) => active.test(word)),
    };
    try {
      for (const path of yield* startingPoints(search, paths)) yield* walkTree(process, path, walk);
    } catch (error) {
      if (error !== quit) throw error;
    }
    yield* search.finish();
    return search.status;
  },
});

function splitArguments(args: readonly string[]): { follow: FollowMode; paths: string[]; expression: string[] } {
  let follow: FollowMode = "never";
  let start = 0;
  // `-O` sets how hard GNU find optimises, which changes no result.
  for (; /^-([PHL]|O\d+)$/.test(args[start] ?? ""); start++) follow = followModes.get(args[start]!) ?? follow;
  if (args[start] === "-D") throw new Failure("option '-D' is not supported");
  const rest = args.slice(args[start] === "--" ? start + 1 : start);
  const end = rest.findIndex((word) => /^(-.|[(!]$)/s.test(word));
  return { follow, paths: end < 0 ? rest : rest.slice(0, end), expression: end < 0 ? [] : rest.slice(end) };
}

function* startingPoints(search: Search, paths: string[]): Task<string[]> {
  const { process, startsFile } = search;
  if (startsFile === undefined) return paths.length > 0 ? paths : ["."];
  if (paths.length > 0) {
    throw new Failure(
      `extra operand ${quote(paths[0]!)}\n${process.name}: file operands cannot be combined with -files0-from`,
    );
  }
  return yield* readStartingPoints(process, startsFile);
}

function* readStartingPoints(process: Process, file: string): Task<string[]> {
  const reader = file === "-" ? process.stdin : yield* attempt(process.files.open(file));
  if (reader instanceof SystemError) throw new Failure(`cannot open ${quote(file)} for reading: ${reader.message}`);
  return yield* readLines(process, reader, "\0");
}

function walkFor(search: Search, expression: Predicate, cost: number): Walk {
  const { follow, minDepth, maxDepth, sameDevice, depthFirst } = search;
  if (depthFirst === "-delete" && search.hasPrune) {
    throw new Failure(
      "The -delete action automatically turns on -depth, but -prune does nothing when -depth is in effect.  " +
        "If you want to carry on anyway, just explicitly use the -depth option.",
    );
  }
  const visit = (entry: WalkEntry): Eventually<WalkVerdict> => {
    if (entry.depth < minDepth) return undefined;
    search.process.budget.charge(cost);
    search.pruned = false;
    const result = expression(entry);
    return isTask(result) ? awaitVerdict(search, entry, result) : verdictOf(search);
  };
  const fail = (failure: WalkFailure): Task<void> => report(search, failure);
  if (!depthFirst) return { follow, maxDepth, sameDevice, fail, enter: visit };
  const enter = (entry: WalkEntry): Eventually<WalkVerdict> => (entry.type === "directory" ? undefined : visit(entry));
  return { follow, maxDepth, sameDevice, fail, enter, leave: visit };
}

function verdictOf({ pruned }: Search): WalkVerdict {
  return pruned ? "skip" : undefined;
}

/** The errors of examining a file end the work on that file only. A failure to write ends the search. */
function* awaitVerdict(search: Search, { path }: WalkEntry, evaluation: Task<boolean>): Task<WalkVerdict> {
  const error = yield* attempt(evaluation);
  if (!(error instanceof SystemError)) return verdictOf(search);
  if (error.code === "EPIPE" || error.code === "ENOSPC" || error.code === "EBADF") {
    throw new Failure(`write error: ${error.message}`);
  }
  yield* report(search, { kind: "stat", path, error });
  return verdictOf(search);
}

function* report(search: Search, failure: WalkFailure): Task<void> {
  const path = quote(failure.path);
  if (failure.kind === "loop") {
    const where = `${path} is part of the same file system loop as ${quote(failure.ancestor)}`;
    yield* search.fail(`File system loop detected; ${where}.`);
  } else if (!search.ignoresRaces || failure.error.code !== "ENOENT") {
    yield* search.fail(`${path}: ${failure.error.message}`);
  }
}
