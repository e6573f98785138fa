import type { ContentLoader } from "@x/fs";
import { versionOf } from "@x/fs/internal";
import type { DiskFileSystem } from "@x/host-node";
import { attempt, encode, nameOf, parentOf, type Stat, SystemError, type Task } from "@x/kernel";
import { scanFile } from "@x/review/content";
import type { Mount } from "../layout/layout.ts";
import { directoriesAbove, parentsFirst } from "../paths.ts";
import type { ContentStore } from "../store/content-store.ts";
import { hashOf } from "../store/hash.ts";
import { type FileState, isDirectory, isSame, lastingStampOf, stampOf, stateOf, statOf } from "./file-state.ts";
import { authorshipOf, type Entry, isChange, Ledger } from "./ledger.ts";
import { Reads } from "./reads.ts";
import { type Intent, StagedFileSystem, type Witness } from "./staged-file-system.ts";
import type { View } from "./view.ts";

/** No copy is kept of a larger file that is changed, so a change to it on the disk cannot be merged. */
const maxBaseBytes = 32 * 2 ** 20;
/** A removed file is needed only if it is as small as one of git's references. */
const maxRemovedBytes = 256;
const merged = { base: undefined, clash: undefined } as const;

/** One directory of the host whose writes are staged: what scripts see of it, and the account of how that differs. */
export class Stage implements Witness {
  readonly mount: Mount;
  readonly disk: DiskFileSystem;
  /** It is in memory until a real program needs to share it. */
  view: View;
  readonly contents: ContentStore;
  readonly ledger = new Ledger();
  readonly reads = new Reads();
  /** The paths that have got an entry since the disk was last looked at. */
  readonly entered = new Set<string>();
  /** The paths that scripts have touched since their entries were brought up to date. */
  readonly #touched = new Set<string>();
  /** The staged files that have several names. A write through one changes them all. */
  readonly #linked = new Set<string>();

  constructor(mount: Mount, disk: DiskFileSystem, contents: ContentStore) {
    this.mount = mount;
    this.disk = disk;
    this.contents = contents;
    this.view = new StagedFileSystem(disk, this);
  }

  /** Whether there is nothing to keep in step with the disk. The root's entry never goes. */
  get isEmpty(): boolean {
    return this.ledger.all.size <= 1 && this.ledger.changed.size === 0 && !this.isTouched;
  }

  get isTouched(): boolean {
    return this.#touched.size > 0 || this.view.beingWritten.length > 0;
  }

  isTouchedAt(path: string): boolean {
    return this.#touched.has(path);
  }

  *touch(path: string, intent: Intent): Task<void> {
    // A review may come between the pieces of a large copy, and drop the entry.
    do {
      yield* this.enter(path, intent);
      const { disk, staged } = this.ledger.get(path)!;
      const most = intent === "remove" ? maxRemovedBytes : maxBaseBytes;
      if (intent !== "keep" && disk && disk.size <= most && isSame(disk, staged)) yield* this.#readBase(path, true);
    } while (!this.ledger.get(path));
    this.#touched.add(path);
  }

  *copy(path: string, { size }: Stat): Task<ContentLoader> {
    yield* this.enter(path);
    const content = yield* this.contents.addFile(this.disk, path, size);
    const entry = this.ledger.get(path);
    if (entry?.disk?.hash === "" && entry.stamp.startsWith(stampOf(yield* this.statOnDisk(path))))
      this.#learnBase(path, { ...entry.disk, hash: content.hash });
    return content.loader;
  }

  move(from: string, to: string): void {
    const source = this.ledger.get(from)!;
    const origin = source.from ?? (source.disk && from);
    if (origin !== undefined) this.ledger.update(to, { from: origin === to ? undefined : origin });
  }

  read(path: string, version: string): void {
    this.reads.note(path, version);
  }

  reset(): void {
    for (const path of this.ledger.all.keys()) this.#touched.add(path);
  }

