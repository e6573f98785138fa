import "./prelude.ts";
import { inspect } from "node-inspect-extracted";
import type { Job } from "../job.ts";
import { installGlobals } from "./globals.ts";
import { native } from "./host.ts";
import { beginTurn, hasWork, runNextTask, runTicks, unstarted } from "./loop.ts";
import { runEntry } from "./modules/entry.ts";
import { exit, process, startProcess } from "./node/process.ts";
import { createTools } from "./tools.ts";
import { seedRandom } from "./web/crypto.ts";

export { loadImport, resolveImport } from "./modules/import.ts";
export { zoneQuestion } from "./web/local-time.ts";

installGlobals();

const rejections = new Map<unknown, unknown>();
let entryIsPending = false;

export function start(description: string): void {
  const job: Job = JSON.parse(description);
  beginTurn();
  seedRandom();
  startProcess(job);
  if (job.hasTools) Object.assign(globalThis, { tools: createTools() });
  guarded(() => {
    const evaluation = runEntry(job);
    entryIsPending = evaluation !== undefined;
    evaluation?.then(
      () => {
        entryIsPending = false;
      },
      (error) => guarded(() => uncaught(error)),
    );
    runTicks();
  });
}

/** One step of the event loop. The worker runs the promises' jobs between steps, until the process exits. */
export function turn(): void {
  guarded(() => {
    if (runTicks() || reportRejection()) return;
    if (!hasWork()) for (const launch of unstarted) launch();
    if (!hasWork()) return finish();
    finishing = false;
    runNextTask();
    runTicks();
  });
}

export function noteRejection(promise: unknown, reason: unknown, handled: boolean): void {
  if (handled) rejections.delete(promise);
  else rejections.set(promise, reason);
}

function reportRejection(): boolean {
  for (const [promise, reason] of rejections) {
    rejections.delete(promise);
    if (!process.emit("unhandledRejection", reason, promise)) uncaught(reason);
    return true;
  }
  return false;
}

let finishing = false;

function finish(): void {
  if (finishing) exit(process.exitCode ?? (entryIsPending ? 13 : 0));
  finishing = true;
  process.emit("beforeExit", process.exitCode ?? 0);
}

function guarded(step: () => void): void {
  try {
    step();
  } catch (error) {
    uncaught(error);
  }
}

function uncaught(error: unknown): void {
  entryIsPending = false;
  if (process.emit("uncaughtException", error, "uncaughtException")) return;
  native.print(2, `${error instanceof Error ? "" : "Uncaught "}${inspect(error)}\n`);
  exit(1);
}
