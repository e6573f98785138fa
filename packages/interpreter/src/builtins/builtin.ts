import { Jump, type Outcome } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import type { ArrayItem } from "../variables/assign.ts";

/** The expanded `(…)` of each argument that was written `name=(…)`, by its index. The argument itself is `name=`. */
export type ArrayArguments = ReadonlyMap<number, readonly ArrayItem[]>;

/**
 * A command that works on the shell's own state. If it throws a `SystemError`, that is reported as a write error; if
 * it throws an `ExpansionError`, the message is reported and the status is 1.
 */
export interface Builtin {
  readonly name: string;
  /** As bash shows it after `usage:`. */
  readonly usage: string;
  /** One of POSIX's special builtins, which in posix mode come before functions and keep their assignments. */
  readonly special?: boolean;
  /** `args` is without the name. */
  run(shell: ShellState, args: readonly string[], arrays?: ArrayArguments): Outcome;
}

export interface ParsedArguments {
  /** Each option's argument, or `""`, in the order of their last use. A `+x` has the key `+x`, and a `-x` the key `x`. */
  readonly options: ReadonlyMap<string, string>;
  readonly operands: readonly string[];
}

const noOptions: ReadonlyMap<string, string> = new Map();

/**
 * Parses options as bash's builtins do. In `letters`, a colon follows one that takes an argument, a semicolon one
 * that may, and a leading plus allows `+x`. On a mistake, or `--help`, it has told the user and gives the status
 * instead. For options that add up, `uses` receives every one in order.
 */
export function parseArguments(
  shell: ShellState,
  builtin: Builtin,
  letters: string,
  args: readonly string[],
  uses?: [key: string, value: string][],
): ParsedArguments | number {
  const isOption = (arg = ""): boolean => arg.length > 1 && (arg[0] === "-" || (arg[0] === "+" && letters[0] === "+"));
  if (!isOption(args[0])) return { options: noOptions, operands: args };
  const options = new Map<string, string>();
  let index = 0;
  while (isOption(args[index])) {
    const arg = args[index++]!;
    if (arg === "--") break;
    if (arg === "--help") {
      shell.writeAside(1, `${builtin.name}: ${builtin.usage}\n`);
      return 2;
    }
    for (let offset = 1; offset < arg.length; offset++) {
      const letter = arg[offset]!;
      const place = ":;+".includes(letter) ? -1 : letters.indexOf(letter);
      if (place < 0) return usageError(shell, builtin, `${arg[0]}${letter}: invalid option`);
      const mayTakeArgument = letters[place + 1] === ";";
      const hasArgument = offset + 1 < arg.length || (index < args.length && !isOption(args[index]));
      const takesArgument = letters[place + 1] === ":" || (mayTakeArgument && hasArgument);
      const value = takesArgument ? arg.slice(offset + 1) || args[index++] : "";
      if (value === undefined) return usageError(shell, builtin, `${arg[0]}${letter}: option requires an argument`);
      const key = arg[0] === "+" ? `+${letter}` : letter;
      options.delete(key);
      options.set(key, value);
      uses?.push([key, value]);
      if (takesArgument) break;
    }
  }
  return { options, operands: args.slice(index) };
}

/** Reports a mistake, if one is named, and the usage line. */
export function usageError(shell: ShellState, { name, usage, special }: Builtin, mistake?: string): number {
  if (mistake) shell.warn(`${name}: ${mistake}`);
  shell.writeAside(2, `${name}: usage: ${usage}\n`);
  return special ? misused(shell) : 2;
}

/** In posix mode, misusing a special builtin ends a script, unless the status is being tested. */
export function misused(shell: ShellState): number {
  shell.status = 2;
  return shell.specialErrorsAreFatal && shell.testing === 0 ? Jump.exit : shell.status;
}

/** A decimal 64-bit integer with optional blanks and sign, as builtins read one. */
export function parseInteger(text: string): bigint | undefined {
  const [, sign, digits] = /^\s*([+-]?)0*(\d{1,19})[ \t]*$/.exec(text.length > 4096 ? "" : text) ?? [];
  if (digits === undefined) return undefined;
  const value = sign === "-" ? -BigInt(digits) : BigInt(digits);
  return value === BigInt.asIntN(64, value) ? value : undefined;
}
