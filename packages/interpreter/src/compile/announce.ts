import { type Site, type Task, toTask } from "@x/kernel";
import type { Statement } from "@x/parser";
import { fireDebugTrap } from "../run/trap-handlers.ts";
import { traceLine } from "../run/xtrace.ts";
import type { Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";

/**
 * Wraps a step in what comes before each command: it is counted, its place is noted, and the `DEBUG` trap runs.
 * Under xtrace, `heading` is printed too.
 */
export function announced(node: Statement & { line: number }, step: Step, heading?: () => string): Step {
  const site: Site = { line: node.line, node };
  return (shell) => {
    shell.process.site = site;
    shell.command = node;
    shell.budget.countCommand();
    if (shell.options.noexec) return 0;
    return shell.traps.debugging || (heading && shell.options.xtrace) ? runObserved(shell, step, heading) : step(shell);
  };
}

function* runObserved(shell: ShellState, step: Step, heading: (() => string) | undefined): Task<number> {
  if (heading && shell.options.xtrace) yield* traceLine(shell, heading());
  const verdict = yield* toTask(fireDebugTrap(shell));
  return verdict === 0 ? yield* toTask(step(shell)) : Math.min(verdict, 0);
}