  /** Makes sure that a path has an entry. To throw away a version that it has not seen, the agent has no base. */
  *enter(path: string, intent: Intent = "keep"): Task<void> {
    if (this.ledger.get(path)) return;
    if (path !== "/") yield* this.enter(parentOf(path));
    const stat = (yield* this.view.standsOnDisk(path)) ? yield* this.statOnDisk(path) : undefined;
    const disk = stat?.type === "symlink" ? yield* this.#describeOnDisk(path, stat, false) : stat && stateOf(stat);
    const discards = intent === "replace" || intent === "remove";
    const isBlind = stat && ((discards && this.reads.isStale(path, stat)) || this.view.lagsBehind(path, stat));
    const entry = { staged: disk, disk, stamp: lastingStampOf(stat), serial: 0 };
    this.ledger.set(path, isBlind ? { ...entry, base: "unknown" } : entry);
    this.entered.add(path);
  }

  /** Brings the entries up to date with what scripts have done, and gives the paths that they touched. */
  *settle(serial: number): Task<Set<string>> {
    const touched = new Set([...this.#touched, ...this.view.beingWritten]);
    if ([...touched].some((path) => this.#linked.has(path))) for (const path of this.#linked) touched.add(path);
    const paths = parentsFirst(touched).filter((path) => this.ledger.get(path));
    const firstNames = new Map<number, string>();
    const vanished = new Set<string>();
    for (const path of paths) {
      const stat = yield* this.view.stat(path);
      const isLinked = stat?.type === "file" && stat.links > 1 && this.view.memo(path) !== undefined;
      if (isLinked && !firstNames.has(stat.inode)) firstNames.set(stat.inode, path);
      this.#linked[isLinked ? "add" : "delete"](path);
      const state = stat && (yield* attempt(this.#describeInView(path, stat)));
      // A program that is still running has just taken it away, which the next pass hears of.
      if (state instanceof SystemError && state.code === "ENOENT") continue;
      if (state instanceof SystemError) throw state;
      const staged = isLinked ? { ...state!, link: firstNames.get(stat.inode) } : state;
      yield* this.#readBase(path, staged?.type === "file" && staged.hash !== this.ledger.get(path)!.disk?.hash);
      const entry = this.ledger.get(path)!;
      if (entry.staged?.type === "file" && !staged && isChange(entry))
        vanished.add(entry.staged.hash).add(entry.from ?? "");
      const authorship = isSame(staged, entry.staged) ? {} : { serial, authored: undefined };
      this.ledger.set(path, { ...entry, ...authorship, staged, from: staged && entry.from });
    }
    for (const path of paths) if (isDirectory(this.ledger.get(path)!.staged)) yield* this.#anchor(path);
    if (vanished.size > 0) this.#renewDeletions(vanished, serial);
    this.#touched.clear();
    return touched;
  }

  /** Once its destination has gone, what was shown as a move is a deletion, and that is a new change. */
  #renewDeletions(vanished: ReadonlySet<string>, serial: number): void {
    for (const path of [...this.ledger.changed]) {
      const { staged, disk } = this.ledger.get(path)!;
      if (!staged && disk?.type === "file" && (vanished.has(path) || vanished.has(disk.hash)))
        this.ledger.update(path, { serial });
    }
  }

  /** Looks at the disk, and tells whether it has changed there. Parents must have been looked at first. */
  *refresh(path: string): Task<boolean> {
    const entry = this.ledger.get(path)!;
    const isReachable = path === "/" || isDirectory(this.ledger.get(parentOf(path))!.disk);
    const stat = isReachable ? yield* this.statOnDisk(path) : undefined;
    if (stampOf(stat) === entry.stamp) return false;
    const disk = stat && (yield* this.#describeOnDisk(path, stat, entry.staged?.type === "file"));
    const hasMoved = !isSame(disk, entry.disk);
    // What comes and goes in a directory matters only if the directory is to go.
    if (!hasMoved && isDirectory(disk) && isDirectory(entry.staged)) return false;
    const wasRead = entry.disk?.type !== "file" || entry.disk.hash !== "";
    const base = entry.base ?? (wasRead ? (entry.disk ?? "absent") : "unknown");
    this.ledger.update(path, { disk, stamp: lastingStampOf(stat), ...(hasMoved && { base }) });
    return hasMoved || isDirectory(disk);
  }

  /** Puts in the agent's view something that is made from its change and the disk as it now is. */
  *restage(path: string, staged: FileState | undefined, fields: Partial<Entry> = {}): Task<void> {
    yield* this.enter(path);
    if (staged) yield* this.#makeParents(path);
    yield* this.#readBase(path, staged?.type === "file");
    const entry = this.ledger.get(path)!;
    const authored = entry.serial > 0 ? authorshipOf(path, entry) : undefined;
    const news = entry.news === "clash" ? undefined : entry.news;
    this.ledger.set(path, { ...entry, ...merged, staged, authored, news, ...fields });
    yield* this.show(path);
  }

  /** `restage`, for new content. The file keeps its mode unless it is given one. */
  *restageBytes(path: string, bytes: Uint8Array, fields: Partial<Entry> = {}, mode?: number): Task<void> {
    yield* this.enter(path);
    const { staged, disk } = this.ledger.get(path)!;
    const model = [staged, disk].find((state) => state?.type === "file");
    const { hash, size } = this.contents.add(bytes);
    const mtime = hash === model?.hash ? model.mtime : Date.now();
    yield* this.restage(path, { type: "file", mode: mode ?? model?.mode ?? 0o644, size, mtime, hash }, fields);
  }

  /** Drops whatever is staged at a path, so that the disk shows there. */
  *revert(path: string): Task<void> {
    const entry = this.ledger.get(path);
    if (!entry) return;
    if (entry.disk) yield* this.#makeParents(path);
    const holdsEntries = path === "/" || (isDirectory(entry.disk) && this.ledger.childrenOf(path).size > 0);
    if (holdsEntries || (entry.disk?.type === "file" && this.view.beingWritten.includes(path))) {
      yield* this.#readBase(path, true);
      const { disk, stamp } = this.ledger.get(path)!;
      this.ledger.set(path, { staged: disk, disk, stamp, serial: 0 });
      return yield* this.show(path);
    }
    for (const gone of this.ledger.treeAt(path).reverse()) {
      this.ledger.delete(gone);
      this.#linked.delete(gone);
    }
    this.view.reveal(path, entry.base !== undefined && !isSame(entry.staged, entry.disk));
    const parent = parentOf(path);
    const isLast = parent !== "/" && this.ledger.childrenOf(parent).size === 0;
    if (isLast && !isChange(this.ledger.get(parent)!)) yield* this.revert(parent);
  }

  /** Takes back the entries that an earlier process saved. */
  *restore(entries: ReadonlyMap<string, Entry>): Task<void> {
    const paths = parentsFirst(entries.keys());
    for (const path of paths) this.ledger.set(path, entries.get(path)!);
    for (const path of paths)
      if (path === "/" || isDirectory(entries.get(parentOf(path))?.staged)) yield* this.show(path);
    for (const path of paths) {
      const { link, hash } = entries.get(path)!.staged ?? {};
      if (link === undefined || entries.get(link)?.staged?.hash !== hash) continue;
      this.#linked.add(path);
      if (link === path) continue;
      yield* this.view.show(path, undefined);
      yield* this.view.link(link, path);
    }
    this.ledger.unsaved.clear();
  }

  /** Makes the view agree with a path's entry. */
  *show(path: string): Task<void> {
    const { staged } = this.ledger.get(path)!;
    yield* this.view.show(path, staged, staged?.type === "file" ? this.contents.get(staged.hash)?.loader : undefined);
    if (isDirectory(staged)) yield* this.#anchor(path);
  }

  /** A file's content, if the store has it. */
  *bytesOf(state: FileState | undefined): Task<Uint8Array | undefined> {
    const content = state?.type === "file" && state.size <= maxBaseBytes ? this.contents.get(state.hash) : undefined;
    return content && (yield* content.read());
  }

  statOnDisk(path: string): Task<Stat | undefined> {
    return statOf(this.disk, path);
  }

  *#makeParents(path: string): Task<void> {
    if (path === "/" || isDirectory(this.ledger.get(parentOf(path))!.staged)) return;
    for (const parent of parentsFirst(directoriesAbove(path))) {
      const { staged, disk, stamp } = this.ledger.get(parent)!;
      if (isDirectory(staged)) continue;
      const made = { type: "directory", mode: 0o755, size: 0, mtime: Date.now(), hash: "" } as const;
      this.ledger.set(parent, { staged: isDirectory(disk) ? disk : made, disk, stamp, serial: 0 });
      yield* this.show(parent);
    }
  }

  #anchor(path: string): Task<void> {
    const removed = [...this.ledger.childrenOf(path)].filter((child) => {
      const { staged, disk } = this.ledger.get(child)!;
      return disk && !staged;
    });
    return this.view.standOver(path, removed.map(nameOf));
  }

  /** Learns the hash of the disk's file, and with `keep` takes a copy, if it is still the one that the entry names. */
  *#readBase(path: string, keep: boolean): Task<void> {
    const { disk, stamp } = this.ledger.get(path)!;
    if (disk?.type !== "file") return;
    if (disk.hash !== "" && (!keep || disk.size > maxBaseBytes || this.contents.get(disk.hash))) return;
    const stat = yield* this.statOnDisk(path);
    if (!stat || !stamp.startsWith(stampOf(stat))) return;
    const state = yield* this.#describeOnDisk(path, stat, keep);
    if (disk.hash === "" && this.ledger.get(path)?.disk === disk) this.#learnBase(path, state);
  }

  #learnBase(path: string, disk: FileState): void {
    const entry = this.ledger.get(path)!;
    this.ledger.set(path, { ...entry, disk, staged: entry.staged === entry.disk ? disk : entry.staged });
  }

  *#describeOnDisk(path: string, stat: Stat, keep: boolean): Task<FileState> {
    if (stat.type === "symlink") return linkState(stat, yield* this.disk.readLink(path));
    if (stat.type !== "file") return stateOf(stat);
    const copy =
      keep && stat.size <= maxBaseBytes && (yield* attempt(this.contents.addFile(this.disk, path, stat.size)));
    const read = copy && !(copy instanceof SystemError) ? copy : yield* attempt(scanFile(this.disk, path));
    // A file that may not be read may still be removed.
    if (read instanceof SystemError) return stateOf(stat, versionOf(stat));
    return { ...stateOf(stat, read.hash), size: read.size };
  }

  *#describeInView(path: string, stat: Stat): Task<FileState | undefined> {
    if (stat.type === "symlink") return linkState(stat, yield* this.view.readLink(path));
    if (stat.type !== "file") return stateOf(stat);
    const memo = this.view.memo(path);
    if (!memo) {
      yield* this.#readBase(path, false);
      const { disk } = this.ledger.get(path)!;
      return disk?.type === "file" ? { ...disk, mode: stat.mode, mtime: stat.mtime, dated: true } : disk;
    }
    const known = this.contents.get(memo.hash ?? this.view.storedAt(path)?.hash ?? "");
    memo.hash = (known ?? (yield* this.contents.addFile(this.view, path, stat.size))).hash;
    return { ...stateOf(stat, memo.hash), dated: !memo.written };
  }
}

function linkState(stat: Stat, target: string): FileState {
  const bytes = encode(target);
  return { ...stateOf(stat, hashOf(bytes)), mode: 0o777, size: bytes.length, target };
}
