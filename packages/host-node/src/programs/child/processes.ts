import type { ChildProcess } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { ifPossible } from "../../host-calls.ts";

/** A process that is stuck in the kernel must not hold up the embedder's thread for longer. */
const maxWaitMs = 500;

/** The exit status, as a shell gives it. */
export function statusOf(child: ChildProcess): Promise<number> {
  return new Promise((resolve) =>
    child.on("exit", (code, signal) => resolve(code ?? 128 + constants.signals[signal!])),
  );
}

/** It is empty for a process that has gone. */
export function readProc(path: string): string {
  return ifPossible(() => readFileSync(`/proc/${path}`, "utf8")) ?? "";
}

/** Gives the fields of a process's status by name, as they are now. */
export function fieldsOf(pid: number | "self"): (name: string) => string {
  const status = readProc(`${pid}/status`);
  return (name) => new RegExp(`^${name}:\\t(.*)`, "m").exec(status)?.[1] ?? "";
}

/** Those that one of its threads has started. */
export function childrenOf(pid: number, thread = `${pid}`): number[] {
  return readProc(`${pid}/task/${thread}/children`).split(" ").filter(Boolean).map(Number);
}

/** Parents first. Any thread may have started one. */
export function descendantsOf(root: number): number[] {
  const found = [root];
  for (const pid of found)
    for (const thread of ifPossible(() => readdirSync(`/proc/${pid}/task`)) ?? [])
      found.push(...childrenOf(pid, thread));
  return found.slice(1);
}

/** The process may have ended already. */
export function send(pid: number, signal: string): void {
  ifPossible(() => process.kill(pid, signal));
}

/** Blocks until a process that has been killed is gone. */
export function awaitEnd(pid: number): void {
  blockWhile(() => /\) [^ZX]/.test(readProc(`${pid}/stat`)));
}

export function blockWhile(isPending: () => boolean): void {
  const pause = new Int32Array(new SharedArrayBuffer(4));
  const deadline = performance.now() + maxWaitMs;
  while (isPending() && performance.now() < deadline) Atomics.wait(pause, 0, 0, 0.25);
}
