import { lstatSync } from "node:fs";
import {
  briefly,
  type Catalog,
  effectOn,
  ifPossible,
  type LivePrograms,
  type LiveSandbox,
  type Program,
  toHostPath,
} from "@x/host-node/internal";
import {
  awaited,
  type Command,
  type HostMachine,
  type HostProcess,
  hostAccessOf,
  normalizePath,
  type Process,
  SystemError,
  type Task,
} from "@x/kernel";
import type { NetworkOptions } from "@x/shell";
import type { Watcher } from "../disk/watcher.ts";
import { readGitArguments } from "../git/command-line.ts";
import type { Geography } from "../layout/geography.ts";
import type { Mount } from "../layout/layout.ts";
import type { Disk } from "../layout/tree.ts";
import type { WorkspaceOptions } from "../options.ts";
import type { Links } from "../policy/links.ts";
import type { Staging } from "../staging/staging.ts";
import { IdleWork } from "./idle-work.ts";
import type { LiveFiles } from "./live-files.ts";
import type { MovableTree } from "./tree.ts";

/** What a sandbox needs of the workspace that it belongs to. */
export interface Owner {
  readonly staging: Staging;
  readonly tree: MovableTree;
  readonly disks: ReadonlyMap<Mount, Disk>;
  readonly watcher: Watcher;
  readonly links: Links;
  /** Does the work straight after bringing every entry up to date. */
  onceMerged<T>(work: () => T): Promise<T>;
  /** Another value whenever an answer has changed the rules. */
  learntRules(): unknown;
}

interface Running {
  readonly sandbox: LiveSandbox;
  readonly files: LiveFiles;
  close(): void;
}

/** A workspace's real programs, and the one sandbox that they share. That is made when the first of them starts. */
export class Live implements HostMachine {
  /** Whether `curl` and `wget` are to find the programs' servers at `localhost`. */
  readonly hasLoopback: boolean;
  readonly #catalog: Catalog;
  readonly #options: WorkspaceOptions;
  readonly #geography: Geography;
  readonly #readingAhead = new IdleWork(() => this.#inTurn(async () => this.#running?.files.readAhead()));
  #owner: Owner | undefined;
  #opening: Promise<Running | undefined> | undefined;
  #running: Running | undefined;
  /** Its gate judges what programs write. */
  #lastProgram: Process | undefined;
  #rules: unknown;
  #turns: Promise<unknown> = Promise.resolve();
  #isStopped = false;
  #isBetweenCalls = false;
  #isCovering = false;
  #hasWarnedOfRoom = false;

  constructor(programs: LivePrograms, options: WorkspaceOptions, geography: Geography) {
    this.#catalog = programs.catalogFor(geography.mounts);
    this.#options = options;
    this.#geography = geography;
    this.hasLoopback = this.isPossible && !programs.sharesNetwork;
  }

  get searchPath(): string {
    return this.#catalog.searchPath;
  }

