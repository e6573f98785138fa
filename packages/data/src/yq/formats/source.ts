import { Failure } from "@x/utility";

/** Says where in a text something is wrong. */
export function malformed(text: string, offset: number, cause: string): Failure {
  let [line, start] = [1, 0];
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", start)) {
    line++;
    start = end + 1;
  }
  return new Failure(`line ${line}, column ${offset - start + 1}: ${cause}`);
}

/** A text, and how much of it has been read. */
export class Source {
  readonly text: string;
  offset = 0;

  constructor(text: string) {
    this.text = text;
  }

  get isDone(): boolean {
    return this.offset >= this.text.length;
  }

  /** Reads a word, or what a sticky pattern matches, if it comes next. */
  take(pattern: RegExp | string): string | undefined {
    const start = this.offset;
    if (typeof pattern === "string") {
      if (!this.text.startsWith(pattern, start)) return undefined;
      this.offset += pattern.length;
    } else {
      pattern.lastIndex = start;
      if (!pattern.test(this.text)) return undefined;
      this.offset = pattern.lastIndex;
    }
    return this.text.slice(start, this.offset);
  }

  /** Reads past a word, and gives what was before it. */
  takeUntil(word: string): string {
    const [start, end] = [this.offset, this.text.indexOf(word, this.offset)];
    if (end < 0) this.fail(`the closing ${word} is missing`);
    this.offset = end + word.length;
    return this.text.slice(start, end);
  }

  fail(cause: string): never {
    throw malformed(this.text, this.offset, cause);
  }
}
