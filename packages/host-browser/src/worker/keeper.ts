import type { Shell } from "@x/shell";
import type { WireOptions } from "../protocol.ts";
import { type LockRequest, requestLock } from "../storage/lock.ts";
import { StoredSession } from "../storage/stored-session.ts";
import type { ShellStatus } from "../types.ts";
import { hasJobs } from "./jobs.ts";

type KeeperOptions = Pick<WireOptions, "storage" | "onStorageError" | "onStatus" | "onOutsideChange">;

/** Runs some work when no call is under way. */
type BetweenCalls = (work: (shell: Shell) => Promise<unknown>) => Promise<unknown>;

/** This page's hold on the stored session, from the start of a call until the last call and job have ended. */
interface Tenure extends Pick<LockRequest, "release"> {
  /** Resolves once the shell has what other pages have saved. */
  readonly ready: Promise<void>;
}

const minJobPauseMs = 250;
/** A large session takes long to save, and its jobs are left four times as long to work. */
const jobPauseFactor = 4;

/**
 * Keeps the storage and the page in step with a shell. Pages that share a session take turns with it: each takes up
 * what the last one saved, so none has work that another lacks.
 */
export class Keeper {
  readonly #options: KeeperOptions;
  readonly #stored: StoredSession | undefined;
  readonly #closing = new AbortController();
  #betweenCalls!: BetweenCalls;
  #status: ShellStatus = { hasJobs: false, isWaiting: false, isUnsaved: false };
  #tenure: Tenure | undefined;
  #calls = 0;
  #recording: Promise<void> = Promise.resolve();
  #jobTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: KeeperOptions) {
    this.#options = options;
    this.#stored = options.storage === undefined ? undefined : new StoredSession(options.storage);
  }

  /** Resumes the stored session, and rejects if it cannot. */
  async start(betweenCalls: BetweenCalls): Promise<void> {
    this.#betweenCalls = betweenCalls;
    this.#stored?.watch(() => void betweenCalls((shell) => this.#catchUp(shell)));
    await betweenCalls(async (shell) => this.#stored?.load((snapshot) => shell.restore(snapshot)));
  }

  /** For a call that may change the session. If its signal ends the wait for another page, `work` must do nothing. */
  around<T>(shell: Shell, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.inTurn(shell, signal, (isReady) => (isReady ? work().finally(() => this.#record(shell)) : work()));
  }

  /** Waits for other pages and takes up what they saved, unless the signal comes first. Nothing is saved. */
  async inTurn<T>(shell: Shell, signal: AbortSignal | undefined, work: (isReady: boolean) => Promise<T>): Promise<T> {
    this.#tenure ??= this.#claim(shell);
    const { ready } = this.#tenure;
    this.#calls++;
    try {
      return await work(await comesFirst(ready, [signal, this.#closing.signal]));
    } finally {
      this.#calls--;
      this.#releaseIfIdle();
    }
  }

  /** Takes note of what jobs have done, if there were any. */
  async followJobs(shell: Shell): Promise<void> {
    if (!this.#status.hasJobs) return;
    await this.#record(shell);
    this.#releaseIfIdle();
    this.#options.onOutsideChange?.("job");
  }

  close(): void {
    this.#closing.abort();
    clearTimeout(this.#jobTimer);
  }

  #claim(shell: Shell): Tenure {
    const { storage } = this.#options;
    if (storage === undefined) return { ready: Promise.resolve(), release() {} };
    const { granted, release } = requestLock(`nacre:${storage}`, () => this.#update({ isWaiting: true }));
    const ready = granted.then(() => {
      this.#update({ isWaiting: false });
      return this.#catchUp(shell);
    });
    return { ready, release };
  }

  #releaseIfIdle(): void {
    if (this.#calls > 0 || this.#status.hasJobs) return;
    this.#tenure?.release();
    this.#tenure = undefined;
    this.#update({ isWaiting: false });
  }

  /** Never over work that only this page has. */
  async #catchUp(shell: Shell): Promise<void> {
    if (this.#status.hasJobs || this.#status.isUnsaved || this.#closing.signal.aborted) return;
    const changed = await this.#stored!.load((snapshot) => shell.restore(snapshot)).catch((error) => this.#fail(error));
    if (changed) this.#options.onOutsideChange?.("page");
  }

  #record(shell: Shell): Promise<void> {
    this.#recording = this.#recording.then(async () => {
      if (this.#closing.signal.aborted) return;
      // Asked first, so that a job which is found to have ended has all its files in the snapshot.
      const running = await hasJobs(shell);
      const start = performance.now();
      await this.#save(shell).catch((error) => this.#fail(error));
      this.#update({ hasJobs: running });
      clearTimeout(this.#jobTimer);
      if (!running) return;
      const pauseMs = Math.max(minJobPauseMs, jobPauseFactor * (performance.now() - start));
      this.#jobTimer = setTimeout(() => this.#lookAtJobs(), pauseMs);
    });
    return this.#recording;
  }

  /** Not during a call, since that would hold up later ones, for which the call may be waiting. */
  #lookAtJobs(): void {
    if (this.#calls === 0) void this.#betweenCalls((shell) => this.followJobs(shell));
    else this.#jobTimer = setTimeout(() => this.#lookAtJobs(), minJobPauseMs);
  }

  async #save(shell: Shell): Promise<void> {
    await this.#stored?.save(await shell.snapshot());
    this.#update({ isUnsaved: false });
  }

  #fail(error: Error): void {
    this.#update({ isUnsaved: true });
    this.#options.onStorageError(error);
  }

  #update(change: Partial<ShellStatus>): void {
    const status = { ...this.#status, ...change };
    if (JSON.stringify(status) === JSON.stringify(this.#status)) return;
    this.#status = status;
    this.#options.onStatus?.(status);
  }
}

/** Whether the promise resolves before any of the signals is aborted. */
function comesFirst(promise: Promise<void>, signals: readonly (AbortSignal | undefined)[]): Promise<boolean> {
  const waiting = new AbortController();
  return new Promise<boolean>((resolve) => {
    void promise.then(() => resolve(true));
    for (const signal of signals) {
      if (signal?.aborted) resolve(false);
      signal?.addEventListener("abort", () => resolve(false), { signal: waiting.signal });
    }
  }).finally(() => waiting.abort());
}
