import { OverlayFileSystem } from "@x/fs";
import { innerPath } from "@x/fs/internal";
import { compareText, joinPath, parentOf, runTaskSync } from "@x/kernel";
import { ApplyError, recoverApply } from "@x/review";
import { type Difference, transact } from "@x/review/internal";
import { type GitPlace, isInObjects, isLockable } from "../git/places.ts";
import { childrenFirst, parentsFirst } from "../paths.ts";
import { type FileState, isDirectory, isSame } from "../staging/file-state.ts";
import { isDangling, isSameIndex, mergeInGit } from "./git-edits.ts";
import { clash, type Merger, type Move, type State } from "./merge-edits.ts";
import type { Area, Territory } from "./territory.ts";

const newDirectory: FileState = { type: "directory", mode: 0o755, size: 0, mtime: 0, hash: "" };

/** For a path that later calls have changed too: the moves that would undo the rest afterwards, and those that would undo all in order. */
export interface Sequel {
  readonly rest: readonly Move[];
  readonly all: readonly Move[];
}

/** A file that comes back belongs to whoever runs nacre, whose rights it must not hand out. */
function withoutSetId(state: State): State {
  return state?.type === "file" && state.mode & 0o6000 ? { ...state, mode: state.mode & ~0o6000 } : state;
}

/** Makes some changes to the disk as it is now, all or none. Paths are the host's. */
export class Replay {
  readonly #territory: Territory;
  readonly #merger: Merger;
  readonly #spell: (path: string) => string;
  readonly #current = new Map<string, State>();
  readonly #targets = new Map<string, State>();
  /** For each path that clashes, the reason. */
  readonly #clashes = new Map<string, string>();

  constructor(territory: Territory, merger: Merger, spell: (path: string) => string) {
    this.#territory = territory;
    this.#spell = spell;
    this.#merger = merger;
  }

