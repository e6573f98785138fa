import { realpathSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import { prepareWrapper } from "@x/host-node";
import { causeOf, Failure } from "../failure.ts";
import { needsRealPaths, type ProgramFlags } from "../programs/flags.ts";
import { type Access, projectPath, type WorkspaceFlags } from "./flags.ts";

export interface Mount {
  readonly point: string;
  /** A real path. */
  readonly host: string;
  readonly access: Access;
}

/** Which directories of the host a script sees, and where. The rest of its tree is memory. */
export interface Layout {
  readonly mounts: readonly Mount[];
  /** The directory that is being worked on. */
  readonly project: string;
  readonly sandbox: boolean;
}

export type LayoutFlags = WorkspaceFlags & Partial<ProgramFlags>;

export const sandboxUser = { USER: "agent", HOME: "/home/agent" };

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
export function chooseLayout(flags: LayoutFlags, cwd: string, staged: boolean): Layout {
  refuseClashes(flags);
  const { root = ".", sandbox, readOnly, write } = flags;
  if (flags.unsafeHost) return wholeDisk(flags, findDirectory("--root ", root, cwd));
  const access = readOnly ? "ro" : write ? "rw" : "overlay";
  const usual = needsRealPaths(flags) ? findDirectory("--root ", root, cwd) : projectPath;
  const project = sandbox ? sandboxUser.HOME : posix.resolve(flags.mountAt ?? usual);
  const mounts = flags.mount.map((given): Mount => {
    if (readOnly && (given.access ?? "ro") !== "ro")
      throw new Failure(`--read-only cannot go with a mount that is ${given.access}`);
    return {
      point: given.point,
      host: findDirectory(`--mount ${given.point}=`, given.host, cwd),
      access: given.access ?? access,
    };
  });
  if (flags.virtual === undefined && !sandbox)
    mounts.unshift({ point: project, host: findDirectory("--root ", root, cwd), access });
  if (flags.virtual === undefined && sandbox) {
    for (const [point, host] of wrap(root, cwd)) {
      const direct = point !== project || (access === "overlay" && !staged);
      mounts.push({ point, host: realpathSync(host), access: direct && !readOnly ? "rw" : access });
    }
  }
  const twice = mounts.find(({ point }, index) => mounts.findIndex((other) => other.point === point) < index);
  if (twice) throw new Failure(`--mount: ${twice.point} is mounted twice`);
  return { mounts, project, sandbox };
}

function wholeDisk({ virtual, sandbox, readOnly, mountAt, mount }: LayoutFlags, project: string): Layout {
  if ((virtual ?? mountAt) !== undefined || sandbox || readOnly || mount.length > 0)
    throw new Failure("--unsafe-host gives the disk as it is, so of the flags for files only --root can go with it");
  const mounts = ["/", "/tmp"].map((point): Mount => ({ point, host: realpathSync(point), access: "rw" }));
  return { mounts, project, sandbox: false };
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

export function findDirectory(flag: string, name: string, cwd: string): string {
  try {
    const path = realpathSync(resolve(cwd, name));
    if (statSync(path).isDirectory()) return path;
  } catch (error) {
    throw new Failure(`${flag}${name}: ${causeOf(error)}`);
  }
  throw new Failure(`${flag}${name}: not a directory`);
}
