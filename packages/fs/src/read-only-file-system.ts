import {
  type DirectoryEntry,
  type FileHandle,
  type FileSystem,
  type Prefetch,
  type Stat,
  SystemError,
  type Task,
} from "@x/kernel";

function* refuse(): Task<never> {
  throw new SystemError("EROFS");
}

/** Another filesystem, with every write refused as `EROFS`. */
export class ReadOnlyFileSystem implements FileSystem {
  readonly readOnly = true;
  readonly inner: FileSystem;
  readonly prefetch: Prefetch | undefined;

  constructor(inner: FileSystem) {
    this.inner = inner;
    this.prefetch = inner.prefetch;
  }

  stat(path: string): Task<Stat | undefined> {
    return this.inner.stat(path);
  }

  list(path: string): Task<DirectoryEntry[]> {
    return this.inner.list(path);
  }

  readLink(path: string): Task<string> {
    return this.inner.readLink(path);
  }

  open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    return access === "read" ? this.inner.open(path, access) : refuse();
  }

  create: FileSystem["create"] = refuse;
  link: FileSystem["link"] = refuse;
  remove: FileSystem["remove"] = refuse;
  rename: FileSystem["rename"] = refuse;
  setAttributes: FileSystem["setAttributes"] = refuse;
}
