import { concatBytes, noBytes } from "@x/kernel";
import { characterWidth } from "@x/utility";
import { incomplete, readUtf8 } from "../../encodings/utf8.ts";
import { newline, space, tab } from "../ascii.ts";
import { Block } from "../block.ts";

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
function isWideSpace(codePoint: number): boolean {
  if (codePoint < 0x2000) return codePoint === 0xa0 || codePoint === 0x1680;
  return (
    codePoint <= 0x200a || codePoint === 0x202f || codePoint === 0x205f || codePoint === 0x2060 || codePoint === 0x3000
  );
}

/** Counts one input. What cannot be printed neither begins a word nor ends one; an invalid byte is no character. */
export class Counter {
  readonly counts = noCounts();
  readonly #needsCharacters: boolean;
  /** Otherwise each byte is a character. */
  readonly #utf8: boolean;
  /** The start of a character that a chunk cut. */
  #spare = noBytes;
  #inWord = false;
  #column = 0;

  constructor(needsCharacters: boolean, utf8: boolean) {
    this.#needsCharacters = needsCharacters;
    this.#utf8 = utf8;
  }

  add(chunk: Uint8Array): void {
    const { counts } = this;
    counts.bytes += chunk.length;
    if (!this.#needsCharacters) counts.lines += new Block(chunk).count(newline);
    else this.#addCharacters(new Block(this.#spare.length > 0 ? concatBytes([this.#spare, chunk]) : chunk));
    counts.width = Math.max(counts.width, this.#column);
  }

  #addCharacters(block: Block): void {
    const { bytes } = block;
    const cursor = { bytes, at: 0 };
    let characters = 0;
    this.#spare = noBytes;
    while (cursor.at < bytes.length) {
      const start = cursor.at;
      const byte = bytes[start]!;
      if (byte >= space && byte < 0x7f) {
        cursor.at = this.#addVisible(block, start);
        characters += cursor.at - start;
      } else if (byte < 0x80 || !this.#utf8) {
        this.#addControl(byte);
        cursor.at++;
        characters++;
      } else {
        const codePoint = readUtf8(cursor);
        if (codePoint === incomplete) {
          this.#spare = bytes.subarray(start);
          break;
        }
        if (codePoint < 0) continue;
        const width = characterWidth(codePoint);
        if (width >= 0) this.#addPrintable(width, !isWideSpace(codePoint));
        characters++;
      }
    }
    this.counts.chars += characters;
  }

  /** Takes a run of spaces and visible ASCII, which is most of most text, and returns its end. */
  #addVisible(block: Block, start: number): number {
    const { bytes, view } = block;
    const end = block.findInvisible(start);
    let inWord = this.#inWord ? 1 : 0;
    let words = 0;
    let at = start;
    for (; view !== undefined && at + 4 <= end; at += 4) {
      // The lowest bit of each byte tells whether that was more than a space.
      const letters = ((view.getInt32(at, true) + 0x5f5f5f5f) >>> 7) & 0x01010101;
      words += Math.imul(letters & ~((letters << 8) | inWord), 0x01010101) >>> 24;
      inWord = letters >> 24;
    }
    for (; at < end; at++) {
      const isLetter = (bytes[at]! + 0x5f) >> 7;
      words += isLetter & ~inWord;
      inWord = isLetter;
    }
    this.#inWord = inWord === 1;
    this.counts.words += words;
    this.#column += end - start;
    return end;
  }

  #addControl(code: number): void {
    if (code === newline) this.counts.lines++;
    if (code === tab) this.#addPrintable(8 - (this.#column % 8), false);
    else if (code > tab && code <= 0x0d) {
      this.#inWord = false;
      if (code === 0x0b) return;
      this.counts.width = Math.max(this.counts.width, this.#column);
      this.#column = 0;
    }
  }

  #addPrintable(width: number, inWord: boolean): void {
    if (inWord && !this.#inWord) this.counts.words++;
    this.#inWord = inWord;
    this.#column += width;
  }
}
