import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  lastOf,
  type OptionValues,
  quoteName,
  requireOperands,
  text,
  type WalkEntry,
  walkTree,
} from "@x/utility";
import { ownerName } from "./describe.ts";
import { hasOwnership, type Ownership, refusalToChange, requireKnown } from "./ownership.ts";
import { Reporter } from "./reporter.ts";
import { refuseRoot } from "./root.ts";

const options = {
  report: lastOf({
    changes: flag("-c, --changes", "name each file that changes"),
    all: flag("-v, --verbose", "name every file"),
  }),
  silent: flag("-f, --silent, --quiet", "leave out most error messages"),
  links: lastOf({
    followed: flag("--dereference", "change what symbolic links lead to (default)"),
    changed: flag("-h, --no-dereference", "change symbolic links themselves"),
  }),
  root: lastOf({
    ordinary: flag("--no-preserve-root", "do not treat / specially (default)"),
    preserved: flag("--preserve-root", "refuse to work recursively on /"),
  }),
  reference: text("--reference=RFILE", "take the ownership of RFILE"),
  recursive: flag("-R, --recursive", "change directories and what they hold"),
  follow: lastOf(
    {
      root: flag("-H", "with -R, follow links that are operands"),
      always: flag("-L", "with -R, follow all links"),
      never: flag("-P", "with -R, follow no links (default)"),
    },
    { default: "never" },
  ),
};

interface Job {
  readonly reporter: Reporter;
  readonly options: OptionValues<typeof options>;
  readonly wanted: Ownership;
  /** Only files that have this ownership are changed. */
  readonly from: Ownership;
}

const notes = "The user is not root and has one group, so a change to any other owner or group is not permitted.";

export const chown = defineUtility({
  name: "chown",
  summary: "change the owners of files",
  usage: ["[OPTION]... [OWNER][:[GROUP]] FILE...", "[OPTION]... --reference=RFILE FILE..."],
  notes,
  options: { ...options, from: text("--from=OWNER:GROUP", "change only files that have this ownership") },
  *run(process, values, operands) {
    const from = parseOwnership(process, values.from ?? "");
    const reference = yield* referenceOwner(process, values.reference, operands);
    const wanted = parseOwnership(process, reference === undefined ? operands.shift()! : `${reference}:`);
    return yield* changeAll(
      { reporter: new Reporter(process, values.report === "all"), options: values, wanted, from },
      operands,
    );
  },
});

export const chgrp = defineUtility({
  name: "chgrp",
  summary: "change the groups of files",
  usage: ["[OPTION]... GROUP FILE...", "[OPTION]... --reference=RFILE FILE..."],
  notes,
  options,
  *run(process, values, operands) {
    const group = (yield* referenceOwner(process, values.reference, operands)) ?? operands.shift();
    requireKnown(process, group, "invalid group:");
    const reporter = new Reporter(process, values.report === "all");
    return yield* changeAll({ reporter, options: values, wanted: { group }, from: {} }, operands);
  },
});

function* referenceOwner(
  process: Process,
  path: string | undefined,
  operands: readonly string[],
): Task<string | undefined> {
  requireOperands(operands, path === undefined ? 2 : 1);
  if (path === undefined) return undefined;
  const stat = yield* attempt(process.files.stat(path));
  if (stat instanceof SystemError) throw new Failure(`failed to get attributes of ${quoteName(path)}: ${stat.message}`);
  return ownerName(process, stat.owner);
}

function parseOwnership(process: Process, spec: string): Ownership {
  const [, user, group] = /^([^:]*)(?::(.*))?$/s.exec(spec)!;
  requireKnown(process, user, group === "" ? "invalid spec:" : "invalid user:", spec);
  requireKnown(process, group, "invalid group:", spec);
  return { user, group: group === "" ? user : group };
}

function* changeAll(job: Job, paths: readonly string[]): Task<number> {
  const { recursive, follow, links, root } = job.options;
  if (recursive && follow === "never" && links === "followed")
    throw new Failure("-R --dereference requires either -H or -L");
  for (const path of paths) {
    if (recursive && root === "preserved" && (yield* refuseRoot(job.reporter, path, follow !== "never"))) continue;
    yield* walkTree(job.reporter.process, path, {
      follow: recursive ? follow : "never",
      maxDepth: recursive ? undefined : 0,
      enter: (entry) => (entry.type === "directory" ? undefined : change(job, entry)),
      leave: (entry) => change(job, entry),
      *fail(failure) {
        if (failure.kind === "loop") return;
        yield* fail(
          job,
          `cannot ${failure.kind === "list" ? "read directory" : "access"} ${quoteName(failure.path)}`,
          failure.error,
        );
      },
    });
  }
  return job.reporter.status;
}

function* change(job: Job, { path }: WalkEntry): Task<void> {
  const { reporter, options, wanted, from } = job;
  const { process } = reporter;
  const name = quoteName(path);
  const keepsLinks = options.links === "changed" || (options.recursive && options.follow === "never");
  const stat = yield* attempt(keepsLinks ? process.files.lstat(path) : process.files.stat(path));
  if (stat instanceof SystemError) return yield* fail(job, `cannot dereference ${name}`, stat);
  const subject = `${wanted.user || !wanted.group ? "ownership" : "group"} of ${name}`;
  const parts = [wanted.user, wanted.group].filter(Boolean);
  const current = parts.map(() => ownerName(process, stat.owner)).join(":");
  const error = hasOwnership(process, stat, from) && refusalToChange(process, stat, wanted);
  if (!error) return yield* reporter.tell(`${subject} retained${current && ` as ${current}`}`);
  yield* fail(job, `changing ${subject}`, error);
  yield* reporter.tell(`failed to change ${subject} from ${current} to ${parts.join(":")}`);
}

function* fail({ reporter, options }: Job, message: string, cause: SystemError): Task<void> {
  if (options.silent) reporter.status = 1;
  else yield* reporter.fail(message, cause);
}
