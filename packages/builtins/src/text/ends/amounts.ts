import type { Process, Task } from "@x/kernel";
import {
  Failure,
  flag,
  type Input,
  type InputMessages,
  lastOf,
  type Option,
  parsed,
  parseSize,
  quote,
  quoteName,
} from "@x/utility";

/** How much of a file `head` or `tail` is to print. */
export interface Amount {
  readonly unit: "lines" | "bytes";
  readonly count: number;
  readonly sign: "+" | "-" | "";
}

function parseAmount(argument: string, unit: Amount["unit"]): Amount {
  const sign = argument[0] === "+" || argument[0] === "-" ? argument[0] : "";
  const digits = sign === "-" ? argument.slice(1) : argument;
  const count = digits.includes("-") ? undefined : parseSize(digits);
  if (count !== undefined && count <= 2 ** 64) return { unit, count, sign };
  const cause = count === undefined ? "" : ": Value too large for defined data type";
  throw new Failure(`invalid number of ${unit}: ${quote(digits)}${cause}`);
}

export function amount(unit: Amount["unit"], spelling: string, help: string): Option<Amount | undefined> {
  return parsed(spelling, help, (argument) => parseAmount(argument, unit), { group: "amount" });
}

export const tenLines: Amount = { unit: "lines", count: 10, sign: "" };

export const headers = /* @__PURE__ */ lastOf({
  never: flag("-q, --quiet, --silent", "never print file names"),
  always: flag("-v, --verbose", "always print file names"),
});

export function displayName(name: string): string {
  return name === "-" ? "standard input" : name;
}

export const inputMessages: Required<InputMessages> = {
  openError: (name) => `cannot open ${quoteName(name)} for reading`,
  readError: (name) => `error reading ${quoteName(displayName(name))}`,
};

/** Prints `==> name <==` above each file's part of the output. */
export class Headers {
  readonly #process: Process;
  readonly #wanted: boolean;
  #gap = "";

  constructor(process: Process, when: "always" | "never" | undefined, files: number) {
    this.#process = process;
    this.#wanted = when === "always" || (when === undefined && files > 1);
  }

  /** Makes `copy` print its input's name first, if that is wanted. */
  above(copy: (input: Input) => Task<void>): (input: Input) => Task<void> {
    return this.#wanted ? (input) => this.#printBoth(input, copy) : copy;
  }

  *#printBoth(input: Input, copy: (input: Input) => Task<void>): Task<void> {
    yield* this.print(input.name);
    yield* copy(input);
  }

  *print(name: string): Task<void> {
    if (!this.#wanted) return;
    yield* this.#process.stdout.write(`${this.#gap}==> ${displayName(name)} <==\n`);
    this.#gap = "\n";
  }
}
