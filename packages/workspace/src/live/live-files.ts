import { MemoryFileSystem, mountsOf } from "@x/fs";
import { innerPath, outerPath } from "@x/fs/internal";
import { type DiskSurvey, effectOn, type LiveSandbox } from "@x/host-node/internal";
import {
  attempt,
  type FileSystem,
  type FileType,
  hostAccessOf,
  isWithin,
  type Process,
  runTaskSync,
  type Task,
} from "@x/kernel";
import type { Stage } from "../staging/stage.ts";
import type { Staging } from "../staging/staging.ts";
import { Adoption } from "./adoption.ts";
import { ConfigDrafts } from "./config-drafts.ts";
import { DiskIndex } from "./disk-index.ts";
import { Intake } from "./intake.ts";
import type { Owner } from "./live.ts";
import { LiveView } from "./live-view.ts";
import { SharedRoot } from "./shared-root.ts";
import type { MovableTree } from "./tree.ts";
import { Upper } from "./upper.ts";

/** A stage in the sandbox. */
interface LiveStage {
  readonly stage: Stage;
  readonly view: LiveView;
  readonly intake: Intake;
  readonly adoption: Adoption;
  /** The directories that were replaced on the disk while a job was using them, which Linux cannot list until it stops. */
  stranded: readonly string[];
  refresh(): void;
}

/** Starts to watch the host's directories, by mount point. */
export async function indexDisks(
  { disks, watcher, links }: Owner,
  onChange: (path: string) => void,
): Promise<Map<string, DiskIndex>> {
  watcher.start();
  const indexes = [...disks].map(
    ([{ point }, disk]) =>
      [point, new DiskIndex(disk, watcher, links, (path) => onChange(outerPath(point, path)))] as const,
  );
  // The sandbox starts in several steps, which go on side by side with the walk if they get their turns.
  for (const [, index] of indexes) for (const _turn of index.update(undefined)) await new Promise(setImmediate);
  return new Map(indexes.sort(([left], [right]) => right.length - left.length));
}

/** The files of a workspace once they are in its sandbox, kept in step with programs on one side and the disk on the other. */
export class LiveFiles {
  readonly #sandbox: LiveSandbox;
  readonly #staging: Staging;
  readonly #indexes: ReadonlyMap<string, DiskIndex>;
  readonly #stages: LiveStage[] = [];
  readonly #drafts: ConfigDrafts;
  #root: SharedRoot | undefined;
  /** Whether a program may have written since the last look. */
  #isDirty = false;

  constructor(sandbox: LiveSandbox, staging: Staging, indexes: ReadonlyMap<string, DiskIndex>, process: Process) {
    this.#drafts = new ConfigDrafts(sandbox.drafts, staging.geography, hostAccessOf(process).foresee);
    this.#sandbox = sandbox;
    this.#staging = staging;
    this.#indexes = indexes;
  }

