import type { Endpoint } from "./endpoint.ts";

interface PoolLimits {
  readonly maxSessions: number;
  readonly idleMs: number;
}

/** The clients of an HTTP server, bounded in number and in idle time. */
export class Pool {
  readonly #limits: PoolLimits;
  readonly #onError: (error: Error) => void;
  readonly #members = new Map<string, { readonly endpoint: Endpoint; readonly timer: NodeJS.Timeout }>();
  readonly #closing = new Map<string, Promise<void>>();

  constructor(limits: PoolLimits, onError: (error: Error) => void) {
    this.#limits = limits;
    this.#onError = onError;
  }

  get full(): boolean {
    return this.#members.size >= this.#limits.maxSessions;
  }

  /** Counts as a use. */
  get(key: string): Endpoint | undefined {
    const member = this.#members.get(key);
    if (!member) return undefined;
    member.timer.refresh();
    this.#members.delete(key);
    this.#members.set(key, member);
    return member.endpoint;
  }

  /** Removes the idle member that was used longest ago, if there is one. */
  evict(): void {
    for (const [key, { endpoint }] of this.#members) if (!endpoint.busy) return void this.remove(key);
  }

  add(key: string, endpoint: Endpoint): Endpoint {
    let wasBusy = false;
    // The time that a call took is not idle time, so a whole period must pass after it.
    const timer = setTimeout(() => {
      if (endpoint.busy || wasBusy) timer.refresh();
      else void this.remove(key);
      wasBusy = endpoint.busy;
    }, this.#limits.idleMs);
    this.#members.set(key, { endpoint, timer: timer.unref() });
    return endpoint;
  }

  /** Settles once an earlier endpoint with this key has put its workspace away. */
  async vacated(key: string): Promise<void> {
    await this.#closing.get(key);
  }

  async remove(key: string): Promise<void> {
    const member = this.#members.get(key);
    if (!member) return;
    this.#members.delete(key);
    clearTimeout(member.timer);
    this.#closing.set(key, member.endpoint.close().catch(this.#onError));
    await this.vacated(key);
    this.#closing.delete(key);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#closing.values(), ...[...this.#members.keys()].map((key) => this.remove(key))]);
  }
}
