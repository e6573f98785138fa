import {
  attempt,
  call,
  type Files,
  joinPath,
  Refused,
  type Stat,
  type Stream,
  SystemError,
  type Task,
  turn,
} from "@x/kernel";
import { copyBytes, type FollowMode, Input, quoteName, quoteNameIfNeeded, ReadError, timesOf, warn } from "@x/utility";
import { identityOf, isSameFile, splitPath } from "./names.ts";
import { describeTransfer, type OverwriteRules, Overwriting, type Transfer } from "./overwriting.ts";
import type { Reporter } from "./reporter.ts";

export interface CopyRules extends OverwriteRules {
  readonly recursive?: boolean;
  readonly follow: FollowMode;
  readonly hardLink?: boolean;
  /** Pipes and devices are read like files, not made anew. */
  readonly readsSpecialFiles?: boolean;
  readonly withoutData?: boolean;
  readonly oneFileSystem?: boolean;
  /** `true` keeps the whole mode, and `false` none of it. Otherwise a new file has its source's, less the umask. */
  readonly keepMode?: boolean;
  readonly keepTimes?: boolean;
  readonly keepLinks?: boolean;
}

/** A directory that is being copied. */
interface Ancestor {
  readonly transfer: Transfer;
  readonly parent: Ancestor | undefined;
  /** Where the copy of the outermost directory is going. It may lie inside its own source. */
  readonly root: Transfer & { readonly made: Stat | undefined };
}

/** Copies files and trees, for `cp` and for `mv` between filesystems. Each method tells whether all went well. */
export class Copier {
  readonly #reporter: Reporter;
  readonly #files: Files;
  readonly #rules: CopyRules;
  readonly #overwriting: Overwriting;
  readonly #namedSources = new Set<string>();
  /** The first copy of each file, for its other names to link to. */
  readonly #copies = new Map<string, string>();

  constructor(reporter: Reporter, rules: CopyRules) {
    this.#reporter = reporter;
    this.#files = reporter.process.files;
    this.#rules = rules;
    this.#overwriting = new Overwriting(reporter, rules);
  }

