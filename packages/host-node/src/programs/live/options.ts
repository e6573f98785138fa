import type { Socket } from "node:net";
import type { DirectoryEntry, FileSystem, FileType, HostProcess, Process, Task } from "@x/kernel";
import type { Transport } from "@x/net";
import type { Bind } from "../options.ts";

/** A directory of the host among the shell's files. */
export interface LiveMount {
  readonly point: string;
  readonly host: string;
  readonly writes: "staged" | "direct" | "refused";
}

/** What a live sandbox gets beyond the shell's files and the programs' installations. */
export interface LiveExtras {
  readonly binds?: readonly Bind[] | undefined;
  /** Directories of the host that programs read at `at`. What they write there is kept in `directory`. */
  readonly layered?: readonly { readonly host: string; readonly at: string; readonly directory: string }[] | undefined;
  /** Variables for programs. The script's own override them. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** Ports of the private loopback on which this process takes the connections. */
  readonly relays?: readonly { readonly port: number; accept(socket: Socket): void }[] | undefined;
  /** What programs read in place of a masked file. Without it, opening the file is `EACCES`. */
  contentFor?(path: string): Task<Uint8Array | undefined>;
  /** Wraps each run of a program. */
  attend?(process: Process, run: Task<number>): Task<number>;
  /** Directories of the host that go when the sandbox does. */
  readonly temporary?: readonly string[] | undefined;
  close?(): void;
}

/** What a path that a script runs comes to. */
export interface Program {
  /** The name that it is judged by. */
  readonly name: string;
  /** What is started, as the sandbox spells it. */
  readonly file: string;
  /** Set if it is not allowed. It says how to allow it. */
  readonly advice: string | undefined;
}

/** The host's programs, as one shell finds them. */
export interface Catalog {
  /** The shell's `PATH`. */
  readonly searchPath: string;
  /** Why this shell can have no live sandbox, if that is known without trying. */
  readonly obstacle: string | undefined;
  typeAt(path: string): "directory" | "program" | undefined;
  identify(path: string, target: string, isInstalled: boolean): Program;
  /** Makes the sandbox for this process's shell, or gives the reason why it cannot. */
  open(process: Process, extras: LiveExtras): Promise<LiveSandbox | string>;
  /** Runs a program in a sandbox of its own, on a copy of the shell's files. */
  runApart(process: Process, program: Program): Task<number>;
}

export interface LivePrograms {
  readonly allowsAll: boolean;
  /** Whether programs have the host's network in place of a loopback of their own. */
  readonly sharesNetwork: boolean;
  catalogFor(mounts: readonly LiveMount[]): Catalog;
}

/** A staged mount in the sandbox. */
export interface LiveOverlay {
  /** What programs see, with nothing masked. */
  readonly files: FileSystem;
  /** The directory of the host in which Linux keeps what has been written. */
  readonly upper: string;
  /** Makes Linux forget what it knows of the disk beneath, except for the files that are in use. */
  refresh(): void;
}

/** What is known of the host's directories. Paths are the shell's. */
export interface DiskSurvey {
  /** What has changed since the last survey, with what is there now, or `undefined` if anything may have. */
  readonly changed: ReadonlyMap<string, FileType | undefined> | undefined;
  list(directory: string): Task<readonly DirectoryEntry[]>;
  /** For a file that programs may not write, where among the sandbox's `drafts` they edit a copy of it, if anywhere. */
  draftOf(path: string): Task<string | undefined>;
}

/** One set of namespaces for all the programs of a shell. */
export interface LiveSandbox {
  /** What programs have at `/`, and so in their home and in `/tmp`. */
  readonly root: FileSystem;
  /** The paths in `root` at which the sandbox has something of its own. */
  readonly fixtures: ReadonlySet<string>;
  /** A directory that programs can write and the shell does not see, and where they have it. */
  readonly drafts: { readonly files: FileSystem; readonly point: string };
  /** By mount point. */
  readonly overlays: ReadonlyMap<string, LiveOverlay>;
  /** Sends a request to a server on the private loopback. */
  readonly fetch: Transport;
  /** Whether any process is running in it. */
  readonly isBusy: boolean;
  /** Runs a program. The survey is taken when it is about to start. */
  run(process: Process, program: Program, survey: () => DiskSurvey): Task<number>;
  /** Masks what has come to need it, sets aside what programs have made against a rule, and gives complaints. */
  guard(survey: DiskSurvey): string[];
  /** Whether there is a guard at or under a path. */
  hasGuardIn(path: string): boolean;
  /** Takes off the guards at and under these paths, until the next `guard`. */
  unguard(paths: readonly string[]): void;
  processes(): HostProcess[];
  /** Ends every process. The files can still be read. */
  stop(): void;
  close(): void;
}
