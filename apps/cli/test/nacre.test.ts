import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { program } from "./machine.ts";

const outside = mkdtempSync(join(tmpdir(), "nacre-cli-"));
const cwd = join(outside, "root");
mkdirSync(cwd);
writeFileSync(join(outside, "secret"), "hidden\n");
writeFileSync(join(cwd, "a.txt"), "from disk\n");
writeFileSync(join(cwd, "script.sh"), 'echo "$BASH_SOURCE $*"; cat; exit 3\n');
symlinkSync("../secret", join(cwd, "relative"));
symlinkSync(join(outside, "secret"), join(cwd, "absolute"));
afterAll(() => rmSync(outside, { recursive: true }));

function nacre(args, input = "") {
  const { stdout, stderr, status } = spawnSync(process.execPath, [program, ...args], { cwd, input, encoding: "utf8" });
  return { stdout, stderr, status };
}

test("reads come from the disk, and writes stay in memory", () => {
  expect(nacre(["-c", "pwd; cat a.txt; echo hi > note.txt; cat note.txt; rm a.txt; : > /tmp/scratch"])).toEqual({
    stdout: "/home/user/project\nfrom disk\nhi\n",
    stderr: "nacre: 2 changes were not saved; use --diff to see, or --apply to write\n",
    status: 0,
  });
  expect(readdirSync(cwd)).not.toContain("note.txt");
  expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("from disk\n");
});

function runCopy(name, leftOut, script) {
  const copy = join(outside, name);
  cpSync(dirname(program), copy, { recursive: true, filter: (path) => !leftOut.test(basename(path)) });
  return spawnSync(process.execPath, [join(copy, "nacre.js"), "-c", script], { cwd, encoding: "utf8" });
}

test("a utility is not loaded until a script needs it", () => {
  const { stdout, stderr } = runCopy("without-ls", /^utility-ls\.js$/, "cat a.txt; ls");
  expect([stdout, stderr]).toEqual(["from disk\n", expect.stringContaining("utility-ls.js")]);
});

test("the first start under another build of Node saves bytecode, and says nothing of it", () => {
  expect(runCopy("cold", /^bytecode-/, "cat a.txt")).toMatchObject({ stdout: "from disk\n", stderr: "", status: 0 });
  const saved = readdirSync(join(outside, "cold"), { recursive: true }).map((path) => basename(path));
  expect(saved).toEqual(expect.arrayContaining(["start.js.cache", "utility-cat.js.cache"]));
});

test("no path or link leads outside the root", () => {
  const { stdout, stderr } = nacre(["-c", 'cat relative absolute ../secret "$0"', join(outside, "secret")]);
  expect([stdout, stderr.match(/No such file/g).length]).toEqual(["", 4]);
});

test.each([
  [["-c", 'echo "$0 $1"; cat', "name", "--json"], "in", "name --json\nin", 0],
  [["script.sh", "-c", "x"], "in", "script.sh -c x\nin", 3],
  [["--root", "..", "script.sh"], "", "/home/user/project/root/script.sh \n", 3],
  [[], "echo piped\nexit 4", "piped\n", 4],
  [["--root=..", "-c", "cat secret"], "", "hidden\n", 0],
  [["--json", "-c", "echo a; echo b >&2; exit 5"], "", '{"stdout":"a\\n","stderr":"b\\n","exitCode":5}\n', 5],
  [["--version"], "", expect.stringMatching(/^nacre \d+\.\d+\.\d+\n$/), 0],
  [["--help"], "", expect.stringContaining("--root DIR"), 0],
])("nacre %j", (args, input, stdout, status) => {
  expect(nacre(args, input)).toEqual({ stdout, stderr: "", status });
});

test.each([
  [["--bogus"], "unknown flag --bogus", 2],
  [["--json=yes"], "--json takes no argument", 2],
  [["--root"], "--root needs an argument", 2],
  [["--root", "missing", "-c", ":"], "--root missing: no such file or directory", 2],
  [["--root", "a.txt", "-c", ":"], "not a directory", 2],
  [["-c"], "-c needs a script", 2],
  [["missing.sh"], "missing.sh: no such file or directory", 127],
  [["-c", "if"], "syntax error", 2],
  [["-c", "bogus"], "bogus: command not found", 127],
])("nacre %j names the cause", (args, cause, status) => {
  const result = nacre(args);
  expect(result).toEqual({ stdout: "", stderr: expect.stringContaining(cause), status });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test("output streams, and input that stays open does not hold the program", async () => {
  const child = spawn(process.execPath, [program, "-c", "echo first; read -r line; echo $line"], { cwd });
  const closed = once(child, "exit");
  expect(String(await once(child.stdout, "data"))).toBe("first\n");
  child.stdin.write("second\n");
  expect(String(await once(child.stdout, "data"))).toBe("second\n");
  expect((await closed)[0]).toBe(0);
});

test("a slow reader loses nothing, and one that leaves ends the program quietly", () => {
  const script = '"$@" "seq 100000" | (sleep 0.3; wc -l); "$@" yes | head -1; echo "${PIPESTATUS[0]}"';
  const { stdout, stderr } = spawnSync("bash", ["-c", script, "-", process.execPath, program, "-c"], { cwd });
  expect([String(stdout), String(stderr)]).toEqual(["100000\ny\n141\n", ""]);
});

test("-n checks the syntax and runs nothing", () => {
  expect(nacre(["-n", "script.sh"])).toEqual({ stdout: "", stderr: "", status: 0 });
  expect(nacre(["-nc", "echo a\nfi"])).toEqual({
    stdout: "",
    stderr: "nacre: line 2: syntax error near unexpected token `fi'\nfi\n^\n",
    status: 2,
  });
});

test("parse prints the tree", () => {
  expect(nacre(["parse", "ls"]).stdout).toBe(
    'Script 0-2\n  SimpleCommand 0-2\n    Word 0-2\n      Literal 0-2 value="ls"\n',
  );
  expect(JSON.parse(nacre(["parse", "--json", "-f", "script.sh"]).stdout).body).toHaveLength(3);
  expect(nacre(["parse", "ls", "-l"]).status).toBe(2);
});

test("translate prints a module", () => {
  expect(nacre(["translate"], "echo hi").stdout).toContain('yield* sh.at(1).call("echo", "hi");');
  expect(nacre(["translate", "set -v"])).toMatchObject({ stdout: "", status: 1 });
});
