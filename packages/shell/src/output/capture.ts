import { ChunkDecoder, concatBytes, type Data, encode, hasRawBytes, toBytes } from "@x/kernel";

/** Small pieces are joined this often, since each costs far more memory than its bytes. */
const piecesPerChunk = 512;
/** Long output is decoded as it comes, in parts of about this size, so that the end of a run is no long pause. */
const maxPendingSize = 2 ** 20;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Text for the embedder, who expects U+FFFD where the shell would keep a raw byte. */
export function toText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Everything that was written to one stream. Short output that is all text is never encoded. */
export class Capture {
  readonly #chunks: Uint8Array[] = [];
  #pieces: Data[] = [];
  #pendingSize = 0;
  #onlyText = true;
  /** In its streaming mode, Node's `TextDecoder` is slower and makes strings of twice the size. */
  #decoder: ChunkDecoder | undefined;
  /** The text of `#chunks`. */
  #decoded = "";
  #bytes: Uint8Array | undefined;

  add(data: Data): void {
    this.#onlyText &&= typeof data === "string";
    this.#pendingSize += data.length;
    if (this.#pieces.push(data) === piecesPerChunk || this.#pendingSize >= maxPendingSize) this.#seal();
  }

  /** Call it once all is written. */
  text(): string {
    if (this.#decoder) return this.#decoded + this.#decoder.push(this.#pending()) + this.#decoder.end();
    if (!this.#onlyText) return toText(this.#pending());
    const text = this.#pieces.length === 1 ? (this.#pieces[0] as string) : this.#pieces.join("");
    return hasRawBytes(text) ? toText(encode(text)) : text;
  }

  /** A copy, since a chunk may be part of a file that the embedder must not be able to change by accident. */
  bytes(): Uint8Array {
    this.#bytes ??= new Uint8Array(concatBytes([...this.#chunks, this.#pending()]));
    return this.#bytes;
  }

  #pending(): Uint8Array {
    return this.#onlyText ? encode(this.#pieces.join("")) : concatBytes(this.#pieces.map(toBytes));
  }

  #seal(): void {
    const chunk = this.#pending();
    this.#chunks.push(chunk);
    this.#decoder ??= new ChunkDecoder(toText);
    this.#decoded += this.#decoder.push(chunk);
    this.#pieces = [];
    this.#pendingSize = 0;
    this.#onlyText = true;
  }
}
