import { existsSync } from "node:fs";
import { outerPath } from "@x/fs/internal";
import { ifPossible } from "@x/host-node/internal";
import { type FileSystem, runTask } from "@x/kernel";
import { spellPath } from "@x/review/listing";
import type { ApplyOptions, ChangeSet, Policy, RunOptions, RunResult, Shell } from "@x/shell";
import type { Feed, Watcher } from "./disk/watcher.ts";
import { toWorkspaceError, WorkspaceError } from "./errors.ts";
import { readGitArguments } from "./git/command-line.ts";
import { placeOf } from "./git/places.ts";
import type { Layout, Mount } from "./layout/layout.ts";
import type { Disk } from "./layout/tree.ts";
import type { Live } from "./live/live.ts";
import { type SharedSandbox, sharedSandboxOf } from "./live/shared-sandbox.ts";
import { MovableTree } from "./live/tree.ts";
import type { HostRuns } from "./policy/host-runs.ts";
import { readerOf } from "./policy/layers.ts";
import type { Links } from "./policy/links.ts";
import type { Review } from "./review/review.ts";
import { type DiscardOptions, type Reviewer, type ReviewOptions, reviewerOf } from "./reviewer.ts";
import type { Machinery, Staging } from "./staging/staging.ts";
import type { Session } from "./store/session.ts";
import type { CallChoice, LoggedCall, Replayed, Undoer, UndoRequest } from "./undo/calls.ts";
import type { CallOptions, Recorder } from "./undo/recorder.ts";
import { checkRequest } from "./validate.ts";
import { listed } from "./wording.ts";

/** What the agent must be told along with a call's result. */
export interface Aftermath {
  /** What has happened on the disk, a sentence or a paragraph each. If the call was not saved, the last says so. */
  readonly notes: readonly string[];
  /** Set if the call's changes are in this process alone. The next call tries again. */
  readonly unsaved?: WorkspaceError;
}

/** The part of a `Shell` that a workspace gives. Each use of it is a call. */
export interface WorkspaceShell
  extends Pick<
    Shell,
    "withFiles" | "restart" | "readFile" | "writeFile" | "plan" | "check" | "facts" | "learntRules" | "countJobs"
  > {
  run(script: string, options?: RunOptions): Promise<RunResult & Aftermath>;
}

/** A project that an agent works in while a person uses it too. */
export interface Workspace extends Reviewer, Undoer {
  readonly shell: WorkspaceShell;
  readonly layout: Layout;
  /** What scripts see, and the rules that they are held to, for tools that run beside the shell. Use them in a `call`. */
  readonly fileSystem: FileSystem;
  readonly policy: Policy;
  /** Where such tools run real programs, if the workspace can have a sandbox. */
  readonly sandbox: SharedSandbox | undefined;
  /** The session's file, if it has one. */
  readonly session: string | undefined;
  /** Whether it goes on from a saved session. */
  readonly isResumed: boolean;
  /** Lends the shell for one call. The disk's changes are merged before it, and it is saved after. Calls take turns. */
  call<T>(work: (shell: Shell) => Promise<T>, options?: CallOptions): Promise<{ readonly value: T } & Aftermath>;
  /** How many paths are staged. It reads much less than a review does. */
  countChanges(): Promise<number>;
  /** The paths by which scripts reach a file of the host. */
  scriptPathsOf(hostPath: string): string[];
  /** Stops what is running, saves, and lets go of the session. It rejects if that could not be saved. */
  close(): Promise<void>;
}

export interface Parts {
  readonly shell: Shell;
  readonly policy: Policy;
  readonly staging: Staging;
  readonly session: Session;
  readonly disks: ReadonlyMap<Mount, Disk>;
  readonly watcher: Watcher;
  readonly feed: Feed;
  readonly live: Live | undefined;
  readonly links: Links;
  readonly hostRuns: HostRuns;
  readonly recorder: Recorder | undefined;
  readonly path: string | undefined;
  readonly isResumed: boolean;
  /** Whether there may be another call, here or in a later process. If not, nothing is merged or saved after one. */
  readonly goesOn: boolean;
  release(): void;
}

