import { BufferedWriter, type Process, Refused, SystemError, type Task, type Writer } from "@x/kernel";
import { copyBytes, Failure, Input, orFail, ReadError, tryInput } from "@x/utility";
import { finishPiped, startShell } from "../../system/piping.ts";
import { type LineFormat, LineInput } from "./line-input.ts";
import { Output } from "./output.ts";

/** The files that a script names for `r`, `R`, `w` and `W`. */
export class SideFiles {
  readonly #process: Process;
  readonly #format: LineFormat;
  readonly #outputs = new Map<string, Output>();
  readonly #buffers: BufferedWriter[] = [];
  readonly #readers = new Map<string, LineInput>();

  constructor(process: Process, format: LineFormat) {
    this.#process = process;
    this.#format = format;
  }

  /** Opens and empties a file, the first time that it is named. */
  *output(name: string): Task<Output> {
    const output = this.#outputs.get(name) ?? new Output(yield* this.#create(name), this.#format.delimiter);
    this.#outputs.set(name, output);
    return output;
  }

  *#create(name: string): Task<Writer> {
    if (name === "/dev/stdout") return this.#process.stdout;
    if (name === "/dev/stderr") return this.#process.stderr;
    const stream = yield* orFail(`couldn't open file ${name}`, this.#process.files.open(name, "write"), 4);
    this.#buffers.push(new BufferedWriter(stream));
    return this.#buffers.at(-1)!;
  }

  /** Comes before anything that could read what was written. */
  *flush(): Task<void> {
    for (const buffer of this.#buffers) yield* buffer.flush();
  }

  /** A file that cannot be read counts as empty. One that the policy refuses is an error, lest a part go missing. */
  *#open(name: string): Task<Input | undefined> {
    yield* this.flush();
    const input = yield* tryInput(this.#process, name === "/dev/stdin" ? "-" : name === "-" ? "./-" : name);
    if (input instanceof Refused) throw new Failure(`couldn't open file ${name}: ${input.message}`, 4);
    return input instanceof SystemError ? undefined : input;
  }

  *copy(name: string, output: Output): Task<void> {
    const input = yield* this.#open(name);
    if (!input) return;
    try {
      yield* copyBytes(input, output);
    } catch (error) {
      throw error instanceof ReadError ? new Failure(`read error on ${name}: ${error.message}`, 4) : error;
    }
    yield* input.close();
  }

  /** The next line of a file with its delimiter, for `R`. */
  *nextLine(name: string): Task<string | undefined> {
    let lines = this.#readers.get(name);
    if (!lines) {
      lines = new LineInput(this.#process, this.#format, yield* this.#open(name));
      this.#readers.set(name, lines);
    }
    if (!(yield* lines.fill())) return undefined;
    return lines.take() + (lines.terminated ? this.#format.delimiter : "");
  }

  /** Starts the files of `R` again. */
  *rewind(): Task<void> {
    for (const [name, lines] of this.#readers) {
      if (name === "/dev/stdin") continue;
      yield* lines.close();
      this.#readers.delete(name);
    }
  }

  /** Runs a shell command, and gives its output to `consume`. */
  *pipeFrom<T>(command: string, consume: (input: Input) => Task<T>): Task<T> {
    const process = this.#process;
    yield* this.flush();
    const shell = yield* orFail(`couldn't run ${command.trimEnd()}`, startShell(process, "from", command), 4);
    const result = yield* consume(new Input(process, command, shell.stream));
    yield* finishPiped(process, shell);
    return result;
  }
}
