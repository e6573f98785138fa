import type { ContentLoader, Layer } from "@x/fs";
import { innerPath, type Memo, outerPath, versionOf } from "@x/fs/internal";
import {
  type Attributes,
  attempt,
  type DirectoryEntry,
  done,
  type FileHandle,
  type FileSystem,
  joinPath,
  just,
  type NewEntry,
  noBytes,
  parentOf,
  runTaskSync,
  type Stat,
  type Survey,
  type Surveyor,
  SystemError,
  type Task,
} from "@x/kernel";
import { directoriesAbove, parentsFirst } from "../paths.ts";
import { type FileState, isDirectory, stampOf, statOf } from "../staging/file-state.ts";
import type { Stage } from "../staging/stage.ts";
import type { Intent } from "../staging/staged-file-system.ts";
import type { View } from "../staging/view.ts";
import { Writers } from "../staging/writers.ts";
import { copyEntry, dress, moveTree, namesIn, place, removeTree, writeFile } from "./copy.ts";
import { Follower, missed } from "./follower.ts";
import { LiveSurveys } from "./live-survey.ts";
import type { Upper } from "./upper.ts";

/** Such a file is written once. Another may be written through a mapping of memory, which raises no event. */
const isInstalledSource = /\/(node_modules|site-packages)\/.*\.([cm]?[jt]sx?|json|map|md|css|html|pyi?|h)$/;
const maxSourceBytes = 2 ** 20;

/** A stage as an overlay of Linux's, which the shell and real programs read and write together. */
export class LiveView implements View {
  isWitnessed = true;
  readonly upper: Upper;
  readonly follower: Follower;
  readonly #stage: Stage;
  readonly #files: FileSystem;
  readonly #surveys: LiveSurveys;
  readonly #writers = new Writers();
  /** The size that the workspace last saw of a file, which is as far as it reads while a program appends. */
  #lastSeen = { path: "", size: 0 };

  constructor(stage: Stage, files: FileSystem, upper: Upper) {
    this.#stage = stage;
    this.#files = files;
    this.upper = upper;
    this.follower = new Follower(stage, files, upper);
    this.#surveys = new LiveSurveys(stage, files, upper);
  }

