import { realpathSync, statSync } from "node:fs";
import { basename, posix, resolve } from "node:path";
import { prepareWrapper } from "@x/host-node";
import type { MountOptions, WorkspaceOptions } from "@x/workspace";
import { findRepository, projectPath } from "@x/workspace/internal";
import { causeOf, Failure } from "../failure.ts";
import { needsRealPaths, type ProgramFlags } from "../programs/flags.ts";
import type { WorkspaceFlags } from "./flags.ts";
import { readSeed } from "./seed.ts";

type LayoutFlags = WorkspaceFlags & ProgramFlags;
type LayoutOptions = Pick<WorkspaceOptions, "root" | "mountAt" | "mounts" | "writes" | "sandbox" | "files">;

const sandboxHome = "/home/agent";

export function namesLayout({
  root,
  mountAt,
  write,
  readOnly,
  virtual,
  sandbox,
  mount,
  unsafeHost,
}: LayoutFlags): boolean {
  return (root ?? mountAt ?? virtual) !== undefined || unsafeHost || write || readOnly || sandbox || mount.length > 0;
}

/** With `staged`, changes are wanted for review, so a sandbox's home is not written straight to. */
export async function chooseLayout(flags: LayoutFlags, cwd: string, staged: boolean): Promise<LayoutOptions> {
  refuseClashes(flags);
  const { root = ".", sandbox, readOnly, write, virtual } = flags;
  if (flags.unsafeHost) return wholeDisk(flags, findRoot(root, cwd));
  const writes = readOnly ? "refused" : write ? "direct" : "staged";
  const mounts = chooseMounts(flags, cwd);
  if (readOnly && mounts.some((mount) => (mount.writes ?? "refused") !== "refused"))
    throw new Failure("--read-only cannot go with a mount that is overlay or rw");
  const mountAt = sandbox ? sandboxHome : flags.mountAt && posix.resolve(flags.mountAt);
  if (virtual !== undefined) return { root: null, mountAt, mounts, writes, sandbox, files: readSeed(virtual, cwd) };
  if (!sandbox) {
    const host = findRoot(root, cwd);
    return {
      root: host,
      mountAt: mountAt ?? ((await needsRealPath(flags, host)) ? host : projectPath),
      mounts,
      writes,
    };
  }
  for (const [point, host] of wrap(root, cwd)) {
    const isDirect = !readOnly && (point !== sandboxHome || !staged);
    mounts.push({ point, host, writes: isDirect ? "direct" : writes });
  }
  return { root: null, mountAt, mounts, writes, sandbox };
}

export function chooseMounts({ mount }: Pick<WorkspaceFlags, "mount">, cwd: string): MountOptions[] {
  return mount.map((given) => ({ ...given, host: findDirectory(`--mount ${given.point}=`, given.host, cwd) }));
}

/** Toolchains record where they ran, and real git finds a repository further up only if the way there is as on the host. */
async function needsRealPath(flags: LayoutFlags, host: string): Promise<boolean> {
  if (needsRealPaths(flags) || flags.allow.includes("*")) return true;
  return flags.allow.some((name) => basename(name) === "git") && Boolean((await findRepository(host))?.prefix);
}

function wholeDisk({ virtual, sandbox, readOnly, mountAt, mount }: LayoutFlags, project: string): LayoutOptions {
  if ((virtual ?? mountAt) !== undefined || sandbox || readOnly || mount.length > 0)
    throw new Failure("--unsafe-host gives the disk as it is, so of the flags for files only --root can go with it");
  return {
    root: null,
    mountAt: project,
    mounts: ["/", "/tmp"].map((point) => ({ point, host: point })),
    writes: "direct",
  };
}

function refuseClashes({ root, virtual, sandbox, write, readOnly, mountAt }: WorkspaceFlags): void {
  if (sandbox && (root === undefined) === (virtual === undefined))
    throw new Failure("--sandbox needs exactly one of --root DIR and --virtual");
  if (root !== undefined && virtual !== undefined)
    throw new Failure("--root cannot go with --virtual, which uses no directory");
  if (write && readOnly) throw new Failure("--write cannot go with --read-only");
  if (write && virtual !== undefined)
    throw new Failure("--write cannot go with --virtual, which has no disk to write to");
  if (sandbox && mountAt !== undefined)
    throw new Failure("--mount-at cannot go with --sandbox, whose directories have fixed places");
  if (mountAt !== undefined && !mountAt.startsWith("/"))
    throw new Failure(`--mount-at ${mountAt}: expected an absolute path`);
  if (root === "") throw new Failure("--root: the name is empty");
}

function wrap(root: string, cwd: string): Map<string, string> {
  try {
    return prepareWrapper(resolve(cwd, root));
  } catch (error) {
    throw new Failure(`--root ${root}: ${causeOf(error)}`);
  }
}

/** The project that `--root` names, or else the current directory. */
export function findRoot(root: string | undefined, cwd: string): string {
  return findDirectory("--root ", root ?? ".", cwd);
}

export function findDirectory(flag: string, name: string, cwd: string): string {
  try {
    const path = realpathSync(resolve(cwd, name));
    if (statSync(path).isDirectory()) return path;
  } catch (error) {
    throw new Failure(`${flag}${name}: ${causeOf(error)}`);
  }
  throw new Failure(`${flag}${name}: not a directory`);
}
