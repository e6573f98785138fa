import { existsSync } from "node:fs";
import { posix } from "node:path";
import {
  type FileSeeds,
  MemoryFileSystem,
  MountedFileSystem,
  makeDirectories,
  ReadOnlyFileSystem,
  writeSeed,
} from "@x/fs";
import { journalPath } from "@x/fs/internal";
import { createTemporaryFileSystem } from "@x/host-node";
import { ifPossible } from "@x/host-node/internal";
import {
  attempt,
  type FileHandle,
  type FileSystem,
  type FileType,
  joinPath,
  parentOf,
  plainSurvey,
  runTask,
  runTaskSync,
  type Stat,
  type Survey,
  type Surveyor,
  SystemError,
  statIfReachable,
  type Task,
} from "@x/kernel";
import { DiskKnowledge } from "../disk/knowledge.ts";
import { causeOf, WorkspaceError } from "../errors.ts";
import { overwriteConfig, readConfig } from "../git/config-file.ts";
import { MovableTree } from "../live/tree.ts";
import type { Links } from "../policy/links.ts";
import { Stage } from "../staging/stage.ts";
import type { ContentStore } from "../store/content-store.ts";
import { WitnessedDisk } from "../undo/witnessed-disk.ts";
import type { Geography, Signpost } from "./geography.ts";
import type { Mount } from "./layout.ts";

export interface TreeParts {
  readonly geography: Geography;
  readonly contents: ContentStore;
  readonly links: Links;
  /** Whether the workspace lasts long enough for searches to gain from what it remembers. */
  readonly isLasting: boolean;
  /** For a project in memory that may not be written. */
  readonly frozen: FileSeeds | undefined;
  /** Whether `/tmp` is to be a real directory, which the shell and running programs share live. */
  readonly sharesTmp: boolean;
  /** Whether the files may have to move into a live sandbox. */
  readonly isMovable: boolean;
  tell(message: string): void;
}

/** A disk that tells of each link that a path leads through, and remembers what searches have found. */
export class Disk extends WitnessedDisk {
  /** The texts that the gate has let a script rename onto a repository's configuration, by the path of that. */
  readonly judgedConfigs = new Map<string, string>();
  readonly knowledge = new DiskKnowledge({
    root: this.directory,
    list: (path) => this.list(path),
    stat: (path) => this.#statIfPossible(path),
    // What is read for a filter is nothing that the agent has seen.
    open: (directory, name) => this.openListed(directory, name),
  });
  readonly #links: Links;
  readonly #isLasting: boolean;

  constructor({ host, writes }: Mount, { links, isLasting }: TreeParts) {
    super(host, { writable: writes !== "refused" });
    this.#links = links;
    this.#isLasting = isLasting;
  }

  *survey(path: string, surveyor: Surveyor): Task<Survey> {
    const known = this.#isLasting ? yield* this.knowledge.survey(path, surveyor) : undefined;
    const open = (name: string): Task<FileHandle> =>
      this.witnessRead(joinPath(path, name), known?.open?.(name) ?? this.openListed(path, name));
    if (known) return { entries: known.entries, stat: known.stat, modeOf: known.modeOf, sift: known.sift, open };
    const statAs = (type: FileType, name: string): Stat | undefined => {
      const found = this.#statIfPossible(joinPath(path, name));
      return found?.type === type ? found : undefined;
    };
    const { entries } = plainSurvey(yield* this.list(path));
    return { entries, stat: (name) => statAs("file", name), modeOf: (name) => statAs("directory", name)?.mode, open };
  }

  override *rename(from: string, to: string): Task<void> {
    const judged = this.judgedConfigs.get(to);
    if (judged === undefined) return yield* super.rename(from, to);
    this.judgedConfigs.delete(to);
    if ((yield* readConfig(this, from)) !== judged) throw new SystemError("EBUSY");
    yield* overwriteConfig(this, to, judged);
    yield* this.remove(from);
  }

  #statIfPossible(path: string): Stat | undefined {
    return ifPossible(() => runTaskSync(this.stat(path)));
  }

  override readLink(path: string): Task<string> {
    this.#links.meet(this.directory + path);
    return super.readLink(path);
  }
}

interface Tree {
  readonly fileSystem: FileSystem;
  readonly stages: Stage[];
  readonly disks: ReadonlyMap<Mount, Disk>;
}

/** Puts together the files that scripts see. */
export async function openTree(parts: TreeParts): Promise<Tree> {
  const { geography, contents, frozen, sharesTmp } = parts;
  const stages: Stage[] = [];
  const disks = new Map<Mount, Disk>();
  const mounted: Record<string, FileSystem> = {};
  for (const mount of geography.mounts) {
    const disk = await openDisk(mount, parts);
    disks.set(mount, disk);
    if (mount.writes === "staged") stages.push(new Stage(mount, disk, contents));
    mounted[mount.point] = mount.writes === "staged" ? stages.at(-1)!.view : disk;
  }
  if (frozen) mounted["/"] = new ReadOnlyFileSystem(new MemoryFileSystem(frozen));
  if (sharesTmp) mounted["/tmp"] ??= await createTemporaryFileSystem();
  if (mounted["/"]) mounted["/tmp"] ??= new MemoryFileSystem();
  // The disk's devices cannot be opened, and would hide the shell's own.
  if (geography.mountOf("/")?.host === "/")
    for (const point of ["/dev", "/proc"]) mounted[point] ??= new MemoryFileSystem();
  if (parts.isMovable) return { fileSystem: new MovableTree(mounted), stages, disks };
  return {
    fileSystem: Object.keys(mounted).length > 0 ? new MountedFileSystem(mounted) : new MemoryFileSystem(),
    stages,
    disks,
  };
}

async function openDisk(mount: Mount, parts: TreeParts): Promise<Disk> {
  let disk: Disk;
  try {
    disk = new Disk(mount, parts);
  } catch (error) {
    throw new WorkspaceError("options", causeOf(error));
  }
  if (disk.readOnly || !existsSync(mount.host + journalPath)) return disk;
  const { recoverApply } = await import("@x/review");
  if (await runTask(recoverApply(disk))) parts.tell(`an apply to ${mount.host} was interrupted, and has been undone`);
  return disk;
}

/** Makes each that has a free place in memory. */
export function* putUpSignposts(fileSystem: FileSystem, geography: Geography): Task<void> {
  function* putUp(signpost: Signpost): Task<void> {
    const { path } = signpost;
    yield* makeDirectories(fileSystem, parentOf(path));
    if (!(yield* statIfReachable(fileSystem, parentOf(path))) || (yield* fileSystem.stat(path))) return;
    if ("text" in signpost) return yield* writeSeed(fileSystem, path, signpost.text);
    yield* fileSystem.create(path, { type: "symlink", target: posix.resolve(signpost.target) });
  }
  for (const signpost of geography.signposts) if (!geography.mountOf(signpost.path)) yield* attempt(putUp(signpost));
}

/** Programs expect to have a home. */
export function* makeHome(fileSystem: FileSystem, geography: Geography, home = "/home/user"): Task<void> {
  if (home.startsWith("/") && !geography.mountOf(home)) yield* attempt(makeDirectories(fileSystem, home));
}
