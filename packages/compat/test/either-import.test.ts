import * as justBash from "just-bash";
import { expect, test } from "vitest";
import * as compat from "../src/index.ts";
import { programs } from "./programs.ts";

test.each(Object.entries(programs))("either import: %s", async (_, program) => {
  expect(await program(compat)).toEqual(await program(justBash));
});
