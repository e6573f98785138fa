import { realpathSync, statSync } from "node:fs";
import { isAbsolute, posix } from "node:path";
import { causeOf, WorkspaceError } from "../errors.ts";
import type { WorkspaceOptions, Writes } from "../options.ts";

export interface Mount {
  /** Where scripts see it. */
  readonly point: string;
  /** A real path. */
  readonly host: string;
  readonly writes: Writes;
  /** Where in it the project's git directory lies, if that is not named `.git` there. */
  readonly gitDirectory?: string | undefined;
}

/** Which directories of the host scripts see, and where. The rest of their tree is memory. It is JSON data. */
export interface Layout {
  readonly mounts: readonly Mount[];
  /** The directory that is being worked on, as scripts spell it. */
  readonly project: string;
  /** Scripts run as the user `agent`, whose home is the project. */
  readonly sandbox: boolean;
}

/** Where scripts see a project that has no real path, or whose real path they need not know. */
export const projectPath = "/home/user/project";

export function layoutOf({
  root = ".",
  mountAt,
  mounts = [],
  writes = "staged",
  sandbox = false,
}: WorkspaceOptions): Layout {
  const host = root === null ? undefined : findDirectory(root);
  const project = mountAt ?? host ?? projectPath;
  const all = [...(host === undefined ? [] : [{ point: project, host }]), ...mounts].map((mount): Mount => {
    if (!mount.point.startsWith("/")) throw new WorkspaceError("options", `${mount.point}: expected an absolute path`);
    const own = ("writes" in mount && mount.writes) || writes;
    if (!["staged", "direct", "refused"].includes(own))
      throw new WorkspaceError(
        "options",
        `writes: expected "staged", "direct" or "refused", received ${JSON.stringify(own)}`,
      );
    return { point: posix.resolve(mount.point), host: findDirectory(mount.host), writes: own };
  });
  const twice = all.find(({ point }, index) => all.findIndex((other) => other.point === point) < index);
  if (twice) throw new WorkspaceError("options", `${twice.point} is mounted twice`);
  return { mounts: all, project: posix.resolve(project), sandbox };
}

/** The real path of the project, by which its sessions are kept. */
export function rootOf({ mounts, project }: Layout): string {
  return mounts.find(({ point }) => point === project)?.host ?? project;
}

export function isSameMount(one: Mount, other: Mount): boolean {
  return one.point === other.point && one.host === other.host && one.writes === other.writes;
}

export function isSameLayout(one: Layout, other: Layout): boolean {
  const hasAll = one.mounts.every((mount) => other.mounts.some((twin) => isSameMount(mount, twin)));
  return (
    hasAll &&
    one.mounts.length === other.mounts.length &&
    one.project === other.project &&
    one.sandbox === other.sandbox
  );
}

export function isLayout({ mounts, project }: Layout): boolean {
  const isMount = ({ point, host, writes }: Mount): boolean =>
    point.startsWith("/") && isAbsolute(host) && writes !== undefined;
  return mounts.every(isMount) && project.startsWith("/");
}

function findDirectory(name: string): string {
  try {
    const path = realpathSync(name);
    if (statSync(path).isDirectory()) return path;
  } catch (error) {
    throw new WorkspaceError("options", `${name}: ${causeOf(error)}`);
  }
  throw new WorkspaceError("options", `${name}: not a directory`);
}
