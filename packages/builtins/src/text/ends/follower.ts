import { attempt, type Process, SystemError, signals, type Task } from "@x/kernel";
import { Failure, type Input, quoteName, quoteNameIfNeeded, ReadError, tryInput, warn } from "@x/utility";
import { displayName, type Headers, inputMessages } from "./amounts.ts";

export interface FollowSettings {
  readonly byName: boolean;
  readonly retry: boolean;
  readonly pid: number | undefined;
  /** In seconds. */
  readonly interval: number | undefined;
}

interface Followed {
  readonly name: string;
  /** Absent while the file cannot be opened. */
  input: Input | undefined;
}

/** GNU's tail is told of changes at once, and scripts count on that, so this one looks often. */
const lookEveryMs = 20;

/** What `tail -f` does. */
export class Follower {
  readonly #process: Process;
  readonly #headers: Headers;
  readonly #settings: FollowSettings;
  readonly #files = new Set<Followed>();
  #lastPrinted: Followed | undefined;
  #status = 0;

  constructor(process: Process, headers: Headers, settings: FollowSettings) {
    this.#process = process;
    this.#headers = headers;
    this.#settings = settings;
  }

  *run(names: readonly string[], printTail: (input: Input) => Task<void>): Task<number> {
    const process = this.#process;
    const { byName, pid, interval = 1 } = this.#settings;
    if (byName && names.includes("-")) throw new Failure("cannot follow '-' by name");
    for (const name of names) yield* this.#begin(name, printTail);
    if (this.#files.size === 0 && this.#status === 0) return 0;

    while (this.#files.size > 0) {
      const writerEnded = Boolean(pid) && !process.processes().some((other) => other.pid === pid);
      for (const file of yield* this.#inOrderOfChange()) {
        yield* this.#printNew(file);
        if (byName || !file.input) yield* this.#checkName(file);
      }
      if (writerEnded) return this.#status;
      yield* process.sleep(Math.max(1, Math.min(lookEveryMs, interval * 1000)));
      if (process.descriptors.get(1)?.broken) {
        process.kill(process.pid, signals.PIPE);
        return 1;
      }
    }
    throw new Failure("no files remaining");
  }

  *#begin(name: string, printTail: (input: Input) => Task<void>): Task<void> {
    const file: Followed = { name, input: undefined };
    const input = yield* tryInput(this.#process, name);
    if (input instanceof SystemError) {
      yield* this.#complain(`${inputMessages.openError(name)}: ${input.message}`);
      if (this.#settings.retry) this.#files.add(file);
      return;
    }
    this.#lastPrinted = file;
    try {
      yield* printTail(input);
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      yield* this.#complain(`${inputMessages.readError(name)}: ${error.message}`);
      const verdict = this.#settings.retry ? "" : "; giving up on this name";
      yield* this.#complain(
        `${quoteNameIfNeeded(displayName(name))}: cannot follow end of this type of file${verdict}`,
      );
      if (this.#settings.retry) this.#files.add(file);
      return yield* input.close();
    }
    // POSIX has -f ignored for a pipe on standard input.
    if (name === "-" && (yield* input.stat()).type === "fifo") return;
    file.input = input;
    this.#files.add(file);
  }

  /** What was written first is printed first, as far as the files' times can tell. Ties favour the one being shown. */
  *#inOrderOfChange(): Task<Followed[]> {
    const times = new Map<Followed, number>();
    for (const file of this.#files) times.set(file, file.input ? (yield* file.input.stat()).mtime : 0);
    const shown = (file: Followed): number => Number(file === this.#lastPrinted);
    return [...this.#files].sort((a, b) => times.get(a)! - times.get(b)! || shown(b) - shown(a));
  }

  #complain(message: string): Task<void> {
    this.#status = 1;
    return warn(this.#process, message);
  }

  *#printNew(file: Followed): Task<void> {
    const { input, name } = file;
    if (!input) return;
    const { stream } = input;
    if (stream.path !== undefined && (yield* input.stat()).size < (yield* stream.seek(0, "current"))) {
      yield* warn(this.#process, `${quoteNameIfNeeded(displayName(name))}: file truncated`);
      yield* stream.seek(0);
    }
    while (stream.ready) {
      const chunk = yield* input.read();
      if (!chunk) break;
      if (this.#lastPrinted !== file) yield* this.#headers.print(name);
      this.#lastPrinted = file;
      yield* this.#process.stdout.write(chunk);
    }
  }

  /** Notices that the name has gone, come, or been given to another file. */
  *#checkName(file: Followed): Task<void> {
    const process = this.#process;
    const { input, name } = file;
    const named = yield* attempt(process.files.stat(name));
    if (!(named instanceof SystemError)) {
      const held = input && (yield* input.stat());
      if (held ? held.inode === named.inode && held.device === named.device : named.type === "directory") return;
    }
    const opened = named instanceof SystemError ? named : yield* this.#reopen(name, named.type === "directory");
    if (input) yield* input.close();
    file.input = opened instanceof SystemError ? undefined : opened;
    if (!(opened instanceof SystemError)) {
      yield* warn(process, `${quoteName(name)} has ${input ? "been replaced" : "appeared"};  following new file`);
      yield* this.#printNew(file);
    } else if (!this.#settings.retry) {
      yield* this.#complain(`${quoteNameIfNeeded(name)}: ${opened.message}`);
      this.#files.delete(file);
    } else if (input) yield* warn(process, `${quoteName(name)} has become inaccessible: ${opened.message}`);
  }

  *#reopen(name: string, isDirectory: boolean): Task<Input | SystemError> {
    return isDirectory ? new SystemError("EISDIR") : yield* tryInput(this.#process, name);
  }
}
