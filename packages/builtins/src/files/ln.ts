import { attempt, type Process, type Stat, SystemError, type Task } from "@x/kernel";
import { defineUtility, Failure, flag, lastOf, type OptionValues, quoteName, quoteNameIfNeeded } from "@x/utility";
import { type Backups, backupName, backupOptions, chooseBackups, moveToBackup } from "./backups.ts";
import { isSameEntry, isSameFile, relativePath, resolveExistingPart, splitPath } from "./names.ts";
import { Reporter } from "./reporter.ts";
import { destinationOf, findTargets, targetOptions } from "./targets.ts";

const options = {
  ...backupOptions,
  directory: flag("-d, -F, --directory", "try to make hard links to directories, which fails"),
  replace: lastOf({
    always: flag("-f, --force", "remove existing destinations"),
    ask: flag("-i, --interactive", "ask whether to remove destinations"),
  }),
  sources: lastOf({
    logical: flag("-L, --logical", "make hard links to what symbolic links lead to"),
    physical: flag("-P, --physical", "make hard links to symbolic links themselves"),
  }),
  noDereference: flag("-n, --no-dereference", "treat a LINK_NAME that is a link to a directory as a file"),
  relative: flag("-r, --relative", "with -s, make each link relative to where it lies"),
  symbolic: flag("-s, --symbolic", "make symbolic links instead of hard links"),
  ...targetOptions,
  verbose: flag("-v, --verbose", "name each link"),
};

export const ln = defineUtility({
  name: "ln",
  summary: "make links between files",
  usage: [
    "[OPTION]... [-T] TARGET LINK_NAME",
    "[OPTION]... TARGET",
    "[OPTION]... TARGET... DIRECTORY",
    "[OPTION]... -t DIRECTORY TARGET...",
  ],
  options,
  *run(process, values, operands) {
    if (values.relative && !values.symbolic) throw new Failure("cannot do --relative without --symbolic");
    const linksHere = operands.length === 1 && values.targetDirectory.length === 0 && !values.noTargetDirectory;
    const targets = yield* findTargets(
      process,
      linksHere ? [...operands, "."] : operands,
      values,
      !values.noDereference,
    );
    const reporter = new Reporter(process, values.verbose);
    const linker = new Linker(reporter, values, chooseBackups(process, values));
    for (const source of targets.sources) yield* linker.link(source, destinationOf(source, targets));
    return reporter.status;
  },
});

class Linker {
  readonly #reporter: Reporter;
  readonly #process: Process;
  readonly #options: OptionValues<typeof options>;
  readonly #backups: Backups | undefined;
  readonly #created = new Set<string>();

  constructor(reporter: Reporter, values: OptionValues<typeof options>, backups: Backups | undefined) {
    this.#reporter = reporter;
    this.#process = reporter.process;
    this.#options = values;
    this.#backups = backups;
  }

  *link(operand: string, destination: string): Task<unknown> {
    const { symbolic, relative, replace } = this.#options;
    const { files } = this.#process;
    const stat = symbolic ? yield* files.probe(operand) : yield* this.#examineSource(operand);
    if (!symbolic && !stat) return;
    const source = relative ? yield* relativeTarget(this.#process, operand, destination) : operand;
    let error = yield* attempt(this.#make(source, destination));
    let backup: string | undefined;
    const replaces = replace !== undefined || this.#backups !== undefined;
    if (replaces && error?.code === "ENOTDIR") {
      return yield* this.#reporter.fail(`failed to access ${quoteName(destination)}`, error);
    }
    const existing = replaces && error?.code === "EEXIST" && (yield* files.probe(destination, false));
    if (existing) {
      if (!(yield* this.#mayReplace(operand, stat, destination, existing))) return;
      backup = this.#backups && (yield* backupName(this.#process, destination, this.#backups));
      const crossesDevices = !symbolic && stat?.device !== existing.device;
      error = crossesDevices ? new SystemError("EXDEV") : yield* attempt(this.#replace(source, destination, backup));
    }
    const both = `${quoteName(destination)} ${symbolic ? "->" : "=>"} ${quoteName(source)}`;
    if (error) {
      const blamesSource = symbolic ? source === "" : !["EEXIST", "ENOSPC", "EROFS"].includes(error.code);
      const link = `${symbolic ? "symbolic" : "hard"} link ${blamesSource ? both : quoteName(destination)}`;
      return yield* this.#reporter.fail(`failed to create ${link}`, error);
    }
    if (!symbolic) this.#created.add(destination);
    yield* this.#reporter.tell(backup === undefined ? both : `${quoteName(backup)} ~ ${both}`);
  }

  *#examineSource(source: string): Task<Stat | undefined> {
    const { files } = this.#process;
    const stat = yield* attempt(this.#options.sources === "logical" ? files.stat(source) : files.lstat(source));
    if (stat instanceof SystemError) yield* this.#reporter.fail(`failed to access ${quoteName(source)}`, stat);
    else if (stat.type !== "directory" || this.#options.directory) return stat;
    else yield* this.#reporter.fail(`${quoteNameIfNeeded(source)}: hard link not allowed for directory`);
    return undefined;
  }

  *#make(source: string, destination: string): Task<undefined> {
    const { files } = this.#process;
    if (this.#options.symbolic) yield* files.symlink(source, destination);
    else yield* files.link(this.#options.sources === "logical" ? yield* files.realPath(source) : source, destination);
  }

  *#replace(source: string, destination: string, backup: string | undefined): Task<undefined> {
    const { files } = this.#process;
    yield* backup === undefined ? files.unlink(destination) : moveToBackup(this.#process, destination, backup);
    yield* this.#make(source, destination);
  }

  *#mayReplace(source: string, stat: Stat | undefined, destination: string, existing: Stat): Task<boolean> {
    const reporter = this.#reporter;
    const name = quoteName(destination);
    if (existing.type === "directory") {
      return yield* reporter.fail(`${quoteNameIfNeeded(destination)}: cannot overwrite directory`);
    }
    if (this.#created.has(destination) && this.#backups?.method !== "numbered") {
      return yield* reporter.fail(`will not overwrite just-created ${name} with ${quoteName(source)}`);
    }
    const losesSource = isSameFile(stat, existing) && !(this.#backups && this.#options.symbolic);
    if (losesSource && (existing.links === 1 || (yield* isSameEntry(this.#process, source, destination)))) {
      return yield* reporter.fail(`${quoteName(source)} and ${name} are the same file`);
    }
    return this.#options.replace !== "ask" || (yield* reporter.confirm(`replace ${name}`));
  }
}

function* relativeTarget(process: Process, target: string, link: string): Task<string> {
  if (target === "") return target;
  const directory = yield* resolveExistingPart(process, splitPath(link).directory);
  return relativePath(directory, yield* resolveExistingPart(process, target));
}
