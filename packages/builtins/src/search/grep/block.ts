import { byteLength, concatBytes, decode, noBytes, type Process, type Reader, type Task } from "@x/kernel";

/** Whole lines of a file, decoded together. Only the file's last line may lack its terminator. */
export class Block {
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
  /** Applied to the decoded text. */
  readonly prepare?: ((text: string) => string) | undefined;
}

/** Cuts a stream into blocks. */
export class BlockReader {
  isBinary = false;
  bytesRead = 0;
  readonly #process: Process;
  readonly #reader: Reader;
  readonly #settings: BlockSettings;
  #unfinished: Uint8Array[] = [];
  #offset = 0;
  #previous: Block | undefined;
  #ended = false;

  constructor(process: Process, reader: Reader, settings: BlockSettings) {
    this.#process = process;
    this.#reader = reader;
    this.#settings = settings;
  }

  *read(): Task<Block | undefined> {
    const { terminator, detectsBinary } = this.#settings;
    while (!this.#ended) {
      let chunk = yield* this.#reader.read();
      if (!chunk) break;
      this.bytesRead += chunk.length;
      if (detectsBinary && hasNul(chunk)) {
        this.isBinary = true;
        chunk = chunk.map((byte) => byte || 0x0a);
      }
      const end = chunk.lastIndexOf(terminator.charCodeAt(0)) + 1;
      if (end > 0) return this.#finish(chunk.subarray(0, end), chunk.subarray(end));
      this.#process.budget.require("maxStringSize", this.bytesRead - this.#offset);
      this.#unfinished.push(chunk);
    }
    this.#ended = true;
    return this.#unfinished.length > 0 ? this.#finish(noBytes, noBytes) : undefined;
  }

  #finish(last: Uint8Array, rest: Uint8Array): Block {
    const { terminator, numbersLines, prepare } = this.#settings;
    const bytes = concatBytes([...this.#unfinished, last]);
    this.#unfinished = rest.length > 0 ? [rest] : [];
    const previous = this.#previous;
    const lineNumber = previous && numbersLines ? previous.lineNumberAt(previous.text.length) : 1;
    const text = prepare ? prepare(decode(bytes)) : decode(bytes);
    this.#previous = new Block(text, terminator, bytes.length, lineNumber, this.#offset);
    this.#offset += bytes.length;
    return this.#previous;
  }
}

/** Looks at four bytes at a time, which is several times faster than `includes`. */
function hasNul(bytes: Uint8Array): boolean {
  const head = -bytes.byteOffset & 3;
  if (bytes.length < 256) return bytes.includes(0);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset + head, (bytes.length - head) >> 2);
  let zeros = 0;
  for (let index = 0; index < words.length; index++) zeros |= (words[index]! - 0x01010101) & ~words[index]!;
  return (zeros & 0x80808080) !== 0 || bytes.subarray(0, head).includes(0) || bytes.includes(0, -3);
}
