import { deflateRawSync, deflateSync, inflateRawSync, inflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as portable from "./index.ts";
import * as node from "./node.ts";

const seeded = { seed: 23, numRuns: 40 };
const someBytes = fc.uint8Array({ maxLength: 300 });
const log = new TextEncoder().encode(Array.from({ length: 30_000 }, (_, line) => `line ${line % 997}\n`).join(""));
const join = (pieces) => new Uint8Array(Buffer.concat([...pieces]));

test("both kinds have the same exports", () => {
  expect(Object.keys(node).sort()).toEqual(Object.keys(portable).sort());
});

test.each(["blake2b512", "md5", "sha1", "sha224", "sha256", "sha384", "sha512"])(
  "both kinds give the same %s",
  (name) => {
    const agree = fc.property(someBytes, someBytes, (first, second) => {
      const [ours, theirs] = [portable, node].map((kind) => () => kind[name]().update(first).update(second));
      expect(ours().hex()).toBe(theirs().hex());
      expect(ours().digest()).toStrictEqual(theirs().digest());
    });
    fc.assert(agree, seeded);
  },
);

test("Node inflates a stream whole and tells where it ends, or else declines", () => {
  const packed = deflateRawSync(log);
  const found = node.hostInflate(join([packed, packed]), log.length);
  expect(found.used).toBe(packed.length);
  expect(Buffer.compare(found.content, log)).toBe(0);
  expect(node.hostInflate(packed, log.length - 1)).toBeUndefined();
  expect(node.hostInflate(packed.subarray(0, -1), log.length)).toBeUndefined();
});

describe.each(Object.entries({ portable, node }))("%s", (_, kind) => {
  test("a checksum goes on from the one before", () => {
    const digits = new TextEncoder().encode("123456789");
    const pieces = [digits.subarray(0, 2), new Uint8Array(0), digits.subarray(2)];
    expect(pieces.reduce((crc, piece) => kind.crc32(piece, crc), 0)).toBe(0xcbf43926);
  });

  test("base64 goes both ways, and what is not base64 is an error", () => {
    const returns = fc.property(someBytes, (bytes) => {
      expect(kind.encodeBase64(bytes.subarray(1))).toBe(Buffer.from(bytes).toString("base64", 1));
      expect(kind.decodeBase64(kind.encodeBase64(bytes))).toStrictEqual(bytes);
    });
    fc.assert(returns, { ...seeded, examples: [[log.subarray(0, 20_000).slice()]] });
    expect(() => kind.decodeBase64("a*bc")).toThrow();
  });

  test("inflate stops at the end of the stream, whatever follows", () => {
    for (const content of [new Uint8Array(0), log.slice(0, 100), log]) {
      const pieces = kind.inflate(join([deflateSync(content), log]), content.length);
      expect(Buffer.compare(join(pieces), content)).toBe(0);
    }
  });

  test("inflate tells too much data from corrupt data", () => {
    expect(() => [...kind.inflate(deflateSync(log), log.length - 1)]).toThrow(RangeError);
    expect(() => [...kind.inflate(deflateSync(log), 0)]).toThrow(RangeError);
    expect(() => [...kind.inflate(Uint8Array.of(0x78, 0x9c, 0xff, 0xff, 0xff), Infinity)]).toThrow(/invalid/);
  });

  test("zlib reads what is deflated whole", () => {
    expect(inflateSync(kind.deflate(log)).equals(log)).toBe(true);
  });

  test.each(Object.entries({ raw: inflateRawSync, zlib: inflateSync }))("zlib reads slices as %s", (format, read) => {
    const push = kind.createDeflater(6, format);
    const packed = join([
      ...push(log.subarray(0, 70_000), false),
      ...push(log.subarray(70_000, 70_010), false),
      ...push(log.subarray(70_010), false),
      ...push(new Uint8Array(0), true),
    ]);
    expect(read(packed).equals(log)).toBe(true);
    expect(packed.length).toBeLessThan(log.length / 10);
  });
});
