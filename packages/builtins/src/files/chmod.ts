import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import {
  applyMode,
  defineUtility,
  Failure,
  flag,
  formatPermissions,
  lastOf,
  list,
  type ModeChanges,
  type OptionValues,
  parseMode,
  quote,
  quoteName,
  quoteNameIfNeeded,
  requireOperands,
  text,
  UsageFailure,
  type WalkEntry,
  type WalkFailure,
  walkTree,
} from "@x/utility";
import { Reporter } from "./reporter.ts";
import { refuseRoot } from "./root.ts";

const options = {
  report: lastOf({
    changes: flag("-c, --changes", "name each file that changes"),
    all: flag("-v, --verbose", "name every file"),
  }),
  silent: flag("-f, --silent, --quiet", "leave out most error messages"),
  root: lastOf({
    ordinary: flag("--no-preserve-root", "do not treat / specially (default)"),
    preserved: flag("--preserve-root", "refuse to work recursively on /"),
  }),
  reference: text("--reference=RFILE", "use the mode of RFILE"),
  recursive: flag("-R, --recursive", "change directories and what they hold"),
  dashModes: list("--mode=MODE", ""),
};

interface Job {
  readonly reporter: Reporter;
  readonly changes: ModeChanges;
  readonly options: OptionValues<typeof options>;
}

export const chmod = defineUtility({
  name: "chmod",
  summary: "change the modes of files",
  usage: ["[OPTION]... MODE[,MODE]... FILE...", "[OPTION]... --reference=RFILE FILE..."],
  notes: "Each MODE has the form [ugoa]*([-+=]([rwxXst]*|[ugo]))+ or [-+=]?[0-7]+.",
  options,
  /** A mode such as `-x` looks like an option, and may stand wherever one may. */
  rewrite(args) {
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    return args.map((arg, index) => (index < end && /^-[rwxXstugoa,+=0-7]/.test(arg) ? `--mode=${arg}` : arg));
  },
  *run(process, values, operands) {
    const { reference, dashModes, recursive, root } = values;
    if (reference !== undefined && dashModes.length > 0) {
      throw new UsageFailure("cannot combine mode and --reference options");
    }
    const modeIsOperand = reference === undefined && dashModes.length === 0;
    requireOperands(operands, modeIsOperand ? 2 : 1);
    let mode = modeIsOperand ? operands[0]! : dashModes.join(",");
    if (reference !== undefined) mode = yield* modeOf(process, reference);
    const changes = parseMode(mode);
    if (!changes) throw new UsageFailure(`invalid mode: ${quote(mode)}`);

    const job = { reporter: new Reporter(process, values.report === "all"), changes, options: values };
    for (const path of operands.slice(modeIsOperand ? 1 : 0)) {
      if (recursive && root === "preserved" && (yield* refuseRoot(job.reporter, path, true))) continue;
      yield* walkTree(process, path, {
        follow: "root",
        maxDepth: recursive ? undefined : 0,
        enter: (entry) => change(job, entry),
        fail: (failure) => walkFailed(job, failure),
      });
    }
    return job.reporter.status;
  },
});

function* modeOf(process: Process, path: string): Task<string> {
  const stat = yield* attempt(process.files.stat(path));
  if (stat instanceof SystemError) throw new Failure(`failed to get attributes of ${quoteName(path)}: ${stat.message}`);
  return `=${stat.mode.toString(8)}`;
}

function* change(job: Job, entry: WalkEntry): Task<void> {
  const { reporter, changes, options } = job;
  const { files, umask, stdout } = reporter.process;
  const name = quoteName(entry.path);
  if (entry.type === "symlink") {
    if (entry.depth === 0) return yield* inaccessible(job, entry.path, "cannot operate on dangling symlink");
    return yield* reporter.tell(`neither symbolic link ${name} nor referent has been changed`);
  }
  const stat = yield* attempt(entry.stat());
  if (stat instanceof SystemError) return yield* inaccessible(job, entry.path, "cannot access", stat);
  const directory = stat.type === "directory";
  const mode = applyMode(changes, stat.mode, { directory, umask });
  const step = `from ${showMode(stat.mode)} to ${showMode(mode)}`;
  const error = yield* attempt(files.setAttributes(entry.path, { mode }));
  if (error instanceof SystemError) {
    yield* fail(job, `changing permissions of ${name}`, error);
    return yield* reporter.tell(`failed to change mode of ${name} ${step}`);
  }
  if (mode === stat.mode) yield* reporter.tell(`mode of ${name} retained as ${showMode(mode)}`);
  else if (options.report) yield* stdout.write(`mode of ${name} changed ${step}\n`);

  // `chmod -w` leaves bits that the umask covers, which GNU reports as a surprise.
  const expected = applyMode(changes, stat.mode, { directory });
  if (options.dashModes.length === 0 || (mode & ~expected) === 0) return;
  const surprise = `new permissions are ${formatPermissions(mode)}, not ${formatPermissions(expected)}`;
  yield* reporter.fail(`${quoteNameIfNeeded(entry.path)}: ${surprise}`);
}

function showMode(mode: number): string {
  return `${mode.toString(8).padStart(4, "0")} (${formatPermissions(mode)})`;
}

function* walkFailed(job: Job, failure: WalkFailure): Task<void> {
  if (failure.kind === "loop") return;
  const what = failure.kind === "list" ? "cannot read directory" : "cannot access";
  yield* inaccessible(job, failure.path, what, failure.error);
}

function* inaccessible(job: Job, path: string, what: string, cause?: SystemError): Task<void> {
  yield* fail(job, `${what} ${quoteName(path)}`, cause);
  yield* job.reporter.tell(`${quoteName(path)} could not be accessed`);
}

function* fail({ reporter, options }: Job, message: string, cause?: SystemError): Task<void> {
  if (options.silent) reporter.status = 1;
  else yield* reporter.fail(message, cause);
}
