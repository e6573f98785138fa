import { MemoryFileSystem, MountedFileSystem } from "@x/fs";
import { expect, test } from "vitest";
import { createShell, defineCommand } from "./index.ts";

test("yes | head -1 ends, with SIGPIPE in the first stage", async () => {
  expect((await createShell().run('yes | head -1; echo "${PIPESTATUS[@]}"')).stdout).toBe("y\n141 0\n");
});

test("2>&1 keeps the order of writes", async () => {
  const shell = createShell({ files: { a: "a\n", b: "b\n" } });
  const { stdout } = await shell.run("{ echo 1; echo 2 >&2; cat a missing b; echo 3; } 2>&1 | cat");
  expect(stdout).toBe("1\n2\na\ncat: missing: No such file or directory\nb\n3\n");
});

test("all 256 byte values survive cat | tee | cat", async () => {
  const stdin = Uint8Array.from({ length: 256 * 1000 }, (_, index) => index);
  const shell = createShell();
  const { stdoutBytes } = await shell.run("cat | tee copy | cat", { stdin });
  expect(Buffer.compare(stdoutBytes, stdin)).toBe(0);
  expect(Buffer.compare(await shell.readBytes("copy"), stdin)).toBe(0);
});

test("two sleep 0.2 & overlap", async () => {
  const spans = [];
  const trace = ({ argv, durationMs }) => {
    if (argv?.[0] === "sleep") spans.push({ start: performance.now() - durationMs, end: performance.now() });
  };
  await createShell({ trace }).run("sleep 0.2 & sleep 0.2 & wait");
  expect(spans).toHaveLength(2);
  expect(spans[1].start).toBeLessThan(spans[0].end - 100);
});

test("an endless loop stops at its deadline, and the session goes on", async () => {
  const shell = createShell({ limits: { timeoutMs: 300 } });
  let ticks = 0;
  const timer = setInterval(() => ticks++, 1);
  const result = await shell.run("echo before; while :; do :; done");
  clearInterval(timer);
  expect(result).toMatchObject({ stdout: "before\n", exitCode: 124, limit: "timeoutMs" });
  expect(result.stderr).toMatch(/^nacre: .*timeoutMs/);
  expect(ticks, "a timer of the host kept ticking").toBeGreaterThan(1);
  expect((await shell.run("echo after")).stdout).toBe("after\n");
});

test("a child that uses up the stack stops the run, and the session goes on", async () => {
  const shell = createShell();
  const result = await shell.run(`f() { ${"! { ".repeat(190)}f${"; } >&2 || :".repeat(190)}; }\n(f)`);
  expect(result).toMatchObject({ exitCode: 125, limit: "maxNesting" });
  expect((await shell.run("echo after | cat")).stdout).toBe("after\n");
});

test("recursion through deeply nested redirections fits Node's stack", async () => {
  const body = `${"{ ".repeat(120)}f $(($1 - 1))${"; } 2>&1".repeat(120)}`;
  expect((await createShell().run(`f() { (($1)) || return 0; ${body}; }; f 20`)).exitCode).toBe(0);
});

test("jobs -x can be chained deeper than the stack", async () => {
  expect((await createShell().run(`hash seq; ${"jobs -x ".repeat(3000)}seq 1`)).stdout).toBe("1\n");
});

test.each(["yes > /dev/null", "yes | cat > /dev/null", "(sleep 9)", `${"cat\n".repeat(100_000)}cat`])(
  "the deadline stops children that run on their parent's stack: %#",
  async (script) => {
    const result = await createShell({ limits: { timeoutMs: 50 } }).run(`${script}; echo survived`);
    expect(result).toMatchObject({ stdout: "", exitCode: 124, limit: "timeoutMs" });
  },
);

test.each([
  ["mkfifo p; cat p & /bin/echo child > p; echo parent; wait", "child\nparent\n"],
  ["seq 2 > >(cat); echo parent", "1\n2\nparent\n"],
])("a parent goes on only after the processes that were ready before it: %s", async (script, expected) => {
  expect((await createShell().run(script)).stdout).toBe(expected);
});

test("a parent that its subshell kills runs its trap and nothing more", async () => {
  const script = "trap 'echo trap' EXIT; (kill $$; /bin/echo a; /bin/echo b); echo survived";
  // The result ends with the parent, so what the subshell prints later may miss it.
  expect((await createShell().run(script)).stdout).toMatch(/^trap\na\nb\n$|^a\n(trap\nb|b\ntrap)\n$/);
});

test.each([
  [124, { timeoutMs: 100 }, undefined],
  [130, {}, 20],
])(
  "a child that blocks the thread past a deadline or an abort is the last to run: %i",
  async (status, limits, abortMs) => {
    const slow = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150);
    const shell = createShell({ limits, files: { slow } });
    const signal = abortMs && AbortSignal.timeout(abortMs);
    expect((await shell.run("hash cat; cat slow; echo survived > file", { signal })).exitCode).toBe(status);
    await expect(shell.readFile("file")).rejects.toThrow();
  },
);

test.each([
  "rm file",
  "cmd=rm; $cmd file",
  "/bin/rm file",
  "echo file | xargs rm",
  "find . -name file -exec rm {} +",
  "env rm file",
  "sh -c 'rm file'",
  "ln -s /bin/rm other; ./other file",
  "cp /bin/rm other; ./other file",
  "custom",
])("a denied rm stays denied: %s", async (script) => {
  const permit = { default: "allow", rules: [{ action: "deny", match: { kind: "cmd-name", name: "rm" } }] };
  const commands = [defineCommand("custom", ({ exec }) => exec(["rm", "file"]))];
  const shell = createShell({ files: { file: "kept" }, permit, commands });
  const { denials, stderr, exitCode } = await shell.run(script);
  expect(denials.map(({ effect }) => effect.argv[0])).toEqual(["rm"]);
  expect(stderr).toContain("deny cmd-name rm");
  expect(exitCode).not.toBe(0);
  expect(await shell.readFile("file")).toBe("kept");
});

test("a path rule holds through links and renames, but does not bind the embedder", async () => {
  const match = { kind: "path", access: "read", glob: "/home/user/app/secrets/**" };
  const permit = { default: "allow", rules: [{ action: "deny", match }] };
  const shell = createShell({ files: { "app/secrets/key": "hidden" }, permit });
  const { stdout, denials } = await shell.run(
    "ln -s app/secrets/key link; cat link; mv app moved; cat < */secrets/key",
  );
  expect(stdout).toBe("");
  expect(denials.length).toBeGreaterThanOrEqual(3);
  expect(await shell.readFile("link")).toBe("hidden");
});

test("apply_patch does not move a file onto another spelling of itself", async () => {
  const files = new MemoryFileSystem({ "/f": "one\n" });
  const shell = createShell({ fs: new MountedFileSystem({ "/a": files, "/b": files }) });
  const stdin = "*** Begin Patch\n*** Update File: /a/f\n*** Move to: /b/f\n-one\n+two\n*** End Patch\n";
  const result = await shell.run("apply_patch; cat /a/f", { stdin });
  expect(result).toMatchObject({ stdout: "one\n", stderr: expect.stringContaining("are one file") });
});
