import { RemoteFileSystem } from "@x/fs";
import { type FileSystem, Files, normalizePath, runTask, runTaskSync, type Task } from "@x/kernel";
import { FsFacade, makingDirectory, toFsError, type Work, writing } from "./facade.ts";
import { ForeignStorage } from "./foreign-storage.ts";
import type { EncodingOption, FileContent, FileInit, IFileSystem, MkdirOptions } from "./interface.ts";
import { listTree } from "./trees.ts";
import { CuttingLast } from "./views.ts";

/** An `IFileSystem` that is one of nacre's filesystems inside, which scripts then use directly. */
export abstract class NativeFs extends FsFacade {
  /** @internal */
  readonly storage: () => FileSystem;

  constructor(storage: () => FileSystem) {
    super();
    this.storage = storage;
    genuine.add(this);
  }

  writeFileSync(
    path: string,
    content: FileContent,
    options?: EncodingOption,
    metadata?: Omit<FileInit, "content">,
  ): void {
    this.performSync("open", path, writing(content, options));
    this.stamp(path, metadata);
  }

  mkdirSync(path: string, options?: MkdirOptions): void {
    this.performSync("mkdir", path, makingDirectory(options));
  }

  getAllPaths(): string[] {
    return this.performSync("scandir", "/", listTree);
  }

  protected drive<T>(work: (files: Files) => Task<T>): Promise<T> {
    return runTask(work(this.asOwner()));
  }

  private asOwner(): Files {
    return Files.asOwner(new CuttingLast(this.storage()));
  }

  protected stamp(path: string, { mode, mtime }: Omit<FileInit, "content"> = {}): void {
    if (mode === undefined && mtime === undefined) return;
    const attributes = { mode: mode === undefined ? undefined : mode & 0o7777, mtime: mtime?.getTime() };
    this.performSync("chmod", path, (files, file) => files.setAttributes(file, attributes));
  }

  protected performSync<T>(operation: string, path: string, work: Work<T>): T {
    try {
      return runTaskSync(work(this.asOwner(), normalizePath(path)));
    } catch (error) {
      throw toFsError(error, operation, path);
    }
  }
}

/** A `Proxy` of one is not among them. */
const genuine = new WeakSet<IFileSystem>();
const methods = Object.entries(Object.getOwnPropertyDescriptors(FsFacade.prototype)).filter(
  ([name]) => name !== "constructor",
);
const bridges = new WeakMap<IFileSystem, FileSystem>();

/** What the kernel is to use. Whoever has replaced a method, to watch or to forbid, is not passed over. */
export function storageOf(fs: IFileSystem): FileSystem {
  if (genuine.has(fs) && methods.every(([name, { value }]) => Reflect.get(fs, name) === value))
    return (fs as NativeFs).storage();
  const bridge = bridges.get(fs) ?? new RemoteFileSystem(new ForeignStorage(fs));
  bridges.set(fs, bridge);
  return bridge;
}