  /** Takes on all that the stage's present view shows. Its entries must be up to date. */
  *imitate(view: View): Task<void> {
    const files = this.#files;
    const firstNames = new Map<number, string>();
    const shown: [string, Stat][] = [];
    for (const path of parentsFirst(this.#stage.ledger.all.keys())) {
      if (path !== "/" && (yield* statOf(view, parentOf(path)))?.type !== "directory") continue;
      const stat = yield* view.stat(path);
      const twin = stat && stat.links > 1 && view.memo(path) ? firstNames.get(stat.inode) : undefined;
      if (!stat || twin) yield* removeTree(files, path);
      if (twin) yield* files.link(twin, path);
      else if (stat && (stat.type !== "file" || view.memo(path))) yield* copyEntry(view, files, path, stat);
      if (stat?.type === "file" && !twin) firstNames.set(stat.inode, path);
      if (stat) shown.push([path, stat]);
      else this.upper.accept(path);
    }
    for (const [path, stat] of shown.toReversed()) yield* dress(files, path, stat);
    for (const [path] of shown) this.upper.accept(path, { ...view.memo(path) });
  }

  get beingWritten(): string[] {
    return this.#writers.paths;
  }

  layer(): Layer {
    return {
      base: this.#stage.disk,
      touched: (directory) => runTaskSync(this.#touchedIn(directory)),
      expected: () => undefined,
      inodeOf: ({ inode }) => inode,
    };
  }

  memo(path: string): Memo | undefined {
    const isUpper = this.upper.get(path)?.size !== undefined || this.upper.has(path);
    // A directory in which nothing shows from beneath may be closed to its owner.
    return isUpper || !runTaskSync(this.#stage.statOnDisk(path)) ? (this.upper.get(path)?.memo ?? {}) : undefined;
  }

  storedAt(): undefined {
    return undefined;
  }

  standsOnDisk(path: string): Task<boolean> {
    return just(path === "/" || isDirectory(this.#stage.ledger.get(parentOf(path))?.disk));
  }

  lagsBehind(path: string, stat: Stat): boolean {
    if (stat.type === "directory" || !this.follower.lagsBehind(path, stat)) return false;
    return this.upper.has(path) || runTaskSync(statOf(this.#files, path))?.ctime !== stat.ctime;
  }

  stat(path: string): Task<Stat | undefined> {
    return this.isWitnessed ? this.#files.stat(path) : this.#statAsOwner(path);
  }

  list(path: string): Task<DirectoryEntry[]> {
    return this.isWitnessed ? this.#files.list(path) : this.#asOwner(path, () => this.#files.list(path));
  }

  survey(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    return this.#surveys.of(path, surveyor);
  }

  /** The disk knows what its own absolute links mean. */
  *readLink(path: string): Task<string> {
    const isDisks = !this.upper.has(path) && (yield* this.#stage.statOnDisk(path))?.type === "symlink";
    return yield* isDisks ? this.#stage.disk.readLink(path) : this.#files.readLink(path);
  }

  open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    if (access !== "read") return this.#openWriter(path, access);
    return this.isWitnessed ? this.#openReader(path) : this.#openAsOwner(path);
  }

  create(path: string, entry: NewEntry): Task<void> {
    return this.#change(path, "replace", this.#files.create(path, entry), { written: entry.type === "file" });
  }

  link(existing: string, path: string): Task<void> {
    return this.#change(existing, "edit", this.#change(path, "replace", this.#files.link(existing, path)));
  }

  *remove(path: string): Task<void> {
    yield* this.#change(path, "remove", this.#files.remove(path));
    this.#writers.forget(path);
  }

  *rename(from: string, to: string): Task<void> {
    if (from === to) return;
    const destinationOf = (path: string): string => outerPath(to, innerPath(from, path));
    const moved = yield* this.#treeAt(from);
    yield* this.#touch(to, "replace");
    for (const [path] of moved) {
      yield* this.#touch(path, "edit");
      yield* this.#touch(destinationOf(path), "keep");
    }
    const memos = moved.map(([path]) => ({ written: this.upper.get(path)?.memo.written ?? false }));
    yield* moveTree(this.#files, from, to);
    for (const [index, [path, isDirectory]] of moved.entries()) {
      this.upper.accept(destinationOf(path), memos[index]);
      if (!isDirectory && this.#stage.ledger.get(path)) this.#stage.move(path, destinationOf(path));
    }
    this.upper.accept(from);
    this.#writers.move(from, to);
  }

  setAttributes(path: string, attributes: Attributes): Task<void> {
    const written = attributes.mtime === undefined && (this.upper.get(path)?.memo.written ?? false);
    return this.#change(path, "keep", this.#files.setAttributes(path, attributes), { written });
  }

  reveal(path: string, hasMoved: boolean): void {
    const follow = (): Task<void> => this.follower.force(path, true);
    runTaskSync(attempt(this.#asOwner(path, follow)));
    // What a program has added since an apply began is built on what was applied.
    const known = this.upper.news.has(path) ? this.upper.get(path) : undefined;
    if (known) known.follows = hasMoved ? missed : stampOf(runTaskSync(this.#stage.statOnDisk(path)));
    this.#writers.forget(path);
  }

  /** Each removed name has an entry, and is shown as that. */
  standOver(): Task<void> {
    return done;
  }

  show(path: string, state: FileState | undefined, content?: ContentLoader): Task<void> {
    return this.#asOwner(path, () => this.#show(path, state, content));
  }

  /** Puts in the store the sources among the news that belong to installed packages. */
  *storeInstalled(): Task<void> {
    for (const path of this.upper.news) {
      const { memo, size = Infinity } = this.upper.get(path) ?? {};
      if (!memo || memo.hash || size > maxSourceBytes || !isInstalledSource.test(path)) continue;
      const content = yield* attempt(this.#stage.contents.addFile(this.#files, path, size));
      if (!(content instanceof SystemError)) memo.hash = content.hash;
    }
  }

  /** Lets programs rename a directory, which Linux refuses them while any of it lies on the disk. */
  *loosen(directory: string, isFree: (path: string) => boolean): Task<void> {
    const aside = `${directory}.nacre-moving`;
    if (directory === "/" || (yield* this.#files.stat(aside))) return;
    if (!(yield* this.#treeAt(directory)).every(([path]) => isFree(path))) return;
    const files = this.#files;
    function* thereAndBack(): Task<void> {
      try {
        yield* moveTree(files, directory, aside);
      } finally {
        yield* moveTree(files, aside, directory);
      }
    }
    yield* this.upper.keeping(directory, thereAndBack());
    // What has been copied up on the way is still only the disk's.
    for (const [path] of yield* this.#treeAt(directory))
      if (!this.upper.get(path)) this.upper.accept(path, {}, stampOf(yield* this.#stage.statOnDisk(path)));
  }

  *#show(path: string, state: FileState | undefined, content: ContentLoader | undefined): Task<void> {
    const files = this.#files;
    const before = yield* statOf(files, path);
    const isShown = content && !this.upper.hasNews(path) && this.upper.get(path)?.memo.hash === content.hash;
    if (!state) yield* before ? removeTree(files, path) : done;
    else if (content) yield* isShown ? done : writeFile(files, path, content.open!);
    else if (state.type === "file" || state.type === "device") yield* attempt(this.follower.force(path));
    else yield* place(files, path, state, state.target);
    if (state?.type === "directory" && before?.type !== "directory") yield* this.follower.followWithin(path);
    if (state) yield* dress(files, path, state);
    this.upper.accept(path, content && { hash: content.hash!, written: !state!.dated });
    this.upper.news.delete(path);
  }

  *#touchedIn(directory: string): Task<string[]> {
    if (!this.upper.has(directory)) return [];
    const shown = new Set(yield* namesIn(this.#files, directory));
    const hidden = (yield* namesIn(this.#stage.disk, directory)).filter((name) => !shown.has(name));
    return [...hidden, ...[...shown].filter((name) => this.upper.has(joinPath(directory, name)))];
  }

  *#touch(path: string, intent: Intent): Task<void> {
    // What a program has done there must not pass for the shell's doing.
    this.upper.hasNews(path);
    if (this.isWitnessed) yield* this.#stage.touch(path, intent);
  }

  *#change(path: string, intent: Intent, change: Task<void>, memo: Memo = {}): Task<void> {
    yield* this.#touch(path, intent);
    yield* change;
    this.upper.accept(path, memo);
  }

  *#openReader(path: string): Task<FileHandle> {
    const handle = yield* this.#files.open(path, "read");
    const onDisk = this.#stage.ledger.get(path) ? undefined : yield* this.#stage.statOnDisk(path);
    if (onDisk) this.#stage.read(path, this.lagsBehind(path, onDisk) ? "earlier" : versionOf(onDisk));
    return handle;
  }

  *#openWriter(path: string, access: "write" | "replace"): Task<FileHandle> {
    yield* this.#touch(path, access === "write" ? "edit" : "replace");
    const opened = yield* attempt(this.#files.open(path, access));
    const handle = opened instanceof SystemError ? yield* this.#openCopy(path, access, opened) : opened;
    this.#writers.add(handle, path);
    this.upper.accept(path, { written: true });
    const close = handle.close.bind(handle);
    handle.close = () => this.#closeWriter(handle, close());
    return handle;
  }

  /** Linux copies up no file of another owner or group, but lets a copy of ours take its place. */
  *#openCopy(path: string, access: "write" | "replace", failure: SystemError): Task<FileHandle> {
    const { disk } = this.#stage;
    const stat = failure.code === "EIO" && !this.upper.has(path) ? yield* statOf(disk, path) : undefined;
    if (stat?.type !== "file") throw failure;
    yield* copyEntry(disk, this.#files, path, stat);
    yield* dress(this.#files, path, stat);
    return yield* this.#files.open(path, access);
  }

  *#closeWriter(handle: FileHandle, close: Task<void>): Task<void> {
    const path = this.#writers.take(handle);
    yield* close;
    if (path === undefined) return;
    this.upper.accept(path, { written: true });
    yield* this.#stage.touch(path, "keep");
  }

  *#treeAt(root: string): Task<[path: string, isDirectory: boolean][]> {
    const found: [string, boolean][] = [[root, (yield* this.#files.stat(root))?.type === "directory"]];
    for (const [path, isDirectory] of found)
      for (const { name, type } of isDirectory ? yield* this.#files.list(path) : [])
        found.push([joinPath(path, name), type === "directory"]);
    return found;
  }

  *#statAsOwner(path: string): Task<Stat | undefined> {
    const stat = yield* this.#asOwner(path, () => this.#files.stat(path));
    this.#lastSeen = { path, size: stat?.size ?? 0 };
    // Of a file's names, the one that came from the disk keeps the disk's number.
    return stat?.type === "file" && stat.links > 1 ? { ...stat, inode: this.upper.inodeOf(path) ?? stat.inode } : stat;
  }

  *#openAsOwner(path: string): Task<FileHandle> {
    const most = this.#lastSeen.path === path ? this.#lastSeen.size : Infinity;
    this.#lastSeen = { path: "", size: 0 };
    const handle = yield* this.#asOwner(path, () => this.#files.open(path, "read"));
    const read = handle.read.bind(handle);
    handle.read = (position, length) =>
      position < most ? read(position, Math.min(length, most - position)) : just(noBytes);
    return handle;
  }

  /** Modes bind scripts, but not the workspace, which opens up what is in its way for as long as it needs to. */
  *#asOwner<T>(path: string, work: () => Task<T>): Task<T> {
    const outcome = yield* attempt(work());
    if (!(outcome instanceof SystemError)) return outcome;
    if (outcome.code !== "EACCES") throw outcome;
    const opened: [string, number, number][] = [];
    try {
      for (const step of parentsFirst([path, ...directoriesAbove(path)])) {
        const stat = yield* this.#files.stat(step);
        const needed = stat?.type === "directory" ? 0o700 : 0o600;
        if (!stat || stat.type === "symlink" || (stat.mode & needed) === needed) continue;
        yield* this.#files.setAttributes(step, { mode: stat.mode | needed });
        opened.unshift([step, stat.mode, stat.mode | needed]);
      }
      const value = yield* work();
      const own = opened.find(([step]) => step === path);
      return own && isStat(value) ? { ...value, mode: own[1] } : value;
    } finally {
      for (const [step, mode, lent] of opened) {
        if ((yield* statOf(this.#files, step))?.mode !== lent) continue;
        yield* this.#files.setAttributes(step, { mode });
        const { memo, follows, isCopy } = this.upper.get(step) ?? {};
        this.upper.accept(step, memo, isCopy ? follows : undefined);
      }
    }
  }
}

function isStat(value: unknown): value is Stat {
  return typeof value === "object" && value !== null && "mode" in value;
}
