import { goesOnAfter, Jump, reportFailure, type ShellState, type Step } from "@x/interpreter/internal";
import type { Task } from "@x/kernel";
import type { Fragments } from "./fragments.ts";

const textOptions = ["verbose", "history", "onecmd"] as const;

/**
 * Where one block of native code stands. Any command may turn out to jump, as `eval break` does, and native code cannot
 * be made to follow. So from a jump until its target every step does nothing and fails, and the code falls through.
 */
export class Flow {
  readonly shell: ShellState;
  readonly fragments: Fragments;
  /** The jump under way, or 0. */
  jump = 0;
  line = 0;
  /** For the outermost block only: the lines on which complete commands start. */
  readonly #starts: readonly number[] | undefined;
  #nextStart = 0;

  constructor(shell: ShellState, fragments: Fragments, starts?: readonly number[]) {
    this.shell = shell;
    this.fragments = fragments;
    this.#starts = starts;
  }

  moveTo(line: number): void {
    this.line = line;
    while (line >= (this.#starts?.[this.#nextStart] ?? Number.POSITIVE_INFINITY)) {
      this.#nextStart++;
      if (this.jump < 0 && goesOnAfter(this.shell, this.jump)) this.jump = 0;
      if (this.jump === 0) this.#refuseTextOptions();
    }
  }

  /** Gives the step's result, or the jump under way. */
  *perform(step: Step): Task<number> {
    if (this.jump < 0) return this.jump;
    const { shell } = this;
    const { testing, loopDepth } = shell;
    let result: number;
    try {
      const outcome = shell.options.noexec ? 0 : step(shell);
      result = typeof outcome === "number" ? outcome : yield* outcome;
    } catch (error) {
      if (!this.#starts) throw error;
      Object.assign(shell, { testing, loopDepth });
      result = reportFailure(shell, error);
    }
    if (result < 0) this.jump = result;
    return result;
  }

  /** These act as text is read, and a translated script has been read already. */
  #refuseTextOptions(): void {
    const { shell } = this;
    const hasAliases = shell.options.expand_aliases && shell.aliases.size > 0;
    const option = textOptions.find((name) => shell.options[name]);
    if (!hasAliases && !option) return;
    shell.process.site = { line: this.line };
    const what = hasAliases ? "aliases" : `set -o ${option}`;
    shell.status = shell.fail(`${what} cannot apply to a translated script; run its source instead`, 2);
    this.jump = Jump.exit;
  }
}
