import type { Separators } from "@x/expand";
import { widthAt } from "@x/kernel";

/** A line without its NULs and escaping backslashes, which may come in pieces. */
export class Line {
  text = "";
  /** A bit for each offset, set where a backslash protected the character. */
  #escaped: Uint8Array | undefined;
  #endsInBackslash = false;

  add(piece: string, raw: boolean): void {
    const clean = piece.includes("\0") ? piece.replaceAll("\0", "") : piece;
    const isPlain = raw || !(this.#endsInBackslash || clean.includes("\\"));
    this.text += isPlain ? clean : this.#unescape(this.#endsInBackslash ? `\\${clean}` : clean);
  }

  isEscaped(offset: number): boolean {
    return this.#escaped !== undefined && ((this.#escaped[offset >> 3] ?? 0) & (1 << (offset & 7))) !== 0;
  }

  #unescape(piece: string): string {
    const escaped = this.#makeRoom(this.text.length + piece.length);
    let shift = this.text.length;
    this.#endsInBackslash = false;
    return piece.replace(/\\(.?)/gs, (_, character: string, index: number) => {
      this.#endsInBackslash = character === "";
      if (character !== "\n" && character !== "") escaped[(index + shift) >> 3]! |= 1 << ((index + shift) & 7);
      shift -= character === "\n" ? 2 : 1;
      return character === "\n" ? "" : character;
    });
  }

  #makeRoom(length: number): Uint8Array {
    const old = this.#escaped;
    if (old && old.length > length >> 3) return old;
    this.#escaped = new Uint8Array(1 + (length >> 2));
    if (old) this.#escaped.set(old);
    return this.#escaped;
  }
}

/** Splits a line as `read` does, which differs from expansion in that the last name takes all that is left. */
export class LineFields {
  /** The line, without its escaping backslashes. */
  readonly text: string;
  readonly #separators: Separators | undefined;
  readonly #line: Line;
  #position = 0;

  /** Without separators, the line is one field. */
  constructor(line: Line, separators: Separators | undefined) {
    this.text = line.text;
    this.#line = line;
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
    while (this.#line.isEscaped(end)) end = this.#separators!.find(text, end + 1);
    this.#position = end;
    this.#skipBlanks();
    if (this.#atSeparator()) {
      this.#position += widthAt(text, this.#position);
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

  #atSeparator(): boolean {
    if (this.exhausted || this.#line.isEscaped(this.#position)) return false;
    return this.#separators?.separatesAt(this.text, this.#position) === true;
  }

  #isBlank(index: number): boolean {
    return this.#separators?.isBlankAt(this.text, index) === true;
  }

  #skipBlanks(): void {
    while (!this.exhausted && this.#isBlank(this.#position) && !this.#line.isEscaped(this.#position)) this.#position++;
  }
}
