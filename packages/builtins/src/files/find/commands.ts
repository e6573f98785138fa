import { attempt, byteLength, Refused, SystemError, type Task } from "@x/kernel";
import { Failure, LineReader, quote, type WalkEntry, warn } from "@x/utility";
import type { Predicate, Primaries, Primary, Search } from "./search.ts";

const maxBatchBytes = 131_072;

/** How a command is to name a file, and where it is to run. */
interface Place {
  readonly argument: string;
  readonly cwd?: string;
}

function placeOf({ path, name }: WalkEntry, inDirectory: boolean): Place {
  if (!inDirectory) return { argument: path };
  if (name === "/") return { argument: name, cwd: name };
  const start = path.lastIndexOf(name);
  return { argument: `./${path.slice(start)}`, cwd: path.slice(0, start) || "." };
}

/** Tells whether the command succeeded. After a question, it does not get to read the answers that follow. */
function* run(search: Search, argv: readonly string[], cwd: string | undefined, asked = false): Task<boolean> {
  const { process } = search;
  const input = asked ? yield* process.files.open("/dev/null") : undefined;
  const child = yield* attempt(process.spawn(argv, { cwd, descriptors: input && new Map([[0, input]]) }));
  if (input) yield* input.close();
  if (child instanceof Refused) yield* search.fail(child.denial.message);
  else if (child instanceof SystemError) yield* warn(process, `${quote(argv[0]!)}: ${child.message}`);
  if (child instanceof SystemError) return false;
  const status = yield* process.wait(child);
  if (child.endedBy !== undefined) yield* warn(process, `${quote(argv[0]!)} terminated by signal ${child.endedBy}`);
  return status === 0;
}

/** The files gathered for `{} +`. */
class Batch {
  readonly #search: Search;
  readonly #command: readonly string[];
  #arguments: string[] = [];
  #bytes = 0;
  #cwd: string | undefined;

  constructor(search: Search, command: readonly string[]) {
    this.#search = search;
    this.#command = command;
  }

  add({ argument, cwd }: Place): boolean | Task<boolean> {
    const size = byteLength(argument) + 1;
    if (this.#arguments.length > 0 && (cwd !== this.#cwd || this.#bytes + size > maxBatchBytes)) {
      return this.#flushAndAdd({ argument, cwd });
    }
    this.#arguments.push(argument);
    this.#bytes += size;
    this.#cwd = cwd;
    return true;
  }

  *flush(): Task<void> {
    if (this.#arguments.length === 0) return;
    const argv = this.#command.concat(this.#arguments);
    this.#arguments = [];
    this.#bytes = 0;
    if (!(yield* run(this.#search, argv, this.#cwd))) this.#search.status = 1;
  }

  *#flushAndAdd(place: Place): Task<boolean> {
    yield* this.flush();
    this.add(place);
    return true;
  }
}

/** Reads a command up to its `;`, or to a `+` after `{}`, and leaves that terminator out. */
function readCommand({ words }: Search, name: string, mayBatch: boolean): { command: string[]; batched: boolean } {
  const command: string[] = [];
  for (let word = words.pop(); word !== undefined; word = words.pop()) {
    const batched = mayBatch && word === "+" && command.at(-1)?.includes("{}") === true;
    if (word === ";" && command.length === 0) throw new Failure(`invalid argument \`;' to \`${name}'`);
    if (word === ";" || batched) return { command, batched };
    command.push(word);
  }
  throw new Failure(`missing argument to \`${name}'`);
}

function compileBatch(search: Search, command: string[], name: string, inDirectory: boolean): Predicate {
  const last = command.pop()!;
  if (command.some((word) => word.includes("{}"))) {
    throw new Failure(`Only one instance of {} is supported with ${name} ... +`);
  }
  if (last !== "{}") {
    throw new Failure(`In ‘${name} ... {} +’ the ‘{}’ must appear by itself, but you specified ${quote(last)}`);
  }
  const batch = new Batch(search, command);
  search.finishers.push(() => batch.flush());
  return (entry) => batch.add(placeOf(entry, inDirectory));
}

function* confirmAndRun(search: Search, argv: string[], { path }: WalkEntry, cwd: string | undefined): Task<boolean> {
  const { process } = search;
  yield* process.stderr.write(`< ${argv[0]} ... ${path} > ? `);
  const answers = new LineReader(process, process.stdin);
  const line = answers.line();
  const answer = typeof line === "object" ? yield* line : line;
  answers.release();
  return /^[yY]/.test(answer ?? "") && (yield* run(search, argv, cwd, true));
}

function commandAction(asks: boolean, inDirectory: boolean): Primary {
  return {
    parameters: [asks ? "COMMAND ;" : "COMMAND (; | {} +)"],
    readsOwn: true,
    isAction: true,
    compile(search, _, name) {
      const { command, batched } = readCommand(search, name, !asks);
      if (batched) return compileBatch(search, command, name, inDirectory);
      const pieces = command.map((word) => word.split("{}"));
      const markers = pieces.flat().length - pieces.length;
      return (entry: WalkEntry) => {
        const { argument, cwd } = placeOf(entry, inDirectory);
        search.process.budget.require("maxStringSize", markers * argument.length);
        const argv = pieces.map((word) => word.join(argument));
        return asks ? confirmAndRun(search, argv, entry, cwd) : run(search, argv, cwd);
      };
    },
  };
}

export const commandActions: Primaries = {
  "-exec": commandAction(false, false),
  "-execdir": commandAction(false, true),
  "-ok": commandAction(true, false),
  "-okdir": commandAction(true, true),
};
