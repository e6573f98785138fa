import { readFileSync } from "node:fs";

/** A process's id and, where Linux tells it, its time of starting, since ids are used again. */
export function identityOf(pid: number): string {
  try {
    const [state, ...fields] = readFileSync(`/proc/${pid}/stat`, "latin1")
      .replace(/^.*\) /s, "")
      .split(" ");
    return state === "Z" ? "ended" : `${pid}-${fields[18]}`;
  } catch {
    return `${pid}`;
  }
}

/** This process never counts: what it finds of its own, an earlier call has left. */
export function isRunningElsewhere(identity: string): boolean {
  const pid = Number.parseInt(identity, 10);
  if (!(pid > 0) || pid === process.pid) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
  return identityOf(pid) === identity;
}
