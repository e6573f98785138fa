import type { Address } from "../syntax/program.ts";
import type { Machine } from "./machine.ts";

export type Test = (machine: Machine) => boolean;

/** For `$`, the input must have been looked at first. */
export function compileAddress(address: Address): Test {
  switch (address.kind) {
    case "line":
      return ({ input }) => input.number === address.line;
    case "every":
      return ({ input }) => input.number >= address.first && (input.number - address.first) % address.step === 0;
    case "last":
      return ({ input }) => input.ended;
    case "regex":
      return (machine) => machine.use(address.regex).test(machine.pattern, machine.budget);
    case "count":
    case "multiple":
      return () => true;
  }
}

/** Two addresses, and whether the input is between them. */
export class Range {
  active = false;
  /** A range from a numbered line opens once, at the first line that it sees from there on. */
  #spent = false;
  #lastLine = 0;
  readonly #from: Address;
  readonly #to: Address;
  readonly #starts: Test;
  readonly #ends: Test;

  constructor(from: Address, to: Address) {
    this.#from = from;
    this.#to = to;
    this.#starts = compileAddress(from);
    this.#ends = compileAddress(to);
    this.reset();
  }

  reset(): void {
    this.active = this.#from.kind === "line" && this.#from.line === 0;
    this.#spent = this.active;
  }

  includes(machine: Machine): boolean {
    const line = machine.input.number;
    const to = this.#to;
    if (!this.active) {
      const from = this.#from;
      if (from.kind === "line" ? this.#spent || line < from.line : !this.#starts(machine)) return false;
      this.#spent = true;
      this.active = true;
      if (to.kind === "regex") return true;
      if (to.kind === "count") this.#lastLine = line + to.amount;
      if (to.kind === "multiple") this.#lastLine = to.amount === 0 ? line : line + to.amount - (line % to.amount);
      if (to.kind === "line" && line > to.line) {
        this.active = false;
        return from.kind !== "line" || line === from.line;
      }
    }
    if (to.kind === "line") {
      this.active = line < to.line;
      return line <= to.line;
    }
    this.active = to.kind === "count" || to.kind === "multiple" ? line < this.#lastLine : !this.#ends(machine);
    return true;
  }
}
