import { type ParseArgsConfig, parseArgs } from "node:util";
import { type Borrowed, fromWire, type Place } from "../borrowed.ts";
import { localize } from "./locales.ts";

const maxOpenDecoders = 1000;

/** What Node does for one script, so that the library need not do it again. None of it has an effect. */
export function borrowedCalls(): Borrowed {
  const decoders = new Map<number, TextDecoder>();
  return {
    parseArgs: (config: ParseArgsConfig) => parseArgs({ args: [], ...config }),
    encode: (text, encoding) => new Uint8Array(Buffer.from(String(text), encoding)),
    byteLength: (text, encoding) => Buffer.byteLength(String(text), encoding),
    isEncoding: (encoding) => Buffer.isEncoding(encoding),
    decode: (encoding, bytes) => Buffer.from(bytes).toString(encoding),
    encodingOf: (label) => new TextDecoder(label).encoding,
    decodeText({ id, encoding, fatal, ignoreBOM }, stream, bytes) {
      const decoder = decoders.get(id) ?? new TextDecoder(encoding, { fatal, ignoreBOM });
      decoders.delete(id);
      if (stream && decoders.size >= maxOpenDecoders) throw new RangeError("too many decoders are in mid-stream");
      const text = decoder.decode(bytes, { stream });
      if (stream) decoders.set(id, decoder);
      return text;
    },
    localize: (place: Place, request, args) => localize(place, request, args.map(fromWire)),
  };
}
