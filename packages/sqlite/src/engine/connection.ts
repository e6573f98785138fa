import { decode, encode } from "@x/kernel";
import type { Engine } from "./engine.ts";
import { addFunctions } from "./functions.ts";
import { showReal } from "./reals.ts";
import { addSeries } from "./series.ts";

export type Value =
  | { readonly type: "null" }
  | { readonly type: "integer" | "text"; readonly text: string }
  | { readonly type: "real"; readonly text: string; readonly number: number }
  | { readonly type: "blob"; readonly text: string; readonly bytes: Uint8Array };

export type Row = readonly Value[];

export interface Result {
  readonly columns: readonly string[];
  /** The statement runs as these are read. */
  readonly rows: Iterable<Row>;
}

export class SqlError extends Error {
  readonly stage: "prepare" | "step";
  readonly code: number;
  /** The statement, split where the fault is, if SQLite knows. */
  readonly context: readonly [before: string, after: string] | undefined;

  constructor(stage: SqlError["stage"], code: number, message: string, context?: SqlError["context"]) {
    super(message);
    this.stage = stage;
    this.code = code;
    this.context = context;
  }
}

/** The C functions that run for every row, without the library's conversions. */
type Exports = Record<
  `sqlite3_${"prepare_v2" | "step" | "reset" | "bind_text" | "bind_blob" | "error_offset" | `column_${"type" | "text" | "blob" | "bytes" | "double"}`}`,
  (...args: number[]) => number
>;

const busyTimeoutMs = 5000;
export const parameterTable = "temp.sqlite_parameters";

export class Connection {
  readonly pointer: number;
  readonly #engine: Engine;
  readonly #c: Exports;

  /** Throws a `SqlError`. */
  constructor(engine: Engine, name: string, readOnly = false) {
    const { capi, wasm } = engine.sqlite;
    this.#engine = engine;
    this.#c = wasm.exports as Exports;
    const access = readOnly ? capi.SQLITE_OPEN_READONLY : capi.SQLITE_OPEN_READWRITE | capi.SQLITE_OPEN_CREATE;
    const out = wasm.alloc(4);
    const code = capi.sqlite3_open_v2(name, out, access | capi.SQLITE_OPEN_URI, 0);
    this.pointer = wasm.peekPtr(out);
    if (code !== 0) throw this.failure("prepare", code);
    this.#configure();
    addFunctions(engine, this.pointer);
    addSeries(engine.sqlite, this.pointer);
  }

