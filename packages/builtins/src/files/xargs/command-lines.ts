import { byteLength, done, type Process, type Task } from "@x/kernel";
import { Failure } from "@x/utility";
import type { Item } from "./items.ts";
import type { Jobs } from "./jobs.ts";

/** When a command line is complete, other than by being full. */
export type Grouping =
  | { readonly kind: "size" }
  | { readonly kind: "arguments" | "lines"; readonly count: number }
  | { readonly kind: "replace"; readonly marker: string };

export interface LineSettings {
  readonly grouping: Grouping;
  /** Counting a terminator for each argument. */
  readonly maxBytes: number;
  /** A group that does not fit is an error, not two commands. */
  readonly exact: boolean;
}

/** Gathers items into command lines, and starts each when it is complete. */
export class CommandLines {
  readonly #process: Process;
  readonly #jobs: Jobs;
  readonly #command: readonly string[];
  readonly #settings: LineSettings;
  readonly #room: number;
  #items: string[] = [];
  #bytes = 0;
  #lines = 0;

  constructor(process: Process, jobs: Jobs, command: readonly string[], settings: LineSettings) {
    this.#process = process;
    this.#jobs = jobs;
    this.#command = command;
    this.#settings = settings;
    this.#room = settings.maxBytes - sizeOf(command);
    if (this.#room < 0) throw new Failure("cannot fit single argument within argument list size limit");
  }

  *add({ text, endsLine }: Item): Task<void> {
    const { grouping, exact } = this.#settings;
    const size = byteLength(text) + 1;
    if (grouping.kind === "replace") return yield* this.#jobs.start(this.#substitute(grouping.marker, text));
    if (size > this.#room) {
      yield* this.flushBeforeFailure();
      throw new Failure("argument line too long");
    }
    if (this.#bytes + size > this.#room) {
      if (grouping.kind === "lines" || (exact && grouping.kind !== "size")) throw new Failure("argument list too long");
      yield* this.flush();
    }
    this.#items.push(text);
    this.#bytes += size;
    if (endsLine) this.#lines++;
    if (grouping.kind === "size") return;
    if ((grouping.kind === "lines" ? this.#lines : this.#items.length) >= grouping.count) yield* this.flush();
  }

  flush(): Task<void> {
    if (this.#items.length === 0) return done;
    const argv = this.#command.concat(this.#items);
    this.#items = [];
    this.#bytes = this.#lines = 0;
    return this.#jobs.start(argv);
  }

  /** Bad input does not cost the items before it, unless only whole groups may run. */
  flushBeforeFailure(): Task<void> {
    return this.#settings.exact || this.#settings.grouping.kind === "lines" ? done : this.flush();
  }

  #substitute(marker: string, item: string): string[] {
    const { maxBytes } = this.#settings;
    if (byteLength(item) >= maxBytes) throw new Failure("argument line too long");
    const argv = this.#command.map((word, index) => {
      if (index === 0) return word;
      const parts = word.split(marker);
      if (marker === "" || (parts.length - 1) * item.length >= maxBytes) throw new Failure("command too long");
      this.#process.budget.charge(parts.length);
      return parts.join(item);
    });
    if (sizeOf(argv) > maxBytes) throw new Failure("argument list too long");
    return argv;
  }
}

function sizeOf(words: readonly string[]): number {
  return words.reduce((total, word) => total + byteLength(word) + 1, 0);
}
