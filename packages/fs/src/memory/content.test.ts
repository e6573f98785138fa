import fc from "fast-check";
import { expect, test } from "vitest";
import { Content } from "./content.ts";
import { pageSize } from "./page.ts";

test("writes and truncations around the end of a page agree with a flat buffer", () => {
  const place = fc.integer({ min: pageSize - 6, max: pageSize + 6 });
  const change = fc.tuple(place, fc.option(fc.uint8Array({ minLength: 1, maxLength: 8, min: 1 })));
  const property = fc.property(fc.array(change, { maxLength: 6 }), (changes) => {
    const from = pageSize - 8;
    let content = new Content();
    let tail = [];
    for (const [position, bytes] of changes) {
      content = content.share();
      if (bytes) content.write(position, bytes);
      else content.truncate(position);
      const end = position - from + (bytes?.length ?? 0);
      tail = Array.from(
        { length: bytes ? Math.max(end, tail.length) : end },
        (_, index) => bytes?.[index + from - position] ?? tail[index] ?? 0,
      );
    }
    expect([...content.read(from, 99)]).toEqual(tail);
    expect(content.size).toBe(changes.length > 0 ? from + tail.length : 0);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
