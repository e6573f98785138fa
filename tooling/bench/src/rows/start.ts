import { execFileSync } from "node:child_process";
import type { Bench } from "../bench.ts";
import { figure, type Report } from "../report.ts";
import { inRepository } from "../repository.ts";
import { timeInTurns } from "../statistics.ts";

export function shells(bench: Bench): Report {
  const count = 10_000;
  const { ms, bytes, answering } = bench.probe("measureShells", count);
  return {
    findings: [
      {
        subject: "`createShell()` and a first `echo`, in a warm process",
        result: `${figure(ms)} ms; ${figure(bytes / 1000)} KB retained`,
        goal: "under 0.3 ms and 100 KB",
        met: ms < 0.3 && bytes < 100_000,
      },
      {
        subject: "Live shells in one process",
        result: `${figure(answering)}, in ${figure((bytes * count) / 1e6)} MB`,
        goal: figure(count),
        met: answering === count,
      },
    ],
  };
}

function node(args: readonly string[], expected: string): () => void {
  return () => {
    const stdout = execFileSync(process.execPath, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
    if (stdout !== expected) throw new Error(`${args.join(" ")} printed ${JSON.stringify(stdout)}`);
  };
}

export async function startUp(): Promise<Report> {
  const programs = ["apps/cli/dist/nacre.js", "tooling/bench/node_modules/just-bash/dist/bin/just-bash.js"];
  const [bare, ours, peer] = (await timeInTurns(21, [
    node(["-e", "0"], ""),
    ...programs.map((program) => node([inRepository(program), "-c", "echo hi"], "hi\n")),
  ])) as [number, number, number];
  return {
    findings: [
      {
        subject: "Time of `nacre -c 'echo hi'`, against `node -e 0`",
        result: `${figure(ours / bare)}×, ${figure(ours)} ms (just-bash: ${figure(peer / bare)}×)`,
        goal: "at most 1.7×",
        met: ours / bare <= 1.7,
      },
    ],
  };
}
