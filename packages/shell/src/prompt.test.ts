import { expect, test } from "vitest";
import { completionsOf, createShell, isIncomplete, promptOf } from "./index.ts";

const files = { "a b.txt": "", "src/one.ts": "", "src/other.ts": "" };

test("a pasted script keeps its first command, and stops at a history reference that fails", async () => {
  const shell = createShell({ interactive: true });
  const pasted = await shell.run("#!/bin/bash\necho first\ncat <<'E'\nWow!!\nE\ncd !nowhere\necho rest");
  expect(pasted).toMatchObject({ stdout: "first\nWow!!\n", stderr: "bash: !nowhere: event not found\n", exitCode: 1 });
});

test("the prompt is expanded, and leaves the shell as it was", async () => {
  const shell = createShell({ files, interactive: true });
  await shell.run("cd src; PS1='\\W $((++n)) $?> '; false");
  expect([promptOf(shell, false).slice(0, 6), promptOf(shell, true)]).toEqual(["src 1 ", "> "]);
  expect((await shell.run('echo "$? [$n]"')).stdout).toBe("1 []\n");
});

test.each([
  ["sha256s", "sha256s", ["sha256sum "]],
  ["cat a", "a", ["a\\ b.txt "]],
  ["cat s", "s", ["src/"]],
  ["cat src/o", "src/o", ["src/one.ts", "src/other.ts"]],
  ["echo $HOM", "$HOM", ["$HOME "]],
])("completing %j", (line, word, candidates) => {
  expect(completionsOf(createShell({ files }), line)).toEqual({ word, candidates });
});

test("a command goes on while more lines could finish it", () => {
  expect(["if true\n", "echo 'a\n", "cat <<E\n", "echo \\\n"].filter((text) => !isIncomplete(text))).toEqual([]);
  expect(["echo\n", "fi\n", "echo \\\\\n"].filter(isIncomplete)).toEqual([]);
});

test("readDirectory lists what a script may not", async () => {
  const shell = createShell({ files });
  await shell.run("ln -s src link; chmod 0 src");
  expect((await shell.readDirectory("link")).map(({ name }) => name).sort()).toEqual(["one.ts", "other.ts"]);
  expect(await shell.readDirectory(".")).toContainEqual({ name: "link", type: "symlink" });
  await expect(shell.readDirectory("a b.txt")).rejects.toMatchObject({ code: "ENOTDIR" });
  await expect(shell.readDirectory("no/such")).rejects.toMatchObject({ code: "ENOENT" });
});
