import {
  attempt,
  BufferedWriter,
  type Data,
  done,
  type Process,
  SystemError,
  type Task,
  turn,
  type Writer,
} from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  formatCsvRow,
  integer,
  type OptionTable,
  type OptionValues,
  parsed,
  requireOperands,
  text,
  UsageFailure,
  type Utility,
} from "@x/utility";
import { type Dialect, delimiterOfName, type Row, Table } from "./table.ts";

export function parseDelimiter(argument: string): string {
  if (argument === "\\t") return "\t";
  if (argument.length !== 1 || '"\r\n'.includes(argument))
    throw new UsageFailure("the delimiter must be one character, and not a quote or a newline");
  return argument;
}

const sharedOptions = {
  noHeaders: flag("-n, --no-headers", "the first row is data; name columns by index"),
  delimiter: parsed(
    "-d, --delimiter=CHARACTER",
    "the input's delimiter; a comma, a semicolon or a tab is detected",
    parseDelimiter,
  ),
  output: text("-o, --output=FILE", "write to FILE, once all has gone well"),
};

export function selectOption(purpose: string) {
  return text("-s, --select=COLUMNS", `the columns to ${purpose}`, { default: "*" });
}

export function limitOption(help: string, initial = Number.POSITIVE_INFINITY) {
  return integer("-l, --limit=N", help, { default: initial, min: 0, invalid: "invalid limit" });
}

/** A subcommand's inputs and output. */
export class Job {
  readonly process: Process;
  readonly dialect: Dialect;
  #path: string | undefined;
  readonly #delimiter: string;
  readonly #writer: BufferedWriter;
  readonly #kept: Data[] = [];

  constructor(process: Process, dialect: Dialect, path: string | undefined) {
    this.process = process;
    this.dialect = dialect;
    this.#path = path === "-" ? undefined : path;
    this.#delimiter = delimiterOfName(path ?? "") ?? ",";
    const keeper: Writer = {
      write: (data) => {
        process.hold(data.length);
        this.#kept.push(data);
        return done;
      },
    };
    this.#writer = this.#path === undefined ? process.stdout : new BufferedWriter(keeper);
  }

  open(name = "-"): Task<Table> {
    return Table.open(this.process, name, this.dialect);
  }

  /** The argument of `-o`, for a subcommand that writes nothing there itself. */
  takePath(): string | undefined {
    const path = this.#path;
    this.#path = undefined;
    return path;
  }

  print(text: string): Task<void> {
    return this.#writer.write(text);
  }

  write(row: Row): Task<void> {
    return this.print(formatCsvRow(row, this.#delimiter));
  }

  /** Writes names that came from the input, if it had any. */
  writeHeaders(headers: Row): Task<void> {
    return this.dialect.noHeaders || headers.length === 0 ? done : this.write(headers);
  }

  *writeAll(rows: Iterable<Row>): Task<void> {
    for (const row of rows) {
      yield* this.write(row);
      if (this.process.budget.tick(row.length)) yield turn;
    }
  }

  /** The file is opened only now, so it may be one of the inputs. */
  *finish(): Task<void> {
    if (this.#path === undefined) return;
    yield* this.#writer.flush();
    const stream = yield* attempt(this.process.files.open(this.#path, "write"));
    if (stream instanceof SystemError) throw new Failure(`${this.#path}: ${stream.message}`);
    for (const chunk of this.#kept) yield* stream.write(chunk);
    yield* stream.close();
  }
}

interface Subcommand<Options extends OptionTable> {
  readonly name: string;
  readonly summary: string;
  /** The operands, as `--help` shows them. */
  readonly usage: string;
  readonly operands: readonly [fewest: number, most: number];
  readonly options: Options;
  readonly notes?: string;
  run(job: Job, options: OptionValues<Options>, operands: string[]): Task<void>;
}

export function defineSubcommand<Options extends OptionTable>(subcommand: Subcommand<Options>): Utility {
  return defineUtility({
    ...subcommand,
    name: `xan ${subcommand.name}`,
    usage: `[OPTION]... ${subcommand.usage}`,
    version: "(nacre)",
    options: { ...subcommand.options, ...sharedOptions },
    *run(process, options, operands) {
      requireOperands(operands, ...subcommand.operands);
      const shared = options as OptionValues<typeof sharedOptions>;
      const job = new Job(process, shared, shared.output);
      yield* subcommand.run(job, options as OptionValues<Options>, operands);
      yield* job.finish();
      return 0;
    },
  });
}
