import { mountsOf } from "@x/fs";
import {
  awaited,
  type Command,
  type FileSystem,
  type Host,
  type HostMachine,
  type Stat,
  SystemError,
  type Task,
} from "@x/kernel";
import { spellPath } from "@x/review/listing";
import type { Watcher } from "../disk/watcher.ts";
import { causeOf, codeOf } from "../errors.ts";
import type { Geography } from "../layout/geography.ts";
import type { Request } from "../owner/line.ts";
import { staleReads } from "../wording.ts";
import type { Heading, Setting } from "./calls.ts";
import { FollowedReads } from "./followed-reads.ts";
import type { History } from "./history.ts";
import type { Tape } from "./tape.ts";
import { Territory } from "./territory.ts";
import { type DiskWitness, WitnessedDisk } from "./witnessed-disk.ts";

/** What a call is, for the record. */
export interface CallOptions {
  /** How `log` shows it. */
  readonly script?: string | undefined;
  /** Set if it runs real programs otherwise than through the workspace's shell. */
  readonly hasPrograms?: boolean | undefined;
}

export interface RecorderParts {
  readonly setting: Setting;
  readonly geography: Geography;
  readonly watcher: Watcher;
  /** Whether there will be many calls. */
  readonly isLasting: boolean;
  /** Takes a path as scripts spell it. */
  isBlocked(path: string): boolean;
  /** Whether anything that a real program has started is still running. */
  hasLeftovers(): boolean;
}

/** What the workspace does for its recorder. */
export interface Owner {
  /** Drains the watcher, and so has `suspect` called. */
  catchUp(): Promise<void>;
  tell(note: string): void;
  mayRead(path: string): boolean;
}

const maxScriptLength = 4000;
/** A file that a long call has left alone for so long is settled, so that a later edit by the person is theirs. */
const tickMs = 250;
/** A larger file that a job is writing is not copied at each call, but when it is closed. */
const maxFollowedBytes = 2 ** 20;

