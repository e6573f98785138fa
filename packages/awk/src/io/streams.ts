import {
  attempt,
  BufferedWriter,
  createPipe,
  type Process,
  Refused,
  type Stream,
  SystemError,
  signals,
  type Task,
  type Writer,
} from "@x/kernel";
import { Failure, Input, openInput, ReadError } from "@x/utility";
import type { Machine } from "../runtime/machine.ts";
import { RecordReader } from "./record-reader.ts";

/** A file or a command that the program has named. */
interface Channel {
  readonly writer?: BufferedWriter;
  readonly reader?: RecordReader;
  readonly stream: Stream | Input;
  readonly child?: Process;
}

/** Redirections, pipes and `system`. */
export class Streams {
  /** Where `print` goes without a redirection. */
  standard: BufferedWriter;
  readonly #machine: Machine;
  readonly #process: Process;
  /** By direction (`>`, `<`, `|` to a command or `!` from one) and name. */
  readonly #channels = new Map<string, Channel>();

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#process = machine.process;
    this.standard = machine.process.stdout;
  }

  write(operator: string, name: string, text: string): Task<void> {
    const writer =
      operator === "|" ? undefined : (this.#channels.get(`>${name}`)?.writer ?? this.#standardWriter(name));
    return writer ? writer.write(text) : this.#openAndWrite(operator, name, text);
  }

  #standardWriter(name: string): Writer | undefined {
    if (name === "/dev/stdout" || name === "-" || name === "/dev/fd/1") return this.standard;
    return name === "/dev/stderr" || name === "/dev/fd/2" ? this.#process.stderr : undefined;
  }

  *#openAndWrite(operator: string, name: string, text: string): Task<void> {
    const key = operator[0] + name;
    if (name === "") throw new Failure(`expression for \`${operator}' redirection has null string value`);
    if (!this.#channels.has(key)) {
      const opened = yield* attempt(operator === "|" ? this.#pipe(name, 0) : this.#create(name, operator));
      if (opened instanceof SystemError) throw new Failure(`cannot redirect to \`${name}': ${opened.message}`);
      this.#channels.set(key, { ...opened, writer: new BufferedWriter(opened.stream) });
    }
    const error = yield* this.#survivingBrokenPipe(this.#channels.get(key)!.writer!.write(text));
    if (error) throw new Failure(`print to "${name}" failed: ${error.message}`);
  }

  *#create(name: string, operator: string): Task<{ stream: Stream }> {
    return { stream: yield* this.#process.files.open(name, operator === ">" ? "write" : "append") };
  }

  /** A command that stops reading is an error to report, and not a signal to die of. */
  *#survivingBrokenPipe(writing: Task<void>): Task<SystemError | undefined> {
    const { dispositions } = this.#process;
    const inherited = dispositions.has(signals.PIPE);
    if (!inherited) dispositions.set(signals.PIPE, "ignore");
    const error = yield* attempt(writing);
    if (!inherited) dispositions.delete(signals.PIPE);
    return error instanceof SystemError ? error : undefined;
  }

  *#spawn(command: string, descriptors = new Map<number, Stream>()): Task<Process> {
    const machine = this.#machine;
    yield* this.flushAll();
    const variables = [...machine.variables.named("ENVIRON").array().cells];
    const env = new Map(variables.map(([name, cell]) => [`${name}`, machine.text(cell.get())]));
    return yield* this.#process.spawn(["sh", "-c", command], { file: "/bin/sh", descriptors, env });
  }

  /** Starts a command with a pipe on one of its descriptors, and gives the other end. */
  *#pipe(command: string, descriptor: 0 | 1): Task<{ stream: Stream; child: Process }> {
    const pipe = createPipe();
    const ends = [this.#process.adopt(pipe.reader), this.#process.adopt(pipe.writer)];
    const theirs = ends[descriptor]!;
    const ours = ends[1 - descriptor]!;
    const child = yield* attempt(this.#spawn(command, new Map([[descriptor, theirs]])));
    yield* theirs.close();
    if (!(child instanceof SystemError)) return { stream: ours, child };
    yield* ours.close();
    throw child;
  }

  /** The next record, if the source is open and that needs no waiting. */
  take(operator: string, name: string): string | undefined {
    return this.#channels.get((operator === "<" ? "<" : "!") + name)?.reader?.take();
  }

  /** A record, or the result of a `getline` that found none. Few programs look at -1, so a refusal also warns. */
  *read(operator: string, name: string): Task<string | 0 | -1> {
    if (name === "") throw new Failure(`expression for \`${operator}' redirection has null string value`);
    const key = (operator === "<" ? "<" : "!") + name;
    const channel = this.#channels.get(key) ?? (yield* attempt(this.#openSource(operator, name)));
    if (channel instanceof Refused) this.#machine.warn(`cannot read from \`${name}': ${channel.message}`);
    if (channel instanceof SystemError) return this.#fail(channel.message);
    this.#channels.set(key, channel);
    const record = yield* attempt(channel.reader!.read());
    if (record instanceof ReadError) return this.#fail(record.message);
    if (record instanceof SystemError) throw record;
    return record ?? 0;
  }

  *#openSource(operator: string, name: string): Task<Channel> {
    if (operator === "<") {
      const input = yield* openInput(this.#process, name === "/dev/stdin" ? "-" : name);
      return { stream: input, reader: new RecordReader(this.#machine, input) };
    }
    const opened = yield* this.#pipe(name, 1);
    return { ...opened, reader: new RecordReader(this.#machine, new Input(this.#process, name, opened.stream)) };
  }

  #fail(message: string): -1 {
    this.#machine.variables.named("ERRNO").set(message);
    return -1;
  }

  *system(command: string): Task<number> {
    const child = yield* attempt(this.#spawn(command));
    if (child instanceof SystemError) throw new Failure(`cannot run \`${command}': ${child.message}`);
    return yield* this.#wait(child);
  }

  *#wait(child: Process): Task<number> {
    const status = yield* this.#process.wait(child);
    return child.endedBy === undefined ? status : 256 + child.endedBy;
  }

  *close(name: string): Task<number> {
    const key = [..."><|!"].map((direction) => direction + name).find((candidate) => this.#channels.has(candidate));
    if (key === undefined)
      return this.#standardWriter(name)
        ? yield* this.flush(name)
        : this.#fail("close of redirection that was never opened");
    yield* this.#process.stdout.flush();
    return yield* this.#closeChannel(key);
  }

  *#closeChannel(key: string): Task<number> {
    const channel = this.#channels.get(key)!;
    yield* this.#flushChannel(key, channel);
    this.#channels.delete(key);
    yield* channel.stream.close();
    return channel.child ? yield* this.#wait(channel.child) : 0;
  }

  *closeAll(): Task<void> {
    yield* this.flushFiles();
    for (const key of [...this.#channels.keys()].reverse()) yield* this.#closeChannel(key);
  }

  *#flushChannel(key: string, { writer }: Channel): Task<void> {
    const error = writer && (yield* this.#survivingBrokenPipe(writer.flush()));
    if (error && error.code !== "EPIPE") throw new Failure(`flush to "${key.slice(1)}" failed: ${error.message}`);
  }

  *flush(name: string): Task<number> {
    const keys = [`>${name}`, `|${name}`].filter((key) => this.#channels.has(key));
    for (const key of keys) yield* this.#flushChannel(key, this.#channels.get(key)!);
    if (name === "") yield* this.flushAll();
    else if (this.#standardWriter(name)) yield* this.standard.flush();
    else if (keys.length === 0) {
      this.#machine.warn(`fflush: \`${name}' is not an open file, pipe or co-process`);
      return -1;
    }
    return 0;
  }

  *flushFiles(): Task<void> {
    for (const [key, channel] of this.#channels) if (!channel.child) yield* this.#flushChannel(key, channel);
  }

  *flushAll(): Task<void> {
    yield* this.#machine.reportWarnings();
    yield* this.#process.stdout.flush();
    for (const [key, channel] of this.#channels) yield* this.#flushChannel(key, channel);
  }
}
