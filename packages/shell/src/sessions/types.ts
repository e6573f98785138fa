import type { ApplyOptions, ChangeSet } from "@x/review";
import type { RunOptions } from "../options.ts";
import type { RunResult } from "../result.ts";

/** Where snapshots keep the content of files, by SHA-256 in hexadecimal. */
export interface ContentStore {
  /** Which of these it lacks. It is told every hash that the snapshot names. */
  missing(hashes: readonly string[]): Iterable<string> | PromiseLike<Iterable<string>>;
  put(hash: string, bytes: Uint8Array): unknown;
  get(hash: string): Uint8Array | undefined | PromiseLike<Uint8Array | undefined>;
}

export interface SnapshotOptions {
  /** With a store, the snapshot only names its files' content, and each is fetched when it is first read. */
  readonly contents?: ContentStore;
  /** Mount points whose files are neither saved nor restored, since you keep them yourself. */
  readonly without?: readonly string[];
}

/** A moment of one shell, to roll back to as often as you like. */
export interface Checkpoint {
  readonly [Symbol.toStringTag]: "Checkpoint";
}

/** What a script did on a fork. */
export interface Plan extends RunResult {
  /** What it changed, counted from the shell's files as they were. */
  readonly changes: ChangeSet;
  /** The requests that it would have made. Each failed in the plan, so a real run may go on to make more. */
  readonly requests: readonly { readonly method: string; readonly url: string }[];
  /** The words of each real program that it would have started, and of each command that was not found. */
  readonly programs: readonly (readonly string[])[];
  /** Makes the same changes to the shell's files, or none if one of those files has changed since. */
  apply(): Promise<void>;
}

/** Working in a copy, and reviewing it afterwards. The asynchronous methods wait their turn, as runs do. */
export interface Reviewable<Self> {
  /** An independent shell with the same state and files, but no jobs or open descriptors. It throws during a run. */
  fork(): Self;
  /** What overlays hold or, for a shell that is all in memory, what has changed since it was made. */
  changes(): Promise<ChangeSet>;
  /** Writes changes to the layer beneath, and returns them. It rejects with an `ApplyError`, having changed nothing. */
  apply(options?: ApplyOptions): Promise<ChangeSet>;
  /** Drops all changes, or those at or under some paths. */
  discard(options?: Pick<ApplyOptions, "paths">): Promise<void>;
  /** It throws during a run, and if writes go straight to a disk or a store. It lasts until the next `apply`. */
  checkpoint(): Checkpoint;
  /** Puts state and files back, and ends all jobs. Learnt rules stay. */
  rollBack(checkpoint: Checkpoint): void;
  /** Runs a script on a fork, where it makes no request and starts no real program. */
  plan(script: string, options?: RunOptions): Promise<Plan>;
  /** State, learnt rules, the files in memory and the changes in overlays. The options are not in it. */
  snapshot(options?: SnapshotOptions): Promise<Uint8Array>;
  /** Takes the state of a shell that had the same mounts, and ends all jobs. It rejects with a `SnapshotError`. */
  restore(snapshot: Uint8Array, options?: SnapshotOptions): Promise<void>;
}
