import { dirname, join } from "node:path";
import type { DirectoryEntry, OpenMode, Stat } from "@x/kernel";
import { ask, native, orThrow, type Reply, refuseOptions, systemError, withCode } from "../host.ts";
import { asBuffer, Buffer, fromBytes, toBytes } from "./buffer.ts";
import { Dirent, Stats } from "./fs-stats.ts";
import { nameOf, type Path } from "./paths.ts";
import { absolute } from "./process.ts";

interface Settings {
  readonly encoding?: BufferEncoding | null;
  readonly flag?: string;
  readonly mode?: number;
  readonly recursive?: boolean;
  readonly force?: boolean;
  readonly withFileTypes?: boolean;
  readonly throwIfNoEntry?: boolean;
}

type Options = Settings | BufferEncoding | null;

const settingsOf = (options?: Options): Settings =>
  typeof options === "string" ? { encoding: options } : { ...options };
const modeOf = (mode: number | string): number => (typeof mode === "string" ? Number.parseInt(mode, 8) : mode);

function onPath<T = void>(syscall: string, call: string, path: Path, ...rest: unknown[]): Reply<T> {
  return orThrow(ask<T>(call, [absolute(nameOf(path)), ...rest]), syscall, nameOf(path));
}

function onPaths(call: string, from: Path, to: Path, resolveFirst = absolute): void {
  orThrow(ask(call, [resolveFirst(nameOf(from)), absolute(nameOf(to))]), call, nameOf(from), nameOf(to));
}

const openModes: Readonly<Record<string, OpenMode>> = {
  r: "read",
  w: "write",
  a: "append",
  "r+": "update",
  "w+": "update",
};

export function openSync(path: Path, flag: string = "r", mode: number | string = 0o666): number {
  const plain = String(flag).replace(/[xs]/g, "");
  const how = openModes[plain];
  if (!how) throw withCode(new Error(`open: the flag ${flag} is not supported`), "ERR_NOT_SUPPORTED");
  if (plain === "r+") onPath("open", "stat", path);
  const descriptor = onPath<number>("open", "open", path, how, modeOf(mode), flag.includes("x")).value;
  if (plain === "w+") ftruncateSync(descriptor);
  return descriptor;
}

export const closeSync = (descriptor: number): void => orThrow(ask("close", [descriptor]), "close").value;
export const fsyncSync = (descriptor: number): void => void fstatSync(descriptor);
export const fstatSync = (descriptor: number): Stats =>
  new Stats(orThrow(ask<Stat>("statOpen", [descriptor]), "fstat").value);
export const ftruncateSync = (descriptor: number, size = 0): void =>
  orThrow(ask("truncate", [descriptor, size]), "ftruncate").value;

