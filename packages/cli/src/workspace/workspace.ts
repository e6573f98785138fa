import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import {
  journalPath,
  layerOf,
  MemoryFileSystem,
  MountedFileSystem,
  mountsOf,
  OverlayFileSystem,
  ReadOnlyFileSystem,
} from "@x/fs";
import { git } from "@x/git";
import { createTemporaryFileSystem, DiskFileSystem } from "@x/host-node";
import { type FileSystem, isWithin, runTask } from "@x/kernel";
import { createShell, type Ruleset, type Shell, type ShellOptions } from "@x/shell";
import { causeOf, Failure } from "../failure.ts";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";
import type { Circumstances } from "../permit/policy.ts";
import { runsPrograms } from "../programs/flags.ts";
import { guardRepositories } from "./git-guard.ts";
import { chooseLayout, type Layout, type LayoutFlags, type Mount, namesLayout, sandboxUser } from "./layout.ts";
import { readSeed } from "./seed.ts";
import { SessionFile } from "./session-file.ts";

/** What will be done with the changes that a script leaves pending. */
export type Purpose = "none" | "plan" | "review" | "apply";

const anyWrite: Ruleset = {
  name: "the command line",
  rules: [{ action: "allow", match: { kind: "path", access: "write", glob: "/**" } }],
};

/** The files that a script works on, and the session that it goes on from. */
export class Workspace {
  readonly layout: Layout;
  readonly session: SessionFile | undefined;
  readonly #flags: LayoutFlags;
  readonly #launch: Launch;
  readonly #purpose: Purpose;
  #fileSystem: FileSystem;
  readonly #files: Record<string, string> | undefined;

  constructor(flags: LayoutFlags, launch: Launch, purpose: Purpose = "none") {
    this.#flags = flags;
    this.#launch = launch;
    this.#purpose = purpose;
    this.session = flags.session === undefined ? undefined : new SessionFile(flags.session, launch.cwd);
    const saved = this.session?.layout;
    const staged = purpose !== "none" || this.session !== undefined;
    this.layout = saved && !namesLayout(flags) ? saved : chooseLayout(flags, launch.cwd, staged);
    if (saved && JSON.stringify(saved) !== JSON.stringify(this.layout)) {
      throw this.session!.fail("it was saved with other directories; give the same flags, or none of them");
    }
    const mounts = new Map(this.layout.mounts.map((mount) => [mount.point, openMount(mount)]));
    if (mounts.has("/") && !mounts.has("/tmp")) mounts.set("/tmp", new MemoryFileSystem());
    // The disk's devices cannot be opened, and would hide the shell's own.
    if (flags.unsafeHost) for (const point of ["/dev", "/proc"]) mounts.set(point, new MemoryFileSystem());
    const seed = flags.virtual === undefined ? undefined : readSeed(flags.virtual, launch.cwd);
    const files =
      seed &&
      Object.fromEntries(
        Object.entries(seed).map(([path, text]) => [
          posix.join(path.startsWith("/") ? "/" : this.layout.project, path),
          text,
        ]),
      );
    if (files && flags.readOnly) {
      mounts.set("/", new ReadOnlyFileSystem(new MemoryFileSystem({ ...files, [`${this.directory}/`]: "" })));
      if (!mounts.has("/tmp")) mounts.set("/tmp", new MemoryFileSystem());
    } else this.#files = files;
    this.#fileSystem = mounts.size === 0 ? new MemoryFileSystem() : new MountedFileSystem(Object.fromEntries(mounts));
  }

