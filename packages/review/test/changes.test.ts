import { MemoryFileSystem, MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { createShell } from "@x/shell";
import { expect, test } from "vitest";

const files = { a: "one\n", b: "two\n", "d/c": "three\n" };
const output = async (shell, script) => (await shell.run(script)).stdout;
const summary = ({ files }) =>
  files.map(({ kind, path, from }) => [kind, from, path].filter(Boolean).join(" ").replaceAll("/home/user/", ""));
const overlaid = (lower = new MemoryFileSystem(files)) =>
  createShell({ fs: new MountedFileSystem({ "/home/user": new OverlayFileSystem(lower) }) });
const kinds = [
  ["memory", () => createShell({ files })],
  ["an overlay", overlaid],
];

test.each(kinds)("changes in %s name each kind, and nothing that was undone or is in /tmp", async (_, make) => {
  const shell = make();
  await shell.run("mv a e; echo more >> e; chmod +x b; echo new > n; rm -r d; : > /tmp/t; : > gone; rm gone");
  expect(summary(await shell.changes())).toEqual(["mode b", "deleted d", "deleted d/c", "renamed a e", "created n"]);
  await shell.discard({ paths: ["d/c", "a"] });
  expect(await output(shell, "cat a d/c; ls /tmp; echo one > a; touch d/c; echo x >> n")).toBe("one\nthree\nt\n");
  const applied = await shell.apply({ paths: ["n"] });
  await shell.run("echo y >> n");
  expect(await applied.patch()).toBe(
    "diff --git a/n b/n\nnew file mode 100644\nindex 0000000..a1dad90\n--- /dev/null\n+++ b/n\n@@ -0,0 +1,2 @@\n+new\n+x\n",
  );
  expect(summary(await shell.changes())).toEqual(["mode b", "modified n"]);
  await expect(shell.apply({ paths: ["a"] })).rejects.toMatchObject({ code: "unknown-path" });
});

test("an id holds for exactly one set of changes", async () => {
  const shell = overlaid();
  await shell.run("echo 1 > a");
  const { id } = await shell.changes();
  for (const script of ["echo 2 > a", "chmod 600 a", "mkdir empty", "mkdir .git; : > .git/config"]) {
    const fork = shell.fork();
    await fork.run(script);
    await expect(fork.apply({ id })).rejects.toMatchObject({ code: "outdated" });
  }
  await shell.run("echo 1 > a; cat b");
  expect(summary(await shell.apply({ id }))).toEqual(["modified a"]);
});

test("changes under .git are listed apart, left out of the patch and applied together", async () => {
  const shell = overlaid(new MemoryFileSystem({ ...files, ".git/HEAD": "x" }));
  await shell.run("echo y > .git/HEAD; mv a .git/index");
  const changes = await shell.changes();
  expect([summary(changes), changes.git.length]).toEqual([["deleted a"], 2]);
  expect(await changes.patch()).not.toContain(".git/");
  expect(await shell.apply({ paths: [".git/HEAD"] })).toMatchObject({ files: [], git: { length: 2 } });
});

test("apply waits for no job, and refuses while one runs", async () => {
  const shell = overlaid();
  await shell.run("rm a; sleep 30 >/dev/null 2>&1 &");
  await expect(shell.apply()).rejects.toMatchObject({ code: "busy" });
  await shell.run("kill %1; wait");
  expect(summary(await shell.apply())).toEqual(["deleted a"]);
});
