import { MemoryFileSystem, MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { expect, test } from "vitest";
import { createShell, defineCommand } from "../index.ts";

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

test("a fork has the same state and files, and neither side sees what the other does next", async () => {
  const shell = createShell({ files });
  await shell.run("x=1; list=(p q); f() { echo f$x; }; cd d; umask 077; shopt -s nullglob");
  const fork = shell.fork();
  await shell.run("x=2; list[0]=z; echo parent > c");
  const probe = "f; echo ${list[@]} $PWD none*; umask; cat c";
  expect(await output(fork, probe)).toBe("f1\np q /home/user/d\n0077\nthree\n");
  await fork.run("unset -f f; rm c; cd /");
  expect(await output(shell, probe)).toBe("f2\nz q /home/user/d\n0077\nparent\n");
});

test("a fork knows functions that shadow a denied command, and cannot be made during a run", async () => {
  const shell = createShell({
    permit: { default: "allow", rules: [{ action: "deny", match: { kind: "cmd-name", name: "rm" } }] },
  });
  const running = shell.run("rm() { echo harmless; }; sleep 0.01");
  expect(() => shell.fork()).toThrow("the shell is busy");
  await running;
  expect(await output(shell.fork(), "rm x")).toBe("harmless\n");
  expect((await shell.fork().run("command rm x")).exitCode).toBe(126);
});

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

test.each(kinds)("%s rolls back state and files, as often as asked, until changes are applied", async (_, make) => {
  const shell = make();
  await shell.run("x=1; echo kept > a");
  const checkpoint = shell.checkpoint();
  for (let round = 0; round < 2; round++) {
    await shell.run("x=2; rm -r a d; mkdir -p n/m; cd n/m; ls; (sleep 0.2; : > ~/late) >/dev/null 2>&1 &");
    shell.rollBack(checkpoint);
    expect(await output(shell, "echo $x $PWD; cat a d/c; jobs; [ -e n/m/. ] || echo gone")).toBe(
      "1 /home/user\nkept\nthree\ngone\n",
    );
  }
  expect(summary(await shell.apply())).toEqual(["modified a"]);
  expect(() => shell.rollBack(checkpoint)).toThrow("since it last applied changes");
});

test("a plan gives output, changes and needs, does none of it, and can be applied", async () => {
  const started = [];
  const program = { ...defineCommand("deploy", () => void started.push("deploy")), external: true };
  const network = { fullAccess: true, methods: ["POST"], fetch: () => started.push("request") };
  const shell = createShell({ files, host: { commands: [program] }, network });
  await shell.run("word=new; rm b");
  const plan = await shell.plan(
    "echo $word | tee a; word=other; deploy now; npm test; curl -d x http://localhost/hook",
  );
  expect(plan).toMatchObject({
    stdout: "new\n",
    denials: [],
    programs: [
      ["deploy", "now"],
      ["npm", "test"],
    ],
    requests: [{ method: "POST", url: "http://localhost/hook" }],
  });
  expect([summary(plan.changes), started, await output(shell, "cat a; echo $word")]).toEqual([
    ["modified a"],
    [],
    "one\nnew\n",
  ]);
  await plan.apply();
  expect(await output(shell, "cat a; ls -A /home/user; [ -e /.nacre-apply ] || echo clean")).toBe("new\na\nd\nclean\n");

  const stale = await shell.plan("echo x > a; echo y > n");
  await shell.run("echo later > a");
  await expect(stale.apply()).rejects.toMatchObject({ code: "conflict", paths: ["/home/user/a"] });
});

test("wrong options are named", async () => {
  await expect(createShell().apply({ path: "a" })).rejects.toThrow(/apply: options.*"path"/);
  await expect(createShell().restore("text")).rejects.toThrow("expected the snapshot as bytes");
});
