import { attempt, done, type Eventually, SystemError, type Task, toTask, type Writer } from "@x/kernel";
import { quote, type WalkEntry } from "@x/utility";
import { listLong } from "./long-listing.ts";
import { compileFormat } from "./printf.ts";
import type { Predicate, Primaries, Primary, Search } from "./search.ts";

function* succeedAfter(task: Task<void>): Task<boolean> {
  yield* task;
  return true;
}

export function print(output: Writer, terminator: string): Predicate {
  return (entry) => {
    const writing = output.write(entry.path + terminator);
    return writing === done || succeedAfter(writing);
  };
}

type Printer = (search: Search, output: Writer, format: string) => Eventually<Predicate>;

/** An action that writes to standard output, and its twin that names a file first. */
function printers(name: string, parameters: string[], printer: Printer): Primaries {
  const toOutput: Primary = {
    parameters,
    isAction: true,
    compile: (search, [format = ""]) => printer(search, search.process.stdout, format),
  };
  const toFile: Primary = {
    parameters: ["FILE", ...parameters],
    isAction: true,
    compile: (search, [file, format = ""]) => printToFile(search, printer, file!, format),
  };
  return { [`-${name}`]: toOutput, [`-f${name}`]: toFile };
}

function* printToFile(search: Search, printer: Printer, file: string, format: string): Task<Predicate> {
  return yield* toTask(printer(search, yield* search.output(file), format));
}

function* remove(search: Search, { path, type, followed }: WalkEntry): Task<boolean> {
  if (path === ".") return true;
  const { files } = search.process;
  const error = yield* attempt(type === "directory" && !followed ? files.removeDirectory(path) : files.unlink(path));
  if (!(error instanceof SystemError) || (error.code === "ENOENT" && search.ignoresRaces)) return true;
  yield* search.fail(`cannot delete ${quote(path)}: ${error.message}`);
  return false;
}

function compileDelete(search: Search): Predicate {
  search.depthFirst ??= "-delete";
  return (entry) => remove(search, entry);
}

function compilePrune(search: Search): Predicate {
  search.hasPrune = true;
  return () => {
    search.pruned = true;
    return true;
  };
}

/** Thrown by `-quit`, so that nothing more of the expression is evaluated. */
export const quit = Symbol("quit");

function quitNow(): never {
  throw quit;
}

export const actions: Primaries = {
  ...printers("print", [], (_, output) => print(output, "\n")),
  ...printers("print0", [], (_, output) => print(output, "\0")),
  ...printers("printf", ["FORMAT"], compileFormat),
  ...printers("ls", [], listLong),
  "-delete": { parameters: [], isAction: true, compile: compileDelete },
  "-prune": { parameters: [], compile: compilePrune },
  "-quit": { parameters: [], compile: () => quitNow },
};
