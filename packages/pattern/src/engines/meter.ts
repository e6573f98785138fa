import type { Budget } from "@x/kernel";

const stepsPerCharge = 4096;

/** A step of a pattern takes about an eighth of the time of a step of the budget. */
const charge = stepsPerCharge / 8;

/** Counts the steps of one match, pays for them, and stops the run at `maxPatternSteps`. */
export class Meter {
  readonly budget: Budget;
  #steps = 0;
  #paid = 0;
  #allowed: number;

  constructor(budget: Budget) {
    this.budget = budget;
    this.#allowed = budget.limits.maxPatternSteps;
  }

  get steps(): number {
    return this.#steps;
  }

  /** Stops the run now if this many more steps would. */
  expect(steps: number): void {
    if (this.#steps + steps > this.#allowed) this.budget.exceed("maxPatternSteps");
  }

  /** Lets the match take more steps. Work that only grows with the text is not backtracking, though it is paid for. */
  allow(steps: number): void {
    this.#allowed += steps;
  }

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > this.#allowed) this.budget.exceed("maxPatternSteps");
    for (; this.#steps - this.#paid >= stepsPerCharge; this.#paid += stepsPerCharge) this.budget.charge(charge);
  }

  /** Pays for the steps since the last charge. */
  settle(): void {
    this.budget.charge(1 + ((this.#steps - this.#paid) >> 3));
    this.#paid = this.#steps;
  }
}
