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
