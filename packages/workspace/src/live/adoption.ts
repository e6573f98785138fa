import { accessSync, constants, lstatSync } from "node:fs";
import { outerPath } from "@x/fs/internal";
import { DiskFileSystem } from "@x/host-node";
import { ifPossible, type LiveOverlay } from "@x/host-node/internal";
import { attempt, type FileSystem, joinPath, parentOf, SystemError, type Task } from "@x/kernel";
import { stampOf, statOf } from "../staging/file-state.ts";
import { copyEntry, dress } from "./copy.ts";
import type { DiskIndex } from "./disk-index.ts";
import type { Upper } from "./upper.ts";

/** Files are copied only up to these. Beyond, a program can still replace or remove one. */
const most = { files: 20_000, bytes: 256 * 2 ** 20, bytesOfOne: 8 * 2 ** 20 };
/** In a larger project, files are looked at only where their directory is another's. */
const maxEntriesToCheck = 5000;
/** What lies there is replaced, and not edited. */
const isBulk = /\/(node_modules|\.git\/objects)\//;

/**
 * Without privileges, Linux copies up nothing of another owner or group, so no program could write such a file or in
 * such a directory. Those that the user may write on the disk are put in the upper directory beforehand, as copies
 * that follow the disk.
 */
export class Adoption {
  readonly #disk: DiskFileSystem;
  readonly #overlay: LiveOverlay;
  readonly #upper: Upper;
  readonly #copies: FileSystem;
  readonly #user = process.getuid!();
  readonly #group = process.getgid!();
  readonly #room = { files: most.files, bytes: most.bytes };

  constructor(disk: DiskFileSystem, overlay: LiveOverlay, upper: Upper) {
    this.#disk = disk;
    this.#overlay = overlay;
    this.#upper = upper;
    this.#copies = new DiskFileSystem(overlay.upper, { writable: true });
  }

  *adoptAll(index: DiskIndex): Task<void> {
    const listings = yield* index.walk("/", true);
    const isSmall = listings.reduce((sum, [, entries]) => sum + entries.length, 0) <= maxEntriesToCheck;
    const paths = listings.flatMap(([directory, entries]) =>
      isSmall || this.#isForeign(directory)
        ? [directory, ...entries.flatMap(({ name, type }) => (type === "file" ? joinPath(directory, name) : []))]
        : [],
    );
    yield* this.adopt(paths);
  }

  *adopt(paths: Iterable<string>): Task<void> {
    let hasAdopted = false;
    for (const path of paths)
      if (this.#isForeign(path) && (yield* attempt(this.#adopt(path))) === true) hasAdopted = true;
    if (hasAdopted) this.#overlay.refresh();
  }

  *#adopt(path: string): Task<boolean> {
    const stat = yield* this.#disk.stat(path);
    if (!stat || this.#upper.has(path) || !(stat.mode & 0o222)) return false;
    const room = this.#room;
    const fits = room.files > 0 && stat.size <= Math.min(room.bytes, most.bytesOfOne);
    if (stat.type !== "directory" && (stat.type !== "file" || !fits || isBulk.test(path))) return false;
    // What the agent has removed must not come back.
    if (!this.#mayWrite(path) || !(yield* statOf(this.#overlay.files, path))) return false;
    if (stat.type === "file") [room.files, room.bytes] = [room.files - 1, room.bytes - stat.size];
    yield* this.#copy(path);
    return true;
  }

  *#copy(path: string): Task<void> {
    const copies = this.#copies;
    if (this.#upper.has(path)) return;
    yield* this.#copy(parentOf(path));
    const stat = yield* this.#disk.stat(path);
    if (!stat) throw new SystemError("ENOENT");
    const failure = yield* attempt(copyEntry(this.#disk, copies, path, stat));
    if (failure instanceof SystemError) {
      yield* attempt(copies.remove(path));
      throw failure;
    }
    yield* dress(copies, path, stat);
    this.#upper.accept(path, {}, stampOf(stat));
  }

  #isForeign(path: string): boolean {
    const stats = ifPossible(() => lstatSync(outerPath(this.#disk.directory, path)));
    return stats !== undefined && (stats.uid !== this.#user || stats.gid !== this.#group);
  }

  #mayWrite(path: string): boolean {
    return ifPossible(() => accessSync(outerPath(this.#disk.directory, path), constants.W_OK) ?? true) ?? false;
  }
}
