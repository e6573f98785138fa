import { done, type Process, type Task, turn } from "@x/kernel";
import { type Colors, defaultColors, type Layout, Printer } from "../json/printer.ts";
import { raise } from "../values/errors.ts";
import type { Value } from "../values/value.ts";
import type { JqOptions } from "./options.ts";

/** `undefined` if the setting is malformed. */
export function parseColors(setting = ""): Colors | undefined {
  if (!/^[\d;:]*$/.test(setting)) return undefined;
  const given = setting === "" ? [] : setting.replace(/:$/, "").split(":");
  return Object.fromEntries(
    Object.entries(defaultColors).map(([role, code], position) => [role, given[position] ?? code]),
  ) as Colors;
}

function indentOf({ compact, tab, indent }: JqOptions): string | undefined {
  if (compact) return undefined;
  return tab || indent < 0 ? "\t" : " ".repeat(indent);
}

/** Prints results as jq's options say. */
export class Output {
  readonly #process: Process;
  readonly #options: JqOptions;
  readonly #layout: Layout;
  readonly #raw: boolean;
  readonly #terminator: string;

  constructor(process: Process, options: JqOptions, colors: Colors | undefined) {
    const { raw, rawZero, join, ascii, sortKeys } = options;
    this.#process = process;
    this.#options = options;
    this.#layout = { indent: indentOf(options), ascii, sortKeys, colors };
    this.#raw = (raw || rawZero || join) && !ascii;
    this.#terminator = join ? "" : "\n";
    if (rawZero) this.#terminator = "\0";
  }

  write(value: Value): Task<void> {
    const { stdout, budget } = this.#process;
    if (this.#raw && typeof value === "string") {
      if (this.#options.rawZero && value.includes("\0"))
        raise("Cannot dump a string containing NUL with --raw-output0 option");
      budget.charge(value.length >> 6);
      return this.#finish(value);
    }
    const printer = new Printer(value, this.#layout);
    const start = (this.#options.sequence ? "\x1e" : "") + printer.next();
    budget.charge(start.length >> 3);
    return printer.finished ? this.#finish(start) : this.#writePieces(stdout.write(start), printer);
  }

  #finish(text: string): Task<void> {
    const writing = this.#process.stdout.write(text + this.#terminator);
    return this.#options.unbuffered ? this.#flushAfter(writing) : writing;
  }

  *#flushAfter(writing: Task<void>): Task<void> {
    yield* writing;
    yield* this.#process.stdout.flush();
  }

  *#writePieces(writing: Task<void>, printer: Printer): Task<void> {
    if (writing !== done) yield* writing;
    while (!printer.finished) {
      const piece = printer.next();
      yield* this.#process.stdout.write(piece);
      if (this.#process.budget.tick(piece.length >> 3)) yield turn;
    }
    yield* this.#finish("");
  }
}
