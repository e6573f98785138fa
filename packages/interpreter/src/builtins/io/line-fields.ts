import type { Separators } from "@x/expand";

/** Splits a line as `read` does, which differs from expansion in that the last name takes all that is left. */
export class LineFields {
  /** The line, without its escaping backslashes. */
  readonly text: string;
  readonly #separators: Separators | undefined;
  /** The offsets of the characters that a backslash protected. */
  #escaped: Set<number> | undefined;
  #position = 0;

  /** Without separators, the line is one field. */
  constructor(line: string, raw: boolean, separators: Separators | undefined) {
    this.text = raw || !line.includes("\\") ? line : this.#unescape(line);
    this.#separators = separators;
    this.#skipBlanks();
  }

  get exhausted(): boolean {
    return this.#position >= this.text.length;
  }

  /** The next field, or an empty one after the last. */
  next(): string {
    const { text } = this;
    const start = this.#position;
    let end = this.#separators?.find(text, start) ?? text.length;
    while (this.#escaped?.has(end)) end = this.#separators!.find(text, end + 1);
    this.#position = end;
    this.#skipBlanks();
    if (this.#atSeparator()) {
      this.#position += text.codePointAt(this.#position)! > 0xffff ? 2 : 1;
      this.#skipBlanks();
    }
    return text.slice(start, end);
  }

  /** All that is left. A single field loses its delimiter; several lose only trailing blanks, even escaped ones. */
  rest(): string {
    const start = this.#position;
    const field = this.next();
    if (this.exhausted) return field;
    let end = this.text.length;
    while (end > start && this.#isBlank(end - 1)) end--;
    return this.text.slice(start, end);
  }

  #unescape(line: string): string {
    const escaped = new Set<number>();
    let removed = 0;
    this.#escaped = escaped;
    return line.replace(/\\(.?)/gs, (_, character: string, index: number) => {
      if (character !== "\n" && character !== "") escaped.add(index - removed);
      removed += character === "\n" ? 2 : 1;
      return character === "\n" ? "" : character;
    });
  }

  #atSeparator(): boolean {
    if (this.exhausted || this.#escaped?.has(this.#position)) return false;
    return this.#separators?.separatesAt(this.text, this.#position) === true;
  }

  #isBlank(index: number): boolean {
    return this.#separators?.isBlankAt(this.text, index) === true;
  }

  #skipBlanks(): void {
    while (!this.exhausted && this.#isBlank(this.#position) && !this.#escaped?.has(this.#position)) this.#position++;
  }
}
