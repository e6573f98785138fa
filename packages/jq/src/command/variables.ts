import { attempt, type Process, patiently, SystemError, type Task, toTask } from "@x/kernel";
import { Failure, type GivenOption, UsageFailure } from "@x/utility";
import { readFile } from "../engine/modules.ts";
import { parseJson, parseJsonValues } from "../json/parser.ts";
import { JsonError } from "../json/tokens.ts";
import { type Fields, fields, type Value, wellFormed } from "../values/value.ts";
import { pairSeparator } from "./options.ts";

function jsonArgument(process: Process, text: string, option: string): Value {
  try {
    return parseJson(wellFormed(text), process.budget);
  } catch (error) {
    throw error instanceof JsonError ? new UsageFailure(`invalid JSON text passed to ${option}`) : error;
  }
}

function* namedValue(process: Process, key: string, name: string, argument: string): Task<Value> {
  if (key === "arg") return wellFormed(argument);
  if (key === "argjson") return jsonArgument(process, argument, "--argjson");
  const failure = (cause: string): Failure => new Failure(`Bad JSON in --${key} ${name} ${argument}: ${cause}`);
  const text = yield* attempt(readFile(process, argument));
  if (text instanceof SystemError) throw failure(`Could not open ${argument}: ${text.message}`);
  try {
    return key === "rawfile" ? text : yield* toTask(patiently(process.budget, parseJsonValues, text, process.budget));
  } catch (error) {
    throw error instanceof JsonError ? failure(error.message) : error;
  }
}

/** Sorts the operands after the filter into files and `$ARGS.positional`, and reads the variables that options set. */
export function* readVariables(
  process: Process,
  operands: readonly string[],
  given: readonly GivenOption[],
): Task<{ files: string[]; variables: Fields }> {
  const named: Fields = new Map();
  for (const { key, name: option, argument = "" } of given) {
    if (!["arg", "argjson", "slurpfile", "rawfile"].includes(key)) continue;
    const [name = "", value] = argument.split(pairSeparator);
    if (value === undefined) throw new UsageFailure(`${option} takes two parameters (e.g. ${option} varname value)`);
    if (!named.has(name)) named.set(name, yield* namedValue(process, key, name, value));
  }
  const files: string[] = [];
  const positional: Value[] = [];
  for (const [index, operand] of operands.entries()) {
    if (index === 0) continue;
    const mode = given.findLast(({ key, position }) => position <= index && (key === "args" || key === "jsonargs"));
    if (!mode) files.push(operand);
    else positional.push(mode.key === "args" ? wellFormed(operand) : jsonArgument(process, operand, "--jsonargs"));
  }
  return { files, variables: new Map(named).set("ARGS", fields({ positional, named })) };
}
