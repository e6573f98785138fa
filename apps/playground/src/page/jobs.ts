import type { WorkerShell } from "@x/host-browser";
import { choose } from "./dialogs/choose.ts";
import { element } from "./dom.ts";

/** Background jobs do not outlive the shell's configuration. */
export function endJobs(shell: WorkerShell): Promise<void> {
  return shell.reconfigure({});
}

/**
 * For what cannot be done beside a job. It waits for the running command, and ends any jobs if the person agrees.
 * `purpose` completes "They must end…". Tells whether the way is clear.
 */
export async function clearOfJobs(shell: WorkerShell, purpose: string): Promise<boolean> {
  if (!(await shell.hasJobs())) return true;
  const choice = await choose({
    title: "End the background jobs?",
    body: [element("p", {}, `They must end ${purpose}. What they have written so far is kept.`)],
    choices: { cancel: "Cancel", end: "End the jobs" },
    safe: "cancel",
    primary: "end",
  });
  if (choice === "end") await endJobs(shell);
  return choice === "end";
}
