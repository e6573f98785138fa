import { readClock } from "../tasks/clock.ts";
import type { Results } from "../tasks/patience.ts";
import { defaultLimits, type LimitName, type Limits } from "./limits.ts";
import { limitExceeded, type Stop } from "./stop.ts";

/** Steps between two looks at the clock. */
const stepsPerReview = 1024;
const stepsPerMs = 10_000;

/** How a budget reaches whoever runs the work. */
export interface BudgetHooks {
  sliceIsOver?(now: number): boolean;
  /** Asked at each look at the clock; a `Stop` ends the run. */
  review?(budget: Budget): Stop | undefined;
  onStop?(stop: Stop): void;
}

/** What one run may still spend. Every method throws a `Stop` when a limit is passed, and so does each later step. */
export class Budget {
  readonly limits: Limits;
  /** @internal Set while a computation runs `patiently`. */
  results: Results | undefined = undefined;
  readonly #hooks: BudgetHooks;
  #fuel: number;
  #granted: number;
  #iterations = 0;
  #commands = 0;
  #held = 0;
  #deadline: number;
  #lastSeenTime = Number.NaN;
  #stepsWhenClockMoved = 0;
  #pauses = 0;
  #pausedAt = 0;
  #stopped: Stop | undefined;
  #turnDue = false;

  constructor(limits: Limits = defaultLimits, hooks: BudgetHooks = {}) {
    this.limits = limits;
    this.#hooks = hooks;
    this.#fuel = this.#granted = Math.min(stepsPerReview, limits.maxSteps);
    this.#deadline = readClock() + limits.timeoutMs;
  }

  get stopped(): Stop | undefined {
    return this.#stopped;
  }

  get steps(): number {
    return this.#granted - this.#fuel;
  }

  /** How much more `hold` would take. */
  get freeBytes(): number {
    return this.limits.maxMemoryBytes - this.#held;
  }

  get remainingMs(): number {
    return this.#deadline - (this.#pauses > 0 ? this.#pausedAt : readClock());
  }

  /** Pays for work, and tells whether it is time to `yield turn`. A step is worth about 100 ns, or 64 bytes scanned. */
  tick(steps = 1): boolean {
    this.#fuel -= steps;
    if (this.#fuel < 0) this.#review();
    if (!this.#turnDue) return false;
    this.#turnDue = false;
    return true;
  }

  /** Pays for work in code that cannot yield. */
  charge(steps: number): void {
    this.#fuel -= steps;
    if (this.#fuel < 0) this.#review();
  }

  /** `tick`, for one round of a loop that the script wrote. */
  iterate(): boolean {
    if (++this.#iterations > this.limits.maxLoopIterations) this.exceed("maxLoopIterations");
    return this.tick();
  }

  countCommand(): void {
    if (++this.#commands > this.limits.maxCommands) this.exceed("maxCommands");
    this.charge(1);
  }

  /** Checks a size or a depth, before anything of that size is made. */
  require(name: LimitName, amount: number): void {
    if (amount > this.limits[name]) this.exceed(name);
  }

  /** Accounts for memory that stays in use; a negative amount gives it back. */
  hold(bytes: number): void {
    if (bytes > 0 && this.#held + bytes > this.limits.maxMemoryBytes) this.exceed("maxMemoryBytes");
    this.#held += bytes;
  }

  exceed(name: LimitName): never {
    throw this.stop(limitExceeded(name, this.limits[name]));
  }

  /** Ends the run, and returns the first reason that it was ended for. */
  stop(reason: Stop): Stop {
    if (this.#stopped) return this.#stopped;
    this.#stopped = reason;
    this.#granted -= this.#fuel;
    this.#fuel = 0;
    this.#hooks.onStop?.(reason);
    return reason;
  }

  /** Stops the deadline's clock, until the returned function is called. */
  pause(): () => void {
    if (this.#pauses++ === 0) this.#pausedAt = readClock();
    return () => {
      if (--this.#pauses === 0) this.#deadline += readClock() - this.#pausedAt;
    };
  }

  /** Cloudflare's clock stands still while code runs, so the work done since it last moved stands in for time. */
  #unseenMs(now: number, steps: number): number {
    if (now !== this.#lastSeenTime) {
      this.#lastSeenTime = now;
      this.#stepsWhenClockMoved = steps;
    }
    return (steps - this.#stepsWhenClockMoved) / stepsPerMs;
  }

  #review(): void {
    if (this.#stopped) throw this.#stopped;
    const now = readClock();
    const { steps } = this;
    if (now + this.#unseenMs(now, steps) > this.#deadline && this.#pauses === 0) this.exceed("timeoutMs");
    this.require("maxSteps", steps);
    const stop = this.#hooks.review?.(this);
    if (stop) throw this.stop(stop);
    this.#fuel = Math.min(stepsPerReview, this.limits.maxSteps - steps);
    this.#granted = steps + this.#fuel;
    this.#turnDue = this.#hooks.sliceIsOver?.(now) ?? false;
  }
}
