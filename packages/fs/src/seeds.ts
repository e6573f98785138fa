import {
  type Data,
  type FileSystem,
  Files,
  joinPath,
  nameOf,
  normalizePath,
  parentOf,
  SystemError,
  type Task,
} from "@x/kernel";
import { type ContentLoader, LazyContent, ownBytes } from "./memory/lazy-content.ts";

/** Text, bytes, or a function that gives them when the file is first looked at. */
export type FileContent = Data | ContentLoader;

export type FileSeed = FileContent | { readonly content: FileContent; readonly mode?: number; readonly mtime?: Date };

/** Files by path. A path that ends in a slash is a directory, and its content is not used. */
export type FileSeeds = Readonly<Record<string, FileSeed>>;

/** The method by which a filesystem makes an empty file lazy. It answers whether it could. */
export const setLoader: unique symbol = Symbol("setLoader");

interface LazyFileSystem extends FileSystem {
  [setLoader]?(path: string, loader: ContentLoader): Task<boolean>;
}

/**
 * Writes files, with their parents, in place of any that exist. Relative paths start at `directory`.
 * A filesystem that cannot keep a file lazy has it loaded now.
 */
export function* seedFiles(fileSystem: FileSystem, files: FileSeeds, directory = "/"): Task<void> {
  const owner = Files.asOwner(fileSystem);
  /** With links resolved, since a filesystem must never be asked to follow one. */
  const parents = new Map<string, string>();
  for (const [name, seed] of Object.entries(files)) {
    const path = normalizePath(name, directory);
    const { content, mode, mtime } = typeof seed === "object" && "content" in seed ? seed : { content: seed };
    try {
      const isDirectory = name.endsWith("/");
      const parent = isDirectory ? path : parentOf(path);
      if (!parents.has(parent)) {
        yield* owner.makeParents(joinPath(parent, "."));
        parents.set(parent, yield* owner.realPath(parent));
      }
      const real = isDirectory ? parents.get(parent)! : joinPath(parents.get(parent)!, nameOf(path));
      if (!isDirectory) yield* writeSeed(fileSystem, real, content);
      const time = mtime?.getTime();
      if (mode !== undefined || mtime) yield* fileSystem.setAttributes(real, { mode, mtime: time, atime: time });
    } catch (error) {
      throw error instanceof SystemError ? new Error(`cannot seed ${path}: ${error.message}`, { cause: error }) : error;
    }
  }
}

/** Writes one file, lazily if it can. Its parent must be a directory, by a path with no link in it. */
export function* writeSeed(fileSystem: FileSystem, path: string, content: FileContent): Task<void> {
  const existing = yield* fileSystem.stat(path, true);
  if (existing?.type === "directory") throw new SystemError("EISDIR");
  if (existing) yield* fileSystem.remove(path);
  yield* fileSystem.create(path, { type: "file", mode: 0o644 });
  if (typeof content === "function" && (yield* makeLazy(fileSystem, path, content))) return;
  const bytes = typeof content === "function" ? yield* new LazyContent(content).load() : ownBytes(content);
  const handle = yield* fileSystem.open(path, "replace");
  try {
    yield* handle.write(0, bytes);
  } finally {
    yield* handle.close();
  }
}

/** Has a file take its content from a loader, and tells whether the filesystem can. */
export function* makeLazy(fileSystem: LazyFileSystem, path: string, loader: ContentLoader): Task<boolean> {
  const task = fileSystem[setLoader]?.(path, loader);
  return task !== undefined && (yield* task);
}

/** `mkdir -p`, as the filesystem's owner. */
export function makeDirectories(fileSystem: FileSystem, path: string): Task<void> {
  return Files.asOwner(fileSystem).makeDirectories(path);
}
