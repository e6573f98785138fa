import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { program } from "./machine.ts";

let cwd: string;
beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), "nacre-review-"));
  writeFileSync(join(cwd, "a"), "one\n");
});
afterEach(() => rmSync(cwd, { recursive: true }));

function nacre(...args) {
  const { stdout, stderr, status } = spawnSync(process.execPath, [program, ...args], {
    cwd,
    input: "",
    encoding: "utf8",
    detached: true,
  });
  return { stdout, stderr, status };
}
const read = (path) => readFileSync(join(cwd, path), "utf8");

test("--diff prints a patch for git, and says what a patch cannot", () => {
  const { stdout, stderr } = nacre("--diff", "-c", "echo two >> a; mkdir empty; chmod 600 a");
  expect(stderr).toBe("nacre: not in the patch: modified a (644 -> 600)\nnacre: not in the patch: created  empty/\n");
  expect(read("a")).toBe("one\n");
  execFileSync("git", ["apply"], { cwd, input: stdout });
  expect(read("a")).toBe("one\ntwo\n");
});

test("--apply writes only if the script succeeds, --write at once, and --read-only never", () => {
  expect(nacre("--apply", "-c", "echo x > a; exit 3")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("not applied"),
  });
  expect(nacre("--read-only", "-c", ": > /tmp/t && echo x > a").stderr).toContain("a: Read-only file system");
  expect(read("a")).toBe("one\n");
  expect(nacre("--apply", "-c", "echo two >> a")).toEqual({
    stdout: "",
    stderr: "nacre: applied 1 change\n",
    status: 0,
  });
  expect(nacre("--write", "-c", "echo three >> a; false")).toEqual({ stdout: "", stderr: "", status: 1 });
  expect(read("a")).toBe("one\ntwo\nthree\n");
});

test("a session carries state and changes to diff and apply", () => {
  nacre("--session", "s", "-c", "x=1; mkdir d; cd d; echo two >> ../a");
  expect(nacre("--session", "s", "-c", "echo $x > n; cat ../a; rm ../s")).toMatchObject({
    stdout: "one\ntwo\n",
    stderr: expect.stringContaining("using this file"),
  });
  expect(nacre("diff", "--session", "s", "--list").stdout).toBe("modified a\ncreated  d/\ncreated  d/n\n");
  const { id } = JSON.parse(nacre("diff", "--session", "s", "--json").stdout);
  expect(nacre("apply", "--session", "s", "--id", id, "d/n").status).toBe(0);
  expect([read("a"), read("d/n")]).toEqual(["one\n", "1\n"]);
  writeFileSync(join(cwd, "a"), "theirs\n");
  expect(nacre("apply", "--session", "s")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("changed since they were read: /home/user/project/a; nacre apply --force"),
  });
  nacre("apply", "--session", "s", "--discard");
  expect(nacre("--session", "s", "-c", "cat ../a")).toEqual({ stdout: "theirs\n", stderr: "", status: 0 });
  expect(nacre("--session", "s", "--virtual", "-c", ":").stderr).toContain("saved with other directories");
  writeFileSync(join(cwd, "s"), read("s").slice(0, -2));
  expect(nacre("diff", "--session", "s").stderr).toBe(
    "nacre: --session s: the session is damaged: its end is missing\n",
  );
});

test("plan writes nothing, even with --write", () => {
  const plan = JSON.parse(nacre("plan", "--write", "--json", "-c", "echo hi; mv a b; npm test").stdout);
  expect(plan).toMatchObject({
    stdout: "hi\n",
    programs: [["npm", "test"]],
    changes: { files: [{ kind: "renamed" }] },
  });
  expect(nacre("plan", "-c", "rm a; make").stderr).toContain("nacre: would run make\n");
  expect(read("a")).toBe("one\n");
});

test("--virtual, --sandbox, --mount, --mount-at and --cwd lay out the tree", () => {
  writeFileSync(join(cwd, "seed.json"), '{"x/y": "seeded", "/etc/z": "!"}');
  expect(nacre("--virtual", "seed.json", "--cwd", "x", "-c", "ls ..; cat y /etc/z; rm y")).toEqual({
    stdout: "x\nseeded!",
    stderr: "",
    status: 0,
  });
  expect(nacre("--sandbox", "--virtual", "--diff", "-c", "echo ~ > f").stdout).toMatch(
    /^diff --git a\/f b\/f\n.*\+\/home\/agent\n$/s,
  );
  expect(nacre("--sandbox", "--root", "box", "-c", "pwd > f; whoami > /tmp/g").status).toBe(0);
  expect([read("box/home/agent/f"), read("box/tmp/g")]).toEqual(["/home/agent\n", "agent\n"]);
  const mounts = ["--mount-at", "/w", "--mount", "/ro=box/tmp:ro", "--mount", "/rw=box/home:rw"];
  expect(nacre(...mounts, "-c", "pwd; cp /ro/g /rw; rm /ro/g")).toMatchObject({
    stdout: "/w\n",
    stderr: expect.stringContaining("Read-only"),
  });
  expect(read("box/home/g")).toBe("agent\n");
});

test("an existing repository's hooks and configuration are refused, and a new one's are not", () => {
  for (const path of [".git/hooks", "sub/.git/hooks"]) mkdirSync(join(cwd, path), { recursive: true });
  writeFileSync(join(cwd, ".git/config"), "kept");
  const attempts = [
    "echo > .git/hooks/x",
    "echo > .git/config",
    "echo > sub/.git/config",
    "mv .git g",
    "mv sub other",
    "ln .git/config c",
    "mkdir -p m/x; : > m/x/config; mv m .git/modules",
  ];
  const script = `${attempts.map((one) => `${one} || echo refused`).join("\n")}\necho > .git/HEAD; mkdir -p new/.git/hooks; echo > new/.git/config`;
  for (const flag of ["--diff", "--write"]) {
    const { stdout, status } = nacre(flag, "-c", script);
    expect([stdout.match(/^refused$/gm).length, status]).toEqual([attempts.length, 0]);
  }
  expect([read(".git/config"), existsSync(join(cwd, ".git/hooks/x"))]).toEqual(["kept", false]);
  expect(nacre("--permit", "none", "--write", "-c", "echo > .git/config").status).toBe(0);
});

test.each([
  [["--sandbox"], "exactly one of --root DIR and --virtual"],
  [["--write", "--diff"], "--diff cannot go with --write"],
  [["--mount", "data"], "expected GUEST=HOST"],
  [["--cwd", "missing"], "--cwd missing: no such directory"],
  [["--virtual", '{"a": 1}'], '"a": expected text'],
  [["--session", "a"], "not a session of nacre's"],
])("nacre %j names the cause", (args, cause) => {
  expect(nacre(...args, "-c", ":")).toEqual({ stdout: "", stderr: expect.stringContaining(cause), status: 2 });
});
