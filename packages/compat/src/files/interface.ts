import type { BufferEncoding, ByteString } from "../bytes.ts";

export type FileContent = string | Uint8Array;
export type LazyFileProvider = () => FileContent | Promise<FileContent>;
export type InitialFiles = Record<string, FileContent | FileInit | LazyFileProvider>;
export type FileSystemFactory = (initialFiles?: InitialFiles) => IFileSystem;
export type EncodingOption = BufferEncoding | { encoding?: BufferEncoding | null };

export interface FileInit {
  content: FileContent;
  mode?: number;
  mtime?: Date;
}

export interface FileKind {
  isFile: boolean;
  isDirectory: boolean;
  isSymbolicLink: boolean;
}

export interface DirentEntry extends FileKind {
  name: string;
  /** What `lstat` would give, if it came with the listing. It saves that call. */
  stat?: FsStat;
}

export interface FsStat extends FileKind {
  mode: number;
  size: number;
  mtime: Date;
  dev?: number | bigint;
  ino?: number | bigint;
  identity?: string;
}

export interface MkdirOptions {
  recursive?: boolean;
}

export interface CpOptions {
  recursive?: boolean;
}

export interface RmOptions {
  recursive?: boolean;
  force?: boolean;
}

export interface CreateExclusiveOptions {
  mode: number;
  directory?: boolean;
}

/** Files as just-bash knows them. A failure is an `Error` whose `code`, or else first word, is such as `ENOENT`. */
export interface IFileSystem {
  readFile(path: string, options?: EncodingOption): Promise<string>;
  readFileBytes?(path: string): Promise<ByteString>;
  readFileBuffer(path: string): Promise<Uint8Array>;
  writeFile(
    path: string,
    content: FileContent,
    options?: BufferEncoding | { encoding?: BufferEncoding },
  ): Promise<void>;
  appendFile(
    path: string,
    content: FileContent,
    options?: BufferEncoding | { encoding?: BufferEncoding },
  ): Promise<void>;
  exists(path: string): Promise<boolean>;
  stat(path: string): Promise<FsStat>;
  lstat(path: string): Promise<FsStat>;
  mkdir(path: string, options?: MkdirOptions): Promise<void>;
  createExclusive?(path: string, options: CreateExclusiveOptions): Promise<void>;
  readdir(path: string): Promise<string[]>;
  readdirWithFileTypes?(path: string): Promise<DirentEntry[]>;
  /** An own search, as in a `FileStore`. */
  filesHolding?(directory: string, text: string): Promise<Iterable<string> | undefined>;
  rm(path: string, options?: RmOptions): Promise<void>;
  cp(source: string, destination: string, options?: CpOptions): Promise<void>;
  mv(source: string, destination: string): Promise<void>;
  resolvePath(base: string, path: string): string;
  getAllPaths(): string[];
  chmod(path: string, mode: number): Promise<void>;
  symlink(target: string, path: string): Promise<void>;
  link(existing: string, path: string): Promise<void>;
  readlink(path: string): Promise<string>;
  realpath(path: string): Promise<string>;
  utimes(path: string, atime: Date, mtime: Date): Promise<void>;
}
