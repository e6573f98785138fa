import {
  byteLength,
  changeInTurns,
  concatBytes,
  decode,
  decodeInTurns,
  type Eventually,
  type Process,
  type Reader,
  type Task,
} from "@x/kernel";

/** Whole lines of a file, decoded together. Only the file's last line may lack its terminator. */
export class LineBlock {
  readonly text: string;
  readonly #terminator: string;
  readonly #hasOnlySingleBytes: boolean;
  /** Lines and bytes are counted only on demand, and from where the last count ended. */
  #linesTo = 0;
  #lineNumber: number;
  #bytesTo = 0;
  #offset: number;

  constructor(text: string, terminator: string, size: number, lineNumber: number, offset: number) {
    this.text = text;
    this.#terminator = terminator;
    this.#hasOnlySingleBytes = size === text.length;
    this.#lineNumber = lineNumber;
    this.#offset = offset;
  }

  endOfLine(start: number): number {
    const end = this.text.indexOf(this.#terminator, start);
    return end < 0 ? this.text.length : end;
  }

  /** The start of the line before the one that starts here. */
  previousLine(start: number): number {
    return start < 2 ? 0 : this.text.lastIndexOf(this.#terminator, start - 2) + 1;
  }

  /** Ask for lines in order. */
  lineNumberAt(start: number): number {
    for (; this.#linesTo < start; this.#lineNumber++) this.#linesTo = this.endOfLine(this.#linesTo) + 1;
    return this.#lineNumber;
  }

  /** Ask for positions in order. */
  offsetAt(position: number): number {
    const end = Math.min(position, this.text.length);
    this.#offset += this.#hasOnlySingleBytes ? end - this.#bytesTo : byteLength(this.text.slice(this.#bytesTo, end));
    this.#bytesTo = end;
    return this.#offset;
  }
}

export interface BlockSettings {
  readonly terminator: string;
  readonly numbersLines: boolean;
  /** A NUL marks the file as binary, and from then on ends a line. */
  readonly detectsBinary: boolean;
  /** Set if the rest of a binary file need not be read. */
  readonly endsIfBinary: boolean;
  /** Set if the first match ends the search. What may never be needed is then not decoded. */
  readonly mayEndEarly: boolean;
  /** Applied to the decoded text, or to each piece of it. */
  readonly prepare?: ((text: string) => string) | undefined;
  /** Asked of the start of a stream. If all of it is seen, and is of no interest, there is no block. */
  readonly isOfInterest?: ((bytes: Uint8Array) => boolean) | undefined;
}

const maxSkimmedChunks = 15;
const firstPieceLength = 2048;
/** More than the text that `Regex.mayMatchIn` looks for. */
const seamLength = 64;

/** Cuts a stream into blocks. */
export class LineBlockReader {
  isBinary = false;
  bytesRead = 0;
  readonly #process: Process;
  readonly #reader: Reader;
  readonly #settings: BlockSettings;
  /** What has been read, and not yet taken. */
  #rest: Uint8Array | undefined;
  #unfinished: Uint8Array[] = [];
  #unfinishedSize = 0;
  readonly #ready: { text: Eventually<string>; size: number }[] = [];
  #offset = 0;
  #previous: LineBlock | undefined;
  #ended = false;

  constructor(process: Process, reader: Reader, settings: BlockSettings) {
    this.#process = process;
    this.#reader = reader;
    this.#settings = settings;
  }

  *read(): Task<LineBlock | undefined> {
    while (this.#ready.length === 0 && !this.#ended) {
      if (!this.#rest) {
        const { isOfInterest } = this.#settings;
        this.#rest = yield* isOfInterest && this.bytesRead === 0 ? this.#skim(isOfInterest) : this.#reader.read();
        this.bytesRead += this.#rest?.length ?? 0;
      }
      if (this.#rest) this.#take(this.#nextPiece(this.#rest));
      else {
        this.#ended = true;
        this.#finishLine();
      }
    }
    const piece = this.#ready.shift();
    if (!piece) return undefined;

    const { terminator, numbersLines, prepare } = this.#settings;
    const previous = this.#previous;
    const lineNumber = previous && numbersLines ? previous.lineNumberAt(previous.text.length) : 1;
    const text =
      typeof piece.text === "string" ? (prepare?.(piece.text) ?? piece.text) : yield* this.#prepareLong(piece.text);
    this.#previous = new LineBlock(text, terminator, piece.size, lineNumber, this.#offset);
    this.#offset += piece.size;
    return this.#previous;
  }

  /** All of the rest or, if the search may end early, pieces of it that double in length. */
  #nextPiece(rest: Uint8Array): Uint8Array {
    const { mayEndEarly, terminator } = this.#settings;
    const length = firstPieceLength + this.#offset;
    const end = mayEndEarly && rest.length > 3 * length ? rest.indexOf(terminator.charCodeAt(0), length) + 1 : 0;
    this.#rest = end > 0 && end < rest.length ? rest.subarray(end) : undefined;
    return this.#rest ? rest.subarray(0, end) : rest;
  }

  /** Most files have no match, and need not be decoded. Gives the first chunk that may have one, and takes those before. */
  *#skim(isOfInterest: (bytes: Uint8Array) => boolean): Task<Uint8Array | undefined> {
    const skimmed: Uint8Array[] = [];
    for (let chunk = yield* this.#reader.read(); chunk; chunk = yield* this.#reader.read()) {
      const last = skimmed.at(-1);
      const mayStraddle =
        last &&
        (last.length < seamLength ||
          isOfInterest(concatBytes([last.subarray(-seamLength), chunk.subarray(0, seamLength)])));
      if (skimmed.length === maxSkimmedChunks || mayStraddle || isOfInterest(chunk)) {
        for (const earlier of skimmed) {
          this.bytesRead += earlier.length;
          this.#take(earlier);
        }
        return chunk;
      }
      if (this.#startsAsBinary(chunk)) {
        // No line of a binary file is shown, and none goes on past a NUL, so what came before is of no more use.
        this.isBinary = true;
        for (const { length } of skimmed.splice(0)) {
          this.bytesRead += length;
          this.#offset += length;
        }
        if (this.#settings.endsIfBinary) break;
      }
      skimmed.push(chunk);
    }
    return undefined;
  }

  /** Most binary data has a NUL near its start, and is slow to decode. */
  #startsAsBinary(chunk: Uint8Array): boolean {
    return this.#settings.detectsBinary && chunk.subarray(0, 1024).includes(0);
  }

  *#prepareLong(decoding: Task<string>): Task<string> {
    const { prepare } = this.#settings;
    const text = yield* decoding;
    return prepare ? yield* changeInTurns(text, prepare, this.#process.budget) : text;
  }

  /** A line that spans chunks is a block of its own, which saves copying the rest of each chunk. */
  #take(chunk: Uint8Array): void {
    const terminator = this.#settings.terminator.charCodeAt(0);
    const end = chunk.lastIndexOf(terminator) + 1;
    const start = end > 0 && this.#unfinished.length > 0 ? chunk.indexOf(terminator) + 1 : 0;
    const text = this.#startsAsBinary(chunk) ? undefined : decode(chunk.subarray(start, end));
    // Searching a string is much faster than searching bytes.
    if (
      text === undefined ||
      (this.#settings.detectsBinary && (text.includes("\0") || chunk.includes(0, end) || hasNulBefore(chunk, start)))
    ) {
      this.isBinary = true;
      this.#take(chunk.map((byte) => byte || terminator));
      return;
    }
    if (start > 0) {
      this.#extendLine(chunk.subarray(0, start));
      this.#finishLine();
    }
    if (end > start) this.#ready.push({ text, size: end - start });
    if (end < chunk.length) this.#extendLine(chunk.subarray(end));
  }

  #extendLine(bytes: Uint8Array): void {
    this.#unfinishedSize += bytes.length;
    this.#process.budget.require("maxStringSize", this.#unfinishedSize);
    this.#unfinished.push(bytes);
  }

  #finishLine(): void {
    if (this.#unfinishedSize === 0) return;
    this.#ready.push({ text: decodeInTurns(concatBytes(this.#unfinished)), size: this.#unfinishedSize });
    this.#unfinished = [];
    this.#unfinishedSize = 0;
  }
}

function hasNulBefore(bytes: Uint8Array, end: number): boolean {
  return end > 0 && bytes.lastIndexOf(0, end - 1) >= 0;
}
