import type {
  ApplyOptions,
  Checkpoint,
  CommandContext,
  CommandResult,
  Completions,
  NetworkOptions,
  Plan,
  Rule,
  RunOptions,
  RunResult,
  ScriptCheck,
  Shell,
  ShellFacts,
  ShellOptions,
} from "@x/shell";

export type VirtualToolContext = Omit<CommandContext, "fetch">;

/** A command as a plain function. `argv` starts with its name. What it throws is reported with status 1. */
export type VirtualTool = (
  argv: readonly string[],
  context: VirtualToolContext,
) => CommandResult | Promise<CommandResult>;

export type VirtualTools = Readonly<Record<string, VirtualTool>>;

/** What is missing here cannot leave its thread, and is given to `serveShell`. */
export interface WorkerShellOptions
  extends Omit<ShellOptions, "fs" | "commands" | "host" | "transforms" | "interrupt" | "network"> {
  readonly network?: Omit<NetworkOptions, "fetch">;
  /** They run on the page, and are judged by the permit as any utility is. */
  readonly tools?: VirtualTools;
  /** The name under which IndexedDB keeps the session. It is saved before each call that changes it returns. */
  readonly storage?: string;
  /** Hears of a save that failed. The default is `reportError`. */
  readonly onStorageError?: (error: Error) => void;
  /** Hears of each change in the status. */
  readonly onStatus?: (status: ShellStatus) => void;
  /** Hears that the session may have changed between calls: regularly while jobs run, and when another page saves. */
  readonly onOutsideChange?: (by: "job" | "page") => void;
}

export interface ShellStatus {
  /** Whether jobs have outlived their runs. */
  readonly hasJobs: boolean;
  /** Whether a call is waiting for a run or a job of another page with the same `storage`. */
  readonly isWaiting: boolean;
  /** Whether the latest save failed, so that closing the page would lose work. */
  readonly isUnsaved: boolean;
}

export type WorkerRunOptions = Omit<RunOptions, "interrupt">;

export type Reconfiguration = Pick<ShellOptions, "permit" | "limits">;

type AlreadyAsync = Pick<
  Shell,
  | "preload"
  | "readFile"
  | "readBytes"
  | "readDirectory"
  | "writeFile"
  | "withFiles"
  | "changes"
  | "apply"
  | "snapshot"
  | "restore"
>;

/** A `Shell` on another thread. Every method returns a promise, and those that would throw during a run wait for it. */
export interface WorkerShell extends AlreadyAsync {
  run(script: string, options?: WorkerRunOptions): Promise<RunResult>;
  plan(script: string, options?: WorkerRunOptions): Promise<Plan>;
  check(script: string): Promise<ScriptCheck>;
  facts(): Promise<ShellFacts>;
  learntRules(): Promise<readonly Rule[]>;
  /** Takes back one of the `learntRules`. Jobs end, as they do in `rollBack`. */
  forgetRule(rule: Rule): Promise<void>;
  /** Whether any job is running, once the runs that were asked for have ended. */
  hasJobs(): Promise<boolean>;
  /** Waits for other pages with the same `storage` and takes up what they saved, as a run does before it starts. */
  catchUp(options?: Pick<RunOptions, "signal">): Promise<void>;
  /** With the `id` of the changes that were shown, it drops nothing if they are now any other. */
  discard(options?: Pick<ApplyOptions, "paths" | "id">): Promise<void>;
  /** A fork shares the worker, and is not kept in storage. */
  fork(): Promise<WorkerShell>;
  checkpoint(): Promise<Checkpoint>;
  rollBack(checkpoint: Checkpoint): Promise<void>;
  /** Replaces the options that are named. State, files and learnt rules stay; jobs, checkpoints and plans end. */
  reconfigure(options: Reconfiguration): Promise<void>;
  /** `promptOf`, from `@x/shell`. */
  prompt(continuing: boolean): Promise<string>;
  /** `completionsOf`, from `@x/shell`. */
  complete(line: string): Promise<Completions>;
  /** Stops every run and job. The shell that `createWorkerShell` made also ends the worker, and so its forks. */
  dispose(): Promise<void>;
}
