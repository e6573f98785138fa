import { loadCommand } from "@x/kernel";
import { expect, test } from "vitest";
import { allUtilities as inBrowser } from "./all.browser.ts";
import { allUtilities } from "./all.ts";

const describe = (utilities) => utilities.map(({ name, summary }) => `${name}: ${summary}`).sort();

test("both catalogues list each utility once, under its own name and summary", async () => {
  const loaded = describe(await Promise.all(inBrowser.map(loadCommand)));
  expect(describe(allUtilities)).toEqual(loaded);
  expect(describe(inBrowser)).toEqual(loaded);
  expect(new Set(allUtilities.map(({ name }) => name)).size).toBe(loaded.length);
});
