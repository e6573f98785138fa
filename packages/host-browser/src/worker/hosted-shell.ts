import {
  type ApplyOptions,
  type ChangeSet,
  completionsOf,
  promptOf,
  type Rule,
  type RunOptions,
  type Shell,
} from "@x/shell";
import { fromPull } from "../channel/streams.ts";
import { type WireRunOptions, type WireShell, withBytes } from "../protocol.ts";
import type { Reconfiguration } from "../types.ts";
import { hasJobs } from "./jobs.ts";
import type { Keeper } from "./keeper.ts";
import type { TraceRelay } from "./trace-relay.ts";

export interface Hosting {
  readonly trace: TraceRelay | undefined;
  /** A new shell with the first one's options, but for these. */
  remake(changed: Reconfiguration): Promise<Shell>;
  readonly keeper: Keeper | undefined;
}

/** The worker's side of one shell. */
export class HostedShell {
  #shell: Shell;
  readonly #hosting: Hosting;
  readonly #underWay = new Set<Promise<unknown>>();
  /** The latest call that needs the shell to itself. */
  #exclusive: Promise<unknown> = Promise.resolve();
  #changed: Reconfiguration;
  #disposed = false;

  constructor(shell: Shell, hosting: Hosting, changed: Reconfiguration = {}) {
    this.#changed = changed;
    this.#shell = shell;
    this.#hosting = hosting;
  }

  toWire(): WireShell {
    return {
      run: (script, options) =>
        this.#change(async (shell) => withBytes(await shell.run(script, fromWire(options))), options.signal),
      plan: (script, options) => this.#share((shell) => this.#plan(shell, script, options)),
      check: async (script) => this.#shell.check(script),
      facts: async () => this.#shell.facts(),
      withFiles: (work, options) =>
        this.#change(
          (shell) =>
            shell.withFiles(
              (files, exec) => work(files, async (argv, how) => withBytes(await exec(argv, how))),
              options,
            ),
          options?.signal,
        ),
      learntRules: async () => this.#shell.learntRules(),
      forgetRule: (rule) => this.#changeAlone((shell) => this.#forgetRule(shell, rule)),
      hasJobs: () => this.#share(hasJobs),
      catchUp: (options) =>
        this.#share(async (shell) => this.#hosting.keeper?.inTurn(shell, options?.signal, async () => {})),
      preload: (names) => this.#shell.preload(names),
      readFile: (path) => this.#shell.readFile(path),
      readBytes: (path) => this.#shell.readBytes(path),
      readDirectory: (path) => this.#shell.readDirectory(path),
      writeFile: (path, content) => this.#change((shell) => shell.writeFile(path, content)),
      changes: () => this.#share(async (shell) => plainChanges(await shell.changes())),
      apply: (options) => this.#change(async (shell) => plainChanges(await shell.apply(options))),
      discard: (options) => this.#changeAlone((shell) => discardShown(shell, options)),
      snapshot: (options) => this.#share((shell) => shell.snapshot(options)),
      restore: (snapshot, options) => this.#change((shell) => shell.restore(snapshot, options)),
      fork: () =>
        this.alone((shell) =>
          new HostedShell(shell.fork(), { ...this.#hosting, keeper: undefined }, this.#changed).toWire(),
        ),
      checkpoint: () => this.alone((shell) => this.#checkpoint(shell)),
      reconfigure: (options) => this.alone(() => this.#reconfigure({ ...this.#changed, ...options })),
      prompt: (continuing) => this.#untraced((shell) => promptOf(shell, continuing)),
      complete: (line) => this.#untraced((shell) => completionsOf(shell, line)),
      dispose: () => {
        this.#disposed = true;
        this.#hosting.keeper?.close();
        this.#shell.dispose();
        return this.alone((shell) => shell.dispose());
      },
    };
  }

  async #plan(shell: Shell, script: string, options: WireRunOptions): ReturnType<WireShell["plan"]> {
    const plan = await shell.plan(script, fromWire(options));
    const apply = (): Promise<void> =>
      this.#change((current) => {
        if (current !== shell) throw new Error("apply: this plan was made before the shell was reconfigured");
        return plan.apply();
      });
    return { ...withBytes(plan), changes: plainChanges(plan.changes), apply };
  }