const stopMarks = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];

export class OwnedWorkspace implements Workspace {
  readonly shell: WorkspaceShell;
  readonly layout: Layout;
  readonly fileSystem: FileSystem;
  readonly policy: Policy;
  readonly sandbox: SharedSandbox | undefined;
  readonly session: string | undefined;
  readonly isResumed: boolean;
  readonly #parts: Parts;
  #machinery: Machinery | undefined;
  #calls: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(parts: Parts) {
    const { shell, staging, disks, watcher, links } = parts;
    this.#parts = parts;
    this.layout = staging.geography.layout;
    this.fileSystem = staging.fileSystem;
    this.policy = parts.policy;
    this.sandbox = sharedSandboxOf(parts.live, staging.geography.mounts);
    this.session = parts.path;
    this.isResumed = parts.isResumed;
    if (staging.fileSystem instanceof MovableTree)
      parts.live?.belongTo({
        ...{ staging, tree: staging.fileSystem, disks, watcher, links, learntRules: () => shell.learntRules().length },
        onceMerged: (work) => this.#onceMerged(work),
      });
    if (parts.recorder) {
      const mayRead = (path: string): boolean => this.#reader()(path);
      parts.recorder.owner = { catchUp: () => this.#catchUp(), tell: (note) => this.tell(note), mayRead };
    }
    this.shell = {
      run: async (script, options) => {
        const { value, ...aftermath } = await this.call(() => shell.run(script, options), { script });
        return Object.assign(value, aftermath);
      },
      withFiles: (work, options) => {
        const start = () => shell.withFiles(work, options);
        return options?.atOnce ? this.#catchUp().then(start, start) : this.#use(start);
      },
      restart: () => this.#use(() => shell.restart()),
      readFile: (path) => this.#use(() => shell.readFile(path)),
      writeFile: (path, content) => this.#use(() => shell.writeFile(path, content), { script: `writeFile ${path}` }),
      plan: (script, options) => this.#use(() => shell.plan(script, options)),
      check: (script, disk) => shell.check(script, disk),
      facts: () => shell.facts(),
      learntRules: () => shell.learntRules(),
      countJobs: () => shell.countJobs(),
    };
  }

