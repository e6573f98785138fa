import { MountedFileSystem } from "@x/fs";
import { isWithin, normalizePath } from "@x/kernel";
import { z } from "@x/schema";
import { check, fields } from "../check.ts";
import { InMemoryFs } from "./in-memory-fs.ts";
import type { IFileSystem } from "./interface.ts";
import { NativeFs, storageOf } from "./native-fs.ts";
import { fileSystemSchema } from "./schema.ts";
import { MountedAt } from "./views.ts";

export interface MountConfig {
  mountPoint: string;
  filesystem: IFileSystem;
}

export interface MountableFsOptions {
  base?: IFileSystem;
  mounts?: MountConfig[];
}

const mountSchema = z.strictObject({ mountPoint: z.string(), filesystem: fileSystemSchema });

/** A script sees the mounts that there were when it started. */
export class MountableFs extends NativeFs {
  private readonly mounts: Map<string, IFileSystem>;

  constructor(options: MountableFsOptions = {}) {
    check("MountableFs", fields({ base: fileSystemSchema, mounts: z.array(mountSchema) }), options);
    const { base = new InMemoryFs() } = options;
    const mounts = new Map<string, IFileSystem>();
    super(
      () =>
        new MountedFileSystem({
          "/": storageOf(base),
          ...Object.fromEntries([...mounts].map(([point, fs]) => [point, new MountedAt(storageOf(fs), point)])),
        }),
    );
    this.mounts = mounts;
    for (const { mountPoint, filesystem } of options.mounts ?? []) this.mount(mountPoint, filesystem);
  }

  mount(mountPoint: string, filesystem: IFileSystem): void {
    check("mount", mountSchema, { mountPoint, filesystem });
    if (/(^|\/)\.\.?(\/|$)/.test(mountPoint)) throw new Error(`Cannot mount at '${mountPoint}': it has . or .. in it`);
    const point = normalizePath(mountPoint);
    if (point === "/") throw new Error("Cannot mount at '/': give that filesystem as the option base");
    const nested = [...this.mounts.keys()].find(
      (other) => other !== point && (isWithin(point, other) || isWithin(other, point)),
    );
    if (nested) throw new Error(`Cannot mount at '${point}': it overlaps the mount at '${nested}'`);
    this.mounts.set(point, filesystem);
  }

  unmount(mountPoint: string): void {
    if (!this.mounts.delete(normalizePath(mountPoint))) throw new Error(`Nothing is mounted at '${mountPoint}'`);
  }

  getMounts(): readonly MountConfig[] {
    return [...this.mounts].map(([mountPoint, filesystem]) => ({ mountPoint, filesystem }));
  }

  isMountPoint(path: string): boolean {
    return this.mounts.has(normalizePath(path));
  }
}
