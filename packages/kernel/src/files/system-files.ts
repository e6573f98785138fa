import type { HostMachine } from "../effects/host.ts";
import type { CommandTable } from "../processes/command.ts";
import type { Process } from "../processes/process.ts";
import { devices } from "../streams/devices.ts";
import { type DirectoryEntry, type FileType, type Stat, userId } from "./file-system.ts";
import { nameOf, parentOf } from "./paths.ts";

/** A file that the kernel supplies wherever the filesystem has none of that name. */
export interface SystemFile {
  readonly type: FileType;
  readonly mode: number;
  readonly content?: (process: Process) => string;
  readonly target?: string;
  /** The command that running this file starts. */
  readonly command?: string;
  /** Set if it never changes. */
  readonly stat?: Stat;
}

export const hostName = "nacre";

const commandDirectories: readonly string[] = ["/bin", "/usr/bin"];
const directory: SystemFile = { type: "directory", mode: 0o755 };
const device: SystemFile = { type: "device", mode: 0o666 };
const link = (target: string): SystemFile => ({ type: "symlink", mode: 0o777, target });
const text = (content: (process: Process) => string): SystemFile => ({ type: "file", mode: 0o444, content });

const fixedFiles: ReadonlyMap<string, SystemFile> = new Map([
  ...["/bin", "/dev", "/dev/fd", "/etc", "/proc", "/proc/self", "/usr", "/usr/bin"].map(
    (path) => [path, directory] as const,
  ),
  ...[...devices.keys()].map((path) => [path, device] as const),
  ["/dev/stdin", link("/dev/fd/0")],
  ["/dev/stdout", link("/dev/fd/1")],
  ["/dev/stderr", link("/dev/fd/2")],
  ["/proc/self/fd", link("/dev/fd")],
  ["/etc/hostname", text(() => `${hostName}\n`)],
  ["/etc/group", text(({ user }) => `root:x:0:\n${user.name}:x:${userId}:\n`)],
  [
    "/etc/passwd",
    text(({ user }) => `root:x:0:0::/root:/bin/bash\n${user.name}:x:${userId}:${userId}::${user.home}:/bin/bash\n`),
  ],
  ["/proc/self/status", text(processStatus)],
]);

function processStatus({ name, pid, parentPid, umask, user }: Process): string {
  const ids = (id = userId): string => `\t${id}`.repeat(4);
  const mask = umask.toString(8).padStart(4, "0");
  return `Name:\t${name}\nUmask:\t${mask}\nState:\tR (running)\nPid:\t${pid}\nPPid:\t${parentPid}\nUid:${ids(user.shownIds?.user)}\nGid:${ids(user.shownIds?.group)}\n`;
}

/** Made on first use, and shared by the sessions that have the command. */
const commandFiles = new Map<string, SystemFile>();

export function findSystemFile(path: string, commands: CommandTable): SystemFile | undefined {
  const known = commandFiles.get(path) ?? fixedFiles.get(path);
  if (known) return known.command === undefined || commands.has(known.command) ? known : undefined;
  if (!commandDirectories.includes(parentOf(path))) return undefined;
  const command = nameOf(path);
  if (!commands.has(command)) return undefined;
  const script = scriptFor(path);
  const stat = describe(path, "file", 0o755, script.length);
  const file: SystemFile = { type: "file", mode: 0o755, command, content: () => script, stat };
  commandFiles.set(path, file);
  return file;
}

/** A program of the host's machine, or a directory on the way to one. */
export function findHostFile(path: string, machine: HostMachine | undefined): SystemFile | undefined {
  const type = machine?.typeAt(path);
  if (type !== "program") return type && directory;
  return { type: "file", mode: 0o755, command: nameOf(path), content: () => scriptFor(path) };
}

/** A copy of this text still runs the command, and is still judged as that command. */
function scriptFor(path: string): string {
  return `#!/bin/sh\nexec '${path.replaceAll("'", "'\\''")}' "$@"\n`;
}

export function listSystemFiles(path: string, commands: CommandTable): DirectoryEntry[] {
  if (commandDirectories.includes(path)) return [...commands.keys()].map((name) => ({ name, type: "file" }));
  if (path !== "/" && !fixedFiles.has(path)) return [];
  return [...fixedFiles]
    .filter(([other]) => parentOf(other) === path)
    .map(([other, { type }]) => ({ name: nameOf(other), type }));
}

export function statSystemFile(path: string, file: SystemFile, process: Process): Stat {
  return file.stat ?? describe(path, file.type, file.mode, (file.target ?? file.content?.(process))?.length ?? 0);
}

function describe(path: string, type: FileType, mode: number, size: number): Stat {
  let inode = 0;
  for (let index = 0; index < path.length; index++) inode = (Math.imul(inode, 31) + path.charCodeAt(index)) >>> 0;
  return { type, mode, size, device: 0, inode, links: 1, owner: 0, atime: 0, mtime: 0, ctime: 0 };
}
