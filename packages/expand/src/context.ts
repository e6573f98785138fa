import type { Budget, DirectoryEntry, Eventually, Stat, Task } from "@x/kernel";
import type { CommandSubstitution, ProcessSubstitution } from "@x/parser";

/** A 64-bit integer: a number wherever that is exact, and a bigint only beyond. */
export type Integer = number | bigint;

/** A number stands for its decimal text, so that arithmetic need not print and parse its own results. */
export type Scalar = string | number;

/** A string for an associative array; for an indexed one, an index that is not negative. */
export type Key = string | Integer;

export interface ArrayValue {
  readonly associative: boolean;
  readonly size: number;
  /** The highest index in use, or -1. */
  readonly lastIndex: Integer;
  get(key: Key): string | undefined;
  keys(): Key[];
  values(): readonly string[];
}

/** The `set` and `shopt` options that expansion obeys, by bash's names. */
export interface ExpandOptions {
  readonly braceexpand: boolean;
  readonly dotglob: boolean;
  readonly extglob: boolean;
  readonly failglob: boolean;
  readonly globskipdots: boolean;
  readonly globstar: boolean;
  readonly nocaseglob: boolean;
  readonly nocasematch: boolean;
  readonly noglob: boolean;
  readonly nounset: boolean;
  readonly nullglob: boolean;
  readonly patsub_replacement: boolean;
  readonly posix: boolean;
}

/** What globs need of a filesystem. */
export interface GlobFiles {
  list(directory: string): Task<DirectoryEntry[]>;
  expect?(directories: readonly string[], type: "directory"): Task<void>;
  probe(path: string, follow?: boolean): Task<Stat | undefined>;
}

/** All that expansion knows of a shell. */
export interface ExpandContext {
  readonly budget: Budget;
  readonly options: ExpandOptions;
  readonly files: GlobFiles;
  /** `$1` and onwards. */
  readonly positional: readonly string[];
  /** Whether the locale is `C`, in which a character is a byte. */
  readonly bytewise: boolean;
  /** A variable's value, through namerefs. An array that is declared but unset is an empty `ArrayValue`. */
  get(name: string): Scalar | ArrayValue | undefined;
  /** `$?`, `$-`, `$$`, `$!` or `$0`. */
  special(name: string): string | undefined;
  /** Assigns as `name=value` does. Throws `ExpansionError` if the variable is read-only. */
  set(name: string, value: Scalar): void;
  setElement(name: string, key: Key, value: Scalar): void;
  /** The name that a nameref finally leads to, or `undefined` if this is no nameref. */
  referent(name: string): string | undefined;
  /** The letters that `declare` would show, or `undefined` if the variable was never declared. */
  attributes(name: string): string | undefined;
  /** Whether the variable has been assigned, which tells an empty array from one that is only declared. */
  isSet(name: string): boolean;
  /** The names of the variables that are set, sorted. */
  names(): string[];
  /** What follows a tilde (``, `+`, `-`, `+1`, a user's name) as a directory, or `undefined` to leave it alone. */
  tilde(prefix: string): string | undefined;
  /** Runs the commands, and returns their output without its trailing newlines. */
  substituteCommand(node: CommandSubstitution): Eventually<string>;
  /** Starts the commands, and returns the path that leads to them. */
  substituteProcess(node: ProcessSubstitution): string;
  /** `${name@P}` */
  expandPrompt(text: string): Eventually<string>;
  /** Reports an error that does not stop the expansion. The shell adds its name and the line. */
  warn(message: string): void;
}

/**
 * How much an error gives up. `line` is the top-level command, as after a bad substitution. `expression` is the same,
 * except that `errexit` overlooks it. `input` is also every `eval`, sourced file and `-c` script around it, as after
 * bad arithmetic in a subscript. `shell` ends the shell, as `${x?}` does.
 */
export type Abort = "line" | "expression" | "input" | "shell";

/** Stops an expansion. The message is bash's, without the shell's name and the line. */
export class ExpansionError {
  readonly message: string;
  readonly aborts: Abort;

  constructor(message: string, aborts: Abort = "line") {
    this.message = message;
    this.aborts = aborts;
  }
}

/** An error in an arithmetic expression, which `((…))`, `let` and `[[ … ]]` turn into a status. */
export class ArithmeticError extends ExpansionError {
  constructor(message: string) {
    super(message, "expression");
  }
}
