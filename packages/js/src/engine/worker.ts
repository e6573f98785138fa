import { serveJobs } from "@x/bridge/guest";
import type { Job } from "../job.ts";
import { Script } from "./script.ts";

serveJobs<Job>((job, host) => new Script(job, host).run());