  /** Where the script starts, unless a session has left it elsewhere and `--cwd` is not given. */
  get directory(): string {
    return posix.resolve(this.layout.project, this.#flags.cwd ?? ".");
  }

  /** What the policy depends on. A flag that lets writes reach the disk is the answer to asking about each. */
  circumstances(granted: readonly Ruleset[], filesInUse: readonly (string | undefined)[]): Circumstances {
    const { mounts } = this.layout;
    const risky =
      this.#purpose === "apply" || runsPrograms(this.#flags) || mounts.some(({ access }) => access === "rw");
    const writable = mounts.some(({ access }) => access !== "ro");
    const isStaged = (path: string): boolean => this.#mountOf(path)?.access === "overlay";
    return {
      risky,
      granted: risky ? [anyWrite, ...granted] : granted,
      safeguards: writable ? [guardRepositories((path) => this.#hostPathOf(path), isStaged)] : [],
      filesInUse: [this.#flags.session, ...filesInUse],
      scriptPathsOf: (hostPath) => this.#scriptPathsOf(hostPath),
    };
  }

  /** Lets the shell and running programs share `/tmp` live. A session keeps it in memory, from where it is saved. */
  async putTmpOnDisk(): Promise<void> {
    const parts = Object.fromEntries(mountsOf(this.#fileSystem));
    if (this.session || this.#flags.virtual !== undefined || "/tmp" in parts) return;
    this.#fileSystem = new MountedFileSystem({ ...parts, "/tmp": await createTemporaryFileSystem() });
  }

  /** Makes the shell, and brings back the session if there is one. */
  async openShell(
    options: Omit<ShellOptions, "fs" | "cwd" | "files"> = {},
    make: typeof createShell = createShell,
  ): Promise<Shell> {
    for (const mount of this.layout.mounts) await this.#recover(mount);
    const resumed = this.session?.layout !== undefined;
    const cwd = resumed ? this.layout.project : this.directory;
    const hostPath = this.#hostPathOf(cwd);
    if (hostPath !== undefined && !statSync(hostPath, { throwIfNoEntry: false })?.isDirectory())
      throw new Failure(`--cwd ${this.#flags.cwd}: no such directory`);
    const env = { ...(this.layout.sandbox && sandboxUser), ...options.env };
    // Learnt rules live in the permit, and a session must keep them through a call that has no use for one.
    const permit = options.permit ?? (this.session && { default: "allow" as const });
    const commands = [git, ...(options.commands ?? [])];
    const shell = make({ ...options, commands, env, permit, fs: this.#fileSystem, cwd, files: this.#files });
    await this.session?.restore(shell);
    return shell;
  }

  /** How many paths of the host's directories have changed in memory alone. */
  async countChanges(): Promise<number> {
    const touched = [...mountsOf(this.#fileSystem).values()].some((mounted) => {
      const names = mounted instanceof OverlayFileSystem ? layerOf(mounted)!.touched("/") : [];
      return [...(names ?? [""])].length > 0;
    });
    return touched ? runTask((await import("@x/review")).countChanges(this.#fileSystem)) : 0;
  }

  /** How a script would spell a path that the user gave. One that it cannot reach is left as it is. */
  toScriptPath(path: string): string {
    const cwd = realpathSync(this.#launch.cwd);
    if (this.#hostPathOf(this.directory) === cwd && !isAbsolute(path)) return path;
    return this.#scriptPathsOf(resolve(cwd, path))[0] ?? path;
  }

  /** The paths by which a script reaches a file of the host: the name itself, and what it leads to. */
  #scriptPathsOf(hostPath: string): string[] {
    if (!existsSync(dirname(hostPath))) throw new Failure(`${hostPath}: no such file or directory`);
    const entry = join(realpathSync(dirname(hostPath)), basename(hostPath));
    return [entry, existsSync(entry) ? realPathOf(entry) : entry].flatMap((place) =>
      this.layout.mounts.flatMap(({ point, host }) => {
        const inside = relative(host, place);
        return inside.split(sep)[0] === ".." || isAbsolute(inside) ? [] : [posix.join(point, ...inside.split(sep))];
      }),
    );
  }

  #mountOf(path: string): Mount | undefined {
    return this.layout.mounts
      .filter(({ point }) => isWithin(path, point))
      .sort((a, b) => b.point.length - a.point.length)[0];
  }

  #hostPathOf(path: string): string | undefined {
    const mount = this.#mountOf(path);
    return mount && join(mount.host, path.slice(mount.point.length));
  }

  async #recover({ host, access }: Mount): Promise<void> {
    if (access === "ro" || !existsSync(host + journalPath)) return;
    const { recoverApply } = await import("@x/review");
    if (!(await runTask(recoverApply(new DiskFileSystem(host, { writable: true }))))) return;
    await write(this.#launch.streams.stderr, `nacre: an apply to ${host} was interrupted, and has been undone\n`);
  }
}

/** A script may come through a pipe, such as `/dev/fd/63`, which has no real path. */
function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

function openMount({ host, access }: Mount): FileSystem {
  try {
    const disk = new DiskFileSystem(host, { writable: access !== "ro" });
    return access === "overlay" ? new OverlayFileSystem(disk) : disk;
  } catch (error) {
    throw new Failure(causeOf(error));
  }
}
