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
    const lines = text.split("\n").map((line, index) => {
      if (index > 0) this.#column = 0;
      let broken = "";
      let start = 0;
      for (; line.length - start > this.#width - this.#column; this.#column = 0) {
        const end = start + this.#width - this.#column;
        broken += `${line.slice(start, end)}\\\n`;
        start = end;
      }
      this.#column += line.length - start;
      return broken + line.slice(start);
    });
    this.#process.budget.charge(1 + (text.length >> 4));
    return this.#process.stdout.write(lines.join("\n"));
  }
}
