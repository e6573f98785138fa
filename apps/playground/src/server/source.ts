import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { MemoryFileSystem, MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { createShell, type Shell } from "@x/shell";

const mountPoint = "/nacre";
const topLevel = /^(apps|docs|packages|tooling|[A-Z]+\.md|LICENSE|package\.json)$/;
const sourceFile = /\.(ts|js|md|cases|css|html|schema\.json)$|^(LICENSE|package\.json|tsconfig\.json)$/;
const leftOut = /^\.|^(node_modules|dist|temp)$|^(secrets?|credentials?)(\.|$)/i;

/**
 * A shell whose writes stay in memory, over the source in a checkout. Files are let in by their kind and links are
 * not followed, so a key or an `.env` is not there at all.
 */
export async function openSourceShell(root: string): Promise<Shell> {
  const paths = await listSource(root, "");
  const source = new MemoryFileSystem(
    Object.fromEntries(paths.map((path) => [path, () => readFile(join(root, path))])),
  );
  return createShell({
    fs: new MountedFileSystem({ [mountPoint]: new OverlayFileSystem(source) }),
    cwd: mountPoint,
    limits: { timeoutMs: 10_000, maxOutputBytes: 2 ** 20, maxMemoryBytes: 2 ** 26, maxFileSystemBytes: 2 ** 26 },
  });
}

async function listSource(root: string, directory: string): Promise<string[]> {
  const entries = await readdir(join(root, directory), { withFileTypes: true });
  const wanted = entries.filter(({ name }) => !leftOut.test(name) && (directory !== "" || topLevel.test(name)));
  const lists = wanted.map((entry) => {
    const path = `${directory}/${entry.name}`;
    if (entry.isDirectory()) return listSource(root, path);
    return entry.isFile() && sourceFile.test(entry.name) ? [path] : [];
  });
  return (await Promise.all(lists)).flat();
}
