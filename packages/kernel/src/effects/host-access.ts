import type { FileSystem } from "../files/file-system.ts";
import { Budget } from "../limits/budget.ts";
import { defaultLimits } from "../limits/limits.ts";
import type { Process } from "../processes/process.ts";
import { isTask } from "../tasks/task.ts";
import type { Effect, FileEffect, Forecast } from "./gate.ts";

/** What a host needs to confine a real program, whose effects never pass through the kernel. */
export interface HostAccess {
  /** The gate does not stand before it. */
  readonly fileSystem: FileSystem;
  /** `undefined` if there is no gate. It works even once the process has ended, for clearing up. */
  foresee(effect: Effect): Forecast | undefined;
  /** Whether the gate may judge paths under this directory differently from one another. */
  divides(path: string, access: FileEffect["access"]): boolean;
  /** Whether the gate is known to judge all these names in a directory alike: without `access`, for both kinds. */
  judgesAlike(directory: string, names: readonly string[], access?: FileEffect["access"]): boolean;
}

export function hostAccessOf(process: Process): HostAccess {
  const { gate } = process.run;
  const asking = (): Pick<Process, "budget" | "site"> =>
    process.budget.stopped || process.status !== undefined
      ? { budget: new Budget(defaultLimits), site: process.site }
      : process;
  return {
    fileSystem: process.kernel.fileSystem,
    foresee(effect) {
      if (!gate || gate.judge) return gate?.judge?.(effect, asking());
      const verdict = gate.check(effect, process);
      return { action: verdict === undefined ? "allow" : isTask(verdict) ? "ask" : "deny" };
    },
    divides: (path, access) => gate !== undefined && (gate.divides?.(path, asking(), access) ?? true),
    judgesAlike: (directory, names, access) =>
      !gate || (gate.judgesAlike?.(directory, names, asking(), access) ?? false),
  };
}
