import { type ContentLoader, OverlayFileSystem } from "@x/fs";
import { innerPath, layerOf, makeLazy, outerPath } from "@x/fs/internal";
import {
  type Attributes,
  attempt,
  type FileHandle,
  type FileSystem,
  joinPath,
  type NewEntry,
  parentOf,
  type Stat,
  SystemError,
  type Task,
} from "@x/kernel";
import type { FileState } from "./file-state.ts";
import type { View } from "./view.ts";
import { Writers } from "./writers.ts";

/** Whether what a path holds is about to be built on, thrown away for something else, removed, or left as it is. */
export type Intent = "edit" | "replace" | "remove" | "keep";

/** Hears of what scripts do, before they do it. */
export interface Witness {
  touch(path: string, intent: Intent): Task<void>;
  /** Gives a copy of a file of the disk, which is about to get another name. */
  copy(path: string, stat: Stat): Task<ContentLoader>;
  move(from: string, to: string): void;
  read(path: string, version: string): void;
  /** Every path may have changed. */
  reset(): void;
}

const setGroupBit = 0o2000;

/**
 * An overlay on a disk, with a witness. Whatever is moved or linked is copied first, so the disk shows through only at
 * a file's own path, and nothing that happens on the disk can take staged content away.
 */
export class StagedFileSystem extends OverlayFileSystem implements View {
  isWitnessed = true;
  readonly #lower: FileSystem;
  readonly #writers = new Writers();
  readonly #stage: Witness;

  constructor(lower: FileSystem, witness: Witness) {
    super(lower);
    this.#lower = lower;
    this.#stage = witness;
  }

  get beingWritten(): string[] {
    return this.#writers.paths;
  }

  get #witness(): Witness | undefined {
    return this.isWitnessed ? this.#stage : undefined;
  }

  override open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    return access === "read" || !this.#witness ? super.open(path, access) : this.#openWriter(path, access);
  }

  override *create(path: string, entry: NewEntry): Task<void> {
    if (this.#witness) yield* this.#witness.touch(path, "replace");
    const inherits = entry.type === "directory" && ((yield* this.stat(parentOf(path)))?.mode ?? 0) & setGroupBit;
    yield* super.create(path, inherits ? { ...entry, mode: entry.mode | setGroupBit } : entry);
  }

  override *link(existing: string, path: string): Task<void> {
    if (this.#witness) {
      yield* this.#detach(existing);
      yield* this.#witness.touch(path, "replace");
    }
    yield* super.link(existing, path);
  }

  override *remove(path: string): Task<void> {
    if (this.#witness) yield* this.#witness.touch(path, "remove");
    yield* super.remove(path);
    this.#writers.forget(path);
  }

  override *rename(from: string, to: string): Task<void> {
    const witness = this.#witness!;
    const destinationOf = (path: string): string => outerPath(to, innerPath(from, path));
    if (from === to) return;
    yield* witness.touch(to, "replace");
    const moved = yield* this.#detach(from);
    for (const [path] of moved) yield* witness.touch(destinationOf(path), "keep");
    yield* super.rename(from, to);
    for (const [path, { type }] of moved) {
      if (type === "directory") this.anchor(destinationOf(path), undefined);
      else witness.move(path, destinationOf(path));
    }
    this.#writers.move(from, to);
  }

  override *setAttributes(path: string, attributes: Attributes): Task<void> {
    if (this.#witness) yield* this.#witness.touch(path, "keep");
    yield* super.setAttributes(path, attributes);
  }

  /** An earlier state would not know what the disk has done since, so only the empty one can be gone back to. */
  override revertTo(fork: OverlayFileSystem): void {
    const [touched] = layerOf(fork)!.touched("/") ?? [""];
    if (touched !== undefined) throw new Error("a workspace cannot be rolled back; discard its changes instead");
    super.revertTo(fork);
    this.#witness?.reset();
  }

  protected override onRead(path: string, version: string): void {
    this.#witness?.read(path, version);
  }

  *standsOnDisk(path: string): Task<boolean> {
    return (yield* this.stat(path)) !== undefined;
  }

  lagsBehind(): boolean {
    return false;
  }

  reveal(path: string): void {
    this.clear(path, true);
    this.#writers.forget(path);
  }

  *standOver(path: string, removed: Iterable<string>): Task<void> {
    yield* super.setAttributes(path, {});
    const lower = yield* attempt(this.#lower.stat(path));
    this.anchor(path, lower instanceof SystemError || lower?.type !== "directory" ? undefined : lower, removed);
  }

  *show(path: string, state: FileState | undefined, content?: ContentLoader): Task<void> {
    const { type, mode = 0, mtime, target = "", dated } = state ?? {};
    if (content && this.beingWritten.includes(path)) return yield* this.#refill(path, mode, content);
    if (type !== "directory" || (yield* this.stat(path))?.type !== "directory") {
      const isDisks = type === "device" || (type === "file" && !content);
      yield* attempt(super.setAttributes(parentOf(path), {}));
      this.clear(path, isDisks);
      this.#writers.forget(path);
      if (!type) return;
      if (!isDisks) yield* super.create(path, type === "symlink" ? { type, target } : { type, mode });
      if (content) yield* makeLazy(this, path, content);
    }
    // The disk may have lost the file, and then the next merge drops the entry.
    yield* attempt(super.setAttributes(path, { mode, mtime }));
    const memo = content && this.memo(path);
    if (memo) memo.written = !dated;
  }

  /** A job that is writing the file must go on writing the same one. */
  *#refill(path: string, mode: number, content: ContentLoader): Task<void> {
    const handle = yield* super.open(path, "replace");
    yield* handle.truncate(0);
    yield* handle.write(0, content() as Uint8Array);
    yield* handle.close();
    yield* super.setAttributes(path, { mode });
  }

  *#openWriter(path: string, access: "write" | "replace"): Task<FileHandle> {
    const witness = this.#witness!;
    yield* witness.touch(path, access === "write" ? "edit" : "replace");
    const handle = yield* super.open(path, access);
    const close = handle.close.bind(handle);
    const writers = this.#writers;
    writers.add(handle, path);
    handle.close = function* () {
      const name = writers.take(handle);
      if (name !== undefined) yield* witness.touch(name, "keep");
      yield* close();
    };
    return handle;
  }

  /** Copies all that a tree still reads from the disk, and lists it. Copying takes turns, in which the tree may change. */
  *#detach(root: string): Task<[path: string, stat: Stat][]> {
    const witness = this.#witness!;
    for (;;) {
      const found: [string, Stat][] = [];
      const paths = [root];
      let hasCopied = false;
      for (const path of paths) {
        const stat = yield* this.stat(path);
        if (!stat) continue;
        if (stat.type === "device") throw new SystemError("ENOTSUP", "A socket, pipe or device cannot be staged");
        found.push([path, stat]);
        const content = stat.type === "file" && !this.memo(path) ? yield* witness.copy(path, stat) : undefined;
        yield* this.setAttributes(path, {});
        if (content && !this.memo(path)) yield* makeLazy(this, path, content);
        hasCopied ||= content !== undefined;
        if (stat.type === "directory") for (const { name } of yield* this.list(path)) paths.push(joinPath(path, name));
      }
      if (!hasCopied) return found;
    }
  }
}
