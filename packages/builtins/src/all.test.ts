import { loadCommand } from "@x/kernel";
import { expect, test } from "vitest";
import { allUtilities as inBrowser } from "../dist/all.browser.js";
import { allUtilities } from "./all.ts";

const describe = (utilities) => utilities.map(({ name, summary }) => `${name}: ${summary}`).sort();

test("the table lists each utility once, under its own name and summary, in a browser too", async () => {
  const loaded = describe(await Promise.all(inBrowser.map(loadCommand)));
  expect(describe(allUtilities)).toEqual(loaded);
  expect(describe(inBrowser)).toEqual(loaded);
  expect(new Set(allUtilities.map(({ name }) => name)).size).toBe(loaded.length);
});