/** Records the calls of a workspace that writes straight to the disk. It opens nothing until a call writes. */
export class Recorder implements DiskWitness {
  owner!: Owner;
  readonly territory: Territory;
  readonly read: DiskWitness["read"];
  /** Counts the calls. */
  serial = 0;
  readonly #parts: RecorderParts;
  readonly #reads: FollowedReads | undefined;
  readonly #held = new Map<object, string>();
  /** For a file that scripts have given several names, all of them. A write through one changes the others. */
  readonly #names = new Map<string, Set<string>>();
  readonly #justWritten = new Set<string>();
  readonly #endings: (() => void)[] = [];
  /** For each call whose programs may have written what the watcher did not hear, when the last of them ended. */
  readonly #unchecked = new Map<Heading, number>();
  #machinery: typeof import("./machinery.ts") | undefined;
  #tape: Tape | undefined;
  #listening: Promise<unknown> | undefined;
  #heading: Heading = { time: Date.now(), script: "" };
  #isBegun = false;
  #isClosed = false;
  #isInCall = false;
  #programs = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(parts: RecorderParts) {
    this.#parts = parts;
    this.territory = new Territory(parts.setting.mounts);
    const reads = parts.isLasting ? new FollowedReads(this.territory, parts.watcher) : undefined;
    this.#reads = reads;
    this.read = reads && ((path, stat) => reads.see(path, stat));
  }

  get hasPrograms(): boolean {
    return this.#programs > 0 || this.#parts.hasLeftovers();
  }

  /** Has the disks among these files tell it of each write. */
  async witness(fileSystem: FileSystem): Promise<void> {
    for (const mounted of mountsOf(fileSystem).values())
      if (mounted instanceof WitnessedDisk && !mounted.readOnly) mounted.witness = this;
    if (this.#parts.isLasting) await this.#load();
  }

  /** The same host, with programs whose changes are recorded. */
  around(host: Host): Host {
    const follow = (command: Command): Command =>
      command.external ? { ...command, run: (process) => this.#run(command, process) } : command;
    const commandAt = (path: string): Command | undefined => {
      const command = host.commandAt!(path);
      return command && follow(command);
    };
    const machine: HostMachine | undefined = host.machine && {
      ...host.machine,
      commandFor: (...found) => follow(host.machine!.commandFor(...found)),
    };
    return { ...host, commands: host.commands?.map(follow), machine, ...(host.commandAt && { commandAt }) };
  }

  /** Records the work as a call. It never fails for a fault of the record after the work is done, but tells the agent. */
  async call<T>({ script = "(a call of the library)", hasPrograms }: CallOptions, work: () => Promise<T>): Promise<T> {
    this.#tryTo(() => this.#settle());
    this.#reads?.check();
    this.#heading = { time: Date.now(), script: script.slice(0, maxScriptLength) };
    [this.#isBegun, this.#isInCall] = [false, true];
    this.serial++;
    try {
      if (!hasPrograms) return await work();
      await this.#startProgram().catch((error) => Promise.reject(new Error(refusalFor(error).message)));
      return await work().finally(() => this.#endProgram());
    } finally {
      if (this.hasPrograms || this.#reads) await this.owner.catchUp().catch(() => {});
      this.#tryTo(() => this.#settle());
      this.#isInCall = false;
      if (!this.#tape?.isCopying) this.#tryTo(() => this.#tape?.record.tidy());
      this.#reads?.check();
      await this.#listening;
    }
  }

  /** What the agent should know of files that it has read. */
  takeNews(): string[] {
    const { project } = this.#parts.geography.layout;
    const paths = this.#reads?.takeNews() ?? [];
    const names = paths.map((path) => spellPath(this.territory.scriptPathOf(path), project));
    return names.length > 0 ? [staleReads(names)] : [];
  }

  suspect(changed: ReadonlySet<string> | undefined): void {
    this.#tape?.suspect(changed);
    this.#reads?.doubts.add(changed);
  }

  /** Whether the call has room for what a path holds. */
  hasRoomFor(path: string, { size }: Stat): boolean {
    const used = this.#isBegun ? this.#tape!.keptBytes : 0;
    return this.#tape?.record.kept.has(path) || used + size <= this.#parts.setting.maxBytes;
  }

  *write(path: string): Task<void> {
    if (!this.territory.areaOf(path)) return;
    const paths = [...(this.#names.get(path) ?? [path])];
    yield* this.#keeping(function* (tape) {
      for (const one of paths) yield* tape.keep(one);
      return paths;
    });
  }

  *link(existing: string, path: string): Task<void> {
    const names = (this.#names.get(existing) ?? new Set([existing])).add(path);
    this.#names.set(existing, names).set(path, names);
    yield* this.write(path);
  }

  *move(from: string, to: string): Task<void> {
    if (!this.territory.areaOf(from) || !this.territory.areaOf(to)) {
      yield* this.write(from);
      return yield* this.write(to);
    }
    const [held, names] = [this.#held, this.#names];
    yield* this.#keeping(function* (tape) {
      const moves = yield* tape.keepMove(from, to);
      for (const [source, destination] of moves)
        if (names.has(source)) names.set(destination, names.get(source)!.add(destination));
      for (const [writer, path] of held) held.set(writer, moves.get(path) ?? path);
      return [...moves].flat();
    });
  }

  hold(path: string): () => void {
    const writer = {};
    this.#held.set(writer, path);
    return () => void this.#held.delete(writer);
  }

  /** The record, with all that has happened until now. With `isTold`, the agent is told of what is done with it. */
  async history(isTold = false): Promise<History> {
    const { History } = await this.#load();
    await this.owner.catchUp();
    const tape = this.#open();
    this.#settleAll();
    const { geography, setting } = this.#parts;
    return new History(tape.record, {
      geography,
      mounts: setting.mounts,
      inherited: isTold ? undefined : tape.inherited,
      mayRead: (path) => this.owner.mayRead(path),
      onWritten: (paths, note) => {
        // A job that has one of them open is left with a file that has no name.
        for (const [writer, path] of this.#held) if (paths.includes(path)) this.#held.delete(writer);
        tape.overlook(paths);
        for (const path of paths) this.#reads?.see(path, undefined);
        if (isTold) this.owner.tell(note);
      },
    });
  }

  /** Jobs may have written since the last call. What cannot be settled now is settled by the next to open the record. */
  async close(): Promise<void> {
    if (this.hasPrograms || this.#unchecked.size > 0) await this.owner.catchUp().catch(() => {});
    this.#tryTo(() => this.#settleAll());
    this.#tryTo(() => this.#tape?.record.flush());
    await this.#listening;
    clearInterval(this.#timer);
    for (const end of this.#endings.splice(0).reverse()) end();
    this.#tape = undefined;
    this.#isClosed = true;
  }

  *#keeping(keep: (tape: Tape) => Task<readonly string[]>): Task<void> {
    if (!this.#machinery) yield* awaited(this.#load());
    try {
      for (const path of yield* keep(this.#begun())) this.#justWritten.add(path);
    } catch (error) {
      throw error instanceof SystemError || error instanceof Error ? refusalFor(error) : error;
    }
  }

  *#run(command: Command, process: Parameters<Command["run"]>[0]): Task<number> {
    let ending: Promise<void> | undefined;
    const start = this.#startProgram().then(() => undefined, refusalFor);
    const end = (): Promise<void> => (ending ??= start.then((refusal) => (refusal ? undefined : this.#endProgram())));
    try {
      const refusal = yield* awaited(start);
      if (refusal) yield* process.stderr.write(`nacre: cannot run ${command.name}: ${refusal.message}\n`);
      const status = refusal ? 126 : yield* command.run(process);
      yield* awaited(end());
      return status;
    } finally {
      // A process that is killed can wait for nothing.
      void end();
    }
  }

  async #startProgram(): Promise<void> {
    await this.#load();
    await this.owner.catchUp();
    const tape = this.#begun();
    if (!this.hasPrograms) {
      this.#settle(true);
      tape.startPrograms();
    }
    this.#programs++;
  }

  async #endProgram(): Promise<void> {
    await this.owner.catchUp().catch(() => this.suspect(undefined));
    this.#programs--;
    if (this.#parts.isLasting) this.#unchecked.set(this.#heading, Date.now());
    this.#tryTo(() => this.#settle());
  }

  /** Between calls, nothing tells what a job's real program writes from what the person does. */
  #settle(everything = false): void {
    const tape = this.#tape;
    if (!tape) return;
    const held = new Set(this.#held.values());
    const isOpen = (path: string): boolean => held.has(path);
    const isDue = (path: string): boolean =>
      everything || !held.has(path) || (tape.record.kept.get(path)?.size ?? 0) <= maxFollowedBytes;
    if (!tape.record.summary.hasPrograms) {
      tape.settle(isDue, isOpen);
      return;
    }
    if (this.#isInCall) this.#begun();
    else if (!tape.record.summary.current.isStray) {
      tape.begin({ time: Date.now(), script: "(found while a job ran)", isStray: true });
      this.#isBegun = true;
    }
    tape.survey(isDue, isOpen);
    if (!this.hasPrograms) tape.record.set({ hasPrograms: false });
  }

  /** It looks at every file, which is too slow for each call. */
  #settleAll(): void {
    this.#settle(true);
    if (this.#unchecked.size === 0) return;
    this.#tape!.findUnheard(this.#unchecked);
    this.#unchecked.clear();
    if (this.#tape!.record.summary.current.time !== this.#heading.time) this.#isBegun = false;
  }

  #tick(): void {
    const tape = this.#tape!;
    const busy = new Set([...this.#justWritten, ...this.#held.values()]);
    this.#justWritten.clear();
    const { hasPrograms } = tape.record.summary;
    if (hasPrograms || tape.record.kept.size > 0) tape.record.beat();
    if (!hasPrograms && !tape.isCopying) this.#tryTo(() => tape.settle((path) => !busy.has(path)));
    if (!this.#isInCall) this.#tryTo(() => tape.record.flush());
  }

  #tryTo(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.owner.tell(
        `the record for undo cannot be written (${causeOf(error)}), so writes will be refused; tell the user`,
      );
    }
  }

  #begun(): Tape {
    const tape = this.#open();
    if (!this.#isBegun) tape.begin(this.#heading);
    this.#isBegun = true;
    return tape;
  }

  #open(): Tape {
    if (this.#tape) return this.#tape;
    if (this.#isClosed) throw new Error("the workspace is closed");
    const { territory } = this;
    const { isLasting, isBlocked } = this.#parts;
    const { tape, listen, release } = this.#machinery!.openTape(
      {
        ...this.#parts,
        territory,
        isBlocked: (path) => isBlocked(territory.scriptPathOf(path)),
        onWritten: (path, stat) => this.#reads?.see(path, stat),
      },
      isLasting,
    );
    this.#endings.push(release);
    const answer = async (request: Request) => this.#machinery!.answer(await this.history(true), request);
    this.#listening = listen(answer).then(
      (stop) => this.#endings.push(stop),
      () => {},
    );
    this.#timer = setInterval(() => this.#tick(), tickMs).unref();
    this.#tape = tape;
    return tape;
  }

  async #load(): Promise<typeof import("./machinery.ts")> {
    this.#machinery ??= await import("./machinery.ts");
    return this.#machinery;
  }
}

/** A script hears of it, so it names no path of the host. */
function refusalFor(error: unknown): SystemError {
  const advice = "the user can make room, set XDG_STATE_HOME, or give --no-undo";
  const code = codeOf(error) === "ENOSPC" ? "ENOSPC" : "EIO";
  return new SystemError(code, `Refused, since the record for undo cannot be written (${causeOf(error)}); ${advice}`);
}
