import { ask, orThrow, type Reply } from "./host.ts";

type Callback = (...args: unknown[]) => void;

const ticks: (() => void)[] = [];
const timers = new Map<number, Timeout>();
const pending = new Map<number, (reply: Reply<never>) => void>();
/** Work that waits for the script to complete it, and is started as it is if the script has nothing else left to do. */
export const unstarted = new Set<() => void>();
let lastTimer = 0;

class Timeout {
  readonly #id = ++lastTimer;
  readonly #callback: () => void;
  readonly #delay: number;
  readonly #repeats: boolean;
  #keepsAlive = true;
  due = 0;

  constructor(callback: Callback, args: unknown[], delay: number, repeats: boolean) {
    if (typeof callback !== "function") throw new TypeError('The "callback" argument must be of type function');
    this.#callback = () => callback.apply(this, args);
    this.#delay = delay;
    this.#repeats = repeats;
    this.refresh();
  }

  fire(): void {
    if (this.#repeats) this.refresh();
    else timers.delete(this.#id);
    this.#callback();
  }

  refresh(): this {
    this.due = turnStart + this.#delay;
    timers.set(this.#id, this);
    return this;
  }

  ref(): this {
    this.#keepsAlive = true;
    return this;
  }

  unref(): this {
    this.#keepsAlive = false;
    return this;
  }

  hasRef(): boolean {
    return this.#keepsAlive;
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }
}

/** Timers count from here, so that those set in one turn fire in the order of their delays however slow the turn. */
let turnStart = 0;

export function beginTurn(): void {
  turnStart = Date.now();
}

const delayOf = (ms: unknown): number => Math.max(1, Math.trunc(Number(ms)) || 1);
const clear = (timer: unknown): void => void timers.delete(Number(timer));

export const timerFunctions = {
  setTimeout: (callback: Callback, ms?: number, ...args: unknown[]) => new Timeout(callback, args, delayOf(ms), false),
  setInterval: (callback: Callback, ms?: number, ...args: unknown[]) => new Timeout(callback, args, delayOf(ms), true),
  setImmediate: (callback: Callback, ...args: unknown[]) => new Timeout(callback, args, 0, false),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};

export function nextTick(callback: Callback, ...args: unknown[]): void {
  ticks.push(() => callback(...args));
}

/** Whether there was any to run. */
export function runTicks(): boolean {
  const any = ticks.length > 0;
  while (ticks.length > 0) ticks.shift()?.();
  return any;
}

/** Makes a call that the host works on while the script goes on. Once it is aborted, the script no longer waits. */
export function askLater<T>(
  name: string,
  args: readonly unknown[],
  sent?: Uint8Array,
  signal?: AbortSignal | null,
): Promise<Reply<T>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const ticket = orThrow(ask<number>("begin", [name, args], sent), name).value;
    pending.set(ticket, resolve);
    signal?.addEventListener("abort", () => {
      pending.delete(ticket);
      reject(signal.reason);
    });
  });
}

export function hasWork(): boolean {
  return pending.size > 0 || ticks.length > 0 || timers.values().some((timer) => timer.hasRef());
}

/** Waits for the next reply or timer, and runs its callback. */
export function runNextTask(): void {
  let first: Timeout | undefined;
  for (const timer of timers.values()) if (!first || timer.due < first.due) first = timer;
  const delay = first && Math.max(0, first.due - Date.now());
  const ticket = delay === 0 && pending.size === 0 ? undefined : ask<number | undefined>("wait", [delay]).value;
  beginTurn();
  if (ticket === undefined) {
    first?.fire();
    return;
  }
  const { value, bytes } = ask<Reply<never>>("collect", [ticket]);
  pending.get(ticket)?.({ ...value, bytes });
  pending.delete(ticket);
}
