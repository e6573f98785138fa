import type { Task } from "@x/kernel";
import type { Runtime } from "./runtime.ts";

/** The default export of a module that `translate` wrote. */
export interface TranslatedScript {
  /** The version of the runtime that it was written for. */
  readonly format: 1;
  /** The bash that it came from, which a permit checks before the run. */
  readonly source: string;
  /** The line on which each complete command starts: after an error that abandons one, the next still runs. */
  readonly lines: readonly number[];
  // The runtime is no part of the public interface.
  main(runtime: never): Task<void>;
}

/** A list of commands, as native code. */
export type Block = (runtime: Runtime) => Task<void>;

/** A variable's value, taken when the command that it is given to runs. */
export interface VariableValue {
  readonly variable: string;
}

/** Exactly one field: text, a variable, or several of these joined. */
export type Argument = string | VariableValue | readonly (string | VariableValue)[];
