import { type ContentStore, createShell, type Shell } from "@x/shell";
import { longestTimeoutMs, type Store, StoreTimeoutError } from "./store.ts";

export interface StoredSessionsOptions {
  /** Makes the shell of a new session, and the one that a saved session is restored into. */
  readonly createShell?: (id: string) => Shell | Promise<Shell>;
  /** How many shells stay in memory, to be used again if no other replica has saved since. The default is 256. */
  readonly cacheSize?: number;
}

interface Live {
  readonly shell: Shell;
  readonly version: number;
  /** The deadline of the shell's runs. */
  readonly timeoutMs: number;
}

/** Shells that live in a store, so that any replica can serve the next call. */
export class StoredSessions {
  readonly #store: Store;
  readonly #createShell: (id: string) => Shell | Promise<Shell>;
  readonly #cacheSize: number;
  /** Least recently used first. A shell is taken out while a call has it. */
  readonly #idle = new Map<string, Live>();
  readonly #lastCalls = new Map<string, Promise<unknown>>();

  constructor(store: Store, options: StoredSessionsOptions = {}) {
    this.#store = store;
    this.#createShell = options.createShell ?? (() => createShell());
    this.#cacheSize = options.cacheSize ?? 256;
  }

  /**
   * Lends the session's shell to `work`, saves it, and only then gives the result. If `work` throws, or another replica
   * saved first (`SaveConflictError`), nothing of the call is kept. Calls for one session on one replica wait their turn.
   */
  use<T>(id: string, work: (shell: Shell) => T | Promise<T>): Promise<T> {
    const call = (this.#lastCalls.get(id) ?? Promise.resolve()).then(() => this.#serve(id, work));
    const forget = (): unknown => this.#lastCalls.get(id) === ended && this.#lastCalls.delete(id);
    const ended: Promise<unknown> = call.then(forget, forget);
    this.#lastCalls.set(id, ended);
    return call;
  }

  async delete(id: string): Promise<void> {
    await this.#lastCalls.get(id);
    this.#take(id)?.shell.dispose();
    await this.#store.delete(id);
  }

  /** Ends the shells in memory. The store stays open. */
  dispose(): void {
    for (const id of this.#idle.keys()) this.#take(id)?.shell.dispose();
  }

  async #serve<T>(id: string, work: (shell: Shell) => T | Promise<T>): Promise<T> {
    const { shell, version, timeoutMs } = await this.#open(id);
    try {
      const result = await work(shell);
      this.#idle.set(id, { shell, timeoutMs, version: await this.#save(id, shell, version) });
      const [oldest] = this.#idle.keys();
      if (this.#idle.size > this.#cacheSize) this.#take(oldest!)?.shell.dispose();
      return result;
    } catch (error) {
      shell.dispose();
      throw error;
    }
  }

  async #open(id: string): Promise<Live> {
    const idle = this.#idle.get(id);
    const current = idle && (await within(idle.timeoutMs, this.#store.version(id)));
    const cached = this.#take(id);
    if (cached && cached.version === current) return cached;
    cached?.shell.dispose();
    const shell = await this.#createShell(id);
    try {
      const { timeoutMs = Infinity } = shell.facts();
      const saved = await within(timeoutMs, this.#store.load(id));
      if (saved) await shell.restore(saved.snapshot, { contents: this.#store.contents });
      return { shell, version: saved?.version ?? 0, timeoutMs };
    } catch (error) {
      shell.dispose();
      throw error;
    }
  }

  async #save(id: string, shell: Shell, after: number): Promise<number> {
    const stored = this.#store.contents;
    let hashes: readonly string[] = [];
    const contents: ContentStore = {
      get: (hash) => stored.get(hash),
      put: (hash, bytes) => stored.put(hash, bytes),
      missing(named) {
        hashes = named;
        return stored.missing(named);
      },
    };
    const snapshot = await shell.snapshot({ contents });
    return this.#store.save(id, { after, snapshot, hashes });
  }

  #take(id: string): Live | undefined {
    const live = this.#idle.get(id);
    this.#idle.delete(id);
    return live;
  }
}

/** A shell's deadline can be too short for any store to answer in. */
const shortestWaitMs = 2000;

/** Only reads are given up at the shell's deadline. To give up a slow save would lose the call's work. */
function within<T>(timeoutMs: number, reading: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const delay = Math.min(Math.max(timeoutMs, shortestWaitMs), longestTimeoutMs);
    const timer = setTimeout(() => reject(new StoreTimeoutError()), delay);
    reading.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
