import {
  attempt,
  type Clues,
  type DirectoryEntry,
  type Eventually,
  type FileType,
  isTask,
  joinPath,
  type Listed,
  type Process,
  Scout,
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
  /** Set if the visitors change no file and need no times of access. The walk then uses what the filesystem knows. */
  readonly isPassive?: boolean;
  /** Set if the walk reads each regular file. With clues, a passive one may pass over those that cannot hold them. */
  readonly reads?: Clues | boolean;
  /** Picks the children of a directory that are to be visited. It may see a directory before `enter` does. */
  choose?(directory: WalkEntry, children: readonly DirectoryEntry[]): Eventually<readonly DirectoryEntry[]>;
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
  /** A directory's listing, once a passive walk has it. */
  listed: Listed | undefined;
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

  /** For `openInput`, to open a regular file for less. */
  get listedIn(): Listed | undefined {
    return this.type === "file" && !this.followed ? this.parent?.listed : undefined;
  }

  /** `stat`, if it can be had without waiting. */
  get knownStat(): Stat | undefined {
    return this.#stat ?? this.parent?.listed?.survey.stat?.(this.name);
  }

  /** Fetched on first use, since `type` is often enough. Throws a `SystemError`. */
  *stat(): Task<Stat> {
    this.#stat ??= this.knownStat ?? (yield* this.#process.files.lstat(this.path));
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
  /** The frames of children that were opened before their turn, by index, and the first that has not been considered. */
  early?: Map<number, Frame>;
  ahead: number;
  next: number;
}

/** How many entries a slow filesystem is told of before their turn comes. */
const entriesAhead = 256;

/** Visits `root` and all that lies under it, depth first. Returns `false` if a visitor stopped it. */
export function* walkTree(process: Process, root: string, walk: Walk): Task<boolean> {
  const rootStat = yield* attempt(process.files.lstat(root));
  if (rootStat instanceof SystemError) {
    yield* report(walk, { kind: "stat", path: root, error: rootStat });
    return true;
  }
  let entry: WalkEntry | undefined = new WalkEntry(
    process,
    root,
    { name: lastName(root), type: rootStat.type },
    undefined,
    rootStat,
  );
  const lister = new Lister(process, walk, entry);
  const frames: Frame[] = [];
  let early: Frame | undefined;
  while (entry) {
    if (process.budget.tick(4)) yield turn;
    if (!needsExamining(entry, walk) || (yield* examine(entry, walk))) {
      const result = walk.enter?.(entry);
      const verdict = isTask(result) ? yield* result : result;
      if (verdict === "stop") return false;
      if (verdict !== "skip" && entry.type === "directory") {
        const frame = early ?? (yield* lister.open(entry));
        if (lister.looksAhead && frames.length > 0) yield* lister.lookAhead(frames.at(-1)!);
        frames.push(frame);
      }
    }
    entry = undefined;
    while (!entry && frames.length > 0) {
      const frame = frames.at(-1)!;
      early = frame.early?.get(frame.next);
      frame.early?.delete(frame.next);
      if (frame.next < frame.children.length) entry = early?.directory ?? childOf(process, frame, frame.next);
      else {
        frames.pop();
        const result = walk.leave?.(frame.directory);
        if ((isTask(result) ? yield* result : result) === "stop") return false;
      }
      frame.next++;
    }
  }
  return true;
}

function childOf(process: Process, { directory, children }: Frame, index: number): WalkEntry {
  const child = children[index]!;
  return new WalkEntry(process, joinPath(directory.path, child.name), child, directory);
}

/** Finds the children that a walk is to visit. */
class Lister {
  readonly looksAhead: boolean;
  readonly #process: Process;
  readonly #walk: Walk;
  readonly #root: WalkEntry;
  readonly #scout: Scout | undefined;

  constructor(process: Process, walk: Walk, root: WalkEntry) {
    this.#process = process;
    this.#walk = walk;
    this.#root = root;
    this.#scout = walk.isPassive ? new Scout(process) : undefined;
    this.looksAhead = this.#scout?.readsAhead ?? false;
  }

  *open(directory: WalkEntry): Task<Frame> {
    const frame = yield* attempt(this.#list(directory));
    if (frame instanceof SystemError) yield* report(this.#walk, { kind: "list", path: directory.path, error: frame });
    if (frame && !(frame instanceof SystemError)) return frame;
    return { directory, children: [], ahead: 0, next: 0 };
  }

  /** Opens the next few directories among a frame's children, so that their files are on the way by their turn. */
  *lookAhead(frame: Frame): Task<void> {
    frame.early ??= new Map();
    const { early } = frame;
    let count = [...early.values()].reduce((sum, { children }) => sum + children.length + 1, 0);
    for (frame.ahead = Math.max(frame.ahead, frame.next); count < entriesAhead; frame.ahead++) {
      const child = frame.children[frame.ahead];
      if (!child) return;
      if (
        child.type !== "directory" ||
        !this.#scout!.mayRead(joinPath(frame.directory.listed!.path, child.name), "list")
      )
        continue;
      // A failure is met again in its turn, and reported then.
      const opened = yield* attempt(this.#list(childOf(this.#process, frame, frame.ahead)));
      if (!opened || opened instanceof SystemError) continue;
      early.set(frame.ahead, opened);
      count += opened.children.length + 1;
    }
  }

  *#list(directory: WalkEntry): Task<Frame | undefined> {
    const [walk, scout] = [this.#walk, this.#scout];
    const { maxDepth = Number.POSITIVE_INFINITY, reads } = walk;
    if (directory.depth >= maxDepth) return undefined;
    if (walk.sameDevice && (yield* directory.stat()).device !== (yield* this.#root.stat()).device) return undefined;
    const parent = directory.followed ? undefined : directory.parent?.listed;
    const listed =
      scout && (yield* parent ? scout.listIn(parent, directory.name, directory.path) : scout.list(directory.path));
    directory.listed = listed;
    const all = listed?.survey.entries ?? (yield* this.#process.files.list(directory.path));
    const chosen = walk.choose?.(directory, all) ?? all;
    let children = isTask(chosen) ? yield* chosen : chosen;
    if (listed && typeof reads === "object") children = yield* scout.sift(listed, children, reads);
    const descends = directory.depth + 1 < maxDepth;
    if (!listed && descends) yield* this.#process.files.expectIn(directory.path, children, Boolean(reads));
    if (listed && scout.readsAhead) {
      scout.expectIn(
        listed,
        children.filter(({ type }) => (type === "directory" ? descends : reads)),
      );
    }
    return { directory, children, ahead: 0, next: 0 };
  }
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

function* report(walk: Walk, failure: WalkFailure): Task<void> {
  const result = walk.fail(failure);
  if (isTask(result)) yield* result;
}
