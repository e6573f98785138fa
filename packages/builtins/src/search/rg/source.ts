import { encode, type Reader, type Stat, type Task } from "@x/kernel";
import { Failure } from "@x/utility";

export function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new Failure(`grep config error: unknown encoding: ${encoding}`);
  }
}

function withoutUtf8Mark(bytes: Uint8Array): Uint8Array {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

function encodingByMark([first, second]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

/** A file as it is searched: in UTF-8, without a byte order mark, and watched for a NUL. */
export class Source implements Reader {
  size = 0;
  nulOffset: number | undefined;
  readonly #reader: Reader;
  readonly #onNul: "ignore" | "note" | "stop";
  /** `auto` until the first bytes have been seen. */
  #encoding: string;
  #decoder: TextDecoder | undefined;

  constructor(reader: Reader, encoding: string, onNul: "ignore" | "note" | "stop") {
    this.#reader = reader;
    this.#encoding = encoding;
    this.#onNul = onNul;
  }

  *read(limit?: number): Task<Uint8Array | undefined> {
    let raw = yield* this.#reader.read(limit);
    if (raw && this.#encoding !== "none") {
      const encoding = encodingByMark(raw) ?? this.#encoding;
      if (encoding !== "auto") this.#decoder = decoderFor(encoding);
      raw = withoutUtf8Mark(raw);
      this.#encoding = "none";
    }
    const chunk = this.#decoder ? encode(this.#decoder.decode(raw, { stream: raw !== undefined })) : raw;
    if (!chunk?.length) return raw && (yield* this.read(limit));
    const nul = this.#onNul === "ignore" ? -1 : chunk.indexOf(0);
    if (nul >= 0) this.nulOffset ??= this.size + nul;
    if (nul >= 0 && this.#onNul === "stop") return undefined;
    this.size += chunk.length;
    return chunk;
  }

  unread(bytes: Uint8Array): void {
    this.#reader.unread(bytes);
  }

  stat(): Task<Stat> {
    return this.#reader.stat();
  }
}
