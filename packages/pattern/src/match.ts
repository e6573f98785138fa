/** Offsets into a text, in UTF-16 units. The end is exclusive. */
export type Span = readonly [start: number, end: number];

export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** Group 0 is the whole match. A group that took no part is `undefined`. */
export interface Match extends Extent {
  group(index: number): string | undefined;
  span(index: number): Span | undefined;
}

/** A match whose groups are pairs of offsets. They are worked out only if someone asks for one. */
export class SlotMatch implements Match {
  readonly start: number;
  readonly end: number;
  readonly #text: string;
  #slots: readonly number[] | (() => readonly number[]);

  constructor(text: string, start: number, end: number, slots: readonly number[] | (() => readonly number[])) {
    this.start = start;
    this.end = end;
    this.#text = text;
    this.#slots = slots;
  }

  group(index: number): string | undefined {
    const span = this.span(index);
    return span && this.#text.slice(span[0], span[1]);
  }

  span(index: number): Span | undefined {
    if (index === 0) return [this.start, this.end];
    if (typeof this.#slots === "function") this.#slots = this.#slots();
    const start = this.#slots[2 * index] ?? -1;
    return start < 0 ? undefined : [start, this.#slots[2 * index + 1]!];
  }
}
