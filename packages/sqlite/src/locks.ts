import type { CallTable } from "@x/bridge";
import type { Process } from "@x/kernel";
import { lockLevels } from "./job.ts";

/** By process, and then by real path. Only a session's live processes are asked, so a lock ends with its holder. */
const held = new WeakMap<Process, Map<string, number>>();

const { none, shared, reserved, pending, exclusive } = lockLevels;

/** `lock(path, level)` says whether it was granted, and `rivalLock(path)` gives the strongest that another holds. */
export function lockCalls(process: Process): CallTable {
  const own = new Map<string, number>();
  held.set(process, own);
  const rivalLock = (path: string): number =>
    Math.max(
      none,
      ...process.processes().map((other) => (other === process ? none : (held.get(other)?.get(path) ?? none))),
    );
  return {
    rivalLock: (args) => rivalLock(args.text(0)),
    lock(args) {
      const path = args.text(0);
      const level = args.integer(1);
      const rival = rivalLock(path);
      const tolerated = level === exclusive ? none : level === shared ? reserved : shared;
      const granted = level <= (own.get(path) ?? none) || rival <= tolerated;
      if (granted) own.set(path, level);
      // A writer that waits for readers lets no new one in.
      else if (level === exclusive && rival === shared) own.set(path, pending);
      return granted;
    },
  };
}
