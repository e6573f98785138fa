import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

test("just-bash's types fit ours", () => {
  const flags = [
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  ];
  const tsc = spawnSync(path("../../../node_modules/.bin/tsc"), [...flags, path("their-types.ts")], {
    cwd: path("."),
    encoding: "utf8",
  });
  expect([tsc.stdout, tsc.status]).toEqual(["", 0]);
});
