import { anyWord, type Value } from "./values.ts";

/** What is known of a shell at one place in its script. */
export class State {
  cwd: string | undefined;
  /** Only variables that the script is certain to have set. Each assignment stores an object of its own. */
  readonly variables: Map<string, Value>;
  /** Whether every run gets here. */
  isCertain = true;
  #moves = 0;

  constructor(cwd: string | undefined, variables?: ReadonlyMap<string, Value>) {
    this.cwd = cwd;
    this.variables = new Map(variables);
  }

  moveTo(cwd: string | undefined): void {
    this.cwd = cwd;
    this.#moves++;
  }

  /** The state of a subshell, or of a branch. */
  fork(isCertain = this.isCertain): State {
    return Object.assign(new State(this.cwd, this.variables), { isCertain });
  }

  /** Follows a part of the script that may or may not run, and forgets whatever that changes. */
  perhaps(follow: (branch: State) => void, isCertain = false): void {
    const branch = this.fork(isCertain && this.isCertain);
    follow(branch);
    if (branch.#moves > 0) this.moveTo(undefined);
    for (const [name, value] of this.variables)
      if (branch.variables.get(name) !== value) this.variables.set(name, anyWord(`$${name}`));
  }

  /** For after a command that may have changed anything. */
  forget(): void {
    this.moveTo(undefined);
    for (const name of this.variables.keys()) this.variables.set(name, anyWord(`$${name}`));
  }
}
