import {
  type DirectoryEntry,
  type FileHandle,
  type FileSystem,
  just,
  type Sizeless,
  type Stat,
  type Survey,
  type Surveyor,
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
  readonly readAhead: FileSystem["readAhead"];

  constructor(inner: FileSystem) {
    this.inner = inner;
    this.readAhead = inner.readAhead?.bind(inner);
  }

  stat(path: string, sizeless?: Sizeless): Task<Stat | undefined> {
    return this.inner.stat(path, sizeless);
  }

  list(path: string): Task<DirectoryEntry[]> {
    return this.inner.list(path);
  }

  survey(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    return this.inner.survey?.(path, surveyor) ?? just(undefined);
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
