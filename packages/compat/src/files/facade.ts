import {
  type FileType,
  Killed,
  normalizePath,
  parentOf,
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
import type { FileCalls } from "./owner-calls.ts";
import { copyTree, makeTree, moveTree, removeTree } from "./trees.ts";

export type Work<T> = (calls: FileCalls, path: string) => Task<T>;

/**
 * just-bash's interface over nacre's system calls. As there, a relative path starts at `/`, and whatever makes a file
 * makes its parents. There are no `#private` members, so that a `Proxy` can stand in front.
 */
export abstract class FsFacade implements IFileSystem {
  protected abstract drive<T>(work: (calls: FileCalls) => Task<T>): Promise<T>;
  abstract getAllPaths(): string[];

  async readFile(path: string, options?: EncodingOption): Promise<string> {
    return decodeAs(encodingOf(options), await this.readFileBuffer(path));
  }

  async readFileBytes(path: string): Promise<ByteString> {
    return toByteString(await this.readFileBuffer(path));
  }

  async readFileBuffer(path: string): Promise<Uint8Array> {
    return new Uint8Array(await this.perform("open", path, (calls, file) => calls.readFile(file)));
  }

  async writeFile(path: string, content: FileContent, options?: EncodingOption): Promise<void> {
    return this.perform("open", path, writing(content, options));
  }

  async appendFile(path: string, content: FileContent, options?: EncodingOption): Promise<void> {
    return this.perform("open", path, writing(content, options, "append"));
  }

  async exists(path: string): Promise<boolean> {
    return (await this.perform("access", path, (calls, file) => calls.probe(file))) !== undefined;
  }

  async stat(path: string): Promise<FsStat> {
    return toFsStat(await this.perform("stat", path, (calls, file) => calls.stat(file)));
  }

  async lstat(path: string): Promise<FsStat> {
    return toFsStat(await this.perform("lstat", path, (calls, file) => calls.lstat(file)));
  }

  mkdir(path: string, options?: MkdirOptions): Promise<void> {
    return this.perform("mkdir", path, makingDirectory(options));
  }

  createExclusive(path: string, { mode, directory }: CreateExclusiveOptions): Promise<void> {
    return this.perform(directory ? "mkdir" : "open", path, (calls, file) =>
      directory ? calls.makeDirectory(file, mode) : calls.writeFile(file, "", "write", { mode, exclusive: true }),
    );
  }

  async readdir(path: string): Promise<string[]> {
    return (await this.readdirWithFileTypes(path)).map(({ name }) => name);
  }

  async readdirWithFileTypes(path: string): Promise<DirentEntry[]> {
    const entries = await this.perform("scandir", path, (calls, file) => calls.list(file));
    return entries.map(({ name, type }) => ({ name, ...kindOf(type) }));
  }

  rm(path: string, { recursive = false, force }: RmOptions = {}): Promise<void> {
    return this.perform("rm", path, function* (calls, file) {
      if (!force || (yield* calls.probe(file, false))) yield* removeTree(calls, file, recursive);
    });
  }

  cp(source: string, destination: string, { recursive = false }: CpOptions = {}): Promise<void> {
    return this.perform("cp", source, (calls, file) => copyTree(calls, file, normalizePath(destination), recursive));
  }

  mv(source: string, destination: string): Promise<void> {
    return this.perform("mv", source, (calls, file) => moveTree(calls, file, normalizePath(destination)));
  }

  resolvePath(base: string, path: string): string {
    return normalizePath(path, base);
  }

  chmod(path: string, mode: number): Promise<void> {
    return this.perform("chmod", path, (calls, file) => calls.setAttributes(file, { mode: mode & 0o7777 }));
  }

  symlink(target: string, path: string): Promise<void> {
    return this.perform(
      "symlink",
      path,
      withParents((calls, file) => calls.symlink(target, file)),
    );
  }

  link(existing: string, path: string): Promise<void> {
    return this.perform(
      "link",
      path,
      withParents((calls, file) => calls.link(normalizePath(existing), file)),
    );
  }

  readlink(path: string): Promise<string> {
    return this.perform("readlink", path, (calls, file) => calls.readLink(file));
  }

  realpath(path: string): Promise<string> {
    return this.perform("realpath", path, function* (calls, file) {
      yield* calls.stat(file);
      return yield* calls.realPath(file);
    });
  }

  utimes(path: string, atime: Date, mtime: Date): Promise<void> {
    return this.perform("utimes", path, (calls, file) =>
      calls.setAttributes(file, { atime: atime.getTime(), mtime: mtime.getTime() }),
    );
  }

  private async perform<T>(operation: string, path: string, work: Work<T>): Promise<T> {
    try {
      return await this.drive((calls) => work(calls, normalizePath(path)));
    } catch (error) {
      throw toFsError(error, operation, path);
    }
  }
}

export function writing(content: FileContent, options: EncodingOption | undefined, how?: "append"): Work<void> {
  const bytes = encodeAs(encodingOf(options), content);
  return withParents((calls, file) => calls.writeFile(file, bytes, how));
}

export function makingDirectory(options: MkdirOptions | undefined): Work<void> {
  return options?.recursive ? makeTree : (calls, file) => calls.makeDirectory(file);
}

export function withParents(work: Work<void>): Work<void> {
  return function* (calls, file) {
    yield* makeTree(calls, parentOf(file));
    yield* work(calls, file);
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
