import { Failure } from "@x/utility";
import { Cell, keyOfText, type Owner } from "./cells.ts";
import type { Machine } from "./machine.ts";
import { patternSplitter, type Splitter, separatorSplitter, splitCsv, widthSplitter } from "./splitting.ts";
import { InputText, isTrue, toNumber, type Value } from "./values.ts";

/** A variable whose changes the machine must hear of. It is told beforehand. */
class WatchedCell extends Cell {
  readonly #willChange: (value: Value) => void;

  constructor(owner: Owner, willChange: (value: Value) => void) {
    super(owner);
    this.#willChange = willChange;
  }

  override set(value: Value): void {
    this.#willChange(value);
    super.set(value);
  }
}

class FieldCount extends Cell {
  readonly #machine: Machine;
  /** What was last assigned keeps its type, for as long as the fields that it counted last. */
  #assigned: { value: Value; fields: string[]; count: number } | undefined;

  constructor(machine: Machine) {
    super({ name: "NF", process: machine.process });
    this.#machine = machine;
    this.content = 0;
  }

  override get(): Value {
    const { record } = this.#machine;
    const { count } = record;
    const assigned = this.#assigned;
    return assigned?.count === count && assigned.fields === record.fields ? assigned.value : count;
  }

  override set(value: Value): void {
    const { record } = this.#machine;
    record.resize(Math.trunc(toNumber(value)));
    this.#assigned = { value, fields: record.fields, count: record.fields.length };
  }
}

type SplitRule = "FS" | "FPAT" | "FIELDWIDTHS";

/** The global variables, with those that awk itself defines. */
export class Variables {
  readonly NR: Cell;
  readonly FNR: Cell;
  readonly RS: Cell;
  readonly RT: Cell;
  readonly OFS: Cell;
  readonly ORS: Cell;
  readonly OFMT: Cell;
  readonly CONVFMT: Cell;
  readonly SUBSEP: Cell;
  /** The names that awk defines, which no function or parameter may have. */
  readonly reserved: ReadonlySet<string>;
  readonly #machine: Machine;
  readonly #cells = new Map<string, Cell>();
  #rule: SplitRule = "FS";
  #splitter: Splitter | undefined;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.NR = this.#define("NR", 0);
    this.FNR = this.#define("FNR", 0);
    this.RS = this.#define("RS", "\n", () => this.#splitBy(this.#rule));
    this.RT = this.#define("RT", "");
    this.OFS = this.#define("OFS", " ", () => machine.record.text);
    this.ORS = this.#define("ORS", "\n");
    this.OFMT = this.#define("OFMT", "%.6g");
    this.CONVFMT = this.#define("CONVFMT", "%.6g");
    this.SUBSEP = this.#define("SUBSEP", "\x1c");
    this.#define("FS", " ", () => this.#splitBy("FS"));
    this.#define("FPAT", "[^[:space:]]+", () => this.#splitBy("FPAT"));
    this.#define("FIELDWIDTHS", "", () => this.#splitBy("FIELDWIDTHS"));
    this.#define("IGNORECASE", 0, (value) => {
      machine.setIgnoreCase(isTrue(value));
      this.#splitBy(this.#rule);
    });
    for (const name of ["FILENAME", "ERRNO"]) this.#define(name, "");
    for (const name of ["RSTART", "RLENGTH", "ARGC", "ARGIND"]) this.#define(name, 0);
    for (const name of ["ARGV", "ENVIRON", "PROCINFO"]) this.#define(name, undefined).array();
    this.#cells.set("NF", new FieldCount(machine));
    this.reserved = new Set(this.#cells.keys());
    this.#describeProcess();
  }

  named(name: string): Cell {
    if (name === "SYMTAB" || name === "FUNCTAB") throw new Failure(`${name} is not supported`);
    return this.#cells.get(name) ?? this.#define(name, undefined);
  }

  textOf(name: string): string {
    return this.#machine.text(this.named(name).get());
  }

  get splitter(): Splitter {
    this.#splitter ??= this.#makeSplitter();
    return this.#splitter;
  }

  #makeSplitter(): Splitter {
    const machine = this.#machine;
    const text = this.textOf(this.#rule);
    if (machine.csv) return (record) => splitCsv(record, machine.budget);
    if (this.#rule === "FS") return separatorSplitter(machine, text, this.textOf("RS") === "");
    return this.#rule === "FPAT" ? patternSplitter(machine.regex(text), machine.budget) : widthSplitter(text);
  }

  #splitBy(rule: SplitRule): void {
    this.#rule = rule;
    this.#splitter = undefined;
    this.named("PROCINFO").array().at("FS").set(rule);
  }

  #define(name: string, value: Value, willChange?: (value: Value) => void): Cell {
    const owner = { name, process: this.#machine.process };
    const cell = willChange ? new WatchedCell(owner, willChange) : new Cell(owner);
    cell.content = value;
    if (typeof value === "string") owner.process.hold(value.length);
    this.#cells.set(name, cell);
    return cell;
  }

  #describeProcess(): void {
    const { process, csv } = this.#machine;
    const environment = this.named("ENVIRON").array();
    for (const [name, text] of process.env)
      environment.at(keyOfText(name)).set(new InputText(this.#machine.ingest(text)));
    const facts = {
      FS: "FS",
      pid: process.pid,
      ppid: process.parentPid,
      version: gawkVersion,
      strftime: "%a %b %e %H:%M:%S %Z %Y",
      ...(csv && { CSV: 1 }),
    };
    for (const [name, value] of Object.entries(facts)) this.named("PROCINFO").array().at(name).set(value);
  }
}

/** The release of gawk whose answers this awk gives. */
export const gawkVersion = "5.2.1";
