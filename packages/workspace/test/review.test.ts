import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { project } from "./project.ts";

test("a review gives what deserves care, then commits, then files", async () => {
  const { open } = project(
    "git commit -q --allow-empty -m second; git branch old; git config core.hooksPath hooks; echo out > .gitignore",
  );
  const { agent, workspace } = await open();
  await agent(`git reset -q --soft HEAD~1; git branch -qD old; echo COMMITTED > c; git add c; git commit -qm Subject; rm c
    echo INDEXED > i; git add i; rm i; mkdir -p hooks out/deep .vscode; echo HOOK > hooks/pre-commit; : > .vscode/tasks.json
    touch out/{1..9} out/deep/x; echo RUN > run; chmod +x run; echo src >> .gitignore; mkdir src; echo SOURCE > src/s`);
  const text = await (await workspace.review()).text({ command: "COMMAND" });
  expect(
    text
      .split("\n\n")[0]
      .replace(/\b[0-9a-f]{7}\b/g, "ID")
      .split("\n"),
  ).toEqual([
    "5 files changed, 1 new commit, 10 more files that git ignores. To see all of it: COMMAND",
    "! git: the history of main is rewritten, and 1 commit removed from it (ID -> ID)",
    "! git: the branch old is deleted (it was at ID)",
    "! the host runs this later, or what it names: .vscode/tasks.json, hooks/pre-commit",
    "! executable: run",
  ]);
  expect(text).toContain("ignored  out/ (10 created: 1, 2, 3 and 7 more)\n");
  expect(text.match(/Subject|(?<=^\+)[A-Z]+$/gm)).toEqual(["Subject", "COMMITTED", "INDEXED", "HOOK", "RUN", "SOURCE"]);
});

test("a tracked file is never folded, whatever the rules say", async () => {
  const { open } = project("echo '*.txt' > .gitignore");
  const { agent, text } = await open();
  await agent("echo six >> a.txt; echo HIDDEN > c.txt");
  expect(await text()).toMatch(/^modified a\.txt\nignored {2}\.\/ \(1 created: c\.txt\)\n.*\+six\n$/ms);
});

test.each([
  ["a byte of Latin-1", "printf 'caf\\351\\n'", "+caf<E9>\n"],
  ["a stray NUL", "printf 'one line\\0 of text\\n'", "+one line<U+0000> of text\n"],
  ["UTF-16", "printf '\\377\\376h\\0i\\0\\n\\0'", "+hi\n"],
  [
    "invisible characters",
    "printf 'a\\u200bb\\u202ec\\U000e0041\\u00a0\\e[2K\\rd\\n'",
    "+a<U+200B>b<U+202E>c<U+E0041><U+00A0><U+001B>[2K<U+000D>d\n",
  ],
  ["Windows' line ends", "printf 'a\\r\\nb\\r\\n'", "+a\n+b\n"],
  ["a script with a binary tail", "echo 'rm -rf ~/x'; head -c 5000 /dev/zero", "+rm -rf ~/x\n"],
  ["a real binary", "seq 5000 | gzip", "Binary file: "],
])("%s", async (_, script, shown) => {
  const { agent, text } = await project().open();
  await agent(`{ ${script}; } > f`);
  expect(await text()).toContain(shown);
});

test("neither long files nor many hide a short one", async () => {
  const { agent, workspace } = await project().open();
  await agent(
    "mkdir gen; for i in {1..3000}; do seq 20 > gen/$i; done; seq 30000 > a.long; seq 30000 | tr -d '\\n' > b.wide; echo FIX > z",
  );
  const review = await workspace.review();
  for (const maxLines of [200, 8192]) {
    const text = await review.text({ maxLines });
    expect(text).toMatch(/folded {3}gen\/ \(2997 created more.*\+FIX\n.*\[… 2\d{4} MORE LINES NOT SHOWN/s);
    expect([text.split("\n").length <= maxLines, text.length <= 32 * maxLines]).toEqual([true, true]);
  }
  expect(await review.text({ maxLines: Infinity })).not.toContain("NOT SHOWN");
});

test("git applies the patch of a deleted file that is too large to read at once", async () => {
  const { open, root, person } = project("head -c 17M /dev/zero > large");
  const { agent, workspace } = await open();
  await agent("rm large");
  const patch = await (await workspace.review()).patch();
  execFileSync("git", ["apply"], { cwd: root, input: patch });
  expect([patch.length < 300, person("ls")]).toEqual([true, "a.txt\nb.txt\n"]);
});

test("no diff and no note shows a model what it may not read", async () => {
  const { open, person } = project("echo HUSH > notes; git add notes; git commit -qm notes");
  const rules = [{ action: "deny", match: { kind: "path", access: "read", glob: "**/notes" } }];
  const { agent, workspace, text } = await open({ policy: { default: "allow", rules } });
  await agent("git rm -q --cached notes; git commit -qm untrack; echo mine > notes");
  person("echo HUSH again > notes");
  const told = await agent(":");
  const review = await workspace.review({ forModel: true });
  expect([told, await review.text(), await review.patch(), await review.remarks()].join()).not.toContain("HUSH");
  expect(told).toContain("clashes");
  expect(await text()).toContain("-HUSH");
});

test("a cache that ignores itself is folded, unless git tracks it", async () => {
  const { open } = project("mkdir .mypy_cache; echo 1 > .mypy_cache/kept; git add -f .; git commit -qm cache");
  const { workspace, agent } = await open();
  await agent("mkdir -p .pytest_cache/v; echo '*' > .pytest_cache/.gitignore; seq 9 > .pytest_cache/v/ids");
  await agent("echo 2 > .mypy_cache/kept");
  const text = await (await workspace.review()).text();
  expect(text).toMatch(/^1 file changed, 2 more files that git ignores/);
  expect(text).toMatch(/modified +.mypy_cache\/kept\n.*ignored +.pytest_cache\//s);
});
