import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { MountedFileSystem, makeDirectories } from "@x/fs";
import { attempt, normalizePath, runTaskSync, SystemError } from "@x/kernel";
import { DiskFileSystem } from "./disk/disk-file-system.ts";

/** From where scripts see a directory to where it lies in the wrapper's. */
export type WrapperTable = Readonly<Record<string, string>>;

const defaultWrapperTable: WrapperTable = { "/home/agent": "home/agent", "/tmp": "tmp" };

/** Makes the table's directories where they are missing, and returns their paths on the host by mount point. */
export function prepareWrapper(directory: string, table: WrapperTable = defaultWrapperTable): Map<string, string> {
  mkdirSync(directory, { recursive: true });
  const disk = new DiskFileSystem(directory, { writable: true });
  const places = Object.entries(table).map(([point, inner]) => {
    const path = normalizePath(inner);
    const failure = runTaskSync(attempt(makeDirectories(disk, path)));
    // Through a link, the mount would be some other directory of the host.
    if (failure instanceof SystemError || runTaskSync(disk.stat(path))?.type !== "directory") {
      throw new Error(`cannot use ${join(directory, path)}: ${failure?.message ?? "a link leads to it"}`);
    }
    return [point, join(directory, path)] as const;
  });
  return new Map(places);
}

/** A tree in memory in which some directories of `directory` appear, and are written straight to. */
export function wrapperLayout(directory: string, table?: WrapperTable): MountedFileSystem {
  const mounts = [...prepareWrapper(directory, table)].map(([point, path]) => [
    point,
    new DiskFileSystem(path, { writable: true }),
  ]);
  return new MountedFileSystem(Object.fromEntries(mounts));
}
