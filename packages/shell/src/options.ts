import type { FileSeeds } from "@x/fs";
import type { Command, Data, FileSystem, Host, LazyCommand, Limits, Tracer } from "@x/kernel";
import type { NetworkOptions } from "@x/net";
import type { Transform } from "@x/parser";
import type { Policy } from "@x/permit";
import type { Interrupt } from "./limits/interrupt.ts";
import type { TraceOptions } from "./trace/trace-ring.ts";

export interface ShellOptions {
  /** Files to start with. A relative path is taken from `cwd`. */
  readonly files?: FileSeeds;
  /** Where files live. The default is a new filesystem in memory. */
  readonly fs?: FileSystem;
  /** An absolute path. The default is the home directory. */
  readonly cwd?: string;
  /** Laid over the defaults for `HOME`, `USER`, `PATH` and `LANG`. */
  readonly env?: Readonly<Record<string, string>>;
  /** The permissions that new files lack. The default is `0o022`. */
  readonly umask?: number;
  /** Laid over `defaultLimits`; `"strict"` is `strictLimits`. */
  readonly limits?: Partial<Limits> | "strict";
  readonly interrupt?: Interrupt;
  readonly permit?: Policy;
  /** More commands. One replaces a utility of the same name. */
  readonly commands?: readonly (Command | LazyCommand)[];
  readonly network?: NetworkOptions;
  readonly host?: Host;
  /** Keeps each run's latest events in `result.trace`. A function also hears of each event as it happens. */
  readonly trace?: boolean | Tracer | TraceOptions;
  /** Each script passes through these, whole, before the permit checks it. If one throws, so does the run. */
  readonly transforms?: readonly Transform[];
  /** Lets `set -e` and its kin last from one run to the next, as they do at a prompt. */
  readonly keepOptions?: boolean;
  /** Each run is a line at a prompt, as under `bash -i`: `$?` lasts too, and the `EXIT` trap waits for `exit`. */
  readonly interactive?: boolean;
}

export interface RuntimeOptions extends ShellOptions {
  /** All the commands that there are, beside bash's builtins. */
  readonly commands: readonly (Command | LazyCommand)[];
}

/**
 * Hears of output as it is written. If it returns a promise, the writer waits for it.
 * If it throws, the run stops and fails with that error.
 */
export type OutputListener = (text: string, bytes: Uint8Array) => unknown;

/** What holds for one run only. */
export interface RunOptions {
  /** An iterable is read only as far as the script asks, and is not closed. With `isTTY` it shows as a device. */
  readonly stdin?: Data | AsyncIterable<Data>;
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
  /** `$1` and those after it. */
  readonly args?: readonly string[];
  /** Options of `set -o` and `shopt` to switch first, as the script itself might: `{ errexit: true }`. */
  readonly set?: Readonly<Record<string, boolean>>;
  /** `$0`. The default is `file`, or else `bash`. */
  readonly name?: string;
  /** The path that the script was read from, for `BASH_SOURCE` and messages. */
  readonly file?: string;
  readonly signal?: AbortSignal;
  /**
   * When it is aborted, the result comes at once and has `job`. The script goes on as if it had been started with `&`,
   * under the same deadline, and later runs get its output. Only `run` heeds it.
   */
  readonly detach?: AbortSignal;
  /** Takes the place of the shell's own limit. */
  readonly timeoutMs?: number;
  /** Asked as well as the shell's own. */
  readonly interrupt?: Interrupt;
  readonly onStdout?: OutputListener;
  readonly onStderr?: OutputListener;
  /** With `false`, output goes to the listeners alone: the result keeps none, and `maxOutputBytes` does not apply. */
  readonly capture?: boolean;
}

export interface FilesOptions extends Pick<RunOptions, "signal"> {
  /** The work does not wait its turn, and may find files as a run has left them half-way. */
  readonly atOnce?: boolean;
}