  /** Puts back the defaults of the native program where the WebAssembly build has others. */
  #configure(): void {
    const { sqlite, host } = this.#engine;
    const { capi } = sqlite;
    capi.sqlite3_db_config(this.pointer, capi.SQLITE_DBCONFIG_DQS_DML, 1, 0);
    capi.sqlite3_db_config(this.pointer, capi.SQLITE_DBCONFIG_DQS_DDL, 1, 0);
    capi.sqlite3_busy_timeout(this.pointer, busyTimeoutMs);
    const onProgress = (): number => {
      host.flushStale();
      return 0;
    };
    capi.sqlite3_progress_handler(this.pointer, 100_000, onProgress, 0);
    this.run("PRAGMA recursive_triggers = OFF; PRAGMA page_size = 4096");
  }

  get hasParameters(): boolean {
    return this.run("SELECT 1 FROM temp.sqlite_schema WHERE name = 'sqlite_parameters'").length > 0;
  }

  /** Each statement in turn. Read a result's rows before asking for the next. */
  *statements(sql: string, bindsParameters = false): Generator<Result> {
    for (const statement of this.#prepareEach(sql)) {
      const { capi } = this.#engine.sqlite;
      if (bindsParameters) this.#bindParameters(statement);
      const length = capi.sqlite3_column_count(statement);
      const columns = Array.from({ length }, (_, index) => capi.sqlite3_column_name(statement, index));
      yield { columns, rows: this.#rows(statement) };
    }
  }

  /** Gives a function that runs one statement with parameters, to `use`. */
  prepared(sql: string, use: (run: (parameters: readonly (string | undefined)[]) => Row[]) => void): void {
    const { capi } = this.#engine.sqlite;
    for (const statement of this.#prepareEach(sql)) {
      use((parameters) => {
        this.#c.sqlite3_reset(statement);
        parameters.forEach((text, index) => {
          if (text === undefined) capi.sqlite3_bind_null(statement, index + 1);
          else this.#c.sqlite3_bind_text(statement, index + 1, ...this.#allocate(text), capi.SQLITE_WASM_DEALLOC);
        });
        return [...this.#rows(statement)];
      });
    }
  }

  /** Runs SQL, and gives its rows as text, with NULL as the empty string. */
  run(sql: string): string[][] {
    const found: string[][] = [];
    for (const { rows } of this.statements(sql)) {
      for (const row of rows) found.push(row.map((value) => (value.type === "null" ? "" : value.text)));
    }
    return found;
  }

  close(): void {
    this.#engine.sqlite.capi.sqlite3_close_v2(this.pointer);
  }

  failure(stage: SqlError["stage"], code: number, context?: SqlError["context"]): SqlError {
    const cause = this.#engine.storage.takeFailure();
    const message = this.#engine.sqlite.capi.sqlite3_errmsg(this.pointer);
    return new SqlError(stage, code & 255, cause ? `${message}: ${cause}` : message, context);
  }

  /** Gives each parameter the value that `.parameter` has set, if any. */
  #bindParameters(statement: number): void {
    const { capi } = this.#engine.sqlite;
    const count = capi.sqlite3_bind_parameter_count(statement);
    if (count === 0 || !this.hasParameters) return;
    for (const lookup of this.#prepareEach(`SELECT value FROM ${parameterTable} WHERE key = ?`)) {
      for (let index = 1; index <= count; index++) {
        const name = capi.sqlite3_bind_parameter_name(statement, index) ?? `?${index}`;
        this.#c.sqlite3_reset(lookup);
        this.#c.sqlite3_bind_text(lookup, 1, ...this.#allocate(name), capi.SQLITE_WASM_DEALLOC);
        if (this.#c.sqlite3_step(lookup) === capi.SQLITE_ROW) this.#bindCopy(statement, index, lookup);
      }
    }
  }

  /** This build of SQLite does not export `sqlite3_bind_value`. */
  #bindCopy(statement: number, index: number, row: number): void {
    const { capi } = this.#engine.sqlite;
    const value = this.#value(row, 0);
    if (value.type === "integer") capi.sqlite3_bind_int64(statement, index, BigInt(value.text));
    else if (value.type === "real") capi.sqlite3_bind_double(statement, index, value.number);
    else if (value.type !== "null") {
      const bind = value.type === "text" ? this.#c.sqlite3_bind_text : this.#c.sqlite3_bind_blob;
      bind(statement, index, ...this.#allocate(value.text), capi.SQLITE_WASM_DEALLOC);
    }
  }

  /** A C string with two pointers' worth of room after it. */
  #allocate(text: string): [pointer: number, length: number] {
    const { wasm } = this.#engine.sqlite;
    const bytes = encode(text);
    const pointer = wasm.alloc(bytes.length + 16);
    wasm.heap8u().set(bytes, pointer);
    wasm.heap8u()[pointer + bytes.length] = 0;
    return [pointer, bytes.length];
  }

  *#prepareEach(sql: string): Generator<number> {
    const { capi, wasm } = this.#engine.sqlite;
    const [start, length] = this.#allocate(sql.replaceAll("\0", " "));
    const out = (start + length + 4) & ~3;
    const textOf = (from: number, to: number): string => decode(wasm.heap8u().subarray(from, to));
    try {
      for (let position = start; position < start + length; position = wasm.peekPtr(out + 4)) {
        while (/\s/.test(textOf(position, position + 1))) position++;
        const code = this.#c.sqlite3_prepare_v2(this.pointer, position, -1, out, out + 4);
        if (code !== 0) {
          const fault = position + this.#c.sqlite3_error_offset(this.pointer);
          throw this.failure(
            "prepare",
            code,
            fault < position ? undefined : [textOf(position, fault), textOf(fault, start + length)],
          );
        }
        const statement = wasm.peekPtr(out);
        try {
          if (statement) yield statement;
        } finally {
          capi.sqlite3_finalize(statement);
        }
      }
    } finally {
      wasm.dealloc(start);
    }
  }

  *#rows(statement: number): Generator<Row> {
    const { capi } = this.#engine.sqlite;
    for (let count: number | undefined; ; ) {
      const code = this.#c.sqlite3_step(statement);
      if (code === capi.SQLITE_DONE) return;
      if (code !== capi.SQLITE_ROW) throw this.failure("step", code);
      count ??= capi.sqlite3_column_count(statement);
      const row: Value[] = [];
      for (let index = 0; index < count; index++) row.push(this.#value(statement, index));
      yield row;
    }
  }

  #value(statement: number, index: number): Value {
    const { capi, wasm } = this.#engine.sqlite;
    const c = this.#c;
    const type = c.sqlite3_column_type(statement, index);
    if (type === capi.SQLITE_NULL) return { type: "null" };
    if (type === capi.SQLITE_FLOAT) {
      const number = c.sqlite3_column_double(statement, index);
      return { type: "real", text: showReal(number), number };
    }
    const start = c.sqlite3_column_text(statement, index);
    const size = c.sqlite3_column_bytes(statement, index);
    const bytes = wasm.heap8u().subarray(start, start + size);
    const text = decode(bytes);
    if (type === capi.SQLITE_BLOB) return { type: "blob", text, bytes: bytes.slice() };
    return { type: type === capi.SQLITE_INTEGER ? "integer" : "text", text };
  }
}
