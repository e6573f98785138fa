import {
  type Files,
  type FileType,
  Killed,
  normalizePath,
  Refused,
  type Stat,
  Stop,
  SystemError,
  type Task,
} from "@x/kernel";
import { type BufferEncoding, type ByteString, decodeAs, encodeAs, toByteString } from "../bytes.ts";
import type {
  CpOptions,
  CreateExclusiveOptions,
  DirentEntry,
  EncodingOption,
  FileContent,
  FileKind,
  FsStat,
  IFileSystem,
  MkdirOptions,
  RmOptions,
} from "./interface.ts";
import { copyTree, moveTree, removeTree } from "./trees.ts";

export type Work<T> = (files: Files, path: string) => Task<T>;

/**
 * just-bash's interface over nacre's system calls. As there, a relative path starts at `/`, and whatever makes a file
 * makes its parents. There are no `#private` members, so that a `Proxy` can stand in front.
 */
export abstract class FsFacade implements IFileSystem {
  protected abstract drive<T>(work: (files: Files) => Task<T>): Promise<T>;
  abstract getAllPaths(): string[];

  async readFile(path: string, options?: EncodingOption): Promise<string> {
    return decodeAs(encodingOf(options), await this.readFileBuffer(path));
  }

  async readFileBytes(path: string): Promise<ByteString> {
    return toByteString(await this.readFileBuffer(path));
  }

  async readFileBuffer(path: string): Promise<Uint8Array> {
    return new Uint8Array(await this.perform("open", path, (files, file) => files.readFile(file)));
  }

  async writeFile(path: string, content: FileContent, options?: EncodingOption): Promise<void> {
    return this.perform("open", path, writing(content, options));
  }

  async appendFile(path: string, content: FileContent, options?: EncodingOption): Promise<void> {
    return this.perform("open", path, writing(content, options, "append"));
  }

  async exists(path: string): Promise<boolean> {
    return (await this.perform("access", path, (files, file) => files.typeOf(file))) !== undefined;
  }

  async stat(path: string): Promise<FsStat> {
    return toFsStat(await this.perform("stat", path, (files, file) => files.stat(file)));
  }

  async lstat(path: string): Promise<FsStat> {
    return toFsStat(await this.perform("lstat", path, (files, file) => files.lstat(file)));
  }

  mkdir(path: string, options?: MkdirOptions): Promise<void> {
    return this.perform("mkdir", path, makingDirectory(options));
  }

  createExclusive(path: string, { mode, directory }: CreateExclusiveOptions): Promise<void> {
    return this.perform(directory ? "mkdir" : "open", path, function* (files, file) {
      yield* directory
        ? files.makeDirectory(file, mode)
        : files.writeFile(file, "", "write", { mode, exclusive: true });
      yield* files.setAttributes(file, { mode });
    });
  }

  async readdir(path: string): Promise<string[]> {
    return (await this.readdirWithFileTypes(path)).map(({ name }) => name);
  }

  async readdirWithFileTypes(path: string): Promise<DirentEntry[]> {
    const entries = await this.perform("scandir", path, (files, file) => files.list(file));
    return entries.map(({ name, type }) => ({ name, ...kindOf(type) }));
  }

  rm(path: string, { recursive = false, force }: RmOptions = {}): Promise<void> {
    return this.perform("rm", path, function* (files, file) {
      if (!force || (yield* files.typeOf(file, false))) yield* removeTree(files, file, recursive);
    });
  }

  cp(source: string, destination: string, { recursive = false }: CpOptions = {}): Promise<void> {
    return this.perform("cp", source, (files, file) => copyTree(files, file, normalizePath(destination), recursive));
  }

  mv(source: string, destination: string): Promise<void> {
    return this.perform("mv", source, (files, file) => moveTree(files, file, normalizePath(destination)));
  }

  resolvePath(base: string, path: string): string {
    return normalizePath(path, base);
  }

  chmod(path: string, mode: number): Promise<void> {
    return this.perform("chmod", path, (files, file) => files.setAttributes(file, { mode: mode & 0o7777 }));
  }

  symlink(target: string, path: string): Promise<void> {
    return this.perform(
      "symlink",
      path,
      withParents((files, file) => files.symlink(target, file)),
    );
  }

  link(existing: string, path: string): Promise<void> {
    return this.perform(
      "link",
      path,
      withParents((files, file) => files.link(normalizePath(existing), file)),
    );
  }

  readlink(path: string): Promise<string> {
    return this.perform("readlink", path, (files, file) => files.readLink(file));
  }

  realpath(path: string): Promise<string> {
    return this.perform("realpath", path, function* (files, file) {
      yield* files.stat(file);
      return yield* files.realPath(file);
    });
  }

  utimes(path: string, atime: Date, mtime: Date): Promise<void> {
    return this.perform("utimes", path, (files, file) =>
      files.setAttributes(file, { atime: atime.getTime(), mtime: mtime.getTime() }),
    );
  }

  private async perform<T>(operation: string, path: string, work: Work<T>): Promise<T> {
    try {
      return await this.drive((files) => work(files, normalizePath(path)));
    } catch (error) {
      throw toFsError(error, operation, path);
    }
  }
}

export function writing(content: FileContent, options: EncodingOption | undefined, how?: "append"): Work<void> {
  const bytes = encodeAs(encodingOf(options), content);
  return withParents((files, file) => files.writeFile(file, bytes, how));
}

export function makingDirectory(options: MkdirOptions | undefined): Work<void> {
  return (files, file) => (options?.recursive ? files.makeDirectories(file) : files.makeDirectory(file));
}

export function withParents(work: Work<void>): Work<void> {
  return function* (files, file) {
    yield* files.makeParents(file);
    yield* work(files, file);
  };
}

/** Node's form, which is also just-bash's. */
export function toFsError(thrown: unknown, operation: string, path: string): unknown {
  if (thrown instanceof Stop || thrown instanceof Killed)
    return new DOMException("the command has ended", "AbortError");
  if (!(thrown instanceof SystemError)) return thrown;
  const { code, message } = thrown;
  const reason = thrown instanceof Refused ? thrown.denial.message : message[0]!.toLowerCase() + message.slice(1);
  return Object.assign(new Error(`${code}: ${reason}, ${operation} '${path}'`), { code });
}

function encodingOf(option: EncodingOption | undefined): BufferEncoding {
  return (typeof option === "string" ? option : option?.encoding) ?? "utf8";
}

function kindOf(type: FileType): FileKind {
  return { isFile: type === "file", isDirectory: type === "directory", isSymbolicLink: type === "symlink" };
}

function toFsStat({ type, mode, size, mtime, device, inode }: Stat): FsStat {
  return {
    ...kindOf(type),
    mode,
    size: type === "directory" ? 0 : size,
    mtime: new Date(mtime),
    identity: `${device}:${inode}`,
  };
}
