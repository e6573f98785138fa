const encoder = /* @__PURE__ */ new TextEncoder();

/** 1 for each byte that parts fields. */
const blanks = /* @__PURE__ */ new Uint8Array(256).fill(1, 0x09, 0x0b).fill(1, 0x20, 0x21);

/** A text that records are cut from. */
export class InputChunk {
  readonly text: string;
  /** `null` until they are first needed. */
  #bytes: Uint8Array | undefined | null = null;

  constructor(text: string) {
    this.text = text;
  }

  /** A byte for each character, if they are all ASCII. A loop reads these four times as fast as it reads a string. */
  get bytes(): Uint8Array | undefined {
    if (this.#bytes === null) {
      const bytes = new Uint8Array(this.text.length);
      this.#bytes = encoder.encodeInto(this.text, bytes).read === bytes.length ? bytes : undefined;
    }
    return this.#bytes;
  }
}

/** Finds the fields between blanks in the bytes of a record, only as far as they are asked for. They count from 1. */
export class BlankFields {
  #bytes: Uint8Array = new Uint8Array(0);
  #text = "";
  #position = 0;
  #end = 0;
  #count = 0;
  /** The start and the end of each field found. */
  readonly #bounds: number[] = [];

  /** False, and of no use until the next call, unless the source is ASCII. */
  load(source: InputChunk, start: number, end: number): boolean {
    const { bytes } = source;
    if (!bytes) return false;
    this.#bytes = bytes;
    this.#text = source.text;
    this.#position = start;
    this.#end = end;
    this.#count = 0;
    return true;
  }

  /** Finds fields until there are this many or the record ends, and tells how many are known. */
  reach(wanted: number): number {
    const bytes = this.#bytes;
    const bounds = this.#bounds;
    const end = this.#end;
    let count = this.#count;
    let at = this.#position;
    for (; count < wanted; count++) {
      while (at < end && blanks[bytes[at]!] === 1) at++;
      if (at === end) break;
      bounds[2 * count] = at;
      while (at < end && blanks[bytes[at]!] === 0) at++;
      bounds[2 * count + 1] = at;
    }
    this.#position = at;
    this.#count = count;
    return count;
  }

  #has(index: number): boolean {
    return index <= this.#count || index <= this.reach(index);
  }

  textAt(index: number): string {
    return this.#has(index) ? this.#text.slice(this.#bounds[2 * index - 2], this.#bounds[2 * index - 1]) : "";
  }

  /** The field's number, if it is written just as a small whole number is printed; otherwise -1. */
  wholeNumberAt(index: number): number {
    if (!this.#has(index)) return -1;
    const bytes = this.#bytes;
    const start = this.#bounds[2 * index - 2]!;
    const end = this.#bounds[2 * index - 1]!;
    if (end - start > 9 || (end - start > 1 && bytes[start] === 0x30)) return -1;
    let number = 0;
    for (let at = start; at < end; at++) {
      const digit = bytes[at]! - 0x30;
      if (digit < 0 || digit > 9) return -1;
      number = number * 10 + digit;
    }
    return number;
  }

  all(): string[] {
    const fields: string[] = [];
    for (let index = 1; this.#has(index); index++) fields.push(this.textAt(index));
    return fields;
  }
}
