import { HostError, type HostLine } from "@x/bridge/guest";
import { ChunkDecoder, chunkSize } from "@x/kernel";
import { Connection, SqlError } from "../engine/connection.ts";
import type { Engine } from "../engine/engine.ts";
import type { Job } from "../job.ts";
import { quoteNameIfNeeded } from "./literals.ts";
import { Format } from "./modes/format.ts";
import { type Printer, render } from "./modes/render.ts";

/** Ends the program. */
export class Exit {
  readonly status: number;

  constructor(status: number) {
    this.status = status;
  }
}

/** A dot command's failure. */
export class CommandError extends Error {}

/** The state of one `sqlite3`. */
export class Session implements Printer {
  readonly engine: Engine;
  readonly host: HostLine;
  readonly job: Job;
  readonly format = new Format();
  bail = false;
  echo = false;
  showsChanges = false;
  /** How many more commands write to the file of `.once`. */
  onceRemaining = 0;
  /** How deep `.read` is. */
  depth = 0;
  #source: { readonly name: string; readonly readOnly: boolean };
  #connection: Connection | undefined;
  #output = 1;

  constructor(engine: Engine, job: Job) {
    this.engine = engine;
    this.host = engine.host;
    this.job = job;
    this.#source = { name: job.database, readOnly: job.options.some(({ key }) => key === "readonly") };
  }

  /** Opened when it is first needed. */
  get database(): Connection {
    const { name, readOnly } = this.#source;
    try {
      this.#connection ??= new Connection(this.engine, name, readOnly);
      return this.#connection;
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      this.warn(`Error: unable to open database "${name}": ${error.message}`);
      throw new Exit(1);
    }
  }

  open(name: string, readOnly: boolean): void {
    this.#connection?.close();
    this.#connection = undefined;
    this.#source = { name, readOnly };
  }

  readonly print = (text: string): void => this.host.print(this.#output, text);
  readonly hold = (bytes: number): void => this.engine.storage.hold(bytes);
  readonly quoteName = (name: string): string => quoteNameIfNeeded(this.engine.sqlite, name);

  warn(message: string): void {
    this.host.print(2, `${message}\n`);
  }

  /** Sends output to a file, or with none back to standard output. */
  redirect(path = "stdout"): void {
    if (this.#output > 2) this.host.call("close", this.#output);
    this.#output = 1;
    this.onceRemaining = 0;
    if (path !== "stdout") this.#output = path === "stderr" ? 2 : this.#openFile(path, "write");
  }

  /** Throws a `SqlError`. */
  execute(sql: string): void {
    for (const result of this.database.statements(sql, true)) render(result, this);
  }

  /** The text of a file, or of standard input, as it arrives. */
  *read(path?: string): Generator<string> {
    const descriptor = path === undefined ? 0 : this.#openFile(path, "read");
    const decoder = new ChunkDecoder();
    try {
      for (let first = true; ; first = false) {
        const { bytes } = this.host.request("read", [descriptor, chunkSize]);
        if (!bytes) break;
        yield first ? decoder.push(bytes).replace(/^\ufeff/, "") : decoder.push(bytes);
      }
      yield decoder.end();
    } finally {
      if (path !== undefined) this.host.call("close", descriptor);
    }
  }

  #openFile(path: string, how: "read" | "write"): number {
    if (path.startsWith("|")) throw new CommandError("pipes are not supported; use the shell's, with /dev/stdin");
    try {
      return this.host.call("open", path, how);
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      throw new CommandError(`cannot open "${path}"${error.code === "ENOENT" ? "" : `: ${error.message}`}`);
    }
  }
}
