import { attempt, call, compareText, joinPath, type Process, type Stat, SystemError, type Task, turn } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { identityOf } from "../names.ts";
import type { Options } from "./options.ts";

export interface Branch {
  readonly name: string;
  readonly path: string;
  readonly stat: Stat;
  /** For a link, its text and what it leads to. For another file, `resolved` is `stat`. */
  readonly target: string | undefined;
  readonly resolved: Stat | undefined;
  size: number;
  children: Branch[];
  note?: string;
}

export function isDirectory({ resolved }: Branch): boolean {
  return resolved?.type === "directory";
}

/** Reads the part of a tree that the options select, in their order. */
export class Scanner {
  failed = false;
  readonly #process: Process;
  readonly #options: Options;
  readonly #seen = new Set<string>();

  constructor(process: Process, options: Options) {
    this.#process = process;
    this.#options = options;
  }

  *scan(path: string): Task<Branch | undefined> {
    const root = yield* this.#examine(path, this.#options.fullPath ? path.replace(/(?<=[^/])\/+$/, "") : path);
    if (root) yield* this.#fill(root, 1, false);
    else this.failed = true;
    return root && { ...root, target: undefined };
  }

  *#examine(name: string, path: string): Task<Branch | undefined> {
    const { files, budget } = this.#process;
    if (budget.tick(8)) yield turn;
    const stat = yield* files.probe(path, false);
    if (!stat) return undefined;
    this.#process.hold(300);
    const target = stat.type === "symlink" ? yield* files.readLink(path) : undefined;
    return {
      name,
      path,
      stat,
      target,
      resolved: target ? yield* files.probe(path) : stat,
      size: stat.size,
      children: [],
    };
  }

  *#fill(parent: Branch, depth: number, matched: boolean): Task<void> {
    const { all, directoriesOnly, include, exclude, matchDirectories, fileLimit, prune, sums, maxDepth } =
      this.#options;
    const entries = yield* attempt(this.#process.files.list(parent.path));
    if (entries instanceof SystemError) {
      this.failed ||= entries.code !== "ENOTDIR";
      parent.note = "error opening dir";
      return;
    }
    if (parent.resolved) this.#seen.add(identityOf(parent.resolved));
    if (depth < maxDepth) yield* this.#process.files.expectIn(parent.path, entries);
    const children: Branch[] = [];
    for (const { name } of entries) {
      const child = all || !name.startsWith(".") ? yield* this.#examine(name, joinPath(parent.path, name)) : undefined;
      if (!child || this.#matches(child, exclude)) continue;
      if (
        isDirectory(child) ||
        (!directoriesOnly && (matched || include.length === 0 || this.#matches(child, include)))
      )
        children.push(child);
    }
    if (fileLimit && children.length > fileLimit) {
      parent.note = `${children.length} entries exceeds filelimit, not opening dir`;
      return;
    }
    for (const child of children.sort((one, other) => this.#compare(one, other))) {
      const whole = matchDirectories && this.#matches(child, include);
      if (depth < maxDepth && this.#enters(parent, child)) yield* call(this.#fill(child, depth + 1, matched || whole));
      if (prune && !directoriesOnly && isDirectory(child) && child.children.length === 0 && !whole) continue;
      parent.children.push(child);
      if (sums) parent.size += child.size;
    }
  }

  #enters(parent: Branch, child: Branch): boolean {
    const { resolved, target } = child;
    if (resolved?.type !== "directory" || (this.#options.sameDevice && resolved.device !== parent.resolved?.device))
      return false;
    if (target === undefined) return true;
    if (!this.#options.follow) return false;
    if (this.#seen.has(identityOf(resolved))) child.note = "recursive, not followed";
    return child.note === undefined;
  }

  #matches(branch: Branch, patterns: readonly string[]): boolean {
    const names = isDirectory(branch) ? [branch.name, `${branch.name}/`] : [branch.name];
    return patterns
      .flatMap((pattern) => pattern.split("|"))
      .some((pattern) => {
        const glob = compileGlob(pattern, { ignoreCase: this.#options.ignoreCase });
        return names.some((name) => glob.matches(name, this.#process.budget));
      });
  }

  #compare(one: Branch, other: Branch): number {
    const { directoriesFirst, filesFirst, byVersion, byTime, byChange, reverse, unsorted } = this.#options;
    if (unsorted) return 0;
    const kinds = Number(isDirectory(one)) - Number(isDirectory(other));
    if (kinds !== 0 && (directoriesFirst || filesFirst)) return directoriesFirst ? -kinds : kinds;
    const key =
      this.#options.sort ?? ((byVersion && "version") || (byTime && "mtime") || (byChange && "ctime") || "name");
    let order = 0;
    if (key === "version") order = compareText(padNumbers(one.name), padNumbers(other.name));
    else if (key === "size") order = other.size - one.size;
    else if (key !== "name") order = Math.floor(one.stat[key] / 1000) - Math.floor(other.stat[key] / 1000);
    return (order || compareText(one.name, other.name)) * (reverse ? -1 : 1);
  }
}

function padNumbers(name: string): string {
  return name.replace(/\d+/g, (digits) => digits.padStart(32, "0"));
}
