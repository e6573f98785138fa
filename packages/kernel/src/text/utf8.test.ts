import fc from "fast-check";
import { expect, test } from "vitest";
import { byteLength, ChunkDecoder, compareText, decode, encode } from "./utf8.ts";

const unicode = fc.string({ unit: "binary", maxLength: 40 });
const bytes = fc
  .array(
    fc.oneof(
      fc.uint8Array({ maxLength: 4 }),
      unicode.map((text) => Buffer.from(text)),
    ),
  )
  .map((pieces) => new Uint8Array(Buffer.concat(pieces)));
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 500 });

test("any bytes survive decoding and encoding", () => {
  holds(bytes, (given) => {
    expect(encode(decode(given))).toEqual(given);
    expect(byteLength(decode(given))).toBe(given.length);
  });
});

test("valid UTF-8 decodes as the platform decodes it", () => {
  holds(unicode, (text) => decode(Buffer.from(text)) === text);
});

test("where a chunk ends makes no difference", () => {
  holds(bytes, fc.integer({ min: 1, max: 7 }), (given, size) => {
    const decoder = new ChunkDecoder();
    let text = "";
    for (let at = 0; at < given.length; at += size) text += decoder.push(given.subarray(at, at + size));
    expect(text + decoder.end()).toBe(decode(given));
  });
});

test("text is ordered as its bytes are", () => {
  holds(unicode, unicode, (a, b) => Math.sign(compareText(a, b)) === Buffer.compare(Buffer.from(a), Buffer.from(b)));
});
