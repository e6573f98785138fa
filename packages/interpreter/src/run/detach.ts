import type { Job } from "../shell/jobs.ts";
import { ShellState } from "../shell/state.ts";

/** A copy of a session's shell, made before a script, to go on in its place if the script is detached. */
export function makeHeir(shell: ShellState): ShellState {
  const heir = new ShellState(shell.process, shell.builtins, shell);
  heir.interactive = shell.interactive;
  heir.parentJobs = heir.traps.inherited = undefined;
  heir.traps.actions = shell.traps.actions;
  heir.traps.debugging = shell.traps.debugging;
  return heir;
}

/** Makes the script that `shell` is running a job of its heir, which gets its other jobs too. */
export function bequeath({ process, jobs }: ShellState, heir: ShellState, script: string): Job {
  process.renumber();
  for (const job of jobs.children.values()) heir.jobs.remember(job);
  for (const job of jobs.table) heir.jobs.enter(job);
  const job = heir.jobs.add([process], undefined, false);
  job.text = script.trim().split("\n", 1)[0];
  heir.lastBackground = process.pid;
  for (const { processes } of heir.jobs.children.values())
    for (const { ended } of processes) ended.watch(() => heir.process.events.notify());
  return job;
}
