import type { Process } from "@x/kernel";

/** The one filesystem that scripts see. Its size is the run's limit, since no fact of the host may show. */
export interface Capacity {
  readonly bytes: number;
  readonly usedBytes: number;
  readonly entries: number;
  readonly usedEntries: number;
}

export const fileSystemName = "nacre";

export function capacityOf({ budget: { limits }, files }: Process): Capacity {
  const used = files.usage();
  const bytes = Math.max(used.bytes, Math.min(limits.maxFileSystemBytes, 2 ** 40));
  const entries = Math.max(used.entries, Math.min(limits.maxFileSystemEntries, 2 ** 32));
  return { bytes, usedBytes: used.bytes, entries, usedEntries: used.entries };
}
