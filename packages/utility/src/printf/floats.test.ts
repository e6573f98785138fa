import { Budget, defaultLimits } from "@x/kernel";
import { expect, it } from "vitest";
import { readConversion } from "./conversion.ts";
import { formatFloat } from "./floats.ts";
import { toBinaryFloat } from "./long-double.ts";
import { formatPrintf } from "./printf.ts";

it.each([
  ["%.0f", 0.5, "0"],
  ["%.0f", 1.5, "2"],
  ["%.2f", 0.125, "0.12"],
  ["%.2f", 2.675, "2.67"],
  ["%.20f", 0.1, "0.10000000000000000555"],
  ["%.0f", 1e23, "99999999999999991611392"],
  ["%+08.2f", -0, "-0000.00"],
  ["%.0e", 250, "2e+02"],
  ["%E", 5e-324, "4.940656E-324"],
  ["%g", 100000, "100000"],
  ["%g", 999999.5, "1e+06"],
  ["%g", 0.00001234, "1.234e-05"],
  ["%#.3g", 1, "1.00"],
  ["%a", 0.1, "0x1.999999999999ap-4"],
  ["%.0a", 1.5, "0x2p+0"],
  ["%05F", Number.NEGATIVE_INFINITY, " -INF"],
])("formats a double with %s: %d", (format, value, expected) => {
  expect(formatFloat(value, readConversion(format, 0))).toBe(expected);
});

it("gives the same digits by the quick way and by the exact one", () => {
  for (let seed = 1, round = 0; round < 3000; round++) {
    seed = (seed * 48271) % 2147483647;
    const value = ((seed % 4001) / 16) * 10 ** ((seed % 13) - 4);
    const conversion = readConversion(`%.${seed % 7}${"efg"[round % 3]}`, 0);
    expect(formatFloat(value, conversion)).toBe(formatFloat(toBinaryFloat(value), conversion));
  }
});

it.each(["%2000s", "%.2000d", "%.2000f", "%(%2000Y)T", "%600s%600s"])("holds %s to maxStringSize", (format) => {
  const budget = new Budget({ ...defaultLimits, maxStringSize: 1000 });
  expect(() => formatPrintf(format, [], { dialect: "bash", budget })).toThrow();
  expect(budget.stopped?.limit).toBe("maxStringSize");
});
