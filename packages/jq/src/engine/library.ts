import type { Budget, Process, Task } from "@x/kernel";
import type { Value } from "../values/value.ts";
import {
  combining,
  computed,
  type Emit,
  eachCombination,
  type Filter,
  patient,
  streaming,
  type Trail,
} from "./filter.ts";
import type { Machine } from "./machine.ts";

/** Where a program's inputs come from. */
export interface Inputs {
  readonly fileName: string | null;
  readonly lineNumber: number;
  /** Gives `undefined` at the end, and throws a `Raised` for a malformed input. */
  next(): Task<Value | undefined>;
}

/** What a running program can reach. */
export interface Runtime {
  readonly machine: Machine;
  readonly process: Process;
  readonly inputs: Inputs;
  /** The variables from the command line, by names without a `$`. */
  readonly variables: ReadonlyMap<string, Value>;
  /** Where modules are looked for. */
  readonly searchPath: readonly string[];
}

/** Makes the filter for one call of a builtin. */
export type Native = (runtime: Runtime, ...args: Filter[]) => Filter;

/** Builtins by `name/arity`. A string is a definition in jq. */
export type Builtins = Readonly<Record<string, Native | string>>;

export type Library = ReadonlyMap<string, Native | string>;

/** Ends the program, past any `try`. */
export class Halt {
  readonly status: number;

  constructor(status: number) {
    this.status = status;
  }
}

/** A function of the input and of the arguments' values. As in jq, the last argument varies slowest. */
export function pure(compute: (input: Value, budget: Budget, ...args: Value[]) => Value): Native {
  return ({ machine }, ...args) => {
    const { budget } = machine;
    if (args.length === 0) return computed((input) => compute(input, budget));
    return combining(machine, args.toReversed(), (values, input) => compute(input, budget, ...values.reverse()));
  };
}

/** `pure`, for a function that may come to lengthy work. */
export function slow(compute: Parameters<typeof pure>[0]): Native {
  return (runtime, ...args) => {
    const { machine } = runtime;
    const filter = pure(compute)(runtime, ...args);
    if (filter.direct) return patient(machine, filter);
    return streaming((input, trail, frame, emit) =>
      eachCombination(machine, args.toReversed(), input, frame, (values) =>
        machine.patiently(
          () => compute(input, machine.budget, ...values.toReversed()),
          (value) => emit(value, trail),
        ),
      ),
    );
  };
}

/** A builtin that takes its arguments' values and has any number of outputs. The first argument varies slowest. */
export function emitting(
  run: (runtime: Runtime, input: Value, args: Value[], emit: Emit, trail: Trail) => void,
): Native {
  return (runtime, ...args) =>
    streaming((input, trail, frame, emit) =>
      eachCombination(runtime.machine, args, input, frame, (values) => run(runtime, input, values, emit, trail)),
    );
}

/** A builtin that may wait for its one output. */
export function waiting(compute: (runtime: Runtime, input: Value, ...args: Value[]) => Task<Value>): Native {
  return emitting((runtime, input, args, emit, trail) =>
    runtime.machine.await(compute(runtime, input, ...args), (value) => emit(value, trail)),
  );
}

/** Builtins that are written in jq, one to a line. */
export function definitions(source: string): Builtins {
  const entries = source
    .trim()
    .split("\n")
    .map((line) => {
      const [, name, parameters] = /^\s*def (\w+)(?:\((.*?)\))?:/.exec(line)!;
      return [`${name}/${parameters?.split(";").length ?? 0}`, line];
    });
  return Object.fromEntries(entries);
}
