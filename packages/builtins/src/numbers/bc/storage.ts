import type { Process } from "@x/kernel";
import { type Decimal, zero } from "./decimals.ts";
import { bitLength, isSmall } from "./integers.ts";

/** An array. A variable is one that has only the element 0. */
export type Cells = Map<number, Decimal>;

/** Variables, and arrays under their names with `[]`. Scope is dynamic: a call hides names until it returns. */
export class Storage {
  readonly #process: Process;
  readonly #names = new Map<string, Cells>();

  constructor(process: Process) {
    this.#process = process;
  }

  cells(name: string): Cells {
    let cells = this.#names.get(name);
    if (!cells) {
      cells = new Map();
      this.#process.hold(200);
      this.#names.set(name, cells);
    }
    return cells;
  }

  set(cells: Cells, index: number, value: Decimal): Cells {
    this.#process.budget.require("maxArrayElements", cells.size);
    this.#process.hold(sizeOf(value) - sizeOf(cells.get(index)));
    return cells.set(index, value);
  }

  get(cells: Cells, index: number): Decimal {
    return cells.get(index) ?? zero;
  }

  copy(source: Cells): Cells {
    const cells: Cells = new Map();
    this.#process.budget.charge(source.size);
    for (const [index, value] of source) this.set(cells, index, value);
    return cells;
  }

  /** Gives a name to these cells, and returns what undoes that. Cells that are `shared` outlive the name. */
  bind(name: string, cells: Cells, shared: boolean): () => void {
    const hidden = this.cells(name);
    this.#names.set(name, cells);
    return () => {
      if (!shared) for (const value of cells.values()) this.#process.hold(-sizeOf(value));
      this.#names.set(name, hidden);
    };
  }
}

function sizeOf(value: Decimal | undefined): number {
  if (!value) return 0;
  return isSmall(value.units) ? 96 : 96 + (bitLength(value.units) >> 3);
}
