import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { createShell } from "@x/shell";
import { onTestFinished } from "vitest";
import { DiskFileSystem } from "../src/index.ts";

/** A directory with these files, which goes when the test ends. */
export function directoryWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "nacre-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** Every path under a directory of the host, with its mode and content. */
export function treeOf(root, path = "") {
  const names = readdirSync(join(root, path)).sort();
  return names.flatMap((name) => {
    const child = join(path, name);
    const stats = lstatSync(join(root, child));
    if (stats.isSymbolicLink()) return [`${child} -> ${readlinkSync(join(root, child))}`];
    const heading = `${child} ${(stats.mode & 0o7777).toString(8)}`;
    return stats.isDirectory()
      ? [`${heading}/`, ...treeOf(root, child)]
      : [`${heading} ${readFileSync(join(root, child), "latin1")}`];
  });
}

export const diskAt = (root) => new DiskFileSystem(root, { writable: true });

export const shellOn = (fileSystem, options = {}) =>
  createShell({ fs: new MountedFileSystem({ "/project": fileSystem }), cwd: "/project", ...options });

export const shellOver = (root, options = {}) => shellOn(new OverlayFileSystem(diskAt(root)), options);
