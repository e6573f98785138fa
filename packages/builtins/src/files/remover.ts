import { attempt, type Files, permits, SystemError, type Task } from "@x/kernel";
import { quoteName, type WalkEntry, type WalkFailure, type WalkVerdict, walkTree } from "@x/utility";
import { describeType } from "./describe.ts";
import type { Reporter } from "./reporter.ts";

export interface RemovalRules {
  readonly recursive?: boolean;
  readonly emptyDirectories?: boolean;
  readonly ignoreMissing?: boolean;
  readonly ask?: boolean;
  readonly oneFileSystem?: boolean;
}

/** Removes files and trees, for `rm` and for `mv` between filesystems. */
export class Remover {
  readonly #reporter: Reporter;
  readonly #files: Files;
  readonly #rules: RemovalRules;
  /** Directories that will not be empty, for a reason that the user has already heard. */
  readonly #occupied = new Set<WalkEntry>();
  /** Why the directory that was last entered could not be listed. It may be empty, and go all the same. */
  #listError: SystemError | undefined;

  constructor(reporter: Reporter, rules: RemovalRules) {
    this.#reporter = reporter;
    this.#files = reporter.process.files;
    this.#rules = rules;
  }

  *remove(path: string): Task<void> {
    yield* walkTree(this.#reporter.process, path, {
      enter: (entry) => (entry.type === "directory" ? this.#enter(entry) : this.#removeEntry(entry)),
      leave: (entry) => (this.#occupied.has(entry) ? undefined : this.#removeEntry(entry)),
      fail: (failure) => this.#walkFailed(failure),
    });
  }

  *#walkFailed(failure: WalkFailure): Task<void> {
    if (failure.kind === "list") this.#listError = failure.error;
    else if (failure.kind === "stat") yield* this.#fail(failure.path, failure.error);
  }

  *#enter(entry: WalkEntry): Task<WalkVerdict> {
    if (yield* this.#mayEnter(entry)) return undefined;
    this.#keepAncestors(entry);
    return "skip";
  }

  *#mayEnter(entry: WalkEntry): Task<boolean> {
    const { recursive, emptyDirectories, ask, oneFileSystem } = this.#rules;
    const { path, parent } = entry;
    if (!recursive && !emptyDirectories) return yield* this.#fail(path, new SystemError("EISDIR"));
    if (!recursive) {
      yield* (yield* this.#hasChildren(path))
        ? this.#fail(path, new SystemError("ENOTEMPTY"))
        : this.#removeEntry(entry);
      return false;
    }
    if (oneFileSystem && parent && (yield* this.#files.probe(path))?.device !== (yield* parent.stat()).device) {
      return yield* this.#reporter.fail(`skipping ${quoteName(path)}, since it's on a different device`);
    }
    return !ask || !(yield* this.#hasChildren(path)) || (yield* this.#confirm("descend into", path));
  }

  *#hasChildren(path: string): Task<boolean> {
    const children = yield* attempt(this.#files.list(path));
    return !(children instanceof SystemError) && children.length > 0;
  }

  *#removeEntry(entry: WalkEntry): Task<void> {
    const { path } = entry;
    const listError = this.#listError;
    this.#listError = undefined;
    if (this.#rules.ask && !(yield* this.#confirm("remove", path))) return;
    const isDirectory = entry.type === "directory";
    const error = yield* attempt(isDirectory ? this.#files.removeDirectory(path) : this.#files.unlink(path));
    if (error instanceof SystemError) {
      this.#keepAncestors(entry);
      yield* this.#fail(path, listError ?? error);
    } else yield* this.#reporter.tell(`removed ${isDirectory ? "directory " : ""}${quoteName(path)}`);
  }

  *#confirm(action: string, path: string): Task<boolean> {
    const stat = yield* attempt(this.#files.lstat(path));
    if (stat instanceof SystemError) return yield* this.#fail(path, stat);
    const protection = permits(stat, "write") ? "" : "write-protected ";
    return yield* this.#reporter.confirm(`${action} ${protection}${describeType(stat)} ${quoteName(path)}`);
  }

  *#fail(path: string, error: SystemError): Task<false> {
    if (this.#rules.ignoreMissing && (error.code === "ENOENT" || error.code === "ENOTDIR")) return false;
    return yield* this.#reporter.fail(`cannot remove ${quoteName(path)}`, error);
  }

  #keepAncestors({ parent }: WalkEntry): void {
    for (let entry = parent; entry && !this.#occupied.has(entry); entry = entry.parent) this.#occupied.add(entry);
  }
}