  /** Whether a sandbox is worth trying. */
  get isPossible(): boolean {
    return !this.#catalog.obstacle && this.#geography.mountOf(this.#geography.layout.project) !== undefined;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** Whether any process is running in the sandbox. */
  get isBusy(): boolean {
    return this.#running?.sandbox.isBusy ?? false;
  }

  /** Without an owner, each program gets a sandbox of its own. */
  belongTo(owner: Owner): void {
    this.#owner = owner;
  }

  typeAt(path: string): "directory" | "program" | undefined {
    return this.#catalog.typeAt(path);
  }

  commandFor(path: string, target: string, isInstalled: boolean): Command {
    const program = this.#catalog.identify(path, target, isInstalled);
    return {
      name: program.name,
      advice: program.advice,
      external: true,
      run: (process) => this.run(process, program),
    };
  }

  processes(): HostProcess[] {
    return this.#running?.sandbox.processes() ?? [];
  }

  /** Until a program has started, nothing listens. */
  readonly loopback: NonNullable<NetworkOptions["loopback"]> = (url, init) =>
    this.#running?.sandbox.fetch(url, init) ?? Promise.reject(new Error("nothing is listening"));

  /** Takes in what programs have written, and shows them what the disk has done. */
  async catchUp(): Promise<void> {
    this.#tell(await this.#catchUp());
  }

  /** Takes in all that programs have written, at once and whatever the watchers say. */
  takeInAll(): void {
    if (this.#running) this.#tell(this.#running.files.takeInAll(this.#lastProgram!));
  }

  startCall(): void {
    this.#isBetweenCalls = false;
  }

  /** Call it after a call, before the session is saved. */
  endCall(isSaved: boolean): void {
    this.#isBetweenCalls = true;
    const { files } = this.#running ?? {};
    const { staging } = this.#owner ?? {};
    if (files?.hasDoubts)
      staging!.tell(
        "a job has written where that needs approval; it is not staged until a real program ends and you are asked",
      );
    const left = isSaved ? files?.keep() : undefined;
    if (left === undefined || this.#hasWarnedOfRoom) return;
    this.#hasWarnedOfRoom = true;
    staging!.tell(
      `/tmp and the home hold more than a session saves, so ${left} and others there would not outlast a restart`,
    );
  }

  /** Ends every program. What they wrote can still be taken in. */
  stop(): void {
    this.#isStopped = true;
    this.#running?.sandbox.stop();
  }

  close(): void {
    this.stop();
    this.#running?.close();
    this.#running = undefined;
  }

  *run(process: Process, program: Program, apart = () => this.#catalog.runApart(process, program)): Task<number> {
    // A synchronous run stops at its first promise, and that must be before anything has started.
    yield* awaited(Promise.resolve());
    this.#opening ??= this.#owner && this.#open(process, this.#owner).then((opened) => this.#unlessRefused(opened));
    const running = this.#opening && (yield* awaited(this.#opening));
    if (!running) return yield* apart();
    const { sandbox, files } = running;
    this.#lastProgram = process;
    yield* awaited(this.catchUp());
    if (program.name === "git") yield* loosenForGit(process, files);
    files.expectWrites();
    const status = yield* this.#readingAhead.during(sandbox.run(process, program, () => files.quietSurvey));
    this.#lastProgram = process;
    files.expectWrites();
    const complaints = [...(yield* awaited(this.#catchUp())), ...(yield* files.resolveDoubts(process))];
    for (const complaint of briefly(complaints)) yield* process.stderr.write(`nacre: ${process.name}: ${complaint}\n`);
    return status || (complaints.length > 0 ? 126 : 0);
  }

  #unlessRefused(opened: Running | string): Running | undefined {
    if (typeof opened !== "string") return opened;
    this.#owner!.staging.tell(`each real program gets its own files, processes and localhost, since ${opened}`);
    return undefined;
  }

  /**
   * It gives the reason if there can be no sandbox. It goes on if the program that asked for it is killed meanwhile,
   * since the next will want it too.
   */
  async #open(process: Process, owner: Owner): Promise<Running | string> {
    const { staging, tree } = owner;
    const [{ LiveFiles, indexDisks }, { extrasFor }] = await Promise.all([
      import("./live-files.ts"),
      import("./extras.ts"),
    ]);
    const context = { options: this.#options, geography: this.#geography, home: process.user.home };
    const extras = await extrasFor({
      ...context,
      hasLoopback: this.hasLoopback,
      foresee: hostAccessOf(process).foresee,
      tell: (note) => staging.tell(note),
    });
    const opening = this.#catalog.open(process, extras);
    const [sandbox, indexes] = await Promise.all([opening, indexDisks(owner, (path) => this.#coverAtOnce(path))]);
    const parts: { close?(): void }[] = [...indexes.values(), typeof sandbox === "string" ? extras : sandbox];
    const close = (): void => {
      for (const part of parts) part.close?.();
    };
    try {
      if (typeof sandbox === "string") return sandbox;
      return await owner.onceMerged(() => {
        if (this.#isStopped) return "the workspace is closed";
        const files = new LiveFiles(sandbox, staging, indexes, process);
        parts.push(files);
        files.moveIn(tree);
        this.#lastProgram = process;
        this.#rules = owner.learntRules();
        this.#running = { sandbox, files, close };
        return this.#running;
      });
    } catch (error) {
      if (error instanceof SystemError) return `the staged changes could not be moved into it (${error.message})`;
      throw error;
    } finally {
      if (!this.#running) close();
    }
  }

  /**
   * A running program must not wait for the next call to lose sight of a secret, and a new directory may hold one. What
   * appears on a disk that programs write may be their own, such as a test's key, so there it counts only between calls.
   */
  #coverAtOnce(path: string): void {
    const { sandbox } = this.#running ?? {};
    if (!sandbox || this.#isCovering) return;
    const isPersons = this.#isBetweenCalls || this.#geography.mountOf(path)?.writes !== "direct";
    if (!((isPersons && this.#mayHoldSecret(path)) || sandbox.hasGuardIn(path)) || !sandbox.isBusy) return;
    this.#isCovering = true;
    // One look serves all that happens until it begins.
    void this.#inTurn(async () => {
      await new Promise(setImmediate);
      this.#isCovering = false;
    });
    // If it fails, so does the next call's, and that is told.
    this.catchUp().catch(() => {});
  }

  #mayHoldSecret(path: string): boolean {
    const { action = "allow" } = hostAccessOf(this.#lastProgram!).foresee(effectOn(path, "read")) ?? {};
    const hostPath = toHostPath(this.#geography.hostPathOf(path)!);
    return (
      action !== "allow" || ifPossible(() => lstatSync(hostPath, { throwIfNoEntry: false })?.isDirectory()) === true
    );
  }

  #catchUp(): Promise<string[]> {
    return this.#inTurn(async () => {
      if (!this.#running) return [];
      const [before, now] = [this.#rules, this.#owner!.learntRules()];
      this.#rules = now;
      return this.#running.files.catchUp(this.#lastProgram!, before !== now);
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#turns.then(work);
    this.#turns = turn.catch(() => {});
    return turn;
  }

  #tell(complaints: readonly string[]): void {
    for (const complaint of briefly(complaints)) this.#owner!.staging.tell(`a real program: ${complaint}`);
  }
}

/** `git mv` renames a directory in one step, and unlike `mv` it does not copy when Linux refuses. */
function* loosenForGit(process: Process, files: LiveFiles): Task<void> {
  const { subcommand, args, directory } = readGitArguments(process.argv.slice(1), process.cwd);
  if (subcommand !== "mv") return;
  for (const source of args.filter((word) => !word.startsWith("-")).slice(0, -1)) {
    const path = normalizePath(source, directory);
    if ((yield* process.files.probe(path))?.type === "directory") files.loosen(process, path);
  }
}
