import { concatBytes, type Data, encode, hasRawBytes, toBytes } from "@x/kernel";

/** Small pieces are joined this often, since each costs far more memory than its bytes. */
const piecesPerChunk = 512;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Text for the embedder, who expects U+FFFD where the shell would keep a raw byte. */
export function toText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Everything that was written to one stream. Short output that is all text is never encoded. */
export class Capture {
  readonly #chunks: Uint8Array[] = [];
  #pieces: Data[] = [];
  #onlyText = true;
  #bytes: Uint8Array | undefined;

  add(data: Data): void {
    this.#onlyText &&= typeof data === "string";
    if (this.#pieces.push(data) === piecesPerChunk) this.#seal();
  }

  text(): string {
    const text = this.#onlyText && this.#chunks.length === 0 ? this.#pieces.join("") : undefined;
    return text === undefined || hasRawBytes(text) ? toText(this.#joined()) : text;
  }

  /** A copy, since a chunk may be part of a file that the embedder must not be able to change by accident. */
  bytes(): Uint8Array {
    this.#bytes ??= new Uint8Array(this.#joined());
    return this.#bytes;
  }

  #joined(): Uint8Array {
    this.#seal();
    return concatBytes(this.#chunks);
  }

  #seal(): void {
    if (this.#pieces.length === 0) return;
    this.#chunks.push(this.#onlyText ? encode(this.#pieces.join("")) : concatBytes(this.#pieces.map(toBytes)));
    this.#pieces = [];
    this.#onlyText = true;
  }
}
