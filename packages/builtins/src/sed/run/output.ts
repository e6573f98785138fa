import { type Data, done, type Task, type Writer } from "@x/kernel";

/** Where lines go. One that came without a delimiter goes without, unless something follows it. */
export class Output implements Writer {
  readonly #writer: Writer;
  readonly #delimiter: string;
  #owed = "";

  constructor(writer: Writer, delimiter: string) {
    this.#writer = writer;
    this.#delimiter = delimiter;
  }

  line(text: string, terminated = true): Task<void> {
    const owed = this.#owed;
    this.#owed = terminated ? "" : this.#delimiter;
    return this.#writer.write(terminated ? owed + text + this.#delimiter : owed + text);
  }

  /** Ends a line that had no delimiter. */
  endLine(): Task<void> {
    const owed = this.#owed;
    this.#owed = "";
    return owed === "" ? done : this.#writer.write(owed);
  }

  /** Writes data as it is, from the start of a line. */
  *write(data: Data): Task<void> {
    yield* this.endLine();
    yield* this.#writer.write(data);
  }
}
