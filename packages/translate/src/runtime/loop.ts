import {
  announceRound,
  arithmeticFailed,
  compileLoopArithmetic,
  compileWordLoop,
  Jump,
  setLoopVariable,
} from "@x/interpreter/internal";
import { type Task, toTask, turn } from "@x/kernel";
import type { For } from "@x/parser";
import type { Flow } from "./flow.ts";

/** What bash keeps for a loop whose rounds native code drives: its status, its depth, and the jumps aimed at it. */
export class Loop {
  readonly #flow: Flow;
  readonly #line: number;
  #over: boolean;
  #inBody = false;
  #status = 0;
  #rounds = 0;
  #assign: ((value: string) => Task<number>) | undefined;

  constructor(flow: Flow) {
    this.#flow = flow;
    this.#line = flow.line;
    // A loop that a jump passes over must not take that jump for its own.
    this.#over = flow.jump < 0 || flow.shell.options.noexec;
    flow.shell.loopDepth++;
  }

  /** Whether there may be another round, which is paid for. */
  *next(): Task<boolean> {
    if (!this.#settle()) return false;
    if (this.#flow.shell.budget.iterate()) yield turn;
    return true;
  }

  /** Whether to enter the body. After a jump in the condition, falling through the body leads to `next`. */
  while(succeeded: boolean): boolean {
    this.#inBody = succeeded || this.#flow.jump < 0;
    if (this.#inBody) this.#flow.shell.budget.require("maxShellRounds", ++this.#rounds);
    return this.#inBody;
  }

  /** To bash, a `continue` in the condition is also a command that succeeded. */
  until(succeeded: boolean): boolean {
    const flow = this.#flow;
    if (flow.jump !== Jump.continue || flow.shell.loopsToLeave > 1) return this.while(!succeeded);
    flow.jump = 0;
    return false;
  }

  /** Expands the words of `for NAME in WORDS`; without any, the positional parameters. */
  *words(name: string, words = '"$@"'): Task<readonly string[]> {
    const flow = this.#flow;
    if (this.#over) return [];
    const node = flow.fragments.once(
      flow.shell,
      `for ${name} in ${words}; do :; done`,
      this.#line,
      (made: For) => made,
    );
    let values: readonly string[] = [];
    const keep = (expanded: readonly string[]): Task<number> => {
      values = expanded;
      return toTask(0);
    };
    yield* flow.perform(compileWordLoop(node, keep));
    const announce = announceRound(node);
    this.#assign = function* (value) {
      yield* flow.perform(announce);
      return yield* flow.perform((shell) => setLoopVariable(shell, name, value));
    };
    return values;
  }

  /** Starts a round of a loop over words, unless the loop is over. */
  *take(value: string): Task<boolean> {
    if (!(yield* this.next())) return false;
    const result = yield* this.#assign!(value);
    if (result > 0) this.#fail();
    return this.while(result === 0);
  }

  /** The first or the third part of `for ((…))`. */
  *compute(expression: string): Task<void> {
    if (this.#settle()) yield* this.#evaluate(expression);
  }

  /** Its second part. */
  *check(expression: string): Task<boolean> {
    return (yield* this.next()) && this.while((yield* this.#evaluate(expression)) === 0);
  }

  *end(): Task<void> {
    const flow = this.#flow;
    // As in the interpreter, finding that no word is left costs a round.
    if (this.#assign) yield* this.next();
    else this.#settle();
    flow.shell.loopDepth--;
    if (flow.jump === 0 && !flow.shell.options.noexec) flow.shell.status = this.#status;
  }

  *#evaluate(expression: string): Task<number> {
    const flow = this.#flow;
    const step = flow.fragments.once(flow.shell, `((${expression})) # for`, this.#line, compileLoopArithmetic);
    const result = yield* flow.perform(step);
    if (result === arithmeticFailed) this.#fail();
    return result;
  }

  #fail(): void {
    this.#over = true;
    this.#status = 1;
  }

  /** Ends the round that has run, if any, and tells whether the loop goes on. */
  #settle(): boolean {
    if (this.#over) return false;
    const flow = this.#flow;
    const { shell, jump } = flow;
    if (this.#inBody) this.#status = shell.status;
    this.#inBody = false;
    const isOwn = (jump === Jump.break || jump === Jump.continue) && --shell.loopsToLeave === 0;
    if (isOwn) flow.jump = 0;
    this.#over = jump === Jump.break || flow.jump < 0 || shell.options.noexec;
    return !this.#over;
  }
}
