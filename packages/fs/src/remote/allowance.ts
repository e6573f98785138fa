import type { Budget } from "@x/kernel";

/** A small share of a run's memory, for what can be done without. */
export class Allowance {
  readonly size: number;
  readonly #budget: Budget;
  #held = 0;

  constructor(budget: Budget) {
    this.#budget = budget;
    this.size = Math.min(32 * 2 ** 20, budget.limits.maxMemoryBytes / 16);
  }

  /** False if there is no room, which is no error. */
  take(bytes: number): boolean {
    if (this.#held + bytes > this.size || bytes > this.#budget.freeBytes) return false;
    this.#budget.hold(bytes);
    this.#held += bytes;
    return true;
  }

  giveBack(bytes = this.#held): void {
    this.#budget.hold(-bytes);
    this.#held -= bytes;
  }
}