  #checkpoint(shell: Shell): () => Promise<void> {
    const checkpoint = shell.checkpoint();
    return () => this.#changeAlone(async (current) => current.rollBack(checkpoint));
  }

  /** Only a snapshot can set the learnt rules of a shell, and rolling back returns all but them. */
  async #forgetRule(shell: Shell, rule: Rule): Promise<void> {
    const learnt = shell.learntRules().filter((other) => JSON.stringify(other) !== JSON.stringify(rule));
    const checkpoint = shell.checkpoint();
    try {
      const donor = await this.#hosting.remake({ permit: { default: "deny", learnt } });
      await shell.restore(await donor.snapshot().finally(() => donor.dispose()));
    } finally {
      shell.rollBack(checkpoint);
    }
  }

  async #reconfigure(changed: Reconfiguration): Promise<void> {
    if (this.#disposed) throw new Error("this shell was disposed");
    const snapshot = await this.#shell.snapshot();
    const next = await this.#hosting.remake(changed);
    await next.restore(snapshot);
    this.#shell.dispose();
    this.#shell = next;
    this.#changed = changed;
    await this.#hosting.keeper?.followJobs(next);
  }

  #untraced<T>(work: (shell: Shell) => T): Promise<T> {
    const { trace } = this.#hosting;
    return this.alone((shell) => (trace ? trace.muted(() => work(shell)) : work(shell)));
  }

  #change<T>(work: (shell: Shell) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.#share((shell) => this.#keep(shell, work, signal));
  }

  #changeAlone<T>(work: (shell: Shell) => Promise<T>): Promise<T> {
    return this.alone((shell) => this.#keep(shell, work));
  }

  #keep<T>(shell: Shell, work: (shell: Shell) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const { keeper, trace } = this.#hosting;
    const traced = (): Promise<T> => work(shell).finally(() => trace?.flush());
    return keeper ? keeper.around(shell, traced, signal) : traced();
  }

  /** For what the shell itself puts in order. */
  #share<T>(work: (shell: Shell) => Promise<T>): Promise<T> {
    return this.#track(this.#exclusive.then(() => work(this.#shell)));
  }

  /** For what throws while the shell is busy. */
  alone<T>(work: (shell: Shell) => T | Promise<T>): Promise<T> {
    const result = this.#track(Promise.allSettled(this.#underWay).then(() => work(this.#shell)));
    this.#exclusive = result.catch(() => {});
    return result;
  }

  #track<T>(promise: Promise<T>): Promise<T> {
    const forget = (): boolean => this.#underWay.delete(promise);
    this.#underWay.add(promise);
    promise.then(forget, forget);
    return promise;
  }
}

/** Jobs are ruled out first, since one could write between the comparison and the discarding. */
async function discardShown(shell: Shell, options: Pick<ApplyOptions, "paths" | "id"> = {}): Promise<void> {
  const { id, ...selection } = options;
  const refusal = (code: string, message: string): Error =>
    Object.assign(new Error(message), { name: "ApplyError", code });
  if (id !== undefined && (await hasJobs(shell)))
    throw refusal("busy", "cannot discard while a job is running; wait for it or kill it");
  if (id !== undefined && id !== (await shell.changes()).id)
    throw refusal("outdated", "nothing was discarded, because the changes are no longer those that were reviewed");
  await shell.discard(selection);
}

function fromWire({ stdin, ...options }: WireRunOptions): RunOptions {
  const streamed = typeof stdin === "object" && "pull" in stdin;
  return { ...options, stdin: streamed ? Object.assign(fromPull(stdin.pull), { isTTY: stdin.isTTY }) : stdin };
}

function plainChanges(changes: ChangeSet): ChangeSet {
  const { files, git, id, root } = changes;
  return { files, git, id, root, patch: (only) => changes.patch(only), display: (change) => changes.display(change) };
}