function withOpen<T>(file: Path | number, flag: string, mode: number | undefined, use: (descriptor: number) => T): T {
  if (typeof file === "number") return use(file);
  const descriptor = openSync(file, flag, mode);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** With a position, the descriptor's own stays where it was. */
function at<T>(descriptor: number, position: unknown, transfer: () => T): T {
  if (typeof position !== "number" || position < 0) return transfer();
  const before = orThrow(ask<number>("seek", [descriptor, 0, "current"]), "seek").value;
  ask("seek", [descriptor, position, "start"]);
  try {
    return transfer();
  } finally {
    ask("seek", [descriptor, before, "start"]);
  }
}

interface Span {
  readonly offset?: number | undefined;
  readonly length?: number | undefined;
  readonly position?: number | undefined;
}

function spanOf(view: ArrayBufferView, [first, length, position]: unknown[]): [Buffer, number | undefined] {
  const span = (typeof first === "object" && first ? first : { offset: first, length, position }) as Span;
  return [
    asBuffer(view)
      .subarray(span.offset ?? 0)
      .subarray(0, span.length ?? undefined),
    span.position,
  ];
}

export function readSync(descriptor: number, view: ArrayBufferView, ...span: unknown[]): number {
  const [target, position] = spanOf(view, span);
  return at(descriptor, position, () => {
    let filled = 0;
    // The host reads a chunk at a time, and programs expect a file to fill the buffer.
    while (filled < target.length && (filled === 0 || fstatSync(descriptor).isFile())) {
      const { bytes } = orThrow(ask("read", [descriptor, target.length - filled]), "read");
      if (bytes.length === 0) break;
      target.set(bytes, filled);
      filled += bytes.length;
    }
    return filled;
  });
}

export function writeSync(descriptor: number, data: string | ArrayBufferView, ...rest: unknown[]): number {
  const [bytes, position] =
    typeof data === "string" ? [toBytes(data, rest[1] as BufferEncoding), rest[0]] : spanOf(data, rest);
  at(descriptor, position, () => orThrow(ask("write", [descriptor], bytes), "write"));
  return bytes.length;
}

export function readFileSync(file: Path | number, options?: Options): Buffer | string {
  const { encoding } = settingsOf(options);
  if (typeof file !== "number") return fromBytes(onPath("open", "readFile", file).bytes, encoding);
  const chunks: Buffer[] = [];
  for (;;) {
    const { bytes } = orThrow(ask("read", [file, 65_536]), "read");
    if (bytes.length === 0) return fromBytes(Buffer.concat(chunks), encoding);
    chunks.push(asBuffer(bytes));
  }
}

export function writeFileSync(file: Path | number, data: unknown, options?: Options): void {
  const { encoding, flag = "w", mode } = settingsOf(options);
  const bytes = toBytes(data, encoding);
  withOpen(file, flag, mode, (descriptor) => writeSync(descriptor, bytes));
}

export function appendFileSync(file: Path | number, data: unknown, options?: Options): void {
  writeFileSync(file, data, { flag: "a", ...settingsOf(options) });
}

export function truncateSync(path: Path, size = 0): void {
  withOpen(path, "r+", undefined, (descriptor) => ftruncateSync(descriptor, size));
}

function statWith(call: "stat" | "lstat", path: Path, options: Settings): Stats | undefined {
  refuseOptions(call, options, ["bigint"]);
  const reply = ask<Stat>(call, [absolute(nameOf(path))]);
  if (options.throwIfNoEntry === false && /^(ENOENT|ENOTDIR)$/.test(reply.error?.code ?? "")) return undefined;
  return new Stats(orThrow(reply, call, nameOf(path)).value);
}

export const statSync = (path: Path, options: Settings = {}): Stats | undefined => statWith("stat", path, options);
export const lstatSync = (path: Path, options: Settings = {}): Stats | undefined => statWith("lstat", path, options);
export const existsSync = (path: Path): boolean => Boolean(path) && !ask("stat", [absolute(nameOf(path))]).error;
export const unlinkSync = (path: Path): void => onPath("unlink", "unlink", path).value;
export const readlinkSync = (path: Path): string => onPath<string>("readlink", "readLink", path).value;
export const chmodSync = (path: Path, mode: number | string): void =>
  onPath("chmod", "setMode", path, modeOf(mode)).value;
export const renameSync = (from: Path, to: Path): void => onPaths("rename", from, to);
export const linkSync = (from: Path, to: Path): void => onPaths("link", from, to);
export const symlinkSync = (target: Path, path: Path): void => onPaths("symlink", target, path, String);

export function realpathSync(path: Path): string {
  onPath("lstat", "stat", path);
  return onPath<string>("realpath", "realPath", path).value;
}

export function utimesSync(path: Path, atime: Date | number, mtime: Date | number): void {
  const ms = (time: Date | number): number => Math.round(time instanceof Date ? time.getTime() : time * 1000);
  onPath("utime", "setTimes", path, ms(atime), ms(mtime));
}

export function accessSync(path: Path, mode = 0): void {
  onPath("access", "stat", path);
  for (const [permission, bit] of Object.entries({ read: 4, write: 2, execute: 1 })) {
    if (mode & bit && !onPath<boolean>("access", "access", path, permission).value) {
      throw systemError("EACCES", "permission denied", "access", nameOf(path));
    }
  }
}

export function readdirSync(path: Path, options?: Options): (string | Dirent)[] {
  const { recursive, withFileTypes } = settingsOf(options);
  const found: (string | Dirent)[] = [];
  const queue = [""];
  for (const relative of queue) {
    const directory = relative ? join(nameOf(path), relative) : nameOf(path);
    const entries = onPath<DirectoryEntry[]>("scandir", "list", directory).value;
    for (const { name, type } of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      found.push(withFileTypes ? new Dirent(type, name, directory) : join(relative, name));
      if (recursive && type === "directory") queue.push(join(relative, name));
    }
  }
  return found;
}

export function mkdirSync(path: Path, options?: Settings | number): string | undefined {
  const { recursive, mode = 0o777 }: Settings = typeof options === "number" ? { mode: options } : { ...options };
  const name = nameOf(path);
  if (recursive && statSync(name, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const first = recursive && !existsSync(dirname(name)) ? mkdirSync(dirname(name), options) : undefined;
  onPath("mkdir", "makeDirectory", name, modeOf(mode));
  return recursive ? (first ?? name) : undefined;
}

export function mkdtempSync(prefix: string): string {
  const path = prefix + asBuffer(native.randomBytes(3)).toString("hex");
  mkdirSync(path, 0o700);
  return path;
}

export function rmdirSync(path: Path, options: Settings = {}): void {
  if (options.recursive) rmSync(path, options);
  else onPath("rmdir", "removeDirectory", path);
}

export function rmSync(path: Path, { recursive, force }: Settings = {}): void {
  const name = nameOf(path);
  const stats = lstatSync(name, { throwIfNoEntry: !force });
  if (stats?.isDirectory()) {
    if (!recursive)
      throw withCode(new Error(`Path is a directory: rm returned EISDIR (is a directory) ${name}`), "ERR_FS_EISDIR");
    for (const child of readdirSync(name)) rmSync(`${name}/${child}`, { recursive });
    rmdirSync(name);
  } else if (stats) unlinkSync(name);
}

export function copyFileSync(from: Path, to: Path, exclusive = 0): void {
  const bytes = readFileSync(from);
  const mode = statSync(from)!.mode & 0o777;
  writeFileSync(to, bytes, { flag: exclusive & 1 ? "wx" : "w", mode });
  const made = statSync(to)!;
  if (made.isFile() && (made.mode & 0o777) !== mode) chmodSync(to, mode);
}
