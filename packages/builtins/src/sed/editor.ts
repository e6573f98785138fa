import { BufferedWriter, type Process, SystemError, type Task, type Writer } from "@x/kernel";
import { Failure, type Input, orFail, tryInput, warn } from "@x/utility";
import type { CompiledProgram } from "./run/compile.ts";
import { LineInput, type OpenNext } from "./run/line-input.ts";
import type { Machine } from "./run/machine.ts";
import { Output } from "./run/output.ts";

export interface EditorOptions {
  readonly separate: boolean;
  /** Set by `-i`, and empty if there is to be no backup. */
  readonly backupSuffix: string | undefined;
  readonly followLinks: boolean;
  readonly unbuffered: boolean;
}

/** Takes a program through the files of a command line: as one stream, one by one, or in place. */
export class Editor {
  readonly #process: Process;
  readonly #machine: Machine;
  readonly #program: CompiledProgram;
  readonly #options: EditorOptions;
  #missedFile = false;

  constructor(machine: Machine, program: CompiledProgram, options: EditorOptions) {
    this.#process = machine.process;
    this.#machine = machine;
    this.#program = program;
    this.#options = options;
  }

  /** Returns the exit status. */
  *edit(files: readonly string[]): Task<number> {
    const { separate, backupSuffix } = this.#options;
    const machine = this.#machine;
    const output = new Output(this.#process.stdout, machine.settings.delimiter);
    if (backupSuffix !== undefined && files.length === 0) throw new Failure("no input files");
    const names = files.length > 0 ? files : ["-"];
    yield* this.#process.files.expect(files);
    if (backupSuffix === undefined && !separate) yield* this.#editJoined(names, output);
    else {
      for (const name of names) {
        yield* backupSuffix === undefined ? this.#editJoined([name], output) : this.#editInPlace(name, backupSuffix);
        if (machine.exit) break;
      }
    }
    return this.#missedFile ? 2 : (machine.exit?.status ?? 0);
  }

  *#editJoined(names: readonly string[], output: Output): Task<void> {
    const rest = names.values();
    yield* this.#run(yield* this.#openNext(rest), output, () => this.#openNext(rest));
  }

  *#run(first: Input | undefined, output: Output, openNext?: OpenNext): Task<void> {
    const { steps, ranges } = this.#program;
    const lines = new LineInput(this.#process, this.#machine.settings, first, openNext);
    for (let index = 0; index < ranges.length; index++) ranges[index]!.reset();
    yield* this.#machine.run(steps, lines, output);
    if (lines.ended) return;
    yield* lines.giveBack(this.#options.unbuffered);
    yield* lines.close();
  }

  /** Takes names until one can be opened. */
  *#openNext(names: Iterator<string, undefined>): Task<Input | undefined> {
    for (let name = names.next().value; name !== undefined; name = names.next().value) {
      const path = this.#options.followLinks && name !== "-" ? yield* this.#follow(name) : name;
      const input = yield* tryInput(this.#process, path);
      if (!(input instanceof SystemError)) return input;
      yield* this.#miss(name, input);
    }
    return undefined;
  }

  #miss(name: string, { message }: SystemError): Task<void> {
    this.#missedFile = true;
    return warn(this.#process, `can't read ${name}: ${message}`);
  }

  /** Under `--follow-symlinks`, the name that the links lead to. */
  *#follow(name: string): Task<string> {
    const { files } = this.#process;
    yield* orFail(`couldn't readlink ${name}`, files.stat(name));
    let path = name;
    while ((yield* files.lstat(path)).type === "symlink") {
      const target = yield* files.readLink(path);
      path = target.startsWith("/") ? target : path.slice(0, path.lastIndexOf("/") + 1) + target;
    }
    return path;
  }

  /** The original stays whole until its replacement is complete. */
  *#editInPlace(name: string, suffix: string): Task<void> {
    const { files } = this.#process;
    const path = this.#options.followLinks ? yield* this.#follow(name) : name;
    const input = yield* tryInput(this.#process, path === "-" ? "./-" : path);
    if (input instanceof SystemError) return yield* this.#miss(name, input);
    const { type, mode } = yield* input.stat();
    if (type !== "file") throw new Failure(`couldn't edit ${name}: not a regular file`);
    const backup = suffix.includes("*") ? suffix.replaceAll("*", () => path) : path + suffix;
    yield* orFail(
      `couldn't edit ${name}`,
      files.replace(path, mode, (stream) => this.#writeEdited(input, stream, path, backup)),
    );
  }

  *#writeEdited(input: Input, stream: Writer, path: string, backup: string): Task<void> {
    const writer = new BufferedWriter(stream);
    yield* this.#run(input, new Output(writer, this.#machine.settings.delimiter));
    yield* writer.flush();
    if (backup !== path) yield* orFail(`cannot rename ${path}`, this.#process.files.rename(path, backup));
  }
}
