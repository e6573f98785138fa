import { type ContentLoader, type Layer, mountsOf, ReadOnlyFileSystem } from "@x/fs";
import { abilitiesOf, innerPath, layerOf, outerPath } from "@x/fs/internal";
import { type FileSystem, hostAccessOf, isWithin, type Process, SystemError } from "@x/kernel";
import { DiskFileSystem } from "../../disk/disk-file-system.ts";

/** One of the shell's mounts, and what the host has of it. */
export interface Backing {
  readonly point: string;
  readonly fileSystem: FileSystem;
  readonly readOnly: boolean;
  /** The real directory that it is, or that it is an overlay on. */
  readonly disk: DiskFileSystem | undefined;
  readonly overlay: Overlay | undefined;
}

interface Overlay {
  layer(): Layer;
  storedAt(path: string): ContentLoader | undefined;
}

function unwrap(fileSystem: FileSystem): FileSystem {
  return fileSystem instanceof ReadOnlyFileSystem ? unwrap(fileSystem.inner) : fileSystem;
}

/** Deepest first. */
export function backingsOf(process: Process): Backing[] {
  const backings = [...mountsOf(hostAccessOf(process).fileSystem)].map(([point, mounted]): Backing => {
    const fileSystem = unwrap(mounted);
    const overlay = "storedAt" in fileSystem && layerOf(fileSystem) ? (fileSystem as FileSystem & Overlay) : undefined;
    const base = overlay ? unwrap(overlay.layer().base) : fileSystem;
    const disk = base instanceof DiskFileSystem ? base : undefined;
    return { point, fileSystem, readOnly: abilitiesOf(mounted).readOnly ?? false, disk, overlay: disk && overlay };
  });
  return backings.sort((left, right) => right.point.length - left.point.length);
}

/** The directories of the host that a script can change, at once or when its changes are applied. */
export function controlledDirectories(process: Process): string[] {
  return backingsOf(process).flatMap(({ disk, readOnly }) => (disk && !readOnly ? disk.directory : []));
}

export function hostPathOf(process: Process, path: string): string {
  const { point, disk, overlay } = backingsOf(process).find((backing) => isWithin(path, backing.point))!;
  if (!disk || overlay) throw new SystemError("ENOEXEC", "cannot execute a file that is not on the disk");
  return outerPath(disk.directory, innerPath(point, path));
}
