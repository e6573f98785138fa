import { serveJobs } from "@x/bridge/guest";
import { encode } from "@x/kernel";
import { runProgram } from "./console/program.ts";
import { startEngine } from "./engine/engine.ts";
import type { Job } from "./job.ts";

serveJobs<Job>(async (job, host) => {
  host.encode = encode;
  const engine = await startEngine(host, job);
  engine.storage.maxDatabaseBytes = job.maxDatabaseBytes ?? Infinity;
  return runProgram(engine, job);
});
