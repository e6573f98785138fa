import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import type { Subtree } from "@x/git";
import { ifPossible } from "@x/host-node/internal";
import { isWithin } from "@x/kernel";
import type { Layout, Mount } from "./layout.ts";
import { findRepository, type HostRepository } from "./repository.ts";

/** Where a repository is mounted when its real path would mean nothing to scripts, or must mean nothing to real git. */
const sidePoint = "/run/nacre/.git";

/** Something to make in memory, so that a path which a program has written down leads where it does on the host. */
export type Signpost = { readonly path: string } & ({ readonly target: string } | { readonly text: string });

/** A layout together with the project's repository, wherever that lies. It turns paths of scripts and the host into each other. */
export class Geography {
  readonly layout: Layout;
  /** The layout's, and one for the repository if none of those holds it. */
  readonly mounts: readonly Mount[];
  readonly hostRepository: HostRepository | undefined;
  /** The same, as scripts spell it. */
  readonly repository: Subtree | undefined;
  /** Set if real git sees the repository and only this part of its work tree. */
  readonly sparsePrefix: string | undefined;
  readonly #deepestFirst: readonly Mount[];
  readonly #hasPrograms: boolean;

  static async of(layout: Layout, hasPrograms: boolean): Promise<Geography> {
    const project = new Geography(layout).hostPathOf(layout.project);
    return new Geography(layout, project === undefined ? undefined : await findRepository(project), hasPrograms);
  }

  private constructor(layout: Layout, found?: HostRepository & { readonly prefix: string }, hasPrograms = false) {
    this.layout = layout;
    this.hostRepository = found;
    this.#hasPrograms = hasPrograms;
    this.mounts = found ? withRepository(layout, found, hasPrograms) : layout.mounts;
    this.#deepestFirst = this.mounts.toSorted((a, b) => b.point.length - a.point.length);
    if (!found) return;
    const { prefix, top } = found;
    const [gitDirectory, commonDirectory] = [found.gitDirectory, found.commonDirectory].map(
      (path) => this.spell(path)[0]!,
    );
    const directory = this.spell(top)[0];
    const isWhole =
      directory !== undefined && (prefix === "" || posix.join(directory, prefix) === `${layout.project}/`);
    const part = isWhole ? { directory, prefix: "" } : { directory: layout.project, prefix };
    this.repository = { ...part, gitDirectory: gitDirectory!, commonDirectory: commonDirectory! };
    if (hasPrograms && !isWhole && commonDirectory === found.commonDirectory) this.sparsePrefix = prefix;
  }

  mountOf(path: string): Mount | undefined {
    return this.#deepestFirst.find(({ point }) => isWithin(path, point));
  }

  hostPathOf(path: string): string | undefined {
    const mount = this.mountOf(path);
    return mount && join(mount.host, path.slice(mount.point.length));
  }

  /** The paths by which a script reaches a file of the host, which need not exist: the name itself, and what it leads to. */
  scriptPathsOf(hostPath: string): string[] {
    const entry = join(realPathOf(dirname(hostPath)), basename(hostPath));
    return [...new Set([entry, realPathOf(entry)])].flatMap((place) => this.spell(place));
  }

  /** Virtual environments and build directories hold the project's real path. */
  get signposts(): Signpost[] {
    const { project } = this.layout;
    const path = this.#hasPrograms ? this.hostPathOf(project) : undefined;
    const toProject = path === undefined ? [] : [{ path: resolve(path), target: project }];
    return [...toProject, ...this.#gitSignposts];
  }

  /** git writes real paths down, in `.git` files and in a submodule's configuration. */
  get #gitSignposts(): Signpost[] {
    const { hostRepository: host, repository } = this;
    if (!host || !repository) return [];
    const { directory, gitDirectory, commonDirectory } = repository;
    const signposts: Signpost[] = [];
    const hasLinkedTrees = ifPossible(() => realpathSync(join(host.commonDirectory, "worktrees"))) !== undefined;
    if (hasLinkedTrees && repository.prefix === "")
      signposts.push({ path: host.commonDirectory, target: commonDirectory });
    if (host.pointer === undefined) return signposts;
    if (this.sparsePrefix !== undefined) return [{ path: join(host.top, ".git"), text: `gitdir: ${gitDirectory}\n` }];
    if (repository.prefix !== "") return [];
    signposts.push({ path: posix.resolve(directory, host.pointer), target: gitDirectory });
    if (host.backPointer !== undefined)
      signposts.push({ path: posix.resolve(gitDirectory, host.backPointer), target: directory });
    return signposts;
  }

  /** The paths by which scripts reach a real path of the host. */
  spell(hostPath: string): string[] {
    return this.mounts.flatMap(({ point, host }) => {
      const inside = wayInto(host, hostPath);
      return inside === undefined ? [] : posix.join(point, inside);
    });
  }
}

function wayInto(directory: string, path: string): string | undefined {
  const names = relative(directory, path).split(sep);
  return names[0] === ".." || isAbsolute(names.join(sep)) ? undefined : names.join("/");
}

/** As much of a path as exists is resolved. A pipe, such as `/dev/fd/63`, has no real path. */
function realPathOf(path: string): string {
  const real = ifPossible(() => realpathSync(path));
  return real ?? (dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path)));
}

function withRepository(
  layout: Layout,
  found: HostRepository & { readonly prefix: string },
  hasPrograms: boolean,
): Mount[] {
  const { commonDirectory: host, prefix, top } = found;
  const holder = layout.mounts.find((mount) => wayInto(mount.host, host) !== undefined);
  if (holder) {
    const gitDirectory = found.pointer === undefined ? undefined : `/${wayInto(holder.host, host)}`;
    return layout.mounts.map((mount) => (mount === holder ? { ...mount, gitDirectory } : mount));
  }
  const { writes } = layout.mounts.findLast((mount) => isWithin(layout.project, mount.point))!;
  const isAtRealPath = resolve(top, prefix) === layout.project;
  // Real git would commit the deletion of all that it cannot see, unless it can be shown an index of ours.
  const isSafe = prefix === "" || !hasPrograms || writes === "staged";
  return [...layout.mounts, { point: isAtRealPath && isSafe ? host : sidePoint, host, writes, gitDirectory: "/" }];
}
