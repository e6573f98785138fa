import { SystemError } from "../files/errors.ts";
import type { Process } from "../processes/process.ts";
import type { Eventually } from "../tasks/task.ts";

export type Effect = CommandEffect | FileEffect | RequestEffect;

export interface CommandEffect {
  readonly kind: "command";
  /** Expanded. The first word is the name of what will run, however the script spelt it. */
  readonly argv: readonly string[];
  readonly origin: "builtin" | "utility" | "program";
}

export interface FileEffect {
  readonly kind: "file";
  readonly access: "read" | "write";
  readonly operation: "open" | "list" | "create" | "link" | "remove" | "rename" | "attributes";
  /** Absolute, with every link resolved. */
  readonly path: string;
  /** Set when the effect reaches all that lies under the path, as when a directory is renamed. */
  readonly subtree?: boolean;
}

export interface RequestEffect {
  readonly kind: "request";
  readonly method: string;
  readonly url: string;
}

/** The place in a script that a process is running. */
export interface Site {
  readonly line: number;
  /** The command's node in the syntax tree. */
  readonly node?: unknown;
}

export interface Denial {
  readonly effect: Effect;
  /** What was refused and why, in one line. */
  readonly message: string;
  readonly reason?: string;
  readonly line?: number;
}

/** Judges every effect before it happens. */
export interface Gate {
  /** `undefined` allows the effect. */
  check(effect: Effect, process: Process): Eventually<Denial | undefined>;
}

/** The `EACCES` that the gate caused. */
export class Refused extends SystemError {
  readonly denial: Denial;

  constructor(denial: Denial) {
    super("EACCES");
    this.denial = denial;
  }
}
