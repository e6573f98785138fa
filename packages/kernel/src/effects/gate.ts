import { SystemError } from "../files/errors.ts";
import type { Process } from "../processes/process.ts";
import type { Eventually } from "../tasks/task.ts";

export type Effect = CommandEffect | FileEffect | RequestEffect | EnvEffect;

export interface CommandEffect {
  readonly kind: "command";
  /** Expanded. The first word is the name of what will run, however the script spelt it. */
  readonly argv: readonly string[];
  /** A `script`'s interpreter is judged next, and a `missing` command fails whatever the verdict. */
  readonly origin: "builtin" | "utility" | "program" | "script" | "missing";
  /** Every spelling of each option that it was given, if the command can tell. */
  readonly flags?: readonly string[] | undefined;
  /** Set for a real program that runs only if someone approves. It says how to allow it for good. */
  readonly advice?: string | undefined;
}

export interface FileEffect {
  readonly kind: "file";
  readonly access: "read" | "write";
  readonly operation: "open" | "list" | "create" | "link" | "remove" | "rename" | "attributes";
  /** Absolute, with every link resolved. */
  readonly path: string;
  /** Set when a directory is moved. If the gate `divides` it, each path beneath is judged next. */
  readonly subtree?: boolean;
  /** Set when the path is about to become a symbolic link. */
  readonly symlink?: boolean;
  /** Set at the destination of a rename, to the path that is about to take its place. */
  readonly from?: string;
}

/** A real program's connection to a host has the method `CONNECT`, and a URL with no path. */
export interface RequestEffect {
  readonly kind: "request";
  readonly method: string;
  readonly url: string;
}

/** Handing a variable to a real program. */
export interface EnvEffect {
  readonly kind: "env";
  readonly name: string;
  readonly program: string;
  /** Whether it can make a program run other code, as `LD_PRELOAD` does. */
  readonly injectsCode: boolean;
  /** Set if someone may approve such a variable. It says how to allow it for good. */
  readonly advice?: string | undefined;
}

/** The place in a script that a process is running. */
export interface Site {
  readonly line: number;
  /** The command's node in the syntax tree. */
  readonly node?: unknown;
}

export interface Denial {
  readonly effect: Effect;
  /** The command that was refused, or that attempted the effect. */
  readonly command: string;
  /** What was refused and why, in one line. */
  readonly message: string;
  /** The part of the message that says why. */
  readonly explanation: string;
  /** The rule in words, where it came from, and the reason that it gives. */
  readonly rule?: string | undefined;
  readonly source?: string | undefined;
  readonly reason?: string | undefined;
  readonly line?: number | undefined;
}

/** What the gate would say of an effect. */
export interface Forecast {
  readonly action: "allow" | "ask" | "deny";
  /** The same value for all the effects that one rule decides, and `undefined` for those that none does. */
  readonly rule?: unknown;
}

/** Judges every effect before it happens. */
export interface Gate {
  /** `undefined` allows the effect. */
  check(effect: Effect, process: Process): Eventually<Denial | undefined>;
  /** Whether it may judge paths under this directory differently from one another. Without this, it may. */
  divides?(path: string, asker: Pick<Process, "budget">, access?: FileEffect["access"]): boolean;
  /** A quick way to learn that it judges alike these names in a directory, and a new name under any. It may err towards no. */
  judgesAlike?(
    directory: string,
    names: readonly string[],
    asker: Pick<Process, "budget">,
    access?: FileEffect["access"],
  ): boolean;
  /** Asks nobody and records nothing. Without this, `check` is called, and whatever has to wait counts as an ask. */
  judge?(effect: Effect, asker: Pick<Process, "budget" | "site">): Forecast;
}

/** The `EACCES` that the gate caused. */
export class Refused extends SystemError {
  readonly denial: Denial;

  constructor(denial: Denial) {
    super("EACCES", `Permission denied: ${denial.explanation}`);
    this.denial = denial;
  }
}
