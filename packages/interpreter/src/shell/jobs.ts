import type { Process } from "@x/kernel";
import type { Statement } from "@x/parser";

/** A pipeline that was started in the background. */
export interface Job {
  readonly id: number;
  readonly processes: readonly Process[];
  /** Absent for a process substitution, and for a script that was detached. */
  readonly node: Statement | undefined;
  /** What `jobs` shows for a script that was detached. */
  text?: string;
  readonly pipefail: boolean;
  /** Runs once the shell has noticed its end. */
  cleanUp?: () => void;
  /** The state that `jobs` last showed. */
  shown?: string;
  /** Under `-c`, bash drops a job from its listing once it has noticed its end. */
  unlisted?: boolean;
}

/** As bash does, remember the statuses of this many children that nobody waited for. */
const maxRemembered = 4096;

/** The status of a pipeline whose processes ended with these. */
export function pipelineStatus(statuses: readonly number[], pipefail: boolean): number {
  return (pipefail ? statuses.findLast((status) => status !== 0) : statuses[statuses.length - 1]) ?? 0;
}

/** `undefined` while it runs. */
export function jobStatus({ processes, pipefail }: Job): number | undefined {
  const statuses = processes.map(({ status }) => status);
  return statuses.every((status) => status !== undefined) ? pipelineStatus(statuses, pipefail) : undefined;
}

/** The children that a shell has not waited for. */
export class Jobs {
  /** Oldest first. */
  table: Job[] = [];
  /** Every child that `wait` accepts, by process id, including jobs that have left the table. */
  readonly children = new Map<number, Job>();
  /** Process substitutions that are still running. */
  readonly substitutions = new Set<Process>();

  /** Jobs whose end the shell has yet to notice. */
  readonly ended: Job[] = [];

  add(processes: readonly Process[], node: Statement | undefined, pipefail: boolean): Job {
    if (this.table.length >= maxRemembered) this.table = this.table.filter((job) => jobStatus(job) === undefined);
    const job: Job = { id: (this.table.at(-1)?.id ?? 0) + 1, processes, node, pipefail };
    this.enter(job);
    return job;
  }

  enter(job: Job): void {
    this.table.push(job);
    this.remember(job);
    job.processes.at(-1)!.ended.watch(() => {
      if (this.ended.length < maxRemembered) this.ended.push(job);
    });
  }

  remember(job: Job): void {
    for (const { pid } of job.processes) this.children.set(pid, job);
    for (const [pid, old] of this.children) {
      if (this.children.size <= maxRemembered) break;
      if (jobStatus(old) !== undefined) this.children.delete(pid);
    }
  }

  remove(job: Job): void {
    this.table = this.table.filter((other) => other !== job);
  }
}
