export interface SourcePart {
  /** A file's name, or `cmd. line`. */
  readonly name: string;
  readonly text: string;
}

/** Characters shown on each side of a fault. */
const context = 100;

/** A program's text, which may come from several `-f` and `-e` options. */
export class Source {
  readonly text: string;
  readonly #parts: readonly SourcePart[];

  constructor(parts: readonly SourcePart[]) {
    this.#parts = parts;
    this.text = parts.map((part) => part.text).join("\n");
  }

  /** Such as `cmd. line:3:`. */
  locate(at: number): string {
    let offset = at;
    for (const { name, text } of this.#parts) {
      if (offset <= text.length) return `${name}:${text.slice(0, offset).split("\n").length}:`;
      offset -= text.length + 1;
    }
    return "";
  }

  /** Two lines: the one at fault, and a caret with the message. */
  point(at: number, message: string): string[] {
    const before = this.text
      .slice(Math.max(0, at - context), at)
      .split("\n")
      .at(-1)!;
    const after = this.text.slice(at, at + context).split("\n")[0]!;
    const place = this.locate(at);
    return [`${place} ${before}${after}`, `${place} ${before.replace(/[^\t]/gu, " ")}^ ${message}`];
  }
}
