import { signals, type Task, toTask } from "@x/kernel";
import { reapJobs } from "../../run/job-reports.ts";
import { type Job, jobStatus } from "../../shell/jobs.ts";
import type { ShellState } from "../../shell/state.ts";
import { assignReference, resolveReference } from "../../variables/assign.ts";
import { invalidName } from "../../variables/variable.ts";
import { type Builtin, parseArguments } from "../builtin.ts";
import { findJob } from "./job-spec.ts";

const hasEnded = (job: Job): boolean => jobStatus(job) !== undefined;

/** Waits until `satisfied`. If a trapped signal comes first, gives the status that `wait` then has. */
function* waitUntil(shell: ShellState, satisfied: () => boolean): Task<number | undefined> {
  const { traps, process } = shell;
  while (!satisfied()) {
    const signal = traps.fatalSignal ?? traps.pending.find((pending) => pending !== signals.CHLD);
    if (signal !== undefined) return 128 + signal;
    yield process.events;
  }
  reapJobs(shell);
  return undefined;
}

/** Gives the job, or reports that there is none and gives a status. */
function findChild(shell: ShellState, id: string): Job | number {
  if (id.startsWith("%")) return findJob(shell.jobs.table, id) ?? shell.fail(`wait: ${id}: no such job`, 127);
  if (!/^\d+$/.test(id)) return shell.fail(`wait: \`${id}': not a pid or valid job spec`);
  return shell.jobs.children.get(Number(id)) ?? shell.fail(`wait: pid ${id} is not a child of this shell`, 127);
}

function* waitForAll(shell: ShellState): Task<number> {
  const { jobs } = shell;
  const last = jobs.children.get(shell.lastBackground ?? 0);
  for (const job of last?.id === 0 ? [...jobs.table, last] : jobs.table) {
    const interrupted = yield* waitUntil(shell, () => hasEnded(job));
    if (interrupted) return interrupted;
  }
  jobs.table = [];
  jobs.children.clear();
  return 0;
}

/** Waits for whichever of the jobs ends first. */
export function* waitForOne(shell: ShellState, candidates: readonly Job[], variable: string | undefined): Task<number> {
  if (candidates.length === 0) return 127;
  const interrupted = yield* waitUntil(shell, () => candidates.some(hasEnded));
  if (interrupted) return interrupted;
  const job = candidates.find(hasEnded)!;
  shell.jobs.remove(job);
  const reference = variable === undefined ? undefined : yield* toTask(resolveReference(shell, variable));
  if (reference) assignReference(shell, reference, job.processes.at(-1)!.pid);
  return jobStatus(job)!;
}

export const wait: Builtin = {
  name: "wait",
  usage: "wait [-fn] [-p var] [id ...]",
  *run(shell, args) {
    const parsed = parseArguments(shell, wait, "fnp:", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    const variable = options.get("p");
    if (variable !== undefined && !(yield* toTask(resolveReference(shell, variable)))) {
      return shell.fail(`wait: ${invalidName(variable)}`);
    }
    if (variable !== undefined) shell.variables.unset(variable);
    if (options.has("n")) {
      const named = operands.map((id) => findChild(shell, id)).filter((job) => typeof job !== "number");
      return yield* waitForOne(shell, operands.length > 0 ? named : shell.jobs.table, variable);
    }
    if (operands.length === 0) return yield* waitForAll(shell);
    let status = 0;
    for (const id of operands) {
      const job = findChild(shell, id);
      status = typeof job === "number" ? job : yield* waitForOne(shell, [job], variable);
      if (typeof job !== "number" && !hasEnded(job)) break;
    }
    return status;
  },
};
