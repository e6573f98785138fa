import type { Task } from "@x/kernel";
import { computed } from "../engine/filter.ts";
import { type Builtins, definitions, emitting, Halt, type Native, type Runtime, waiting } from "../engine/library.ts";
import type { Choice } from "../engine/machine.ts";
import { moduleMetadata } from "../engine/modules.ts";
import { toJson, toText } from "../json/printer.ts";
import { ProgramError } from "../syntax/tree.ts";
import { raise, raiseAbout } from "../values/errors.ts";
import { isNumber, toDouble, type Value, wellFormed } from "../values/value.ts";

/** Writes something about the input to standard error, and passes the input on. */
function logging(describe: (runtime: Runtime, input: Value) => string): Native {
  return emitting((runtime, input, _, emit, trail) =>
    runtime.machine.await(runtime.process.stderr.write(describe(runtime, input)), () => emit(input, trail)),
  );
}

function* haltWithError({ process }: Runtime, input: Value, status: Value = 5): Task<Value> {
  if (!isNumber(status)) return raiseAbout(input, "halt_error/1: number required");
  if (input !== null)
    yield* process.stderr.write(typeof input === "string" ? input : `${toJson(input, process.budget)}\n`);
  throw new Halt(toDouble(status) & 255);
}

function* nextInput({ inputs }: Runtime): Task<Value> {
  const value = yield* inputs.next();
  return value === undefined ? raise("break") : value;
}

function* describeModule(runtime: Runtime, name: Value): Task<Value> {
  if (typeof name !== "string") return raise("modulemeta input module name must be a string");
  try {
    return yield* moduleMetadata(runtime, name);
  } catch (error) {
    if (error instanceof ProgramError) raise(error.message);
    throw error;
  }
}

/** The builtins that reach outside the program. */
export const surroundingBuiltins: Builtins = {
  "input/0": waiting(nextInput),
  "inputs/0": emitting(({ machine, inputs }, _input, _args, emit, trail) => {
    const deliver = (value: Value | undefined): void => {
      if (value === undefined) return;
      machine.push(reading);
      emit(value, trail);
    };
    const reading: Choice = { resume: () => machine.await(inputs.next(), deliver) };
    machine.push(reading);
  }),
  "input_filename/0": ({ inputs }) => computed(() => inputs.fileName),
  "input_line_number/0": ({ inputs }) => computed(() => inputs.lineNumber),
  "env/0": ({ process }) => {
    const environment = new Map([...process.env].map(([name, value]) => [name, wellFormed(value)]));
    return computed(() => environment);
  },
  "debug/0": logging(({ process }, input) => `${toJson(["DEBUG:", input], process.budget)}\n`),
  "stderr/0": logging(({ process }, input) => toText(input, process.budget)),
  "halt/0": () =>
    computed(() => {
      throw new Halt(0);
    }),
  "halt_error/0": waiting(haltWithError),
  "halt_error/1": waiting(haltWithError),
  "modulemeta/0": waiting(describeModule),
  "get_search_list/0": ({ searchPath }) => computed(() => [...searchPath]),
  "get_prog_origin/0": ({ process }) => computed(() => process.cwd),
  "get_jq_origin/0": () => computed(() => "/usr/bin"),
  ...definitions("def debug(message): (message | debug | empty), .;"),
};
