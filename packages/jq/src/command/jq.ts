import { attempt, type Process, parentOf, SystemError, type Task } from "@x/kernel";
import { defineUtility, Failure, type GivenOption, UsageFailure, type Utility, warn } from "@x/utility";
import { standardLibrary } from "../builtins/standard.ts";
import { type Filter, rootFrame } from "../engine/filter.ts";
import { Halt, type Runtime } from "../engine/library.ts";
import { Machine } from "../engine/machine.ts";
import { readFile } from "../engine/modules.ts";
import { compileProgram } from "../engine/program.ts";
import { defaultColors, toText } from "../json/printer.ts";
import { Raised } from "../values/errors.ts";
import { isTruthy, type Value, wellFormed } from "../values/value.ts";
import { InputStream } from "./inputs.ts";
import { type JqOptions, joinPairs, jqOptions } from "./options.ts";
import { Output, parseColors } from "./output.ts";
import { readVariables } from "./variables.ts";

const statuses = { falsy: 1, system: 2, compile: 3, noOutput: 4, error: 5 };

export const jq: Utility = defineUtility({
  name: "jq",
  summary: "transform JSON with a filter",
  usage: "[OPTION]... FILTER [FILE]...",
  options: jqOptions,
  failureStatus: statuses.system,
  rewrite: joinPairs,
  isOperand: (argument) => /^-[^-a-zA-Z]/.test(argument),
  run: runJq,
});

function* runJq(process: Process, options: JqOptions, operands: string[], given: readonly GivenOption[]): Task<number> {
  if (options.version) {
    yield* process.stdout.write("jq-1.8.2\n");
    return 0;
  }
  const { files, variables } = yield* readVariables(process, operands, given);
  const source = options.fromFile ? yield* readProgram(process, operands[0]) : wellFormed(operands[0] ?? ".");
  yield* process.files.expect(files);
  const inputs = new InputStream(process, files, options);
  const searchPath = options.libraryPath.length > 0 ? options.libraryPath : ["~/.jq"];
  const runtime: Runtime = { machine: new Machine(process.budget), process, inputs, variables, searchPath };
  const origin = options.fromFile && operands[0]!.includes("/") ? parentOf(operands[0]!) : ".";
  const program = yield* compileProgram(source, runtime, standardLibrary, origin);
  if (Array.isArray(program)) {
    for (const problem of program) yield* warn(process, `error: ${problem}`);
    yield* warn(process, `${program.length} compile error${program.length > 1 ? "s" : ""}`);
    return statuses.compile;
  }
  const colors = parseColors(process.env.get("JQ_COLORS"));
  if (!colors) yield* process.stderr.write("Failed to set $JQ_COLORS\n");
  const output = new Output(
    process,
    options,
    options.color && !options.monochrome ? (colors ?? defaultColors) : undefined,
  );
  try {
    const status = yield* filterInputs(runtime, program, output, options);
    return inputs.failed ? statuses.system : status;
  } catch (error) {
    if (error instanceof Halt) return error.status;
    throw error instanceof Raised ? new Failure(`parse error: ${error.value}`, statuses.error) : error;
  } finally {
    yield* inputs.close();
  }
}

function* readProgram(process: Process, name: string | undefined): Task<string> {
  if (name === undefined) throw new UsageFailure("-f needs a file");
  const text = yield* attempt(readFile(process, name));
  if (text instanceof SystemError) throw new Failure(`Could not open ${name}: ${text.message}`);
  return text;
}

/** As in jq, an error counts towards the status only if it came from the last input. */
function* filterInputs(
  { machine, process, inputs }: Runtime,
  program: Filter,
  output: Output,
  options: JqOptions,
): Task<number> {
  let last: Value | undefined;
  let failed = false;
  const print = (value: Value): void => {
    last = value;
    machine.await(output.write(value));
  };
  let input = options.nullInput ? null : yield* inputs.next();
  while (input !== undefined) {
    const value = input;
    failed = false;
    try {
      yield* machine.run(() => program.run(value, undefined, rootFrame, print));
    } catch (error) {
      if (!(error instanceof Raised)) throw error;
      const place = inputs.fileName === null ? "<unknown>" : `${inputs.fileName}:${inputs.lineNumber}`;
      const remark = typeof error.value === "string" ? "" : " (not a string)";
      yield* warn(process, `error (at ${place})${remark}: ${toText(error.value, process.budget)}`);
      failed = true;
    }
    input = options.nullInput ? undefined : yield* inputs.next();
  }
  if (failed) return statuses.error;
  if (!options.exitStatus) return 0;
  if (last === undefined) return statuses.noOutput;
  return isTruthy(last) ? 0 : statuses.falsy;
}
