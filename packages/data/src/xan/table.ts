import { type Process, patiently, type Stat, SystemError, type Task, toTask, turn } from "@x/kernel";
import { CsvError, CsvParser, Failure, type Input, TextReader, tryInput, warn } from "@x/utility";
import { encodingFault } from "../encoding.ts";

export type Row = readonly string[];

type Visit = (row: Row, index: number) => Task<void> | undefined;

export interface Dialect {
  readonly delimiter: string | undefined;
  readonly noHeaders: boolean;
  /** Lets rows differ in length. */
  readonly flexible?: boolean;
}

/** What a string costs beyond its characters. */
const cellOverhead = 32;
/** What an array costs beyond its cells, with its place in a list that is copied as it grows. */
const rowOverhead = 96;

export function sizeOfRow(row: Row): number {
  return row.reduce((size, cell) => size + cell.length + cellOverhead, rowOverhead);
}

export function delimiterOfName(name: string): string | undefined {
  return /\.(tsv|tab)$/.test(name) ? "\t" : name.endsWith(".psv") ? "|" : undefined;
}

export function* openFile(process: Process, name: string): Task<Input> {
  const input = yield* tryInput(process, name);
  if (input instanceof SystemError) throw new Failure(`${name}: ${input.message}`);
  return input;
}

/** A CSV input whose first row has been read. All its rows have the same length. */
export class Table {
  /** The columns' names, or their indices under `--no-headers`. There are none if the input is empty. */
  headers: Row = [];
  readonly name: string;
  #stat: Stat | undefined;
  readonly #process: Process;
  readonly #input: Input;
  readonly #reader: TextReader;
  readonly #parser: CsvParser;
  #pending: Row[] = [];
  #ended = false;
  #warned = false;
  /** Whether there has been a row so long that work on it should give way. */
  #hasLongRows = false;
  #index = 0;

  private constructor(process: Process, input: Input, { delimiter, flexible }: Dialect) {
    this.name = input.name === "-" ? "standard input" : input.name;
    this.#process = process;
    this.#input = input;
    this.#reader = new TextReader(process, input);
    this.#parser = new CsvParser(process.budget, { delimiter: delimiter ?? delimiterOfName(input.name), flexible });
  }

  static *open(process: Process, name: string, dialect: Dialect): Task<Table> {
    const table = new Table(process, yield* openFile(process, name), dialect);
    table.#stat = yield* table.#input.stat();
    yield* table.#fill();
    table.headers =
      (dialect.noHeaders ? table.#pending[0]?.map((_, index) => `${index}`) : table.#pending.shift()) ?? [];
    return table;
  }

  isReadFrom({ type, device, inode }: Stat): boolean {
    return type === "file" && this.#stat?.device === device && this.#stat.inode === inode;
  }

  *#fill(): Task<void> {
    for (let reads = 1; this.#pending.length === 0 && !this.#ended; reads++) {
      this.#hasLongRows ||= reads > 4;
      try {
        const text = yield* this.#reader.read();
        const fault = text && encodingFault(text, this.#parser.line);
        if (fault) throw new CsvError(fault);
        this.#ended = text === undefined;
        this.#pending = text === undefined ? this.#parser.end() : this.#parser.push(text);
      } catch (error) {
        throw error instanceof CsvError || error instanceof SystemError
          ? new Failure(`${this.name}: ${error.message}`)
          : error;
      }
      if (this.#ended) yield* this.#input.close();
      yield* this.#noteHollowRows();
    }
  }

  /** A row of delimiters alone may be a spreadsheet's padding or real data, so it is kept, and mentioned. */
  *#noteHollowRows(): Task<void> {
    if (this.#warned || !this.#pending.some((row) => row.length > 1 && row.every((cell) => cell === ""))) return;
    this.#warned = true;
    yield* warn(
      this.#process,
      `${this.name}: a row has only empty cells and counts as data; 'xan search -N' drops such rows`,
    );
  }

  /** The next rows, or `undefined` at the end. */
  *batch(): Task<Row[] | undefined> {
    yield* this.#fill();
    const rows = this.#pending;
    this.#pending = [];
    return rows.length > 0 ? rows : undefined;
  }

  /** Visits each row `patiently`, until `isDone`. A failure is given the row's number. */
  *each(visit: Visit, isDone = () => false): Task<void> {
    while (!isDone()) {
      const rows = yield* this.batch();
      if (!rows) return;
      for (const row of rows) {
        if (isDone()) return;
        const waiting = this.#hasLongRows ? this.#visitPatiently(visit, row) : this.#visit(visit, row);
        if (waiting) yield* waiting;
        this.#index++;
        if (this.#process.budget.tick(row.length)) yield turn;
      }
    }
  }

  *#visitPatiently(visit: Visit, row: Row): Task<void> {
    const { waiting } = yield* toTask(patiently(this.#process.budget, () => ({ waiting: this.#visit(visit, row) })));
    if (waiting) yield* waiting;
  }

  #visit(visit: Visit, row: Row): Task<void> | undefined {
    try {
      return visit(row, this.#index);
    } catch (error) {
      throw error instanceof Failure ? new Failure(`${this.name}: row ${this.#index + 1}: ${error.message}`) : error;
    }
  }

  /** Every row, made into an item. They count against the memory limit. */
  *collect<T>(make: (row: Row) => T): Task<T[]> {
    const items: T[] = [];
    yield* this.each((row) => {
      // A row that grew cell by cell has room to spare, which a copy has not.
      items.push(make(row.slice()));
      this.#process.hold(sizeOfRow(row));
    });
    return items;
  }
}

export function requireSameColumns(table: Table, first: Table): Table {
  if (JSON.stringify(table.headers) === JSON.stringify(first.headers)) return table;
  throw new Failure(`${table.name} has the columns ${table.headers}, but ${first.name} has ${first.headers}`);
}
