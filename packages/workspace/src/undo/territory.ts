import { readlinkSync } from "node:fs";
import { innerPath, outerPath } from "@x/fs/internal";
import { DiskFileSystem } from "@x/host-node";
import { ifPossible, toHostPath } from "@x/host-node/internal";
import { attempt, decode, encode, isWithin, joinPath, type Stat, SystemError, type Task } from "@x/kernel";
import { type GitPlace, placeIn } from "../git/places.ts";
import type { Geography } from "../layout/geography.ts";
import type { Mount } from "../layout/layout.ts";
import { type FileState, stateOf } from "../staging/file-state.ts";
import type { ContentStore } from "../store/content-store.ts";
import { hashOf } from "../store/hash.ts";

/** A directory above the path is closed to us, so what it holds is not known. */
export const closed = Symbol("closed");

/** A directory of the host whose changes are recorded. */
export interface Area extends Mount {
  readonly disk: DiskFileSystem;
}

/** The mounts that are written straight to. The system's or a sandbox's `/tmp` is scratch space, and of a whole disk only the project counts. */
export function recordedMounts({ mounts, layout: { project, sandbox } }: Geography): Mount[] {
  return mounts
    .filter(
      ({ writes, point, host }) =>
        writes === "direct" && (point === project || point !== "/tmp" || !(sandbox || host === point)),
    )
    .map((mount) => (mount.host === "/" ? { point: project, host: project, writes: mount.writes } : mount));
}

/** Whether the record can make a path hold this again. */
export function isRestorable(state: FileState | undefined): boolean {
  return !state || state.type === "directory" || state.hash !== "";
}

/** Some areas, read by the paths of the host. */
export class Territory {
  /** Deepest first. */
  readonly areas: readonly Area[];
  /** The inodes that have been seen with several names. The last of the names to go has only one by then. */
  readonly #shared = new Set<number>();

  /** One whose directory is gone is left out. */
  constructor(mounts: readonly Mount[]) {
    this.areas = mounts
      .flatMap(
        (mount) => ifPossible(() => ({ ...mount, disk: new DiskFileSystem(mount.host, { writable: true }) })) ?? [],
      )
      .sort((a, b) => b.host.length - a.host.length);
  }

  areaOf(path: string): Area | undefined {
    return this.areas.find(({ host }) => isWithin(path, host));
  }

  scriptPathOf(path: string): string {
    const area = this.areaOf(path);
    return area ? outerPath(area.point, innerPath(area.host, path)) : path;
  }

  /** Where a path lies in a repository. Its directories are the host's. */
  gitPlaceOf(path: string, isFile = true): GitPlace | undefined {
    const { host = "/", gitDirectory } = this.areaOf(path) ?? {};
    const place = placeIn(gitDirectory, innerPath(host, path), isFile);
    return place && { ...place, directory: outerPath(host, place.directory), common: outerPath(host, place.common) };
  }

  /** What is closed to us counts as missing. */
  *stat(path: string): Task<Stat | undefined> {
    const stat = yield* this.look(path);
    return stat === closed ? undefined : stat;
  }

  *look(path: string): Task<Stat | undefined | typeof closed> {
    const area = this.areaOf(path);
    const stat = area && (yield* attempt(area.disk.stat(innerPath(area.host, path))));
    return stat instanceof SystemError ? closed : stat;
  }

  /** The paths in a directory, or `undefined` if it cannot be listed. */
  *list(path: string): Task<string[] | undefined> {
    const { disk, host } = this.areaOf(path)!;
    const entries = yield* attempt(disk.list(innerPath(host, path)));
    return entries instanceof SystemError ? undefined : entries.map(({ name }) => joinPath(path, name));
  }

  /** What a path holds. A file's content goes into the store; without one, or if it cannot be read, it has no hash. */
  *capture(path: string, stat: Stat | undefined, store: ContentStore | undefined): Task<FileState | undefined> {
    if (!stat) return undefined;
    if (!store || stat.type === "directory" || stat.type === "device") return stateOf(stat);
    const { disk, host } = this.areaOf(path)!;
    if (stat.type === "symlink") {
      // The disk shows an absolute target as a relative one, and it must come back as it was.
      const shown = yield* attempt(disk.readLink(innerPath(host, path)));
      const target = ifPossible(() => decode(readlinkSync(toHostPath(path), "buffer")));
      if (shown instanceof SystemError || target === undefined) return stateOf(stat);
      return { ...stateOf(stat, hashOf(encode(shown))), target };
    }
    const content = yield* attempt(store.addFile(disk, innerPath(host, path), stat.size));
    if (content instanceof SystemError) {
      if (["EACCES", "ENOENT", "EBUSY", "EISDIR", "ELOOP"].includes(content.code)) return stateOf(stat);
      throw content;
    }
    if (stat.links > 1) this.#shared.add(stat.inode);
    const link = this.#shared.has(stat.inode) ? `/${stat.inode}-${stat.mode}-${content.hash}` : undefined;
    return { ...stateOf(stat, content.hash), size: content.size, link };
  }
}
