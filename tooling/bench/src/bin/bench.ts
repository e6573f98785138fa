import { availableParallelism, cpus, tmpdir, totalmem, type } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Bench } from "../bench.ts";
import { type Finding, findingsTable, markdownTable } from "../report.ts";
import { projects } from "../repositories/clones.ts";
import { rows } from "../rows/all.ts";
import { everyday } from "../workloads/everyday.ts";
import { workloads } from "../workloads/scripts.ts";
import { storeScripts } from "../workloads/slow-store.ts";
import { peerless } from "../workloads/utilities.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    scale: { type: "string", default: "1" },
    profile: { type: "string" },
    in: { type: "string" },
    clones: { type: "string", default: process.env.BENCH_CLONES ?? join(tmpdir(), "nacre-bench-clones") },
    flag: { type: "string", multiple: true, default: [] },
  },
});
const only = values.only?.split(",") ?? [];
const scale = Number(values.scale);
const workloadNames = [
  ...Object.values(workloads),
  storeScripts,
  peerless,
  everyday,
  ...Object.values(everyday),
].flatMap(Object.keys);
const repositories = values.in?.split(",") ?? Object.keys(projects);

const areKnown =
  positionals.every((name) => rows.has(name)) &&
  only.every((name) => workloadNames.includes(name)) &&
  repositories.every((name) => name in projects);
if (!areKnown || !Number.isInteger(scale) || scale < 1) {
  console.error("usage: bench [--only WORKLOAD,...] [--scale N] [--profile DIRECTORY]");
  console.error("             [--in REPOSITORY,...] [--clones DIRECTORY] [--flag=FLAG]... [ROW]...");
  console.error(`repositories: ${Object.keys(projects).join(" ")}`);
  console.error(`rows: ${[...rows.keys()].join(" ")}\nworkloads: ${workloadNames.join(" ")}`);
  process.exit(2);
}

const bench = new Bench({
  only,
  scale,
  profile: values.profile,
  repositories,
  clones: resolve(values.clones),
  flags: values.flag,
});
const findings: Finding[] = [];
for (const [name, measure] of rows) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const report = await measure(bench);
  if (report.details) console.log(`### ${name}\n\n${markdownTable(report.details)}`);
  findings.push(...report.findings);
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(findingsTable(findings));
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, ${type()}, Node ${process.version}.`);
if (!findings.every(({ met }) => met)) process.exitCode = 1;
