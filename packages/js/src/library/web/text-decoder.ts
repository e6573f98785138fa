import { borrow, withCode } from "../host.ts";

const Utf8Decoder = globalThis.TextDecoder;
let count = 0;

/** The engine decodes UTF-8 itself, and the host every other encoding. */
export class TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  readonly #id = count++;
  readonly #utf8: InstanceType<typeof Utf8Decoder> | undefined;

  constructor(label = "utf-8", { fatal = false, ignoreBOM = false }: TextDecoderOptions = {}) {
    // The library's own decoders are made before there is a host to ask.
    this.encoding = label === "utf-8" ? label : borrow("encodingOf", `${label}`);
    this.fatal = Boolean(fatal);
    this.ignoreBOM = Boolean(ignoreBOM);
    this.#utf8 = this.encoding === "utf-8" ? new Utf8Decoder("utf-8", { fatal, ignoreBOM }) : undefined;
  }

  decode(input: ArrayBuffer | ArrayBufferView = new Uint8Array(), { stream = false } = {}): string {
    if (!(ArrayBuffer.isView(input) || input instanceof ArrayBuffer))
      throw withCode(
        new TypeError('The "input" argument must be an ArrayBuffer or a view of one'),
        "ERR_INVALID_ARG_TYPE",
      );
    if (this.#utf8) return this.#utf8.decode(input, { stream });
    const bytes = ArrayBuffer.isView(input)
      ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
      : new Uint8Array(input);
    return borrow("decodeText", { ...this, id: this.#id }, Boolean(stream), bytes);
  }
}
