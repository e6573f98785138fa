import {
  attempt,
  type DirectoryEntry,
  type Eventually,
  type FileType,
  isTask,
  joinPath,
  type Process,
  type Stat,
  SystemError,
  type Task,
  turn,
} from "@x/kernel";

/** Which symbolic links lead the walk on, as the options `-P`, `-H` and `-L` choose. */
export type FollowMode = "never" | "root" | "always";

/** `skip` leaves a directory unentered, and `stop` ends the walk. */
export type WalkVerdict = "skip" | "stop" | undefined;

export type WalkFailure =
  /** `stat`: the file cannot be examined, and is not visited. `list`: the directory is left with no child visited. */
  | { readonly kind: "stat" | "list"; readonly path: string; readonly error: SystemError }
  /** A followed link leads back to `ancestor`, and is not visited. */
  | { readonly kind: "loop"; readonly path: string; readonly ancestor: string };

export interface Walk {
  /** `never` by default. A link that leads nowhere is visited as a link. */
  readonly follow?: FollowMode;
  /** Directories at this depth are visited, but not listed. The root's depth is 0. */
  readonly maxDepth?: number;
  /** Directories of another filesystem than the root's are visited, but not listed. */
  readonly sameDevice?: boolean;
  /** Sees every file, in order of name, and a directory before its children. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a visitor that never steers returns nothing
  enter?(entry: WalkEntry): Eventually<WalkVerdict | void>;
  /** Sees each directory that was not skipped, after its children. */
  // biome-ignore lint/suspicious/noConfusingVoidType: as above
  leave?(entry: WalkEntry): Eventually<WalkVerdict | void>;
  /** Reports a failure; the walk goes on. */
  fail(failure: WalkFailure): Eventually<unknown>;
}

export class WalkEntry {
  /** The root as it was given, then the names below it. */
  readonly path: string;
  /** The last name, without trailing slashes. */
  readonly name: string;
  readonly depth: number;
  readonly parent: WalkEntry | undefined;
  /** If `followed`, the type of what the link leads to. */
  type: FileType;
  /** Whether the name is a symbolic link that the walk followed. */
  followed = false;
  readonly #process: Process;
  #stat: Stat | undefined;

  constructor(process: Process, path: string, { name, type }: DirectoryEntry, parent?: WalkEntry, stat?: Stat) {
    this.#process = process;
    this.path = path;
    this.name = name;
    this.type = type;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.#stat = stat;
  }

  /** The path below the root: empty for the root itself. */
  get relativePath(): string {
    return this.parent?.parent ? `${this.parent.relativePath}/${this.name}` : this.parent ? this.name : "";
  }

  /** Fetched on first use, since `type` is often enough. Throws a `SystemError`. */
  *stat(): Task<Stat> {
    this.#stat ??= yield* this.#process.files.lstat(this.path);
    return this.#stat;
  }

  /** @internal */
  *follow(): Task<void> {
    const stat = yield* attempt(this.#process.files.stat(this.path));
    if (stat instanceof SystemError) {
      if (stat.code === "ENOENT" || stat.code === "ENOTDIR") return;
      throw stat;
    }
    this.#stat = stat;
    this.type = stat.type;
    this.followed = true;
  }
}

interface Frame {
  readonly directory: WalkEntry;
  readonly children: readonly DirectoryEntry[];
  next: number;
}

/** Visits `root` and all that lies under it, depth first. Returns `false` if a visitor stopped it. */
export function* walkTree(process: Process, root: string, walk: Walk): Task<boolean> {
  const rootStat = yield* attempt(process.files.lstat(root));
  if (rootStat instanceof SystemError) {
    yield* report(walk, { kind: "stat", path: root, error: rootStat });
    return true;
  }
  const rootEntry = new WalkEntry(process, root, { name: lastName(root), type: rootStat.type }, undefined, rootStat);
  const frames: Frame[] = [];
  let entry: WalkEntry | undefined = rootEntry;
  while (entry) {
    if (process.budget.tick(4)) yield turn;
    if (!needsExamining(entry, walk) || (yield* examine(entry, walk))) {
      const result = walk.enter?.(entry);
      const verdict = isTask(result) ? yield* result : result;
      if (verdict === "stop") return false;
      if (verdict !== "skip" && entry.type === "directory") {
        frames.push({ directory: entry, children: yield* childrenOf(process, entry, rootEntry, walk), next: 0 });
      }
    }
    entry = undefined;
    while (!entry && frames.length > 0) {
      const frame = frames.at(-1)!;
      const child = frame.children[frame.next++];
      if (child) entry = new WalkEntry(process, joinPath(frame.directory.path, child.name), child, frame.directory);
      else {
        frames.pop();
        const result = walk.leave?.(frame.directory);
        if ((isTask(result) ? yield* result : result) === "stop") return false;
      }
    }
  }
  return true;
}

function lastName(path: string): string {
  return path.split("/").findLast((name) => name !== "") ?? "/";
}

function needsExamining({ type, depth }: WalkEntry, { follow, sameDevice }: Walk): boolean {
  if (type === "symlink") return follow === "always" || (follow === "root" && depth === 0);
  return type === "directory" && (follow === "always" || sameDevice === true);
}

/** Follows a link and fetches a directory's identity. Tells whether the entry is to be visited. */
function* examine(entry: WalkEntry, walk: Walk): Task<boolean> {
  const { path } = entry;
  const error = entry.type === "symlink" ? yield* attempt(entry.follow()) : yield* attempt(entry.stat());
  if (error instanceof SystemError) {
    yield* report(walk, { kind: "stat", path, error });
    return false;
  }
  if (entry.type !== "directory" || walk.follow !== "always") return true;
  const { device, inode } = yield* entry.stat();
  for (let ancestor = entry.parent; ancestor; ancestor = ancestor.parent) {
    const stat = yield* ancestor.stat();
    if (stat.inode !== inode || stat.device !== device) continue;
    yield* report(walk, { kind: "loop", path, ancestor: ancestor.path });
    return false;
  }
  return true;
}

function* childrenOf(process: Process, directory: WalkEntry, root: WalkEntry, walk: Walk): Task<DirectoryEntry[]> {
  if (directory.depth >= (walk.maxDepth ?? Number.POSITIVE_INFINITY)) return [];
  if (walk.sameDevice && (yield* directory.stat()).device !== (yield* root.stat()).device) return [];
  const children = yield* attempt(process.files.list(directory.path));
  if (!(children instanceof SystemError)) return children;
  yield* report(walk, { kind: "list", path: directory.path, error: children });
  return [];
}

function* report(walk: Walk, failure: WalkFailure): Task<void> {
  const result = walk.fail(failure);
  if (isTask(result)) yield* result;
}
