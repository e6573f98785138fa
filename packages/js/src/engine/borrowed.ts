import { type ParseArgsConfig, parseArgs } from "node:util";
import { type Borrowed, fromWire, type Place } from "../borrowed.ts";
import { localize } from "./locales.ts";

const maxOpenDecoders = 1000;
const maxRequestLength = 2 ** 20;

/** Node's memory is not the script's to spend, and all but a change of encoding may take far more than it is given. */
export function requireModest(name: string, request: string): void {
  if (request.length > maxRequestLength && name !== "encode" && name !== "byteLength")
    throw new RangeError(`Intl and parseArgs take at most ${maxRequestLength} characters at once; give them less`);
}

/** What Node does for one script, so that the library need not do it again. None of it has an effect. */
export function borrowedCalls(): Borrowed {
  const decoders = new Map<number, TextDecoder>();
  return {
    parseArgs: (config: ParseArgsConfig) => parseArgs({ args: [], ...config }),
    encode: (text, encoding) => new Uint8Array(Buffer.from(String(text), encoding)),
    byteLength: (text, encoding) => Buffer.byteLength(String(text), encoding),
    isEncoding: (encoding) => Buffer.isEncoding(encoding),
    decode: (encoding, bytes) => Buffer.copyBytesFrom(bytes).toString(encoding),
    encodingOf: (label) => new TextDecoder(label).encoding,
    decodeText({ id: given, encoding, fatal, ignoreBOM }, stream, bytes) {
      const id = Number(given);
      const decoder = decoders.get(id) ?? new TextDecoder(encoding, { fatal, ignoreBOM });
      decoders.delete(id);
      if (stream && decoders.size >= maxOpenDecoders) throw new RangeError("too many decoders are in mid-stream");
      const text = decoder.decode(bytes, { stream });
      if (stream) decoders.set(id, decoder);
      return text;
    },
    supportedValuesOf: (key) => Intl.supportedValuesOf(key),
    canonicalLocales: (locales) => Intl.getCanonicalLocales([...locales]),
    localize: (place: Place, request, args) => localize(place, request, args.map(fromWire)),
  };
}
