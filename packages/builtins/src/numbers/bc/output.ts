import type { Process, Task } from "@x/kernel";

const defaultLineLength = 70;

/** Breaks long lines with a backslash. */
export class Output {
  readonly #process: Process;
  readonly #width: number;
  #column = 0;

  constructor(process: Process) {
    this.#process = process;
    const length = Number.parseInt(process.env.get("BC_LINE_LENGTH") ?? `${defaultLineLength}`, 10) || 0;
    this.#width = length === 0 ? Number.POSITIVE_INFINITY : (length < 3 ? defaultLineLength : length) - 2;
  }

  write(text: string): Task<void> {
    let broken = "";
    for (let start = 0; start < text.length; ) {
      const newline = text.indexOf("\n", start);
      const end = newline < 0 ? text.length : newline;
      for (; end - start > this.#width - this.#column; this.#column = 0) {
        const cut = start + this.#width - this.#column;
        broken += `${text.slice(start, cut)}\\\n`;
        start = cut;
      }
      broken += text.slice(start, end + 1);
      this.#column = newline < 0 ? this.#column + end - start : 0;
      start = end + 1;
    }
    this.#process.budget.charge(1 + (text.length >> 4));
    return this.#process.stdout.write(broken);
  }
}
