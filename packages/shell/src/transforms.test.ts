import { collectCommands, parse, parseWord, rewrite, teeOutput, transform } from "@x/parser";
import { expect, test } from "vitest";
import { createShell } from "./index.ts";

const renaming = (from, to) => ({
  name: "rename",
  apply: (script) => ({
    script: rewrite(script, (node) => (node.type === "Word" && node.text === from ? parseWord(to) : undefined)),
  }),
});

test("each transform sees the last one's tree and metadata", async () => {
  const counting = { name: "count", apply: (_, { commands }) => ({ metadata: commands.length }) };
  const shell = createShell({ transforms: [renaming("say", "echo"), collectCommands(), counting] });
  expect(await shell.run("say $(say a | cat)")).toMatchObject({
    stdout: "a\n",
    metadata: { commands: ["cat", "echo"], count: 2 },
  });
});

test("a script that is not changed keeps its lines", () => {
  expect(createShell({ transforms: [collectCommands()] }).runSync("\n\necho $LINENO").stdout).toBe("3\n");
});

test("the permit judges what the transforms made", async () => {
  const permit = { default: "allow", rules: [{ action: "deny", match: { kind: "cmd-name", name: "rm" } }] };
  const shell = createShell({ permit, files: { a: "" }, transforms: [renaming("ls", "rm")] });
  expect(await shell.run("echo started; ls a")).toMatchObject({ stdout: "", exitCode: 126 });
});

test("a script that cannot be transformed does not start", async () => {
  const shell = createShell({ transforms: [collectCommands()], limits: { maxNesting: 2 } });
  expect(await shell.run("echo a\nfi")).toMatchObject({ stdout: "", exitCode: 2 });
  expect(await shell.run("{ { { :; }; }; }")).toMatchObject({ exitCode: 125, limit: "maxNesting" });
});

test("a faulty transform is named", async () => {
  expect(() => createShell({ transforms: [{}] })).toThrow("options.transforms[0]");
  expect(() => createShell({ transforms: [collectCommands(), collectCommands()] })).toThrow("same name");
  expect(() => transform("a", [renaming("a", "fi")])).toThrow('"rename" made a script that does not parse');
  const failing = { name: "failing", apply: (script) => ({ script: script.body.length > 0 ? parse(")") : script }) };
  const shell = createShell({ transforms: [failing] });
  await expect(shell.run("a")).rejects.toThrow('"failing"');
  expect((await shell.run("")).exitCode).toBe(0);
});

test("tee copies each command's output", async () => {
  const shell = createShell({ transforms: [teeOutput({ directory: "/tmp/my logs" })] });
  const { stdout, metadata } = await shell.run("for i in b a; do echo $i; done | sort");
  expect(stdout).toBe("a\nb\n");
  expect(metadata.tee.map(({ path }) => path)).toEqual(["/tmp/my logs/1-1-echo.out", "/tmp/my logs/1-2-sort.out"]);
  expect(await Promise.all(metadata.tee.map(({ path }) => shell.readFile(path)))).toEqual(["b\na\n", "a\nb\n"]);
});

test.each([
  'grep x /dev/null | cat; echo "${PIPESTATUS[*]} $?"',
  "yes | head -1",
  "cd /tmp; printf -v a x; echo $((i += 2)) > f; read b < f; echo $PWD $a $b $i",
  "set -e; f() { v=1; echo in; }; f; earlier; echo $v $w; grep x /dev/null; echo no",
  "x=$(X=1 printenv X); cat <<E\n$x\nE",
])("tee does not change the answer to %s", async (script) => {
  const answer = async (transforms) => {
    const shell = createShell({ transforms });
    await shell.run("earlier() { w=2; }");
    const { stdout, stderr, exitCode } = await shell.run(script);
    return { stdout, stderr, exitCode };
  };
  expect(await answer([teeOutput({ directory: "/tmp/logs" })])).toEqual(await answer([]));
});