  *copy(source: string, destination: string, parent?: Ancestor): Task<boolean> {
    const { follow, recursive } = this.#rules;
    if (this.#reporter.process.budget.tick(16)) yield turn;
    const follows = follow === "always" || (follow === "root" && !parent);
    const stat = yield* attempt(follows ? this.#files.stat(source) : this.#files.lstat(source));
    if (stat instanceof SystemError) return yield* this.#reporter.fail(`cannot stat ${quoteName(source)}`, stat);
    if (stat.type === "directory" && !recursive) {
      return yield* this.#reporter.fail(`-r not specified; omitting directory ${quoteName(source)}`);
    }
    const transfer = { source, stat, destination, named: !parent };
    if (!parent && (yield* this.#isRepeated(transfer))) return true;

    const existing = yield* attempt(this.#examineDestination(transfer));
    if (existing instanceof SystemError)
      return yield* this.#reporter.fail(`cannot stat ${quoteName(destination)}`, existing);
    if (this.#rules.hardLink && isSameFile(stat, existing)) return true;
    const clearance = existing ? yield* this.#overwriting.clear(transfer, existing) : {};
    if (typeof clearance === "string") return clearance === "skipped";
    if (stat.type === "directory") return yield* this.#copyDirectory(transfer, existing, parent);

    const copied = yield* this.#copyFile(transfer, clearance.backup ? undefined : existing, clearance.backup);
    if (!copied) yield* this.#overwriting.restore(destination, clearance.backup);
    else if (!parent) this.#overwriting.noteCreated(destination);
    return copied;
  }

  *#isRepeated({ source, stat, destination }: Transfer): Task<boolean> {
    const key = `${identityOf(stat)}:${destination}`;
    const repeated = this.#namedSources.has(key) && !this.#rules.backups;
    this.#namedSources.add(key);
    const kind = stat.type === "directory" ? "directory" : "file";
    if (repeated)
      yield* warn(this.#reporter.process, `warning: source ${kind} ${quoteName(source)} specified more than once`);
    return repeated;
  }

  #copiesData({ type }: Stat): boolean {
    const { symbolic, hardLink, readsSpecialFiles } = this.#rules;
    if (symbolic || hardLink || type === "symlink" || type === "directory") return false;
    return type === "file" || readsSpecialFiles === true;
  }

  /** Data is written through a link. Anything else takes the link's place. */
  *#examineDestination({ stat, destination }: Transfer): Task<Stat | undefined> {
    const { backups, unlinks, force } = this.#rules;
    const follows = this.#copiesData(stat) && !backups && !unlinks;
    const existing = yield* attempt(follows ? this.#files.stat(destination) : this.#files.lstat(destination));
    if (!(existing instanceof SystemError)) return existing;
    if (existing.code === "ELOOP" && force) return yield* this.#files.lstat(destination);
    if (existing.code === "ENOENT") return undefined;
    throw existing;
  }

  *#copyFile(transfer: Transfer, existing: Stat | undefined, backup: string | undefined): Task<boolean> {
    const { stat, destination } = transfer;
    const { keepLinks, follow, moving, hardLink, symbolic } = this.#rules;
    const tracked = keepLinks && !hardLink && !symbolic && (stat.links > 1 || follow !== "never");
    const firstCopy = tracked ? this.#copies.get(identityOf(stat)) : undefined;
    const removes = existing && (firstCopy !== undefined || this.#mustRemove(stat, existing));
    if (removes && !(yield* this.#remove(destination))) return false;
    yield* this.#reporter.tell((moving ? "copied " : "") + describeTransfer(transfer, backup));

    if (firstCopy !== undefined) return yield* this.#link(firstCopy, destination);
    if (hardLink) return yield* this.#link(transfer.source, destination, stat.type !== "symlink");
    if (symbolic) return yield* this.#symlink(transfer);
    const made = this.#copiesData(stat)
      ? yield* this.#copyData(transfer, removes ? undefined : existing)
      : yield* this.#copySpecialFile(transfer);
    if (made && tracked) this.#copies.set(identityOf(stat), destination);
    return made && (yield* this.#keepAttributes(stat, destination));
  }

  #mustRemove(stat: Stat, existing: Stat): boolean {
    const { unlinks, follow, force, clobber, hardLink, symbolic, keepLinks, withoutData } = this.#rules;
    if (unlinks || (follow === "never" && stat.type !== "file" && !withoutData)) return true;
    if (hardLink || symbolic) return force === true || (hardLink === true && clobber === "ask");
    return !withoutData && (!this.#copiesData(stat) || (keepLinks === true && existing.links > 1));
  }

  *#remove(path: string): Task<boolean> {
    const removed = yield* this.#reporter.try(this.#files.unlink(path), `cannot remove ${quoteName(path)}`);
    if (removed) yield* this.#reporter.tell(`removed ${quoteName(path)}`);
    return removed;
  }

  *#link(source: string, destination: string, follows = false): Task<boolean> {
    const linking = this.#files.link(follows ? yield* this.#files.realPath(source) : source, destination);
    return yield* this.#reporter.try(
      linking,
      `cannot create hard link ${quoteName(destination)} to ${quoteName(source)}`,
    );
  }

  *#symlink({ source, destination }: Transfer): Task<boolean> {
    const directory = yield* this.#files.probe(`${splitPath(destination).directory}.`);
    if (!source.startsWith("/") && directory && !isSameFile(directory, yield* this.#files.probe("."))) {
      const name = quoteNameIfNeeded(destination);
      return yield* this.#reporter.fail(`${name}: can make relative symbolic links only in current directory`);
    }
    const message = `cannot create symbolic link ${quoteName(destination)} to ${quoteName(source)}`;
    return yield* this.#reporter.try(this.#files.symlink(source, destination), message);
  }

  *#copySpecialFile({ source, stat, destination }: Transfer): Task<boolean> {
    const reporter = this.#reporter;
    const name = quoteName(destination);
    if (stat.type === "device")
      return yield* reporter.fail(`cannot create special file ${name}`, new SystemError("EPERM"));
    if (stat.type === "fifo") {
      return yield* reporter.try(this.#files.makeFifo(destination, this.newMode(stat)), `cannot create fifo ${name}`);
    }
    const target = yield* attempt(this.#files.readLink(source));
    if (target instanceof SystemError)
      return yield* reporter.fail(`cannot read symbolic link ${quoteName(source)}`, target);
    return yield* reporter.try(this.#files.symlink(target, destination), `cannot create symbolic link ${name}`);
  }

  *#copyData(transfer: Transfer, existing: Stat | undefined): Task<boolean> {
    const { source, destination } = transfer;
    const reporter = this.#reporter;
    const from = yield* attempt(this.#files.open(source));
    if (from instanceof SystemError) return yield* reporter.fail(`cannot open ${quoteName(source)} for reading`, from);
    const to = yield* this.#openDestination(transfer, existing);
    const copying = to && !this.#rules.withoutData;
    const error = copying ? yield* attempt(copyBytes(new Input(reporter.process, source, from), to)) : undefined;
    yield* from.close();
    if (!to || !(yield* reporter.try(to.close(), `failed to close ${quoteName(destination)}`))) return false;
    if (!(error instanceof SystemError)) return true;
    const what = error instanceof ReadError ? `reading ${quoteName(source)}` : `writing ${quoteName(destination)}`;
    return yield* reporter.fail(`error ${what}`, error);
  }

  *#openDestination(transfer: Transfer, existing: Stat | undefined): Task<Stream | false> {
    const { stat, destination } = transfer;
    const how = this.#rules.withoutData ? "overwrite" : "write";
    const stream = yield* attempt(
      this.#files.open(destination, how, { mode: this.newMode(stat), exclusive: !existing }),
    );
    if (!(stream instanceof SystemError)) return stream;
    // Only the file's own mode is worth forcing: a refusal by the policy would meet the new file too.
    if (existing && this.#rules.force && !(stream instanceof Refused)) {
      return (yield* this.#remove(destination)) && (yield* this.#openDestination(transfer, undefined));
    }
    const name = quoteName(destination);
    if (stream.code === "EEXIST") return yield* this.#reporter.fail(`not writing through dangling symlink ${name}`);
    const cause = stream.code === "EISDIR" && destination.endsWith("/") ? new SystemError("ENOTDIR") : stream;
    return yield* this.#reporter.fail(`cannot create regular file ${name}`, cause);
  }

  /** The mode that a new copy is made with, before the umask. */
  newMode({ mode, type }: Stat): number {
    if (this.#rules.keepMode === false) return type === "directory" ? 0o777 : 0o666;
    return mode & (type === "directory" ? 0o1777 : 0o777);
  }

  *#copyDirectory(transfer: Transfer, existing: Stat | undefined, parent: Ancestor | undefined): Task<boolean> {
    const { source, stat, destination } = transfer;
    const reporter = this.#reporter;
    const cycle = parent && describeCycle(transfer, parent);
    if (cycle) return yield* reporter.fail(cycle);
    if (!existing) {
      // The owner needs every right on the copy until it is full.
      const making = this.#files.makeDirectory(destination, this.newMode(stat) | 0o700);
      if (!(yield* reporter.try(making, `cannot create directory ${quoteName(destination)}`))) return false;
      yield* reporter.tell(
        this.#rules.moving ? `created directory ${quoteName(destination)}` : describeTransfer(transfer),
      );
    }
    const root = parent?.root ?? { ...transfer, made: yield* this.#files.probe(destination) };
    const leavesDevice = this.#rules.oneFileSystem && stat.device !== root.stat.device;
    const entries = leavesDevice ? [] : yield* attempt(this.#files.list(source));
    if (!(entries instanceof SystemError)) yield* this.#files.expectIn(source, entries, true);
    let complete =
      !(entries instanceof SystemError) || (yield* reporter.fail(`cannot access ${quoteName(source)}`, entries));
    for (const { name } of entries instanceof SystemError ? [] : entries) {
      const child = this.copy(joinPath(source, name), joinPath(destination, name), { transfer, parent, root });
      if (!(yield* call(child))) complete = false;
    }
    const finishing = existing ? this.#keepAttributes(stat, destination) : this.finishDirectory(stat, destination);
    return (yield* finishing) && complete;
  }

  /** Gives a new directory its final attributes, once it is full. */
  finishDirectory(stat: Stat, destination: string): Task<boolean> {
    const mode = this.newMode(stat) & ~this.#reporter.process.umask;
    return this.#keepAttributes(stat, destination, (mode & 0o700) === 0o700 ? undefined : mode);
  }

  /** Gives a copy those attributes of its source that are to be kept. */
  *#keepAttributes(stat: Stat, destination: string, otherwiseMode?: number): Task<boolean> {
    const { type, mode } = stat;
    const { keepMode, keepTimes } = this.#rules;
    const newMode = keepMode && type !== "symlink" ? mode : otherwiseMode;
    if (newMode === undefined && !keepTimes) return true;
    const attributes = { mode: newMode, ...(keepTimes && timesOf(stat)) };
    const message = `preserving ${keepTimes ? "times" : "permissions"} for ${quoteName(destination)}`;
    return yield* this.#reporter.try(this.#files.setAttributes(destination, attributes, type !== "symlink"), message);
  }
}

function describeCycle({ source, stat }: Transfer, parent: Ancestor): string | undefined {
  const { root } = parent;
  if (isSameFile(stat, root.made)) {
    return `cannot copy a directory, ${quoteName(root.source)}, into itself, ${quoteName(root.destination)}`;
  }
  for (let ancestor: Ancestor | undefined = parent; ancestor; ancestor = ancestor.parent) {
    if (isSameFile(stat, ancestor.transfer.stat)) return `cannot copy cyclic symbolic link ${quoteName(source)}`;
  }
  return undefined;
}
