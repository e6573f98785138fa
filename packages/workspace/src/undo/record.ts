import { mkdirSync, statSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { ifPossible } from "@x/host-node/internal";
import { WorkspaceError } from "../errors.ts";
import type { Mount } from "../layout/layout.ts";
import { type FileState, isSame } from "../staging/file-state.ts";
import type { Content } from "../store/content.ts";
import { ContentStore } from "../store/content-store.ts";
import { Journal } from "../store/journal.ts";
import type { Call, Edit, Heading, Portion, Setting } from "./calls.ts";

export const format = 1;
const maxCalls = 1000;
export const dayMs = 86_400_000;

/** All that a record holds. docs/formats.md describes it. */
interface Summary {
  setting: Setting;
  /** Each directory that a call has written to. */
  mounts: readonly Mount[];
  calls: Call[];
  /** The call that new edits belong to. It gets its number with the first of them. */
  current: Heading & { number?: number | undefined };
  lastNumber: number;
  /** Whether real programs may have written what is not yet among the edits. */
  hasPrograms: boolean;
  /** Whether there are edits that the person's last review did not have. Without such a review it is neither. */
  hasUnseen?: boolean | null;
  /** The number of the last call at the time of the last `apply`. */
  reviewedThrough?: number;
  /** Whether edits have expired that were neither reviewed nor undone. */
  hasExpired?: boolean | undefined;
}

type Kept = readonly [path: string, before: FileState | null];

type Event =
  | { readonly kind: "summary"; readonly undo: number; readonly summary: Summary; readonly kept: readonly Kept[] }
  | { readonly kind: "set"; readonly fields: Partial<Summary> }
  /** These are about to be written. */
  | { readonly kind: "keep"; readonly kept: readonly Kept[] }
  /** What became of kept paths. Those that are neither edited nor lost are as they were. */
  | { readonly kind: "settle"; readonly paths: string[]; readonly edits: Edit[]; readonly lost: string[] }
  | {
      readonly kind: "mark";
      readonly edits: readonly (readonly [call: number, indexes: readonly number[]])[];
      readonly undoneAt?: number | null;
      readonly isReviewed?: true;
    };

export function requireFormat(found: unknown): void {
  if (found === format) return;
  const why = typeof found === "number" ? `it has format ${found}, and this nacre reads ${format}; upgrade it` : "";
  throw new WorkspaceError("damaged", why || "this is not a record of calls");
}

/** The file that holds a project's calls. Each change is appended to it before it counts. */
export class UndoRecord {
  readonly path: string;
  readonly contents = new ContentStore();
  /** What the paths that are being written held before. */
  readonly kept = new Map<string, FileState | undefined>();
  /** The last sign of life of the process that had it before. */
  readonly leftAt: number;
  readonly #journal: Journal<Event>;
  #summary: Summary;
  #events = 0;
  #isFlushed = true;
  #sizeWhenTidied = 0;

  /** `setting` is for a record that has no file yet. */
  constructor(path: string, setting?: Setting) {
    this.path = path;
    this.#journal = new Journal(path, this.contents);
    const current = { time: 0, script: "" };
    this.#summary = { setting: setting!, mounts: [], calls: [], current, lastNumber: 0, hasPrograms: false };
    const stats = statSync(path, { throwIfNoEntry: false });
    this.leftAt = stats?.mtimeMs ?? 0;
    if (setting && !stats?.size) return;
    const events = this.#journal.load(true);
    try {
      requireFormat(events[0]?.kind === "summary" && events[0].undo);
    } catch (error) {
      this.contents.close();
      throw error;
    }
    for (const event of events) this.#take(event);
  }

  get summary(): Readonly<Summary> {
    return this.#summary;
  }

  /** These directories, and the others that calls have written to. */
  mountsWith(mounts: readonly Mount[]): Mount[] {
    return [...this.#summary.mounts.filter(({ host }) => !mounts.some((mount) => mount.host === host)), ...mounts];
  }

  set(fields: Partial<Summary>): void {
    this.#add({ kind: "set", fields });
  }

  keep(kept: readonly (readonly [string, FileState | undefined])[]): void {
    if (kept.length > 0) this.#add({ kind: "keep", kept: kept.map(([path, state]) => [path, state ?? null]) });
  }

  settle(paths: string[], edits: Edit[], lost: string[]): void {
    if (paths.length > 0) this.#add({ kind: "settle", paths, edits, lost });
  }

  mark(portions: readonly Portion[], marks: { undoneAt: number | null } | { isReviewed: true }): void {
    const edits = portions.map(({ call, edits: some }) => {
      const chosen = new Set(some);
      return [call.number, call.edits.flatMap((edit, index) => (chosen.has(edit) ? index : []))] as const;
    });
    this.#add({ kind: "mark", edits, ...marks });
    this.flush();
  }

  /** A kill loses nothing that has been appended. Only a power cut needs this, which is too slow for a call to wait for. */
  flush(): void {
    if (this.#isFlushed) return;
    this.#journal.flush();
    this.#isFlushed = true;
  }

  /** The file's time tells a later process how long this one lived. */
  beat(): void {
    ifPossible(() => utimesSync(this.path, new Date(), new Date()));
  }

  /** Past a bound, it drops the oldest calls until there is room to spare, so that it is seldom written anew. */
  tidy(): void {
    const { calls, setting } = this.#summary;
    const { size } = this.contents;
    const ageOf = (call: Call | undefined): number => (call ? (Date.now() - call.time) / (setting.maxDays * dayMs) : 0);
    const isFull = size > Math.max(setting.maxBytes, 1.1 * this.#sizeWhenTidied);
    // To read an event costs about as much as to copy 50 kB.
    const isLong = this.#events > 1000 + size / 50_000;
    if (!isFull && !isLong && calls.length <= maxCalls && ageOf(calls[0]) <= 1) return;
    const staying: Call[] = [];
    const live = new Set<Content>();
    let bytes = 0;
    for (const call of calls.toReversed()) {
      for (const content of this.#contentsOf(call.edits)) if (live.size < live.add(content).size) bytes += content.size;
      const isTooMuch = isFull && staying.length > 0 && bytes > setting.maxBytes / 2;
      if (isTooMuch || staying.length >= 0.9 * maxCalls || ageOf(call) > 0.9) break;
      staying.unshift(call);
    }
    const dropped = calls.slice(0, calls.length - staying.length);
    const hasExpired = this.#summary.hasExpired || dropped.some((call) => !call.isStray && call.edits.some(isPending));
    this.#rewrite({ ...this.#summary, calls: staying, hasExpired });
    this.#sizeWhenTidied = this.contents.size;
  }

  #add(event: Event): void {
    try {
      if (!this.#journal.isOpen) this.#rewrite(this.#summary, this.contents.unrecorded);
      this.#journal.append(event, false);
    } catch (error) {
      this.contents.forgetUnrecorded();
      throw error;
    }
    this.#isFlushed = false;
    this.#take(event);
  }

  #rewrite(summary: Summary, more: Iterable<Content> = []): void {
    const kept = [...this.kept].map(([path, state]): Kept => [path, state ?? null]);
    const edits = [
      ...summary.calls.flatMap((call) => call.edits),
      ...[...this.kept.values()].map((before) => ({ before })),
    ];
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    this.#journal.rewrite(
      { kind: "summary", undo: format, summary, kept },
      new Set([...this.#contentsOf(edits), ...more]),
    );
    this.#summary = summary;
    this.#events = 0;
  }

  #contentsOf(edits: readonly Partial<Edit>[]): Content[] {
    return edits.flatMap(({ before, after }) =>
      [before, after].flatMap((state) => this.contents.get(state?.hash ?? "") ?? []),
    );
  }

  #take(event: Event): void {
    this.#events++;
    if (event.kind === "summary") this.#summary = event.summary;
    if (event.kind === "set") Object.assign(this.#summary, event.fields);
    if ("kept" in event) for (const [path, state] of event.kept) this.kept.set(path, state ?? undefined);
    if (event.kind === "settle") {
      for (const path of event.paths) this.kept.delete(path);
      if (event.edits.length + event.lost.length > 0) this.#extendCall(event.edits, event.lost);
    }
    if (event.kind !== "mark") return;
    const { undoneAt, isReviewed } = event;
    for (const [number, indexes] of event.edits) {
      const { edits } = this.#summary.calls.find((call) => call.number === number)!;
      for (const index of indexes)
        Object.assign(edits[index]!, isReviewed ? { isReviewed } : { undoneAt: undoneAt ?? undefined });
    }
    // What a job writes from now on is a call of its own.
    this.#summary.current = { ...this.#summary.current, number: undefined };
  }

  #extendCall(edits: readonly Edit[], lost: readonly string[]): void {
    const summary = this.#summary;
    const { current, calls } = summary;
    if (current.number === undefined || calls.at(-1)?.number !== current.number) {
      current.number = ++summary.lastNumber;
      calls.push({ ...current, number: current.number, edits: [], lost: [] });
    }
    const call = calls.at(-1)!;
    const latest = new Map(call.edits.map(({ path }, index) => [path, index]));
    const cancelled = new Set<number>();
    for (const edit of edits) {
      const index = latest.get(edit.path) ?? -1;
      const earlier = call.edits[index];
      if (!earlier || !isSame(earlier.after, edit.before)) call.edits.push(edit);
      else if (isSame(earlier.before, edit.after)) cancelled.add(index);
      else call.edits[index] = { ...edit, before: earlier.before };
    }
    const known = new Set(call.lost);
    for (const path of lost) if (!known.has(path)) call.lost.push(path);
    const real = call.edits.filter((_, index) => !cancelled.has(index));
    // A file that came and went was only working space.
    if (real.length + call.lost.length > 0) calls[calls.length - 1] = { ...call, edits: real };
    else summary.lastNumber = calls.pop()!.number - 1;
    if (summary.hasUnseen === false && !current.isStray) summary.hasUnseen = true;
  }
}

/** Whether an edit still waits for the person to look at it. */
export function isPending({ undoneAt, isReviewed }: Edit): boolean {
  return undoneAt === undefined && !isReviewed;
}
