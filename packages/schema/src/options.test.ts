import { expect, test } from "vitest";
import { optionsChecker, z } from "./index.ts";

const check = optionsChecker({ name: z.string, sizes: () => z.array(z.int()) });

test("a wrong option is named by its path, and so is an unknown one", () => {
  expect(() => check("make", { sizes: [1, "2"] })).toThrow(/^make: options\.sizes\[1\]: .*expected number/);
  expect(() => check("make", { name: "a", nmae: "b" })).toThrow(/^make: options: .*"nmae"/);
  expect(() => check("make", 7)).toThrow(TypeError);
});

test("options may be left out, and one call's schema does not excuse the next", () => {
  for (const options of [undefined, {}, { name: undefined }, { name: "a" }]) check("make", options);
  expect(() => check("make", { name: "a", sizes: "b" })).toThrow("options.sizes");
});
