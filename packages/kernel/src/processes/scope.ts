import type { Budget } from "../limits/budget.ts";
import type { Task } from "../tasks/task.ts";

/**
 * The time for which slow storage may remember its answers: one command, from the expansion of its words to its end.
 * It ends early when the command sleeps, sends a request, starts another or waits for an approval.
 */
export class CommandScope {
  /** Called when it ends. */
  readonly atEnd: (() => void)[] = [];
  readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  end(): void {
    for (const call of this.atEnd.splice(0)) call();
  }
}

/** The scope of the running task. The embedder's own calls and a process's threads have none. */
export function* currentScope(): Task<CommandScope | undefined> {
  return (yield { kind: "scope" }) as CommandScope | undefined;
}
