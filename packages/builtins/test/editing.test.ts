import { MemoryFileSystem, MountedFileSystem } from "@x/fs";
import { createShell } from "@x/shell";
import { expect, test } from "vitest";

const denyPath = (access, glob) => ({ action: "deny", match: { kind: "path", access, glob } });

function twoFileSystems(options = {}) {
  const fs = new MountedFileSystem({ "/": new MemoryFileSystem(), "/other": new MemoryFileSystem() });
  return createShell({ fs, files: { "tree/a": "A\n", "tree/b": "B\n" }, ...options });
}

test("mv copies a tree to another filesystem, with its modes, times and links", async () => {
  const { stdout, stderr } = await twoFileSystems().run(`
    chmod 741 tree/a; touch -d 2001-02-03 tree/a; ln tree/a tree/hard; ln -s b tree/soft
    mv tree /other && ls && cd /other/tree
    find a -printf '%m %TY\\n'; [ a -ef hard ] && [ -L soft ] && cat soft`);
  expect({ stdout, stderr }).toEqual({ stdout: "741 2001\nB\n", stderr: "" });
});

test("mv keeps the source of a tree that it could not copy whole", async () => {
  const result = await twoFileSystems().run("chmod 0 tree/a; mv tree /other; echo $?; ls tree");
  expect(result).toMatchObject({
    stdout: "1\na\nb\n",
    stderr: "mv: cannot open 'tree/a' for reading: Permission denied\n",
  });
});

test("sed -i needs the right to write its file, and no other name", async () => {
  const events = [];
  const shell = createShell({ files: { note: "a\n" }, trace: (event) => events.push(event) });
  await shell.run("sed -i s/a/b/ note");
  expect(await shell.readFile("note")).toBe("b\n");
  expect(events.filter(({ access }) => access === "write").map(({ path }) => path)).toEqual(["/home/user/note"]);
});

test("sed reports what the policy refuses, and changes nothing", async () => {
  const rules = [denyPath("write", "/home/user/locked"), denyPath("read", "/home/user/secret")];
  const shell = createShell({
    files: { locked: "a\n", open: "a\n", secret: "s\n" },
    permit: { default: "allow", rules },
  });
  const result = await shell.run("sed -i d locked; echo $?; sed -i 'r secret' open; echo $?; cat locked open; ls -A");
  expect(result.stdout).toBe("4\n4\na\na\nlocked\nopen\nsecret\n");
  expect(result.denials).toHaveLength(2);
});

test.each([
  [":a;ba", "maxLoopIterations", 1000],
  ["G;D", "maxLoopIterations", 1000],
  [":a;s/.*/&&/;ta", "maxStringSize", 10_000],
  [":a;H;G;ba", "maxStringSize", 10_000],
  [":a;a text\nba", "maxMemoryBytes", 1_000_000],
  [":a;p;ba", "maxFileSystemBytes", 100_000],
])("sed -i %j stops at %s and leaves only the original", async (script, limit, value) => {
  const shell = createShell({ files: { note: "a\n" }, limits: { [limit]: value } });
  const result = await shell.run('sed -i "$1" note', { args: [script] });
  expect(result.exitCode).toBe(125);
  expect(result.stderr).toContain(limit);
  expect((await shell.run("ls -A; cat note")).stdout).toBe("note\na\n");
});
