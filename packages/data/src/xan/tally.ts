import { compareText, type Process } from "@x/kernel";
import { sizeOfRow } from "./table.ts";

/** How often each text has been seen. Distinct texts count against the memory limit. */
export class Tally {
  readonly counts = new Map<string, number>();
  readonly #process: Process;

  constructor(process: Process) {
    this.#process = process;
  }

  /** Gives the text's new count. */
  add(text: string): number {
    const count = (this.counts.get(text) ?? 0) + 1;
    if (count === 1) this.#process.hold(sizeOfRow([text]));
    this.counts.set(text, count);
    return count;
  }

  /** The commonest first, and ties in the order of their texts. */
  ranked(): [text: string, count: number][] {
    this.#process.budget.charge(this.counts.size * 4);
    return [...this.counts].sort((left, right) => right[1] - left[1] || compareText(left[0], right[0]));
  }
}
