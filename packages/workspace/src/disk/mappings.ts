import { readdirSync, readFileSync } from "node:fs";
import { ifPossible } from "@x/host-node/internal";
import type { Stat } from "@x/kernel";
import { isSettled } from "./checker.ts";

/** By then Linux has written a changed page back, which it does after about 35 seconds. */
const writeBackMs = 120_000;
/** Fewer recent files than these are quicker to read than the maps of every process. */
const maxRecentFiles = 200;
/** A shared mapping that may be written, and its inode. */
const sharedMapping = /^\S+ .w.s \S+ \S+ (\d+)/gm;

/**
 * A write through a memory mapping changes a file's times only if the page was clean. So a file that has changed lately
 * can change again with no sign, for as long as some process has it mapped.
 */
export class Mappings {
  #readAt = 0;
  #inodes = new Set<number>();
  #recentFiles = 0;

  beginLook(): void {
    this.#recentFiles = 0;
  }

  /** Whether the next write to the file is sure to change its `stat`. */
  showsWrites(stat: Stat): boolean {
    const now = Date.now();
    if (now - stat.ctime > writeBackMs) return true;
    if (!isSettled(stat, this.#readAt) && isSettled(stat, now) && ++this.#recentFiles === maxRecentFiles) {
      this.#readAt = now;
      this.#inodes = mappedInodes();
    }
    return isSettled(stat, this.#readAt) && !this.#inodes.has(stat.inode);
  }
}

function mappedInodes(): Set<number> {
  const processes = (ifPossible(() => readdirSync("/proc")) ?? []).filter((name) => /^\d+$/.test(name));
  const inodesOf = (id: string): number[] => {
    const maps = ifPossible(() => readFileSync(`/proc/${id}/maps`, "latin1")) ?? "";
    return Array.from(maps.matchAll(sharedMapping), ([, inode]) => Number(inode));
  };
  return new Set(processes.flatMap(inodesOf));
}
