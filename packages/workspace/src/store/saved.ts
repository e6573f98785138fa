import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { Layout } from "../layout/layout.ts";
import type { Entry } from "../staging/ledger.ts";
import type { Standing } from "../staging/staging.ts";
import { ContentStore } from "./content-store.ts";
import { formatOneMark, readFormatOne } from "./format-1.ts";
import { Journal } from "./journal.ts";

/** A snapshot in the store, by hash, and the content that it names. */
export interface StoredSnapshot {
  readonly hash: string;
  readonly contents: readonly string[];
}

/** What one save adds to those before it. `null` takes an entry or a read away. */
export interface SessionRecord {
  /** Only the first record has it. */
  readonly layout?: Layout | undefined;
  readonly standing: Standing;
  readonly hasChanges: boolean;
  /** The shell's state, and the files that it has in memory. */
  readonly shell?: StoredSnapshot | undefined;
  readonly memory?: StoredSnapshot | undefined;
  readonly stages: readonly {
    /** Its mount point or, for the repository, which can be mounted anywhere, its path on the host. */
    readonly name: string;
    readonly entries: readonly (readonly [path: string, entry: Entry | null])[];
    readonly reads: readonly (readonly [path: string, version: string | null])[];
  }[];
}

export interface SavedStage {
  readonly entries: Map<string, Entry>;
  readonly reads: Map<string, string>;
}

/** All that a session file holds. */
export type Saved = { readonly layout: Layout } & (
  | { readonly snapshot: Uint8Array }
  | (Omit<SessionRecord, "stages" | "layout"> & { readonly stages: ReadonlyMap<string, SavedStage> })
);

/** A session file, read. A missing or empty one has nothing `saved`. */
export interface Loaded {
  readonly path: string | undefined;
  readonly contents: ContentStore;
  readonly journal: Journal<SessionRecord> | undefined;
  readonly saved: Saved | undefined;
}

export function load(path: string | undefined, writable: boolean): Loaded {
  const contents = new ContentStore();
  const journal = path === undefined ? undefined : new Journal<SessionRecord>(path, contents);
  const start = path === undefined ? "" : startOf(path);
  const saved =
    start === "" ? undefined : start === formatOneMark ? readFormatOne(path!) : sumOf(journal!.load(writable));
  return { path, contents, journal: writable ? journal : undefined, saved };
}

function startOf(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })) return "";
  const bytes = Buffer.alloc(formatOneMark.length);
  const descriptor = openSync(path, "r");
  try {
    return bytes.toString("latin1", 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

function sumOf(records: readonly SessionRecord[]): Saved {
  const stages = new Map<string, SavedStage>();
  const update = <T>(table: Map<string, T>, changes: Iterable<readonly [string, T | null]>): void => {
    for (const [path, value] of changes) {
      table.delete(path);
      if (value !== null) table.set(path, value);
    }
  };
  for (const { name, entries, reads } of records.flatMap((record) => record.stages)) {
    if (!stages.has(name)) stages.set(name, { entries: new Map(), reads: new Map() });
    update(stages.get(name)!.entries, entries);
    update(stages.get(name)!.reads, reads);
  }
  const { memory } = records.findLast((record) => record.memory) ?? {};
  return { ...records.at(-1)!, layout: records[0]!.layout!, memory, stages };
}
