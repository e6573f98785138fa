import { attempt, isTask, type Process, SystemError, type Task, toTask, turn } from "@x/kernel";
import { defineUtility, flag, LineReader, openInput, unsupported } from "@x/utility";
import { mathLibrary } from "./library.ts";
import { Halt, Machine } from "./machine.ts";
import { Parser, Unfinished } from "./parser.ts";
import { Scanner, SyntaxProblem } from "./scanner.ts";

export const bc = defineUtility({
  name: "bc",
  summary: "calculate with numbers of any precision",
  usage: "[OPTION]... [FILE]...",
  notes:
    "The functions of -l keep more spare digits than GNU's, so their last digits can differ, most for a large angle.",
  version: "(nacre, compatible with GNU bc) 1.07.1",
  options: {
    library: flag("-l, --mathlib", "define s, c, a, l, e and j, and set scale to 20"),
    quiet: flag("-q, --quiet", "print no banner (default)"),
    interactive: unsupported("-i, --interactive", "each line runs as soon as it is read"),
    standard: unsupported("-s, --standard"),
    warn: unsupported("-w, --warn"),
  },
  rewrite: (args, { env }) => [...(env.get("BC_ENV_ARGS") ?? "").split(" ").filter(Boolean), ...args],
  *run(process, { library }, files) {
    const stdin = new LineReader(process, yield* openInput(process, "-"));
    const machine = new Machine(process, () => toTask(stdin.line()));
    if (library) {
      const scanner = new Scanner();
      scanner.feed(mathLibrary);
      yield* machine.loadLibrary(new Parser(scanner.tokens, process.budget).lines());
    }
    try {
      for (const path of files) {
        const stream = yield* attempt(process.files.open(path));
        if (stream instanceof SystemError) {
          yield* process.stderr.write(`File ${path} is unavailable.\n`);
          return 1;
        }
        yield* interpret(process, machine, new LineReader(process, stream), path);
        yield* stream.close();
      }
      yield* interpret(process, machine, stdin, "(standard_in)");
    } catch (error) {
      if (!(error instanceof Halt)) throw error;
    }
    return 0;
  },
});

/** Runs each line as soon as it is whole. As in GNU bc, errors do not change the status. */
function* interpret(process: Process, machine: Machine, reader: LineReader, name: string): Task<void> {
  const { budget, stderr } = process;
  let scanner = new Scanner();
  let number = 0;
  let size = 0;
  for (;;) {
    const next = reader.line();
    const line = isTask(next) ? yield* next : next;
    if (line === undefined) break;
    number++;
    size = (scanner.isEmpty ? 0 : size) + line.length;
    budget.require("maxScriptSize", size);
    if (budget.tick(line.length)) yield turn;
    try {
      const known = scanner.tokens.length;
      scanner.feed(reader.unterminated ? line : `${line}\n`);
      budget.require("maxTokens", scanner.tokens.length);
      // `quit` acts when it is read, so the statements before it on its line never run.
      if (scanner.tokens.includes("quit", known)) throw new Halt();
      if (!scanner.isBalanced) continue;
      budget.charge(scanner.tokens.length);
      yield* machine.run(new Parser(scanner.tokens, budget).lines());
    } catch (error) {
      if (error instanceof Unfinished) continue;
      if (!(error instanceof SyntaxProblem)) throw error;
      yield* stderr.write(`${name} ${number}: ${error.message}\n`);
    }
    scanner = new Scanner();
  }
  if (!scanner.isEmpty) yield* stderr.write(`${name} ${number}: syntax error\n`);
}
