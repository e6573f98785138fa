import { MountedFileSystem, OverlayFileSystem, ReadOnlyFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { type FileSystem, normalizePath } from "@x/kernel";
import { z } from "@x/schema";
import { amount, check, refused } from "../check.ts";
import { NativeFs } from "../files/native-fs.ts";
import { WithCapacity, WithoutSymlinks, WithReadLimit } from "../files/views.ts";

export interface DiskFsOptions {
  root: string;
  /** The default is 10 MiB, and 0 is no limit. */
  maxFileReadSize?: number;
  allowSymlinks?: boolean;
}

export interface OverlayFsOptions extends DiskFsOptions {
  /** The default is `/home/user/project`. */
  mountPoint?: string;
  readOnly?: boolean;
  /** The default is 1 GiB. */
  maxMemoryBytes?: number;
}

export interface ReadWriteFsOptions extends DiskFsOptions {
  /** Only 0, which is no limit. */
  maxCopyOnWriteSize?: number;
  /** Only 0, which is no limit. */
  maxCopySize?: number;
}

function diskOptions(more: Readonly<Record<string, z.ZodMiniType>>): z.ZodMiniType {
  const shape = Object.entries({ maxFileReadSize: amount, allowSymlinks: z.boolean(), ...more });
  return z.strictObject({
    root: z.string(),
    ...Object.fromEntries(shape.map(([name, schema]) => [name, z.optional(schema)])),
  });
}

function openDisk({ root, maxFileReadSize = 10 * 2 ** 20 }: DiskFsOptions, writable: boolean): FileSystem {
  return new WithReadLimit(new DiskFileSystem(root, { writable }), maxFileReadSize || Infinity);
}

/** Reads from a real directory, and keeps changes in memory. */
export class OverlayFs extends NativeFs {
  private readonly mountPoint: string;

  constructor(options: OverlayFsOptions) {
    check("OverlayFs", diskOptions({ mountPoint: z.string(), readOnly: z.boolean(), maxMemoryBytes: amount }), options);
    const { mountPoint = "/home/user/project", readOnly, maxMemoryBytes = 2 ** 30, allowSymlinks } = options;
    const tree = new MountedFileSystem({ [mountPoint]: new OverlayFileSystem(openDisk(options, false)) });
    const bounded = readOnly ? new ReadOnlyFileSystem(tree) : new WithCapacity(tree, maxMemoryBytes);
    const storage = allowSymlinks ? bounded : new WithoutSymlinks(bounded);
    super(() => storage);
    this.mountPoint = normalizePath(mountPoint);
  }

  getMountPoint(): string {
    return this.mountPoint;
  }
}

/** A real directory, which is written to. */
export class ReadWriteFs extends NativeFs {
  constructor(options: ReadWriteFsOptions) {
    const noLimit = refused("maxFileReadSize bounds what cp can copy", 0);
    check("ReadWriteFs", diskOptions({ maxCopyOnWriteSize: noLimit, maxCopySize: noLimit }), options);
    const disk = openDisk(options, true);
    const storage = options.allowSymlinks ? disk : new WithoutSymlinks(disk);
    super(() => storage);
  }
}
