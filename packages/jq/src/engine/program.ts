import type { Task } from "@x/kernel";
import { parseModuleInTurns } from "../syntax/grammar.ts";
import { ProgramError } from "../syntax/tree.ts";
import { Compiler } from "./compiler.ts";
import type { Filter } from "./filter.ts";
import type { Library, Runtime } from "./library.ts";
import { importAll } from "./modules.ts";

/** Compiles a program with the modules that it imports. Gives its filter, or a message for each thing that is wrong. */
export function* compileProgram(
  source: string,
  runtime: Runtime,
  library: Library,
  origin = ".",
): Task<Filter | string[]> {
  const compiler = new Compiler(runtime, library);
  try {
    const module = yield* parseModuleInTurns(source, runtime.machine.budget);
    const scope = yield* importAll(compiler, runtime, module, origin);
    compiler.source = source;
    const filter = compiler.compile(module.body, scope);
    if (compiler.problems.length === 0) return filter;
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    compiler.problems.push(error);
  }
  return compiler.problems.map((problem) => locate(problem, source));
}

function locate({ message, span }: ProgramError, source: string): string {
  if (!span) return message;
  const before = source.slice(0, span.start).split("\n");
  const column = before.at(-1)!.length;
  const line = source.slice(span.start - column).split("\n", 1)[0]!;
  const marks = "^".repeat(Math.max(Math.min(span.end - span.start, line.length - column), 1));
  return `${message} at <top-level>, line ${before.length}, column ${column + 1}:\n    ${line}\n    ${" ".repeat(column)}${marks}`;
}
