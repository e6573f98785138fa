import { spawnSync } from "node:child_process";
import { createShell } from "@x/shell";
import { expect, test } from "vitest";
import { git } from "../src/index.ts";
import { lacksGit } from "./real-git.ts";

test
  .skipIf(lacksGit)
  .each([
    "[a]\rb = 1\rc = 2\r",
    "#x\r[a]\rb=1\r",
    "[a]\nb\rc=2\n",
    "[a]\nb\r",
    "[a]\r\nb=1 \r\nc = 2\r\n",
    "[a]\n#\u2028b=1\n",
    "[a]\nb #c\n",
    "[a]\n\u00a0b=1\n",
    "[a]\n\fb=1\n",
    '[a\r"x\\\ry"]\nb=1\n',
    "b=1\n",
    "\ufeff[a]\nb=1\n",
    "[a]\n\ufeffb=1\n",
  ])("the configuration %j is read as real git reads it", async (text) => {
  const real = spawnSync("bash", ["-c", "cat | git config --list --file -"], { input: text, encoding: "utf8" });
  const shell = createShell({ commands: [git], files: { "/home/user/.gitconfig": text } });
  expect(await shell.run("git config --global --list")).toMatchObject({ stdout: real.stdout, exitCode: real.status });
});
