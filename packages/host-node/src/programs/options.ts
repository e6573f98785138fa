import type { Command, Host } from "@x/kernel";
import type { LivePrograms } from "./live/options.ts";

/** A file or directory of the host that a confined program can see. It is left out if it does not exist. */
export interface Bind {
  readonly host: string;
  /** Where the program sees it. The default is the same path, and under sandbox-exec there is no other. */
  readonly at?: string | undefined;
  readonly writable?: boolean | undefined;
}

export interface SandboxOptions {
  /** The path of `bwrap`. The default is the variable `NACRE_BWRAP`, or else the first on `path`. */
  readonly bubblewrap?: string | undefined;
  /** Where programs are looked for. The default is the host's `PATH`. Relative entries are skipped. */
  readonly path?: string | undefined;
}

export interface WrapOptions {
  /** What it sees beside the system's directories and its own installation. */
  readonly binds?: readonly Bind[] | undefined;
  readonly network?: boolean | undefined;
}

export interface OsSandbox {
  readonly available: true;
  readonly kind: "bubblewrap" | "sandbox-exec";
  readonly path: string;
  /** Such as `bubblewrap 0.11.1`. */
  readonly description: string;
  /** Whether a program can see pending changes and add to them. */
  readonly overlay: boolean;
  /**
   * The command line that runs `argv` confined, for `spawn`. `argv[0]` is an absolute path. The program inherits the
   * descriptors and the environment that `spawn` is given, so give it `env: {}`. To kill all within, spawn it
   * `detached` and kill its process group: bubblewrap leaves a process behind if it alone is killed while it starts.
   */
  wrap(argv: readonly string[], options?: WrapOptions): { readonly file: string; readonly args: string[] };
}

export interface MissingSandbox {
  readonly available: false;
  /** What is wrong, and what would mend it. */
  readonly reason: string;
}

/** Each holds for one program with all its children. */
export interface ResourceCaps {
  readonly memoryBytes?: number | undefined;
  /** 100 is one core. */
  readonly cpuPercent?: number | undefined;
  /** Processes and threads. */
  readonly tasks?: number | undefined;
}

/** What a program gets beyond the shell's files and exported variables. */
export interface Confinement extends WrapOptions {
  /** With `false`, it can write only under `/tmp`, and not in a project that is mounted there. */
  readonly writable?: boolean | undefined;
  /** The embedder's own variables, which override the session's and are never withheld. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** Other programs that it starts, whose installations it must see. Those in `allow` always count. */
  readonly companions?: readonly string[] | undefined;
}

export interface ProgramOptions extends SandboxOptions, Confinement {
  /**
   * Names to look for on `path`, or absolute paths. In a workspace, the name `*` stands for every program on `path` and
   * in the project. With `"all"`, any executable file of a `DiskFileSystem` runs as a real program.
   */
  readonly allow?: readonly string[] | "all" | undefined;
  /** `"none"` runs programs bare, with all the rights of this process. */
  readonly sandbox?: "auto" | "none" | undefined;
  readonly caps?: ResourceCaps | undefined;
  /** Where what programs write over an overlay is kept. The default is `TMPDIR`, or else `/var/tmp`. */
  readonly scratch?: string | undefined;
  /** Words the advice that follows "command not found". */
  readonly advise?: ((name: string) => string) | undefined;
}

export interface ProgramHost extends Host {
  readonly commands: readonly Command[];
  readonly sandbox: OsSandbox | undefined;
  /** What could not be done as asked: a cap that cannot be held, or an allowed name that is not installed. */
  readonly warnings: readonly string[];
  /** How a workspace finds programs, and what it builds its one sandbox from. */
  readonly live: LivePrograms | undefined;
  /** Whether a program is installed, allowed or not. */
  has(name: string): boolean;
  /** A command for any installed program, allowed or not. What `confinement` gives replaces the host's own option. */
  command(name: string, confinement?: Confinement): Command;
}

/** How this machine can hold `ResourceCaps`. */
export interface CapSupport {
  readonly by: "systemd-run" | "prlimit" | undefined;
  /** For each cap that is held in part or not at all, how it falls short. */
  readonly shortfalls: Readonly<Partial<Record<keyof ResourceCaps, string>>>;
}