  call<T>(work: (shell: Shell) => Promise<T>, options?: CallOptions): Promise<{ readonly value: T } & Aftermath> {
    return this.#inTurn(async () => {
      const { value, unsaved } = await this.#perform(work, options);
      const notes = this.#takeNotes();
      const failure = unsaved ?? this.#trySaving();
      if (!failure) return { value, notes };
      const advice = "so its changes would be lost if nacre ended now. The next call tries again; tell the user";
      return { value, notes: [...notes, `this call was NOT SAVED (${failure.message}), ${advice}`], unsaved: failure };
    });
  }

  async review(options?: ReviewOptions): Promise<Review> {
    checkRequest.review("review", options);
    return (await this.#reviewer(options, false)).review(options);
  }

  async apply(options?: ApplyOptions): Promise<ChangeSet> {
    checkRequest.apply("apply", options);
    const applied = await (await this.#reviewer()).apply(options);
    await this.#handOver();
    return applied;
  }

  async discard(options?: DiscardOptions): Promise<number> {
    checkRequest.discard("discard", options);
    return (await this.#reviewer(options)).discard(options);
  }

  async log(): Promise<LoggedCall[]> {
    return this.#parts.recorder ? (await this.#history()).log() : [];
  }

  async undo(request?: UndoRequest): Promise<Replayed> {
    checkRequest.undo("undo", request);
    return (await this.#history(true)).undo(request);
  }

  async redo(request?: Pick<UndoRequest, "skip">): Promise<Replayed> {
    checkRequest.redo("redo", request);
    return (await this.#history(true)).redo(request);
  }

  async countChanges(): Promise<number> {
    const { staging, goesOn, live } = this.#parts;
    await live?.catchUp();
    if (staging.stages.every(({ isEmpty }) => isEmpty)) return 0;
    // Nothing has been hashed, and to count need not do it.
    if (!goesOn && !live?.isRunning) return runTask((await import("@x/review")).countChanges(this.fileSystem));
    await this.#catchUp();
    return staging.stages.reduce((sum, { ledger }) => sum + ledger.changed.size, 0);
  }

  scriptPathsOf(hostPath: string): string[] {
    return this.#parts.staging.geography.scriptPathsOf(hostPath);
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  /** A commit must rest on what is on the disk now, and not on what was there when the call began. */
  async prelude([name, ...args]: readonly string[]): Promise<string | undefined> {
    const { staging } = this.#parts;
    if (staging.isIdle) return undefined;
    await this.#catchUp();
    const { subcommand } = readGitArguments(args);
    const records = subcommand === "add" || subcommand === "commit" || args.includes("--continue");
    if (!/(^|\/)git$/.test(name ?? "") || !records) return undefined;
    const clashes = staging.stages.flatMap((stage) =>
      [...stage.ledger.clashes]
        .filter((path) => !placeOf(stage, path))
        .map((path) => spellPath(outerPath(stage.mount.point, path), this.layout.project)),
    );
    if (clashes.length === 0) return undefined;
    return `that could undo someone's change on disk; first settle or discard: ${listed(clashes, 10)}`;
  }

  /** A review of changes that are all gone binds nobody, once the person has dropped them or the work has ended. */
  forgetReview(): void {
    const { staging } = this.#parts;
    if (!staging.hasChanges) staging.standing.reviewed = undefined;
  }

  /** Leaves a note for the agent, to come with its next result. */
  tell(note: string): void {
    this.#parts.staging.tell(note);
  }

  /** Its notes wait for the next call that can carry them. */
  #use<T>(work: () => Promise<T>, options?: CallOptions): Promise<T> {
    return this.#inTurn(async () => {
      const { value, unsaved = this.#trySaving() } = await this.#perform(work, options);
      if (unsaved) throw unsaved;
      return value;
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.#closing) return Promise.reject(new Error("the workspace is closed"));
    const result = this.#calls.then(work);
    this.#calls = result.catch(() => {});
    return result;
  }

  /** What the work has done is saved even if it fails. */
  async #perform<T>(
    work: (shell: Shell) => Promise<T>,
    options: CallOptions = {},
  ): Promise<{ value: T; unsaved: WorkspaceError | undefined }> {
    // If this fails, so does the one after the work, and that is told. Meanwhile the agent may remove the cause.
    await this.#catchUp().catch(() => {});
    const { shell, recorder, live } = this.#parts;
    live?.startCall();
    const [outcome] = await Promise.allSettled([recorder ? recorder.call(options, () => work(shell)) : work(shell)]);
    if (recorder) await this.#handOver();
    const unsaved = await this.#wrapUp().then(() => undefined, toWorkspaceError);
    if (outcome.status === "fulfilled") return { value: outcome.value, unsaved };
    this.#trySaving();
    throw outcome.reason;
  }

  /** Lets the person's git give up a merge or a pick that has stopped. If this fails, their `git status` does it. */
  async #handOver(): Promise<void> {
    const { geography } = this.#parts.staging;
    const repository = geography.hostRepository;
    if (!repository || !stopMarks.some((name) => existsSync(`${repository.gitDirectory}/${name}`))) return;
    const { restamp } = await import("./git/restamp.ts");
    const mayRead = this.#reader();
    ifPossible(() => restamp(repository, (path) => geography.scriptPathsOf(path).some(mayRead)));
  }

  async #wrapUp(): Promise<void> {
    const { staging, session, goesOn } = this.#parts;
    if (!goesOn) return;
    await this.#catchUp();
    staging.endCall();
    this.#parts.live?.endCall(session.isKept);
    await session.captureShell();
    if (staging.stages.some(({ reads }) => reads.outdated.size > 0)) await this.#load();
  }

  async #catchUp(): Promise<void> {
    const { staging, feed, links, live, recorder } = this.#parts;
    if (live?.isRunning) await live.catchUp();
    if (!staging.isIdle) await this.#load();
    const changed = await feed.drain();
    links.update(changed);
    staging.doubts.add(changed);
    recorder?.suspect(changed);
    this.#merge();
  }

  #merge(discarded?: ReadonlySet<string>): void {
    const { staging, session } = this.#parts;
    session.noticeLoss();
    staging.merge(this.#machinery, discarded);
  }

  async #onceMerged<T>(work: () => T): Promise<T> {
    if (!this.#parts.staging.isIdle) await this.#load();
    this.#mergeAll();
    return work();
  }

  /** Compares every staged path with the disk, whatever the watchers say. */
  #mergeAll(discarded?: ReadonlySet<string>): void {
    const { staging, live } = this.#parts;
    live?.takeInAll();
    staging.doubts.add(undefined);
    this.#merge(discarded);
  }

  async #load(): Promise<Machinery> {
    this.#machinery ??= await import("./staging/machinery.ts");
    return this.#machinery;
  }

  #takeNotes(): string[] {
    const { staging, recorder } = this.#parts;
    const notes = [...staging.standing.notes, ...(recorder?.takeNews() ?? [])];
    staging.standing.notes = [];
    const news = this.#machinery?.takeNews(staging.stages, this.layout.project, this.#reader());
    return news ? [...notes, ...staging.quietly(news)] : notes;
  }

  #trySaving(): WorkspaceError | undefined {
    try {
      if (this.#parts.goesOn) this.#parts.session.save();
      return undefined;
    } catch (error) {
      return toWorkspaceError(error);
    }
  }

  #reader(): (path: string) => boolean {
    return readerOf({ ...this.policy, learnt: this.#parts.shell.learntRules() });
  }

  async #history(isTold = false): Promise<Reviewer & Undoer> {
    const { recorder } = this.#parts;
    if (this.#closing) throw new Error("the workspace is closed");
    if (!recorder)
      throw new WorkspaceError("options", 'calls are recorded only with writes: "direct", and without undo: false');
    return recorder.history(isTold);
  }

  async #reviewer({ call, since }: CallChoice = {}, mayWrite = true): Promise<Reviewer> {
    if ((call ?? since) !== undefined) return this.#history();
    const { staging, session, hostRuns, shell, links } = this.#parts;
    if (this.#closing) throw new Error("the workspace is closed");
    const isOnDisk = staging.geography.mountOf(this.layout.project)?.writes === "direct";
    if (staging.stages.length === 0 && isOnDisk && this.#parts.recorder) return this.#history();
    if (staging.stages.length === 0) {
      const plain = reviewerOf(shell, this.policy);
      return { ...plain, discard: (options) => this.#use(() => plain.discard(options)) };
    }
    const { StagingReviewer } = await this.#load();
    // What the one call has just found will do for a review, though not for writing.
    if (this.#parts.goesOn || mayWrite) links.update(undefined);
    await this.#parts.live?.catchUp();
    return new StagingReviewer({
      staging,
      hostRuns,
      mergeAll: (discarded) => this.#mergeAll(discarded),
      save: (tidy) => session.save(tidy),
      mayRead: this.#reader(),
    });
  }

  /** Jobs may have written since the last call. */
  async #close(): Promise<void> {
    const { shell, session, live, release } = this.#parts;
    shell.dispose();
    live?.stop();
    try {
      await this.#calls;
      if (live?.isRunning) await this.#catchUp();
      live?.takeInAll();
      await this.#parts.recorder?.close();
      if (!session.isKept) return;
      await this.#wrapUp();
      if (session.isDisposable) this.forgetReview();
      session.save();
    } catch (error) {
      throw toWorkspaceError(error);
    } finally {
      release();
    }
  }
}
