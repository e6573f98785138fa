import { hostAccessOf, joinPath, type Task } from "@x/kernel";
import { counted } from "@x/utility";
import { type GitFailure, refusal } from "../failure.ts";
import { locate } from "./location.ts";
import type { Repository } from "./repository.ts";
import { differingPaths, type PathFilter, type Snapshot } from "./trees.ts";

const known = new WeakMap<Repository, Visibility>();

export function visibilityOf(repository: Repository): Visibility {
  if (!known.has(repository)) known.set(repository, new Visibility(repository));
  return known.get(repository)!;
}

/**
 * Which paths of a work tree a script may know. One that lies *outside* the mounted part is never even named. One that
 * is *blocked*, because the gate would deny reading it, has its name shown and its content withheld, at any revision.
 * Both count as unchanged.
 */
export class Visibility {
  /** The part that is mounted: empty, or ending in a slash. */
  readonly scope: string;
  /** If not, every path is visible. */
  readonly isLimited: boolean;
  readonly #repository: Repository;
  readonly #mayBlock: boolean;
  readonly #verdicts = new Map<string, boolean>();

  constructor(repository: Repository) {
    const { process, root, home, scope = "" } = repository;
    this.#repository = repository;
    this.scope = scope;
    this.#mayBlock = [root, home ?? root].some(
      (top) => hostAccessOf(process).divides(top, "read") || this.#denies("open", joinPath(top, "file")),
    );
    this.isLimited = this.#mayBlock || scope !== "";
  }

  readonly isInside = (path: string): boolean => path.startsWith(this.scope);

  /** The mounted part. */
  get inside(): PathFilter {
    return { matches: this.isInside, reaches: (directory) => this.reaches(directory) };
  }

  readonly isOutside = (path: string): boolean => !path.startsWith(this.scope);

  /** Whether a directory is the mounted part, lies in it, or is on the way to it. */
  reaches(directory: string): boolean {
    return directory === "" || this.isInside(directory) || this.scope.startsWith(`${directory}/`);
  }

  readonly isBlocked = (path: string): boolean => {
    if (!this.#mayBlock || this.isOutside(path)) return false;
    let verdict = this.#verdicts.get(path);
    if (verdict === undefined) {
      const { home } = this.#repository;
      verdict =
        this.#denies("open", locate(this.#repository, path)) ||
        (home !== undefined && this.#denies("open", joinPath(home, path)));
      this.#verdicts.set(path, verdict);
    }
    return verdict;
  };

  readonly isHidden = (path: string): boolean => this.isOutside(path) || this.isBlocked(path);

  isBlockedDirectory(path: string): boolean {
    return this.#mayBlock && this.#denies("list", locate(this.#repository, path));
  }

  /** `files`, except that the paths that `isKept` picks are as they are in `base`. */
  keeping(base: Snapshot, files: Snapshot, isKept: (path: string) => boolean): Snapshot {
    if (!this.isLimited) return files;
    const result = new Map(files);
    for (const path of differingPaths(base, files).filter(isKept)) {
      if (base.has(path)) result.set(path, base.get(path)!);
      else result.delete(path);
    }
    return result;
  }

  /** Throws if any of the paths that are about to change lies outside. */
  requireInside(paths: readonly string[]): void {
    const { length } = paths.filter(this.isOutside);
    if (length === 0) return;
    throw refusal(
      `this would change ${counted(length, "file")} ${this.describeOutside()}, so nothing was changed\n` +
        "hint: Name only paths inside it, as in 'git restore --source=COMMIT .', or ask the user to run this.",
    );
  }

  describeOutside(): string {
    return `outside '${this.scope}', the only part of the work tree that this shell has`;
  }

  #denies(operation: "open" | "list", path: string): boolean {
    const forecast = hostAccessOf(this.#repository.process).foresee({ kind: "file", access: "read", operation, path });
    return forecast?.action === "deny";
  }
}

export function blockedFailure(path: string, consequence: string, status = 1): GitFailure {
  return refusal(`'${path}' is blocked from being read, so ${consequence}`, status);
}

/** One line on stderr, such as `warning: 2 blocked files not added: a, b`. */
export function* noteBlocked({ process }: Repository, paths: readonly string[], fate: string): Task<void> {
  if (paths.length === 0) return;
  const names = [...paths.slice(0, 3), ...(paths.length > 3 ? ["..."] : [])].join(", ");
  yield* process.stderr.write(`warning: ${counted(paths.length, "blocked file")} ${fate}: ${names}\n`);
}
