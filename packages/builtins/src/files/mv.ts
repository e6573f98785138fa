import { attempt, type Stat, SystemError, stripTrailingSlashes, type Task } from "@x/kernel";
import { defineUtility, flag, lastOf, quoteName, unsupported } from "@x/utility";
import { backupOptions, chooseBackups } from "./backups.ts";
import { Copier } from "./copier.ts";
import { describeTransfer, Overwriting, type Transfer } from "./overwriting.ts";
import { Remover } from "./remover.ts";
import { Reporter } from "./reporter.ts";
import { destinationOf, findTargets, targetOptions, targetUsage } from "./targets.ts";

export const mv = defineUtility({
  name: "mv",
  summary: "move or rename files",
  usage: targetUsage,
  options: {
    ...backupOptions,
    clobber: lastOf({
      always: flag("-f, --force", "do not ask before overwriting"),
      ask: flag("-i, --interactive", "ask before overwriting"),
      never: flag("-n, --no-clobber", "do not overwrite"),
    }),
    stripSlashes: flag("--strip-trailing-slashes", "remove trailing slashes from each source"),
    ...targetOptions,
    update: flag("-u, --update", "move only what is newer than its destination, or has none"),
    verbose: flag("-v, --verbose", "say what is done"),
    context: unsupported("-Z, --context", "there are no security contexts"),
  },
  *run(process, options, operands) {
    const { clobber, update, verbose, stripSlashes } = options;
    const targets = yield* findTargets(process, operands, options);
    const reporter = new Reporter(process, verbose);
    const backups = chooseBackups(process, options);
    const overwriting = new Overwriting(reporter, { clobber, update, backups, moving: true });
    for (const operand of targets.sources) {
      const source = stripSlashes ? stripTrailingSlashes(operand) : operand;
      yield* move(reporter, overwriting, source, destinationOf(source, targets));
    }
    return reporter.status;
  },
});

function* move(reporter: Reporter, overwriting: Overwriting, source: string, destination: string): Task<unknown> {
  const { files } = reporter.process;
  const stat = yield* attempt(files.lstat(source));
  if (stat instanceof SystemError) return yield* reporter.fail(`cannot stat ${quoteName(source)}`, stat);
  const found = yield* attempt(files.lstat(destination));
  if (found instanceof SystemError && found.code !== "ENOENT") {
    return yield* reporter.fail(`cannot stat ${quoteName(destination)}`, found);
  }
  const existing = found instanceof SystemError ? undefined : found;
  const transfer = { source, stat, destination, named: true };
  const clearance = existing ? yield* overwriting.clear(transfer, existing) : {};
  if (typeof clearance === "string") return;

  const { backup } = clearance;
  const error = yield* attempt(files.rename(source, destination));
  if (!(error instanceof SystemError)) yield* reporter.tell(`renamed ${describeTransfer(transfer, backup)}`);
  else if (error.code !== "EXDEV") {
    yield* reporter.fail(describeFailure(transfer, error));
    return yield* overwriting.restore(destination, backup);
  } else if (yield* copyAcross(reporter, transfer, backup ? undefined : existing)) {
    yield* new Remover(reporter, { recursive: true }).remove(source);
  } else return yield* overwriting.restore(destination, backup);
  overwriting.noteCreated(destination);
}

function describeFailure({ source, destination }: Transfer, { code, message }: SystemError): string {
  const place = quoteName(destination);
  const rest = code === "EINVAL" ? `a subdirectory of itself, ${place}` : `${place}: ${message}`;
  return `cannot move ${quoteName(source)} to ${rest}`;
}

/** The first half of a move to another filesystem. The source is to be removed only if all of it was copied. */
function* copyAcross(reporter: Reporter, { source, destination }: Transfer, existing?: Stat): Task<boolean> {
  const { files } = reporter.process;
  if (existing) {
    const removal = existing.type === "directory" ? files.removeDirectory(destination) : files.unlink(destination);
    const names = `${quoteName(source)} to ${quoteName(destination)}`;
    if (!(yield* reporter.try(removal, `inter-device move failed: ${names}; unable to remove target`))) return false;
  }
  const kept = { keepMode: true, keepTimes: true, keepLinks: true };
  return yield* new Copier(reporter, { recursive: true, follow: "never", moving: true, ...kept }).copy(
    source,
    destination,
  );
}
