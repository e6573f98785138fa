import { signalName } from "@x/kernel";
import { type Job, jobStatus } from "../../shell/jobs.ts";
import type { Shell } from "../../shell/shell.ts";
import { type Builtin, parseArguments } from "../builtin.ts";
import { findJob, jobText } from "./job-spec.ts";

const signalDescriptions: ReadonlyMap<string | undefined, string> = new Map([
  ["HUP", "Hangup"],
  ["INT", "Interrupt"],
  ["KILL", "Killed"],
  ["PIPE", "Broken pipe"],
  ["TERM", "Terminated"],
]);

function stateOf(job: Job): string {
  const status = jobStatus(job);
  const signal = job.processes.at(-1)!.endedBy;
  if (status === undefined) return "Running";
  if (signal !== undefined) return signalDescriptions.get(signalName(signal)) ?? `Signal ${signal}`;
  return status === 0 ? "Done" : `Exit ${status}`;
}

function describe(table: readonly Job[], job: Job, withPid: boolean): string {
  const mark = job === table.at(-1) ? "+" : job === table.at(-2) ? "-" : " ";
  const state = stateOf(job);
  const pid = withPid ? `${job.processes[0]!.pid}`.padStart(5) : "";
  return `[${job.id}]${mark} ${pid} ${state.padEnd(24)}${jobText(job)}${state === "Running" ? " &" : ""}\n`;
}

/** The jobs that operands name; those that name none are reported. */
function named(shell: Shell, name: string, table: readonly Job[], specs: readonly string[]): Job[] {
  return specs.flatMap((spec) => {
    const byPid = table.find(({ processes }) => processes.some(({ pid }) => `${pid}` === spec));
    const job = byPid ?? findJob(table, spec);
    if (!job) shell.warn(`${name}: ${spec === "%%" ? "current" : spec}: no such job`);
    return job ? [job] : [];
  });
}

export const jobs: Builtin = {
  name: "jobs",
  usage: "jobs [-lnprs] [jobspec ...] or jobs -x command [args]",
  run(shell, args) {
    const parsed = parseArguments(shell, jobs, "lnprsx", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    if (options.has("x")) return shell.fail("jobs: -x is not supported; use $! for a job's process id", 2);
    const { table } = shell.jobs.table.length > 0 ? shell.jobs : (shell.parentJobs ?? shell.jobs);
    const chosen = operands.length > 0 ? named(shell, "jobs", table, operands) : table;
    const shown = chosen.filter((job) => !options.has("s") && !(options.has("r") && jobStatus(job) !== undefined));
    const lines = shown.map((job) =>
      options.has("p") ? `${job.processes[0]!.pid}\n` : describe(table, job, options.has("l")),
    );
    if (!options.has("p")) for (const job of shown) if (jobStatus(job) !== undefined) shell.jobs.remove(job);
    return shell.print(lines.join(""), Number(chosen.length < operands.length));
  },
};

export const disown: Builtin = {
  name: "disown",
  usage: "disown [-h] [-ar] [jobspec ... | pid ...]",
  run(shell, args) {
    const parsed = parseArguments(shell, disown, "ahr", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    const { table } = shell.jobs;
    const specs = operands.length > 0 || options.has("a") || options.has("r") ? operands : ["%%"];
    const running = table.filter((job) => !options.has("r") || jobStatus(job) === undefined);
    const chosen = specs.length > 0 ? named(shell, "disown", table, specs) : running;
    if (!options.has("h")) for (const job of chosen) shell.jobs.remove(job);
    return Number(chosen.length < specs.length);
  },
};

export function needsJobControl(name: string, usage: string): Builtin {
  return { name, usage, run: (shell) => shell.fail(`${name}: no job control`) };
}

export const times: Builtin = {
  name: "times",
  usage: "times",
  special: true,
  run: (shell) => shell.print("0m0.000s 0m0.000s\n".repeat(2)),
};
