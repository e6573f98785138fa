import { type Task, toTask } from "@x/kernel";
import { defineUtility, flag, LineReader, openInput, text, unsupported } from "@x/utility";
import { EdError } from "./buffer.ts";
import { load, runCommand, unsavedChanges } from "./commands.ts";
import { CommandLine, Session } from "./session.ts";
import { readName } from "./transfer.ts";

export const ed = defineUtility({
  name: "ed",
  summary: "edit a file by commands from standard input",
  usage: "[OPTION]... [FILE]",
  version: "(nacre, compatible with GNU ed) 1.19",
  options: {
    extended: flag("-E, --extended-regexp", "use extended regular expressions"),
    loose: flag("-l, --loose-exit-status", "end with 0 even if a command fails"),
    prompt: text("-p, --prompt=TEXT", "print TEXT before each command"),
    quiet: flag("-q, --quiet, --silent", "write nothing to standard error"),
    restricted: flag("-r, --restricted", "refuse other directories and the shell"),
    script: flag("-s, --script", "print no sizes"),
    verbose: flag("-v, --verbose", "explain each ?"),
    stripReturns: flag("--strip-trailing-cr", "drop the CR of each CRLF that is read"),
    traditional: unsupported("-G, --traditional"),
  },
  notes: "All of GNU's commands work but G, V and ! with an address.",
  rewrite: (args) => args.map((argument) => (argument === "-" ? "-s" : argument)),
  *run(process, options, [name]) {
    const session = new Session(process, options);
    session.verbose = options.verbose;
    session.prompting = options.prompt !== undefined;
    const input = yield* openInput(process, "-");
    // A script in a file stops at its first error, and one in a pipe goes on.
    const stopsAtError = (yield* input.stat()).type === "file";
    const reader = new LineReader(process, input);
    const more = (): Task<string | undefined> => toTask(reader.line());
    if (name !== undefined && (yield* failureOf(session, loadFirst(session, name))) && stopsAtError) return 2;
    let status = 0;
    while (!session.ended) {
      if (session.prompting) yield* process.stdout.write(options.prompt ?? "*");
      const command = yield* more();
      session.buffer.beginCommand();
      const failure = yield* failureOf(session, runCommand(session, new CommandLine(command ?? "q", more)));
      session.warned = failure === unsavedChanges;
      if (failure === undefined) continue;
      yield* process.stdout.write(session.verbose ? `?\n${failure}\n` : "?\n");
      if (!options.loose) status = command === undefined && status === 0 ? 2 : status || 1;
      if (stopsAtError) break;
    }
    return status;
  },
});

function* loadFirst(session: Session, name: string): Task<void> {
  yield* load(session, readName(session, new CommandLine(` ${name}`)));
}

function* failureOf(session: Session, task: Task<void>): Task<string | undefined> {
  try {
    yield* task;
    return undefined;
  } catch (error) {
    if (!(error instanceof EdError)) throw error;
    session.lastError = error.message;
    return error.message;
  }
}
