import { createWorkerShell, forgetSession, type WorkerShellOptions } from "@x/host-browser";

const start = (options?: WorkerShellOptions, script = "worker.js") =>
  createWorkerShell(new Worker(script, { type: "module" }), options);
const failureOf = (promise: Promise<unknown>) => promise.then(() => "no failure", String);

Object.assign(globalThis, { start, failureOf, forgetSession });