  /** Copies in what is staged, and has the shell go on there. The entries must be up to date. If it fails, nothing has moved. */
  moveIn(tree: MovableTree): void {
    const [sandbox, staging] = [this.#sandbox, this.#staging];
    const mounts = new Map<string, FileSystem>();
    for (const stage of staging.stages) {
      const overlay = sandbox.overlays.get(stage.mount.point)!;
      const view = new LiveView(stage, overlay.files, new Upper(overlay.upper));
      const adoption = new Adoption(stage.disk, overlay, view.upper);
      this.#stages.push({
        stage,
        view,
        intake: new Intake(stage, view),
        adoption,
        stranded: [],
        refresh: overlay.refresh,
      });
      runTaskSync(adoption.adoptAll(this.#indexes.get(stage.mount.point)!));
      staging.quietly(view.imitate(stage.view));
      mounts.set(stage.mount.point, view);
    }
    const memory = mountsOf(tree).get("/");
    if (memory instanceof MemoryFileSystem) {
      this.#root = new SharedRoot(memory, sandbox.root, sandbox.fixtures, [...tree.parts.keys()]);
      runTaskSync(this.#root.fill());
      mounts.set("/", this.#root);
    }
    for (const { stage, view } of this.#stages) stage.view = view;
    runTaskSync(tree.moveTo(mounts));
    for (const { view } of this.#stages) view.upper.scan();
  }

  /** Call it when a program starts. */
  expectWrites(): void {
    this.#isDirty = true;
  }

  /** Takes in what programs have written, shows them what the disk has done, and gives complaints. */
  async catchUp(process: Process, rulesHaveChanged: boolean): Promise<string[]> {
    const since = Date.now();
    const isDirty = this.#isDirty;
    this.#isDirty = this.#sandbox.isBusy;
    const complaints = runTaskSync(this.#drafts.settle());
    const [written, moved] = await Promise.all([
      Promise.all(this.#stages.map(({ view }) => view.upper.drain())),
      Promise.all([...this.#indexes].map(async ([point, index]) => [point, await index.drain()] as const)).then(
        (pairs) => new Map(pairs),
      ),
    ]);
    for (const [index, live] of this.#stages.entries()) {
      const { stage, view, intake } = live;
      const changed = moved.get(stage.mount.point);
      view.follower.fallBehind(changed);
      if (written[index] || isDirty || stage.isTouched) view.upper.scan(written[index]);
      complaints.push(...this.#staging.quietly(intake.run(process)));
      this.#follow(live, changed ?? new Set(["/"]), since);
    }
    const survey = this.#survey(moved);
    // Undoing a write may have taken a mask off.
    const isInDoubt = rulesHaveChanged || complaints.length > 0;
    return [...complaints, ...this.#sandbox.guard(isInDoubt ? { ...survey, changed: undefined } : survey)];
  }

  /** Stores the packages that running programs have installed so far, so that less is left to do when they end. */
  async readAhead(): Promise<void> {
    for (const { view } of this.#stages) {
      // Each look would be a walk of all that is staged, for as long as a server runs.
      if (!view.upper.isWatched) continue;
      view.upper.scan(await view.upper.drain());
      runTaskSync(view.storeInstalled());
    }
  }

  /** Looks at all that programs may have written, whatever the watchers say. It gives complaints. */
  takeInAll(process: Process): string[] {
    const complaints = runTaskSync(this.#drafts.settle());
    for (const { view, intake } of this.#stages) {
      view.upper.scan();
      complaints.push(...this.#staging.quietly(intake.run(process)));
    }
    return complaints;
  }

  /** Asks about the writes that need approval, and gives complaints. */
  *resolveDoubts(process: Process): Task<string[]> {
    const complaints: string[] = [];
    for (const { intake } of this.#stages.filter((live) => live.intake.hasDoubts)) {
      const answers = yield* intake.ask(process);
      complaints.push(...this.#staging.quietly(intake.run(process, answers)));
    }
    return complaints;
  }

  get hasDoubts(): boolean {
    return this.#stages.some(({ intake }) => intake.hasDoubts);
  }

  /** For a program that is about to start, right after `catchUp`. */
  get quietSurvey(): DiskSurvey {
    return {
      changed: new Map(),
      list: (directory) => this.#list(directory),
      draftOf: (path) => this.#drafts.draftOf(path),
    };
  }

  /** Lets programs rename a directory of the shell's, unless it holds something that a rule singles out. */
  loosen(process: Process, path: string): void {
    const mount = this.#staging.geography.mountOf(path);
    const live = this.#stages.find(({ stage }) => stage.mount === mount);
    const { foresee } = hostAccessOf(process);
    const isFree = (inner: string): boolean =>
      (["read", "write"] as const).every(
        (access) =>
          foresee(effectOn(outerPath(mount!.point, inner), access, { operation: "rename" }))?.action === "allow",
      );
    if (live) this.#staging.quietly(attempt(live.view.loosen(innerPath(mount!.point, path), isFree)));
  }

  /** Readies the files outside the mounts for a session to save, and gives the first that there was no room for. */
  keep(): string | undefined {
    return this.#root && runTaskSync(this.#root.keep());
  }

  close(): void {
    for (const { view } of this.#stages) view.upper.close();
  }

  #follow(live: LiveStage, changed: ReadonlySet<string>, since: number): void {
    const [staging, { follower }, { point }] = [this.#staging, live.view, live.stage.mount];
    const paths = new Set([...changed, ...live.stranded]);
    if (paths.size > 0) live.refresh();
    let stranded = staging.quietly(follower.strandedAmong(paths));
    const isNew = (path: string): boolean => !live.stranded.includes(path);
    // A mask uses its directory too. While a job could look beneath it, it is lifted only the once.
    const worthLifting = stranded.filter((path) => isNew(path) || !this.#sandbox.isBusy);
    if (worthLifting.length > 0) {
      this.#sandbox.unguard(worthLifting.map((path) => outerPath(point, path)));
      live.refresh();
      stranded = staging.quietly(follower.strandedAmong(stranded));
    }
    for (const path of stranded.filter(isNew).slice(0, 3))
      staging.tell(
        `${outerPath(point, path)} was replaced on disk while a job was using it, and lists as empty until that job ends`,
      );
    live.stranded = stranded;
    staging.quietly(follower.catchUp(paths, since));
  }

  #survey(moved: ReadonlyMap<string, ReadonlySet<string> | undefined>): DiskSurvey {
    let changed: Map<string, FileType | undefined> | undefined = new Map();
    for (const [point, index] of this.#indexes) {
      const found = runTaskSync(index.update(moved.get(point)));
      if (!found) changed = undefined;
      const live = this.#stages.find(({ stage }) => stage.mount.point === point);
      if (live) runTaskSync(found ? live.adoption.adopt(found.keys()) : live.adoption.adoptAll(index));
      for (const [path, type] of found ?? []) changed?.set(outerPath(point, path), type);
    }
    return { ...this.quietSurvey, changed };
  }

  #list(directory: string): ReturnType<DiskSurvey["list"]> {
    const [point, index] = [...this.#indexes].find(([candidate]) => isWithin(directory, candidate))!;
    return index.disk.knowledge.list(innerPath(point, directory));
  }
}