  /** Gives the paths that it wrote. */
  perform(moves: ReadonlyMap<string, readonly Move[]>, sequels: ReadonlyMap<string, Sequel>): string[] {
    const territory = this.#territory;
    for (const { disk } of territory.areas) runTaskSync(recoverApply(disk));
    for (const [path, some] of moves) this.#plan(path, some);
    for (const [path, sequel] of sequels) if (this.#targets.has(path)) this.#checkOrder(path, sequel);
    this.#spareObjects();
    for (const path of childrenFirst(this.#targets.keys())) this.#spareIfOccupied(path);
    for (const path of parentsFirst(this.#targets.keys())) if (this.#targets.get(path)) this.#provideParent(path);
    const paths = [...this.#targets.keys()].filter((path) => this.#changes(path)).sort(compareText);
    this.#checkReferences(paths);
    for (const path of paths) if (!this.#then(path)) this.#checkRemoval(path);
    if (this.#clashes.size > 0) throw this.#refusal();
    runTaskSync(transact(territory.areas.map((area) => this.#writingOf(area, paths))));
    return paths;
  }

  #plan(path: string, moves: readonly Move[]): void {
    const target = this.#territory.areaOf(path) ? this.#merge(path, this.#now(path), moves) : clash;
    if (target !== clash) this.#targets.set(path, isSame(target, this.#now(path)) ? target : withoutSetId(target));
    else if (!this.#territory.areaOf(path)) this.#clashes.set(path, "is in a directory that is gone");
    else if (this.#territory.gitPlaceOf(path)?.kind === "reference")
      this.#clashes.set(path, "has been moved or packed since");
    else if (!this.#now(path)) this.#clashes.set(path, "has been deleted or moved since");
    else if (!moves[0]!.before) this.#clashes.set(path, "has been made anew since");
    else this.#clashes.set(path, "has been changed since, in a way that cannot be merged");
  }

  #merge(path: string, start: State, moves: readonly Move[]): State | typeof clash {
    const merger = this.#merger;
    const isFile = moves.every(({ before, after }) => [before, after].every((one) => !one || one.type === "file"));
    const place = this.#territory.gitPlaceOf(path, isFile);
    const packed = (): State => this.#now(joinPath(place!.common, "packed-refs"));
    return merger.mergeAll(start, moves, place && ((state, move) => mergeInGit(merger, place, state, move, packed)));
  }

  /** A later call may have put back what this one took away. To undo this one first, and then that, would take it away again. */
  #checkOrder(path: string, { rest, all }: Sequel): void {
    const outOfOrder = this.#merge(path, this.#then(path), rest);
    const inOrder = this.#merge(path, this.#now(path), all);
    if (outOfOrder === clash || inOrder === clash || isSame(outOfOrder, inOrder) || isDirectory(inOrder)) return;
    const kind = this.#territory.gitPlaceOf(path)?.kind;
    if (kind === "log" || kind === "draft" || kind === "object") return;
    const [one, other] = [outOfOrder, inOrder].map((state) =>
      kind === "index" ? this.#merger.bytesOf(state) : undefined,
    );
    if (!(one && other && isSameIndex(one, other))) this.#clashes.set(path, "has been changed by a later call too");
  }

  /** Objects only accumulate, since a later commit may need any. They go only with their repository. */
  #spareObjects(): void {
    for (const [path, target] of this.#targets) {
      const place = target ? undefined : this.#territory.gitPlaceOf(path);
      if (!place || !isInObjects(place)) continue;
      if (this.#then(joinPath(place.common, "HEAD"))) this.#targets.delete(path);
    }
  }

  /** A directory that was to go stays, if someone has put something in it. */
  #spareIfOccupied(path: string): void {
    const target = this.#targets.get(path);
    if (!isDirectory(this.#now(path)) || isDirectory(target)) return;
    const children = runTaskSync(this.#territory.list(path));
    if (children?.every((child) => this.#targets.has(child) && !this.#targets.get(child))) return;
    this.#targets.delete(path);
    if (target) this.#clashes.set(path, "is a directory with other files in it");
  }

  #provideParent(path: string): void {
    const parent = parentOf(path);
    if (path === this.#territory.areaOf(path)!.host || isDirectory(this.#then(parent))) return;
    if (this.#then(parent)) return void this.#clashes.set(parent, "is no longer a directory");
    this.#targets.set(parent, isDirectory(this.#now(parent)) ? this.#now(parent) : newDirectory);
    this.#provideParent(parent);
  }

  #checkReferences(paths: readonly string[]): void {
    const places = paths.map((path) => [path, this.#territory.gitPlaceOf(path)] as const);
    if (places.some(([, place]) => place?.kind === "object")) return;
    for (const [path, place] of places) {
      if (place?.kind === "reference" && isDangling(place, this.#merger.textOf(this.#targets.get(path))))
        this.#clashes.set(path, "would name a commit that git has thrown away");
    }
  }

  /** What someone has built on since cannot go, though no file of it has changed. */
  #checkRemoval(path: string): void {
    const place = this.#territory.gitPlaceOf(path, !isDirectory(this.#now(path)));
    if (place?.kind !== "reference") return;
    if (place.name === "HEAD" && this.#keepsWork(place.directory))
      this.#clashes.set(place.directory, "is a repository that has been worked in since");
    if (place.name.startsWith("refs/heads/") && this.#isCheckedOut(place))
      this.#clashes.set(path, "is a branch that has been checked out since");
  }

  /** Whether a reference or an index would stay in a git directory. */
  #keepsWork(directory: string): boolean {
    const paths = ["refs", "packed-refs", "index"].map((name) => joinPath(directory, name));
    for (const path of paths) {
      if (isDirectory(this.#now(path))) for (const child of this.#list(path)) paths.push(child);
      else if (this.#then(path)) return true;
    }
    return false;
  }

  /** `HEAD` also names a branch that awaits its first commit, but then its log tells of no move there. */
  #isCheckedOut({ common, name }: GitPlace): boolean {
    const arrival = ` to ${name.slice("refs/heads/".length)}`;
    return [common, ...this.#list(joinPath(common, "worktrees"))].some((directory) => {
      const textOf = (file: string): string => this.#merger.textOf(this.#then(joinPath(directory, file))) ?? "";
      if (textOf("HEAD").trim() !== `ref: ${name}`) return false;
      const lines = textOf("logs/HEAD").split("\n");
      return directory !== common || lines.some((line) => line.includes("\tcheckout: ") && line.endsWith(arrival));
    });
  }

  #list(directory: string): string[] {
    return runTaskSync(this.#territory.list(directory)) ?? [];
  }

  #writingOf(area: Area, all: readonly string[]) {
    const paths = all.filter((path) => this.#territory.areaOf(path) === area);
    const differenceAt = (path: string): Difference => ({
      path: innerPath(area.host, path),
      before: this.#merger.sideOf(this.#now(path)),
      after: this.#merger.sideOf(this.#then(path)),
      conflict: false,
    });
    const needsLock = (path: string): boolean =>
      isLockable(this.#territory.gitPlaceOf(path)) &&
      [this.#now(path), this.#then(path)].every((state) => !isDirectory(state)) &&
      [this.#now(parentOf(path)), this.#then(parentOf(path))].every(isDirectory);
    return {
      point: area.host,
      fileSystem: new OverlayFileSystem(area.disk),
      differences: paths.map(differenceAt),
      isScratch: () => false,
      locks: paths.filter(needsLock).map((path) => `${innerPath(area.host, path)}.lock`),
    };
  }

  #refusal(): ApplyError {
    const paths = [...this.#clashes.keys()].sort(compareText);
    const reasons = paths.slice(0, 10).map((path) => `${this.#spell(path)} ${this.#clashes.get(path)}`);
    const more = paths.length > 10 ? `; and ${paths.length - 10} more` : "";
    return Object.assign(new ApplyError("conflict", `nothing was changed, because ${reasons.join("; ")}${more}`), {
      paths,
    });
  }

  #changes(path: string): boolean {
    return !isSame(this.#now(path), this.#then(path));
  }

  #then(path: string): State {
    return this.#targets.has(path) ? this.#targets.get(path) : this.#now(path);
  }

  #now(path: string): State {
    const territory = this.#territory;
    if (!this.#current.has(path))
      this.#current.set(
        path,
        runTaskSync(territory.capture(path, runTaskSync(territory.stat(path)), this.#merger.scratch)),
      );
    return this.#current.get(path);
  }
}
