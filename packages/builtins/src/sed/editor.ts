import { attempt, BufferedWriter, just, type Process, SystemError, type Task, type Writer } from "@x/kernel";
import { Failure, type Input, openInput, warn } from "@x/utility";
import type { CompiledProgram } from "./run/compile.ts";
import { Lines } from "./run/lines.ts";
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
    for (const group of separate || backupSuffix !== undefined ? names.map((name) => [name]) : [names]) {
      if (machine.exit) break;
      const rest = group.values();
      if (backupSuffix === undefined) yield* this.#run(() => this.#openFirst(rest), output);
      else yield* this.#editInPlace(group[0]!, backupSuffix);
    }
    return this.#missedFile ? 2 : (machine.exit?.status ?? 0);
  }

  *#run(openNext: () => Task<Input | undefined>, output: Output): Task<void> {
    const lines = new Lines(this.#process, this.#machine.settings, openNext);
    for (const range of this.#program.ranges) range.reset();
    yield* this.#machine.run(this.#program.steps, lines, output);
    yield* lines.giveBack(this.#options.unbuffered);
    yield* lines.close();
  }

  *#openFirst(names: Iterator<string>): Task<Input | undefined> {
    for (let name = names.next(); !name.done; name = names.next()) {
      const input = yield* this.#open(name.value, name.value === "-" ? "-" : yield* this.#follow(name.value));
      if (input) return input;
    }
    return undefined;
  }

  *#open(name: string, path: string): Task<Input | undefined> {
    const input = yield* attempt(openInput(this.#process, path));
    if (!(input instanceof SystemError)) return input;
    this.#missedFile = true;
    yield* warn(this.#process, `can't read ${name}: ${input.message}`);
    return undefined;
  }

  /** Under `--follow-symlinks`, the name that the links lead to. */
  *#follow(name: string): Task<string> {
    const { files } = this.#process;
    if (!this.#options.followLinks) return name;
    const stat = yield* attempt(files.stat(name));
    if (stat instanceof SystemError) throw new Failure(`couldn't readlink ${name}: ${stat.message}`);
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
    const path = yield* this.#follow(name);
    const input = yield* this.#open(name, path === "-" ? "./-" : path);
    if (!input) return;
    const { type, mode } = yield* input.stat();
    if (type !== "file") throw new Failure(`couldn't edit ${name}: not a regular file`);
    const backup = suffix.includes("*") ? suffix.replaceAll("*", () => path) : path + suffix;
    const error = yield* attempt(files.replace(path, mode, (stream) => this.#writeEdited(input, stream, path, backup)));
    if (error instanceof SystemError) throw new Failure(`couldn't edit ${name}: ${error.message}`);
  }

  *#writeEdited(input: Input, stream: Writer, path: string, backup: string): Task<void> {
    const writer = new BufferedWriter(stream);
    const unread = [input];
    yield* this.#run(() => just(unread.pop()), new Output(writer, this.#machine.settings.delimiter));
    yield* writer.flush();
    const error = backup === path ? undefined : yield* attempt(this.#process.files.rename(path, backup));
    if (error instanceof SystemError) throw new Failure(`cannot rename ${path}: ${error.message}`);
  }
}
