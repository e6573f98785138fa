import { ChunkDecoder } from "@x/kernel";
import { characterWidth } from "@x/utility";
import { newline, space, tab } from "../ascii.ts";
import { countByte } from "../lines.ts";

/** In the order in which they are printed. */
export const measures = ["lines", "words", "chars", "bytes", "width"] as const;

export type Counts = Record<(typeof measures)[number], number>;

export function noCounts(): Counts {
  return { lines: 0, words: 0, chars: 0, bytes: 0, width: 0 };
}

export function addCounts(total: Counts, { lines, words, chars, bytes, width }: Counts): void {
  total.lines += lines;
  total.words += words;
  total.chars += chars;
  total.bytes += bytes;
  total.width = Math.max(total.width, width);
}

/** glibc's spaces, and the no-break spaces that GNU's wc adds to them. */
const wideSpaces = new Set([0xa0, 0x1680, 0x202f, 0x205f, 0x2060, 0x3000]);

function isWideSpace(codePoint: number): boolean {
  return (codePoint >= 0x2000 && codePoint <= 0x200a) || wideSpaces.has(codePoint);
}

/** Counts one input. What cannot be printed neither begins a word nor ends one; an invalid byte is no character. */
export class Counter {
  readonly counts = noCounts();
  readonly #needsCharacters: boolean;
  /** Absent in the C locale, where each byte is a character. */
  readonly #decoder: ChunkDecoder | undefined;
  #inWord = false;
  #column = 0;

  constructor(needsCharacters: boolean, utf8: boolean) {
    this.#needsCharacters = needsCharacters;
    this.#decoder = utf8 && needsCharacters ? new ChunkDecoder() : undefined;
  }

  add(chunk: Uint8Array): void {
    const { counts } = this;
    counts.bytes += chunk.length;
    counts.lines += countByte(chunk, newline);
    if (!this.#needsCharacters) return;
    if (this.#decoder) this.#addText(this.#decoder.push(chunk));
    else {
      counts.chars += chunk.length;
      for (const byte of chunk) if (byte < 0x7f) this.#addAscii(byte);
    }
    counts.width = Math.max(counts.width, this.#column);
  }

  #addText(text: string): void {
    let skipped = 0;
    for (let index = 0; index < text.length; index++) {
      index = this.#addVisible(text, index);
      if (index === text.length) break;
      const unit = text.charCodeAt(index);
      if (unit < 0x7f) this.#addAscii(unit);
      else if (unit >= 0xdc00 && unit < 0xe000) skipped++;
      else this.#addWide(text.codePointAt(index)!);
    }
    this.counts.chars += text.length - skipped;
  }

  /** Takes a run of spaces and visible ASCII, which is most of most text, and returns its end. */
  #addVisible(text: string, start: number): number {
    let inWord = Number(this.#inWord);
    let words = 0;
    let index = start;
    for (; index < text.length; index++) {
      const rank = text.charCodeAt(index) - space;
      if (rank >>> 0 >= 0x5f) break;
      const isLetter = (0 - rank) >>> 31;
      words += isLetter & ~inWord;
      inWord = isLetter;
    }
    this.#inWord = inWord === 1;
    this.counts.words += words;
    this.#column += index - start;
    return index;
  }

  #addAscii(code: number): void {
    if (code >= space) this.#addPrintable(1, code > space);
    else if (code === tab) this.#addPrintable(8 - (this.#column % 8), false);
    else if (code > tab && code <= 0x0d) {
      this.#inWord = false;
      if (code === 0x0b) return;
      this.counts.width = Math.max(this.counts.width, this.#column);
      this.#column = 0;
    }
  }

  #addWide(codePoint: number): void {
    const width = characterWidth(codePoint);
    if (width >= 0) this.#addPrintable(width, !isWideSpace(codePoint));
  }

  #addPrintable(width: number, inWord: boolean): void {
    if (inWord && !this.#inWord) this.counts.words++;
    this.#inWord = inWord;
    this.#column += width;
  }
}
