import { type Budget, done, isTask, patiently, type Task, turn } from "@x/kernel";
import { Raised } from "../values/errors.ts";
import type { Value } from "../values/value.ts";
import { weigh } from "./census.ts";

/** Something to go back to, once what is being done has no more outputs. */
export interface Choice {
  resume(): void;
  /** Makes this the start of a `try`. */
  readonly rescue?: ((error: Value) => void) | undefined;
  /** Marks that an output has left the `try` at this height, which must not catch what happens to it next. */
  readonly leaves?: number;
  /** The value that is being built up here. */
  held?: Value;
}

/** How many calls may pile up on JavaScript's stack before it is emptied. */
const maxHops = 64;
/** No step allocates more than about this, so there is no need to weigh the heap until enough have passed. */
const bytesPerStep = 64;

function nothing(): void {}

/**
 * Runs filters, which pass each output to a continuation and simply return when they have none. Whatever is left to
 * do is on the stack of choices, so between any two choices the machine can wait, and recursion lives on the heap.
 */
export class Machine {
  readonly budget: Budget;
  readonly #choices: Choice[] = [];
  #hops = 0;
  #turnDue = false;
  #task: Task<void> = done;
  #nextCensus: number;

  constructor(budget: Budget) {
    this.budget = budget;
    this.#nextCensus = budget.steps + budget.limits.maxMemoryBytes / bytesPerStep;
  }

  get height(): number {
    return this.#choices.length;
  }

  push(choice: Choice): void {
    if (this.#choices.push(choice) > this.budget.limits.maxArrayElements) this.budget.exceed("maxArrayElements");
  }

  /** Does something when all that starts after this call is over. */
  later(resume: () => void): void {
    this.push({ resume });
  }

  /** Forgets the choices made since the stack had this height. */
  cut(height: number): void {
    if (height < this.#choices.length) this.#choices.length = height;
  }

  /** Whether the caller must go on through `later`, because JavaScript's stack is getting deep. */
  mustUnwind(): boolean {
    return ++this.#hops > maxHops;
  }

  /** Pays for one round of a loop that the program wrote, counted from 1. */
  countIteration(round: number): void {
    if (round > this.budget.limits.maxJqRounds) this.budget.exceed("maxJqRounds");
    if (this.budget.iterate()) this.#turnDue = true;
  }

  /** Runs a task and then goes on with its result. The caller must return straight after. */
  await<T>(task: Task<T>, next?: (result: T) => void): void {
    this.#task = next ? this.#continueAfter(task, next) : (task as Task<void>);
  }

  /** Goes on with the result of a computation that may come to lengthy work. The caller must return straight after. */
  patiently<T>(compute: () => T, next: (result: T) => void): void {
    const result = patiently(this.budget, compute);
    if (isTask(result)) this.await(result, next);
    else next(result);
  }

  *#continueAfter<T>(task: Task<T>, next: (result: T) => void): Task<void> {
    const result = yield* task;
    this.later(() => next(result));
  }

  /** Calls `visit` with 0, 1 and so on, each time the work for the one before is over. */
  count(length: number, visit: (position: number) => void): void {
    let position = 0;
    const choice: Choice = {
      resume: () => {
        if (position + 1 < length) this.#choices.push(choice);
        visit(position++);
      },
    };
    if (length > 0) this.push(choice);
  }

  /** Starts a `try`, and returns the function to call whenever an output leaves it. */
  guard(rescue: (error: Value) => void): () => void {
    const height = this.height;
    this.push({ resume: nothing, rescue });
    return () => {
      if (this.height === height + 1) this.#choices.pop();
      else this.push({ resume: nothing, leaves: height });
    };
  }

  /** Runs until nothing is left to do. Throws a `Raised` that nothing catches. */
  *run(start: () => void): Task<void> {
    const { budget } = this;
    this.cut(0);
    this.later(start);
    while (this.#choices.length > 0) {
      try {
        if (this.#work()) yield turn;
        const task = this.#task;
        this.#task = done;
        if (task !== done) yield* task;
      } catch (error) {
        if (!(error instanceof Raised && this.#rescue(error.value))) throw error;
        if (budget.tick(16)) yield turn;
      }
      if (budget.steps < this.#nextCensus) continue;
      yield* weigh(
        this.#choices.map((choice) => choice.held ?? null),
        budget,
      );
      this.#nextCensus = budget.steps + budget.limits.maxMemoryBytes / bytesPerStep;
    }
  }

  /** Works until there is a task to run or nothing to do, or returns true when it is time for a turn. */
  #work(): boolean {
    const choices = this.#choices;
    const { budget } = this;
    while (choices.length > 0 && this.#task === done && budget.steps < this.#nextCensus) {
      this.#hops = 0;
      choices.pop()!.resume();
      if (!budget.tick(2) && !this.#turnDue) continue;
      this.#turnDue = false;
      return true;
    }
    return false;
  }

  #rescue(error: Value): boolean {
    for (let choice = this.#choices.pop(); choice; choice = this.#choices.pop()) {
      const { leaves, rescue } = choice;
      if (leaves !== undefined) this.cut(leaves);
      if (!rescue) continue;
      this.later(() => rescue(error));
      return true;
    }
    return false;
  }
}
