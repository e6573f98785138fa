import { ParseError } from "../parse-error.ts";
import type { Input } from "./input.ts";
import { Extract } from "./offset-map.ts";

const FIRST_SIZE = 256;

/**
 * Expanding an alias copies the text that is being read. So where there are aliases, a command is read from a few lines
 * of the source, and again from twice as many if it runs to their end.
 */
export class Window {
  readonly input: Input;
  private readonly whole: Input;
  private end: number;

  constructor(whole: Input) {
    this.whole = whole;
    this.end = whole.position;
    this.input = whole.over(new Extract(whole.text, whole.position));
  }

  /** Whether some of an alias's text is left for the next command. */
  get isNeeded(): boolean {
    return this.input.isFromAlias(this.input.position);
  }

  read<Result>(read: (input: Input) => Result): Result {
    const { input } = this;
    for (let size = FIRST_SIZE; ; size *= 2) {
      this.extend(size);
      const rewind = input.checkpoint();
      try {
        const result = read(input);
        if (!input.isPartial || input.position < input.text.length) return result;
      } catch (error) {
        const ranOut = error instanceof ParseError && (error.incomplete || input.position >= input.text.length);
        if (!input.isPartial || !ranOut) throw error;
      }
      rewind();
    }
  }

  private extend(size: number): void {
    const { whole, input } = this;
    let newline = whole.lineEnd(this.end + size);
    while (newline < whole.text.length && whole.text[newline - 1] === "\\") newline = whole.lineEnd(newline + 1);
    const end = Math.min(newline + 1, whole.text.length);
    input.text += whole.text.slice(this.end, end);
    input.ambiguous = undefined;
    input.isPartial = end < whole.text.length;
    this.end = end;
  }
}
