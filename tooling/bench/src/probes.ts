import type { Policy, Rule } from "@x/shell";
import { type Engine, engines, type Runner, type Site } from "./engines.ts";
import { inRepository } from "./repository.ts";
import { liveBytes, median, sum, timed, timeInTurns } from "./statistics.ts";
import { accessLog, makeFiles, testSuiteFiles } from "./workloads/files.ts";
import { type Group, select, type Workload } from "./workloads/scripts.ts";
import { utilityFiles } from "./workloads/utilities.ts";

export interface Timing {
  readonly name: string;
  /** For one call. */
  readonly ms: number;
  readonly stdout: string;
}

function siteOf(group: Group, scale: number): Site {
  if (group === "disk") return { directory: inRepository() };
  if (group === "utilities" || group === "small")
    return { files: utilityFiles(group === "small" ? "small" : "large", scale) };
  return { files: { ...makeFiles(scale), ...(group === "mixed" && testSuiteFiles()) } };
}

async function runRound(run: Runner, { script, calls = 1 }: Workload): Promise<string> {
  let stdout = "";
  for (let call = 0; call < calls; call++) stdout = await run(script);
  return stdout;
}

/** The median of five rounds, or of fewer if they take seconds. */
async function timeWorkloads(engine: Engine, group: Group, only: readonly string[], scale: number): Promise<Timing[]> {
  const run = await engines[engine](siteOf(group, scale));
  const timings: Timing[] = [];
  for (const [name, workload] of select(group, only)) {
    const times: number[] = [];
    let stdout = "";
    const round = async (): Promise<void> => {
      stdout = await runRound(run, workload);
    };
    while (times.length < 5 && sum(times) < 3000) {
      run.beforeRound?.();
      times.push(await timed(round));
    }
    timings.push({ name, ms: median(times) / (workload.calls ?? 1), stdout });
  }
  return timings;
}

/** Ten rules of each of five kinds. Some name commands that the workloads use, but none refuses them. */
function fiftyRules(): Policy {
  const used = ["grep", "sed", "find", "sort", "awk", "cat", "ls", "echo", "xargs", "diff"];
  const rules = used.flatMap((name, index): Rule[] => [
    { action: "deny", match: { kind: "cmd-name", name: `program${index}` } },
    { action: "allow", match: { kind: "argv-vec", vec: [name] } },
    { action: "deny", match: { kind: "argv-flags", head: [name], anyOf: ["--version"] } },
    { action: "deny", match: { kind: "argv-glob", glob: `* --secret${index}*` } },
    { action: "deny", match: { kind: "path", access: index % 2 ? "read" : "write", glob: `/**/private${index}/**` } },
  ]);
  return { default: "allow", rules };
}

/** Each workload's time without a permit, and with one. */
async function timePermit(group: Group, only: readonly string[]): Promise<[Timing, Timing][]> {
  const site = siteOf(group, 1);
  const runners = [await engines.nacre(site), await engines.nacre(site, { permit: fiftyRules() })];
  const pairs: [Timing, Timing][] = [];
  for (const [name, workload] of select(group, only)) {
    const rounds = runners.map((run) => () => runRound(run, workload));
    const outputs = [await rounds[0]!(), await rounds[1]!()];
    await timeInTurns(4, rounds);
    const [without, within] = (await timeInTurns(15, rounds)).map((ms, index) => ({
      name,
      ms: ms / (workload.calls ?? 1),
      stdout: outputs[index]!,
    }));
    pairs.push([without!, within!]);
  }
  return pairs;
}

/** The cost of a new shell and its first command, and how many of `count` live shells still keep their own state. */
async function measureShells(count: number): Promise<{ ms: number; bytes: number; answering: number }> {
  const { createShell } = await import("@x/shell");
  const start = async () => {
    const shell = createShell();
    if ((await shell.run("echo hi")).stdout !== "hi\n") throw new Error("a new shell did not echo");
    return shell;
  };
  await timeInTurns(1000, [start]);
  const [ms] = await timeInTurns(2000, [start]);

  const before = liveBytes();
  const shells = [];
  while (shells.length < count) shells.push(await start());
  const bytes = (liveBytes() - before) / count;

  for (const [index, shell] of shells.entries()) await shell.run(`id=${index}`);
  let answering = 0;
  for (const [index, shell] of shells.entries()) if ((await shell.run("echo $id")).stdout === `${index}\n`) answering++;
  return { ms: ms!, bytes, answering };
}

/** The most memory that a script is seen to hold while a log of 100,000 lines, times `scale`, passes through it. */
async function measureStreaming(script: string, scale: number): Promise<number> {
  const { createShell } = await import("@x/shell");
  const block = new TextEncoder().encode(accessLog(1000));
  const blocks = 100 * scale;
  const shell = createShell();
  await shell.run(script, { stdin: block, capture: false });

  const before = liveBytes();
  const samples: number[] = [];
  async function* stdin(): AsyncIterable<Uint8Array> {
    for (let sent = 1; sent <= blocks; sent++) {
      yield block.slice();
      if (sent % (blocks / 4) === 0) samples.push(liveBytes() - before);
    }
  }
  const { exitCode, stderr } = await shell.run(script, { stdin: stdin(), capture: false });
  if (exitCode !== 0 || samples.length < 4) throw new Error(`${script} did not read all of its input: ${stderr}`);
  return Math.max(0, ...samples);
}

/** Measurements that each need a process to themselves. Their arguments and results pass as JSON. */
export const probes = { timeWorkloads, timePermit, measureShells, measureStreaming };
