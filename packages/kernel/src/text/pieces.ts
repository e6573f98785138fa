import type { Budget } from "../limits/budget.ts";
import { lengthy } from "../tasks/patience.ts";
import { type Eventually, type Task, turn } from "../tasks/task.ts";
import { ChunkDecoder, type Data, decode, encode, mayNeedNormalizing, normalizeText } from "./utf8.ts";

const pieceLength = 2 ** 16;

/** Whether one pass over this may take longer than a turn should. */
export function isLong(data: Data): boolean {
  // Hot loops ask this, and one place that reads the length of both kinds would be slow for both.
  return (typeof data === "string" ? data.length : data.byteLength) > 2 ** 18;
}

/** Moves the end of the piece that starts at `start` to where the text may be cut. */
export type Cut = (text: string, end: number, start: number) => number;

/** The text in pieces that are quick to work on. None ends within a character. */
export function* piecesOf(text: string, cut?: Cut): Generator<string, void> {
  for (let start = 0; start < text.length; ) {
    let end = start + pieceLength;
    if (cut && end < text.length) end = cut(text, end, start);
    if (text.codePointAt(end - 1)! > 0xffff) end++;
    yield text.slice(start, end);
    start = end;
  }
}

const anything = /^/;

/** Gathers text within `maxStringSize`. A string that is built of tiny ones with `+=` takes many times its size. */
export class TextBuilder {
  readonly #budget: Budget;
  #settled = "";
  #recent = "";

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  get length(): number {
    return this.#settled.length + this.#recent.length;
  }

  get text(): string {
    return this.#settled + this.#recent;
  }

  append(text: string): void {
    if (this.length + text.length > this.#budget.limits.maxStringSize) this.#budget.exceed("maxStringSize");
    this.#recent += text;
    if (this.#recent.length < pieceLength / 4) return;
    // A match makes the engine join the string's parts.
    anything.test(this.#recent);
    this.#budget.charge(this.#recent.length >> 6);
    this.#settled += this.#recent;
    this.#recent = "";
  }
}

/** `change(text)`, for a change that does the same to the pieces as to the whole. For long text it is `lengthy`. */
export function changeText(
  text: string,
  change: (piece: string) => string,
  budget: Budget | undefined,
  cut?: Cut,
): string {
  if (!budget || !isLong(text)) return change(text);
  return lengthy(budget, [change, text], changeInTurns(text, change, budget, cut));
}

export function* changeInTurns(
  text: string,
  change: (piece: string) => string,
  budget: Budget,
  cut?: Cut,
): Task<string> {
  const changed = new TextBuilder(budget);
  for (const piece of piecesOf(text, cut)) {
    changed.append(change(piece));
    if (budget.tick(piece.length >> 3)) yield turn;
  }
  return changed.text;
}

/** Whether the text holds any of a set of characters. For long text it is `lengthy`. */
export function hasAny(text: string, characters: RegExp, budget: Budget | undefined): boolean {
  if (!budget || !isLong(text)) return text.search(characters) >= 0;
  return lengthy(budget, [characters, text], searchInTurns(text, characters, budget));
}

function* searchInTurns(text: string, characters: RegExp, budget: Budget): Task<boolean> {
  for (const piece of piecesOf(text)) {
    if (piece.search(characters) >= 0) return true;
    if (budget.tick(piece.length >> 5)) yield turn;
  }
  return false;
}

/** `decode`, which gives way if there is much to decode. */
export function decodeInTurns(bytes: Uint8Array): Eventually<string> {
  return isLong(bytes) ? decodeChunks(chunksOf(bytes)) : decode(bytes);
}

/** `normalizeText`, likewise. */
export function normalizeInTurns(text: string): Eventually<string> {
  if (!isLong(text)) return normalizeText(text);
  return mayNeedNormalizing(text) ? decodeChunks(chunksOf(text)) : text;
}

/** The bytes of the data, a piece at a time. */
export function* chunksOf(data: Data): Generator<Uint8Array, void> {
  if (typeof data === "string") for (const piece of piecesOf(data)) yield encode(piece);
  else for (let start = 0; start < data.length; start += pieceLength) yield data.subarray(start, start + pieceLength);
}

function* decodeChunks(chunks: Iterable<Uint8Array>): Task<string> {
  const decoder = new ChunkDecoder();
  let text = "";
  for (const chunk of chunks) {
    text += decoder.push(chunk);
    yield turn;
  }
  return text + decoder.end();
}

const maxShown = 2 ** 17;

/** For a message: text that is longer than Linux lets an argument be loses its middle. */
export function abridge(text: string): string {
  if (text.length <= maxShown) return text;
  const head = text.slice(0, 256).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(text.codePointAt(text.length - 257)! > 0xffff ? -255 : -256);
  return `${head}[...]${tail}`;
}
