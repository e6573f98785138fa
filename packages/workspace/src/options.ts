import type { FileSeeds } from "@x/fs";
import type { ProgramHost, ProgramOptions } from "@x/host-node";
import type { Limits, NetworkOptions, Policy, Prompter, Ruleset, ShellOptions } from "@x/shell";
import type { Layout } from "./layout/layout.ts";
import type { UndoOptions } from "./undo/calls.ts";

/** What happens to a write: it waits for a review, goes straight to the disk, or fails. */
export type Writes = "staged" | "direct" | "refused";

export interface MountOptions {
  /** Where scripts see it. */
  readonly point: string;
  readonly host: string;
  /** The default is the workspace's. */
  readonly writes?: Writes | undefined;
}

/** What lies over the policy. No rule of the policy lifts it. */
export interface Protection {
  /** Globs, as in `.gitignore`, for what can be neither read nor written. The default is `defaultBlocklist`. */
  readonly blocklist?: readonly string[] | undefined;
  /** Globs that are excepted from it. */
  readonly unblock?: readonly string[] | undefined;
  /** Paths of the host that scripts may not change, such as a policy's file. */
  readonly files?: readonly string[] | undefined;
  /** The project's own rules. */
  readonly rules?: Ruleset | undefined;
}

export type SessionOptions =
  | {
      readonly file: string;
      /** Takes the directories from the session, if one has been saved there, and not from the other options. */
      readonly keepLayout?: boolean | undefined;
      /** Lets `findStagedWork` find it from the project. */
      readonly announce?: boolean | undefined;
    }
  /** One that is kept for the project in the user's state directory, for as long as it has changes. */
  | {
      /** Letters, digits, `-` and `_`. Without one, it goes on with work that an earlier process left, if there is any. */
      readonly name?: string | undefined;
      /** Only with work that was last saved before this time, in milliseconds since the epoch. */
      readonly leftBefore?: number | undefined;
    };

/** The options of `createShell` that a workspace passes on. */
type Passed = Pick<ShellOptions, "cwd" | "env" | "umask" | "commands" | "trace" | "interactive" | "host">;

export interface WorkspaceOptions extends Passed {
  /** The project. The default is the current directory, and with `null` it is in memory. */
  readonly root?: string | null | undefined;
  /** Where scripts see it. The default is its real path. */
  readonly mountAt?: string | undefined;
  readonly mounts?: readonly MountOptions[] | undefined;
  /** The default is `"staged"`. */
  readonly writes?: Writes | undefined;
  /** What a project in memory starts with. A relative path is taken from the project. */
  readonly files?: FileSeeds | undefined;
  /** Has scripts run as the user `agent`, whose home is the project. */
  readonly sandbox?: boolean | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** The real programs that may run, or a host that several workspaces share. */
  readonly programs?: ProgramOptions | ProgramHost | undefined;
  /** Whether those run unasked. The default is that they do, unless they have the network or there is a `policy`. */
  readonly approvePrograms?: boolean | undefined;
  readonly network?: NetworkOptions | undefined;
  /** Rules over the default ones, or `"none"` to switch those off. A function is told where scripts see each directory. */
  readonly policy?: Policy | "none" | ((layout: Layout) => Policy) | undefined;
  readonly prompter?: Prompter | undefined;
  readonly protect?: Protection | undefined;
  /** How much is kept of the calls that write straight to the disk, or `false` to keep nothing. */
  readonly undo?: UndoOptions | false | undefined;
  /** Where the shell's state and the staged changes are saved after each call. A string is a file. */
  readonly session?: string | SessionOptions | undefined;
  /**
   * - `"many-calls"`, the default: the disk is watched, and a second owner of the session is refused at once.
   * - `"one-call"`: nothing is watched, and a second owner waits.
   * - `"apply"`: one call, whose changes will be applied with no review, so they are guarded as direct writes are.
   * - `"plan"`: the session is read and never written.
   */
  readonly purpose?: "many-calls" | "one-call" | "apply" | "plan" | undefined;
  /** Hears of what the person should know, such as an interrupted apply that has been undone. */
  readonly onWarning?: ((message: string) => void) | undefined;
}
