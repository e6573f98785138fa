import { createShell } from "@x/shell";
import { expect, test } from "vitest";

const limits = { maxCallDepth: 4000, maxLoopIterations: 100_000, maxStringSize: 1 << 20, maxMemoryBytes: 8 << 20 };
const awk = (program) => createShell({ limits }).run('awk "$1"', { args: [program] });

test.each([
  ["maxCallDepth", "function f(n) { f(n + 1) } BEGIN { f(0) }"],
  ["maxCallDepth", 'function c(i, x, j, y) { asort(a, b, "c") } BEGIN { a[1]; a[2]; c() }'],
  ["maxLoopIterations", "BEGIN { for (;;) continue }"],
  ["maxNesting", `BEGIN { print ${"(".repeat(9000)}1${")".repeat(9000)} }`],
  ["maxNesting", `BEGIN { print ${"1+".repeat(9000)}1 }`],
  ["maxNesting", `BEGIN { print ${"$".repeat(9000)}1 }`],
  ["maxNesting", `BEGIN { ${"if (1) ".repeat(9000)}print }`],
  ["maxNesting", `BEGIN { a${"[1]".repeat(9000)} = 1 }`],
  ["maxStringSize", 'BEGIN { s = "x"; while (1) s = s s }'],
  ["maxStringSize", 'BEGIN { printf "%2000000000d", 1 }'],
  ["maxStringSize", 'BEGIN { while (1) $(++n) = sprintf("%9000d", n) }'],
  ["maxMemoryBytes", 'function f() { return sprintf("%9000d", 1) f() } BEGIN { f() }'],
  ["maxArrayElements", "BEGIN { NF = 1e9 }"],
  ["maxMemoryBytes", 'BEGIN { while (1) a[n++] = sprintf("%9000d", n) }'],
])("awk stops at %s (%#)", async (limit, program) => {
  expect(await awk(program)).toMatchObject({ exitCode: 125, limit });
});

test("awk gives back the memory of what it deletes, and of locals", async () => {
  const program =
    'function f(own) { own[1][2] = sprintf("%9000d", 1) } BEGIN { while (n++ < 5000) { f(); f(a); delete a } print n }';
  expect((await awk(program)).stdout).toBe("5001\n");
});

test("awk --csv reads quotes, CRLF and a byte order mark", () => {
  const stdin = '\ufeffa,"b,""c""",\r\n"x\r\ny",,z\r\n';
  const { stdout } = createShell().runSync(`awk --csv '{ print NF ":" $1 "|" $2 "|" $3 }'`, { stdin });
  expect(stdout).toBe('3:a|b,"c"|\n3:x\ny||z\n');
});

test("awk's errors give the place and the cause", async () => {
  expect((await awk("BEGIN {\n x = * 2 }")).stderr).toBe(
    "awk: cmd. line:2:  x = * 2 }\nawk: cmd. line:2:      ^ syntax error\n",
  );
  expect((await awk("BEGIN {\n\n print 1 / x }")).stderr).toBe("awk: cmd. line:3: fatal: division by zero attempted\n");
});

test("a fatal error leaves a file that awk was editing as it was", async () => {
  const shell = createShell({ cwd: "/w", files: { "/w/f": "1\n0\n" } });
  expect((await shell.run("awk -i inplace '{ print 1 / $1 }' f; echo $?; cat f")).stdout).toBe("2\n1\n0\n");
});

test("a getline that the permit refuses gives -1, and says why", async () => {
  const permit = {
    default: "allow",
    rules: [{ action: "deny", match: { kind: "path", access: "read", glob: "/key" } }],
  };
  const result = await createShell({ files: { "/key": "k\n" }, permit }).run(
    `awk 'BEGIN { print (getline < "/key") }'`,
  );
  expect(result).toMatchObject({ stdout: "-1\n", stderr: expect.stringContaining("refuses it"), exitCode: 0 });
});
