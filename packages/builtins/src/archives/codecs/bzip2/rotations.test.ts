import { Budget, runTaskSync } from "@x/kernel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sortRotations } from "./rotations.ts";

test("rotations come in order, also where the block repeats itself", () => {
  const pieces = fc.string({ unit: fc.constantFrom(..."abc"), minLength: 1, maxLength: 60, size: "max" });
  const sorts = fc.property(
    pieces,
    fc.integer({ min: 1, max: 5 }),
    fc.constantFrom("", "a", "c"),
    (piece, times, end) => {
      const text = piece.repeat(times) + end;
      const rotation = (start) => text.slice(start) + text.slice(0, start);
      const order = [...runTaskSync(sortRotations(new TextEncoder().encode(text), new Budget()))];
      expect(new Set(order).size).toBe(text.length);
      expect(order.map(rotation)).toEqual(Array.from(text, (_, start) => rotation(start)).sort());
    },
  );
  fc.assert(sorts, { seed: 2, numRuns: 1000 });
});
