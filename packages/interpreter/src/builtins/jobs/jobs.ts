import { call, type Task, toTask } from "@x/kernel";
import { dispatch } from "../../run/dispatch.ts";
import { describeState } from "../../run/job-reports.ts";
import { type Job, jobStatus } from "../../shell/jobs.ts";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, parseArguments } from "../builtin.ts";
import { findJob, jobText } from "./job-spec.ts";
import { waitForOne } from "./wait.ts";

function stateOf(job: Job): string {
  return describeState(jobStatus(job), job.processes.at(-1)!.endedBy);
}

/** `jobs -x`. A script can chain these without end, so it is run with `call`, and pays for its copying. */
function* runWithProcessIds(shell: ShellState, table: readonly Job[], words: readonly string[]): Task<number> {
  shell.budget.charge(words.length);
  const argv = words.map(
    (word) => `${(word.startsWith("%") ? findJob(table, word)?.processes[0]?.pid : undefined) ?? word}`,
  );
  return argv.length === 0 ? 0 : yield* toTask(dispatch(shell, argv));
}

function describe(table: readonly Job[], job: Job, withPid: boolean): string {
  const mark = job === table.at(-1) ? "+" : job === table.at(-2) ? "-" : " ";
  const state = stateOf(job);
  const pid = withPid ? `${job.processes[0]!.pid}`.padStart(5) : "";
  return `[${job.id}]${mark} ${pid} ${state.padEnd(24)}${jobText(job)}${state === "Running" ? " &" : ""}\n`;
}

/** The jobs that operands name; those that name none are reported. */
function named(shell: ShellState, name: string, table: readonly Job[], specs: readonly string[]): Job[] {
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

    const table = shell.listedJobs?.table.filter((job) => !job.unlisted) ?? [];
    if (options.has("x")) return call(runWithProcessIds(shell, table, operands));
    const chosen = operands.length > 0 ? named(shell, "jobs", table, operands) : table;
    const shown = chosen
      .filter((job) => !options.has("s") && !(options.has("r") && jobStatus(job) !== undefined))
      .filter((job) => !options.has("n") || job.shown !== stateOf(job));
    for (const job of shown) job.shown = stateOf(job);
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

/** Under `set -m`, gives the job that `fg` or `bg` means. Otherwise reports why there is none, and gives a status. */
function controlledJob(shell: ShellState, name: string, [spec = "%%"]: readonly string[]): Job | number {
  if (!shell.options.monitor) return shell.fail(`${name}: no job control`);
  return named(shell, name, shell.jobs.table, [spec])[0] ?? 1;
}

export const fg: Builtin = {
  name: "fg",
  usage: "fg [job_spec]",
  *run(shell, args) {
    const job = controlledJob(shell, "fg", args);
    if (typeof job === "number") return job;
    yield* toTask(shell.print(`${jobText(job)}\n`));
    return yield* waitForOne(shell, [job], undefined);
  },
};

/** No job is ever stopped, so there is never one to resume. */
export const bg: Builtin = {
  name: "bg",
  usage: "bg [job_spec ...]",
  run(shell, args) {
    const job = controlledJob(shell, "bg", args);
    return typeof job === "number" ? job : shell.fail(`bg: job ${job.id} already in background`, 0);
  },
};

export const suspend: Builtin = {
  name: "suspend",
  usage: "suspend [-f]",
  run(shell, args) {
    const parsed = parseArguments(shell, suspend, "f", args);
    return typeof parsed === "number" ? parsed : shell.fail("suspend: cannot suspend: no job control");
  },
};

export const times: Builtin = {
  name: "times",
  usage: "times",
  special: true,
  run: (shell) => shell.print("0m0.000s 0m0.000s\n".repeat(2)),
};
