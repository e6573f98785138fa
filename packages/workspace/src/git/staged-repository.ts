import { innerPath, outerPath } from "@x/fs/internal";
import { diverge, idOf, type Repository } from "@x/git/internal";
import { encode, isWithin, joinPath, nameOf, type Process, parentOf, type Task } from "@x/kernel";
import type { Entry, Value } from "../staging/ledger.ts";
import type { Stage } from "../staging/stage.ts";
import { findStage, type StagePlace, type Stages } from "../staging/stages.ts";
import { ifSound, openGitDirectory, readBytes, readText } from "./inspect.ts";
import { type GitKind, placeOf } from "./places.ts";

/** What all the staged repositories of a workspace are seen in. */
export interface Scene extends Stages {
  readonly process: Process;
}

/** The part of a work tree that scripts have. */
export interface WorkTree {
  readonly directory: string;
  /** The way to it from the top. */
  readonly prefix: string;
}

export function parsePackedReferences(text = ""): Map<string, string> {
  return new Map(Array.from(text.matchAll(/^([0-9a-f]{40,64}) (.+)$/gm), ([, id, name]) => [name!, id!]));
}

export function shortName(reference: string): string {
  return reference.replace(/^(ref: )?refs\/(heads\/)?/, "");
}

/** A repository in which something is staged, as the disk has it and as the agent sees it. Paths are the mount's own. */
export class StagedRepository {
  readonly stage: Stage;
  readonly common: string;
  /** Its objects, as the agent sees them. */
  readonly git: Repository;
  readonly #scene: Scene;
  #packed: Map<string, string> | undefined;

  constructor(scene: Scene, stage: Stage, common: string) {
    this.stage = stage;
    this.common = common;
    this.#scene = scene;
    this.git = openGitDirectory(scene.process, this.scriptPathOf(common));
  }

  /** The git directory of the project's own work tree, if this is the project's repository. */
  get own(): string | undefined {
    const { repository } = this.#scene.geography;
    const isOurs = repository?.commonDirectory === this.scriptPathOf(this.common);
    return isOurs ? innerPath(this.stage.mount.point, repository.gitDirectory) : undefined;
  }

  /** Whether the agent has removed it. */
  get isRemoved(): boolean {
    const head = this.stage.ledger.get(this.at("HEAD"));
    return head?.disk !== undefined && head.staged === undefined;
  }

  *existsOnDisk(): Task<boolean> {
    return (yield* this.stage.statOnDisk(this.at("HEAD"))) !== undefined;
  }

  at(name: string): string {
    return joinPath(this.common, name);
  }

  /** The reverse of `at`. */
  nameAt(path: string): string {
    return innerPath(this.common, path).slice(1);
  }

  scriptPathOf(path: string): string {
    return outerPath(this.stage.mount.point, path);
  }

  /** What lies under `objects` is left out, since there may be a great deal of it. */
  entries(...kinds: readonly GitKind[]): [path: string, entry: Entry][] {
    const { stage } = this;
    return stage.ledger.treeAt(this.common, this.at("objects")).flatMap((path) => {
      const { common, kind } = placeOf(stage, path)!;
      return common === this.common && kinds.includes(kind) ? [[path, stage.ledger.get(path)!] as [string, Entry]] : [];
    });
  }

  workTreeOf(directory: string): WorkTree | undefined {
    if (directory === this.own) return this.#scene.geography.repository;
    return nameOf(directory) === ".git" ? { directory: this.scriptPathOf(parentOf(directory)), prefix: "" } : undefined;
  }

  /** Where scripts find a file of a work tree. */
  locate(tree: WorkTree | undefined, name: string): string | undefined {
    if (!tree || !name.startsWith(tree.prefix) || /(^|\/)\.{0,2}(\/|$)/.test(name)) return undefined;
    const path = joinPath(tree.directory, name.slice(tree.prefix.length));
    return isWithin(path, tree.directory) ? path : undefined;
  }

  /** The stage that holds a file of a work tree. */
  stageOf(tree: WorkTree | undefined, name: string): StagePlace | undefined {
    const path = this.locate(tree, name);
    return path === undefined ? undefined : findStage(this.#scene, path);
  }

  /** The id that a file would get, as the agent sees it. */
  *blobIdAt({ stage, path }: StagePlace): Task<string | undefined> {
    const isLink = (yield* ifSound(stage.view.stat(path)))?.type === "symlink";
    const bytes = isLink ? encode(yield* stage.view.readLink(path)) : yield* readBytes(stage.view, path);
    return bytes && idOf("blob", bytes);
  }

  *packedOnDisk(): Task<ReadonlyMap<string, string>> {
    this.#packed ??= parsePackedReferences(yield* readText(this.stage.disk, this.at("packed-refs")));
    return this.#packed;
  }

  *valueOnDisk(path: string): Task<Value> {
    return (yield* readText(this.stage.disk, path))?.trim() ?? (yield* this.packedOnDisk()).get(this.nameAt(path));
  }

  /** A reference's value before the agent moved it, or after. */
  *valueAt(path: string, side: "from" | "to"): Task<Value> {
    const move = this.stage.ledger.get(path)?.move;
    return move ? move[side] : yield* this.valueOnDisk(path);
  }

  /** The commit that a `HEAD` with this value leads to. */
  *commitOf(head: Value, side: "from" | "to"): Task<Value> {
    const [, branch] = /^ref: (refs(?:\/[^./\0][^/\0]*)+)$/.exec(head ?? "") ?? [];
    return branch === undefined ? head : yield* this.valueAt(this.at(branch), side);
  }

  *isAncestor(ancestor: Value, descendant: Value): Task<boolean> {
    if (ancestor === undefined || descendant === undefined) return false;
    return (yield* ifSound(diverge(this.git, [ancestor], [descendant])))?.onlyLeft.size === 0;
  }
}
