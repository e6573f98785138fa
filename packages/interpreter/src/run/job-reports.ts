import { type Process, signalName, signals } from "@x/kernel";
import { printCommand, type Statement } from "@x/parser";
import { jobStatus } from "../shell/jobs.ts";
import type { ShellState } from "../shell/state.ts";

// biome-ignore format: a table
const signalDescriptions: ReadonlyMap<string | undefined, string> = new Map(Object.entries({
  HUP: "Hangup", INT: "Interrupt", QUIT: "Quit", ILL: "Illegal instruction", TRAP: "Trace/breakpoint trap",
  ABRT: "Aborted", BUS: "Bus error", FPE: "Floating point exception", KILL: "Killed", USR1: "User defined signal 1",
  SEGV: "Segmentation fault", USR2: "User defined signal 2", PIPE: "Broken pipe", ALRM: "Alarm clock",
  TERM: "Terminated", STKFLT: "Stack fault", XCPU: "CPU time limit exceeded", XFSZ: "File size limit exceeded",
  VTALRM: "Virtual timer expired", PROF: "Profiling timer expired", IO: "I/O possible", PWR: "Power failure",
  SYS: "Bad system call",
}));

const firstRealTimeSignal = 34;

/** A process's state as `jobs` shows it. */
export function describeState(status: number | undefined, signal: number | undefined): string {
  if (status === undefined) return "Running";
  if (signal === undefined) return status === 0 ? "Done" : `Exit ${status}`;
  return signalDescriptions.get(signalName(signal)) ?? `Real-time signal ${signal - firstRealTimeSignal}`;
}

/** Whether bash names the process that this signal ended. For the others it says one word, or nothing. */
function isRemarkable(shell: ShellState, signal: number): boolean {
  return (
    signal !== signals.INT && signal !== signals.PIPE && signal !== signals.TERM && !shell.traps.actions.has(signal)
  );
}

/** Tells that a signal ended the last process of a pipeline, if one did. Inside a substitution bash keeps quiet. */
export function reportKilled(shell: ShellState, processes: readonly Process[], node: Statement | undefined): void {
  const { status, endedBy } = processes[processes.length - 1]!;
  if (endedBy === undefined || endedBy === signals.INT || endedBy === signals.PIPE) return;
  if (shell.substitutionDepth > 0 || shell.traps.fatalSignal !== undefined) return;
  if (!isRemarkable(shell, endedBy)) {
    shell.writeAside(2, `${describeState(status, endedBy)}\n`);
    return;
  }
  const commands = node?.type === "Pipeline" ? node.commands : [node];
  const lines = processes.map((process, index) => {
    const command = commands[index];
    const state = describeState(process.status, process.endedBy).padEnd(24);
    return `${`${process.pid}`.padStart(5)} ${state}${index > 0 ? "| " : ""}${command ? printCommand(command) : ""}`;
  });
  shell.warn(lines.join("\n     "));
}

/** Clears up after the background jobs that have ended, as bash does whenever it has waited for a child. */
export function reapJobs(shell: ShellState): void {
  for (const job of shell.jobs.ended.splice(0)) {
    job.cleanUp?.();
    const { endedBy } = job.processes.at(-1)!;
    job.unlisted = shell.input === "c" && endedBy === undefined && jobStatus(job) !== undefined;
    if (endedBy === undefined || !isRemarkable(shell, endedBy) || !shell.jobs.table.includes(job)) continue;
    reportKilled(shell, job.processes, job.node);
    shell.jobs.remove(job);
  }
}
