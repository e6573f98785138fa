import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineCommand as defineNative } from "@x/shell";
import { createBashTool } from "bash-tool";
import { build } from "esbuild";
import { InMemoryFs as TheirFs } from "just-bash";
import { expect, test } from "vitest";
import { Bash as BrowserBash } from "../src/browser.ts";
import { createExecutor } from "../src/executor/index.ts";
import { Bash, defineCommand, InMemoryFs, MountableFs, ReadWriteFs, Sandbox, TeePlugin } from "../src/index.ts";
import { project, server } from "./world.ts";

test.each([
  [() => new Bash({ colour: true }), "colour"],
  [() => new Bash({ coverage: {} }), "options.coverage: is not supported"],
  [
    () => new Bash({ executionLimits: { maxCsvRows: 5 } }),
    "executionLimits.maxCsvRows: is not supported; use maxLiveBytes",
  ],
  [() => new Bash({ commands: ["nope"] }), "no command named nope"],
  [() => new Bash({ files: {}, fs: new InMemoryFs() }), "cannot be given with fs"],
  [() => new Bash({ fs: {} }), "expected an IFileSystem"],
  [() => new Bash({ network: { allowedUrlPrefixes: ["/path"] } }), "expected an HTTP or HTTPS origin"],
  [() => new Bash({ permit: { default: "maybe" } }), "permit.default"],
  [() => new Bash().exec("true", { timeout: 1 }), "timeout"],
  [() => new Bash().exec("for x in 1 2; do echo; done", { args: ["a"] }), "in a loop"],
  [() => new Bash().registerTransformPlugin({ name: "mine", transform: (given) => given }), "syntax tree"],
  [() => new TeePlugin({ outputDir: "/tmp", timestamp: new Date() }), "timestamp: is not supported"],
  [() => new ReadWriteFs({ root: project(), maxCopySize: 5 }), "maxCopySize: is not supported"],
  [() => new BrowserBash({ javascript: true }), "in a browser"],
  [() => new BrowserBash({ network: { denyPrivateRanges: true } }), "denyPrivateRanges"],
  [async () => (await Sandbox.create()).runCommand({ cmd: "id", sudo: true }), "sudo: is not supported"],
  [() => createExecutor({ plugins: [{}] }), "plugins[0]: is not supported"],
  [
    () => createExecutor({ setup: (sdk) => sdk.sources.add({ kind: "graphql", name: "g", introspectionJson: "" }) }),
    "introspectionJson",
  ],
])("what cannot be honoured is an error: %s", async (action, message) => {
  await expect(async () => action()).rejects.toThrow(message);
});

test("a permit binds a custom command's files and subcommands", async () => {
  const bash = new Bash({
    files: { "/key": "secret" },
    permit: { default: "allow", rules: [{ action: "deny", match: { kind: "path", access: "read", glob: "/key" } }] },
    customCommands: [
      defineCommand("peek", async (_, { fs }) => ({ stdout: await fs.readFile("/key"), stderr: "", exitCode: 0 })),
      defineCommand("ask", (_, { exec }) => exec("cat /key", {})),
    ],
  });
  for (const script of ["peek", "ask"])
    expect(await bash.exec(script)).toMatchObject({ stdout: "", stderr: expect.stringContaining("/key"), exitCode: 1 });
  expect(await bash.readFile("/key")).toBe("secret");
});

test("a custom command that calls itself is stopped, and one in nacre's shape runs", async () => {
  const customCommands = [defineCommand("again", (_, { exec }) => exec("again", {})), defineNative("native", () => 7)];
  const bash = new Bash({ customCommands, executionLimits: { maxExecDepth: 3 } });
  expect(await bash.exec("again; echo after")).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("maxExecDepth"),
    exitCode: 126,
  });
  expect((await bash.exec("native")).exitCode).toBe(7);
});

test("a lazy file that a script overwrites is never loaded", async () => {
  let loads = 0;
  const bash = new Bash({ files: { f: () => `${++loads}` } });
  expect([(await bash.exec("echo new > f; cat f")).stdout, loads]).toEqual(["new\n", 0]);
});

test("the filesystem's capacity holds across calls, and a refused write loses nothing", async () => {
  const bash = new Bash({ executionLimits: { maxFileSystemBytes: 500 } });
  expect((await bash.exec("seq 100 > a")).exitCode).toBe(0);
  expect((await bash.exec("seq 100 > b")).stderr).toContain("No space left");
  await expect(bash.writeFile("a", "x".repeat(600))).rejects.toThrow("ENOSPC");
  expect(await bash.readFile("a")).toHaveLength(292);
});

test("scripts run on just-bash's own filesystem, with open files kept in step", async () => {
  const script =
    "exec 3>log; echo a >&3; mv log kept; echo b >&3; printf X 1<>kept; cat kept; echo c > /etc/conf; cat /etc/conf; ls /etc";
  expect(await new Bash({ fs: new TheirFs() }).exec(script)).toMatchObject({
    stdout: "X\nb\nc\nconf\ngroup\nhostname\npasswd\n",
    stderr: "",
  });
});

test.each([
  ["maxJsTimeoutMs", "js-exec -c 'for (;;);'"],
  [
    "maxSqliteTimeoutMs",
    "sqlite3 :memory: 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n'",
  ],
])("%s ends one command", async (limit, script) => {
  const bash = new Bash({ javascript: true, executionLimits: { [limit]: 100 } });
  expect(await bash.exec(`${script}; echo $?`)).toMatchObject({
    stdout: "124\n",
    stderr: expect.stringContaining(limit),
  });
});

test("Python is there when it is asked for, on the same files", async () => {
  const files = { "/script.py": "print(open('/n').read(), input())", "/n": "3" };
  const bash = new Bash({ files, python: { sandbox: "none" }, executionLimits: { maxPythonTimeoutMs: 60_000 } });
  expect(await bash.exec("echo in | python3 script.py")).toMatchObject({ stdout: "3 in\n", exitCode: 0 });
  expect((await new Bash().exec("python3 -V")).exitCode).toBe(127);
});

test("a database cannot outgrow maxDatabaseBytes", async () => {
  const bash = new Bash({ executionLimits: { maxDatabaseBytes: 20_000 } });
  const script =
    "sqlite3 db 'CREATE TABLE t(b); INSERT INTO t VALUES (1); INSERT INTO t VALUES (zeroblob(30000))'; sqlite3 db 'SELECT b FROM t'";
  expect(await bash.exec(script)).toMatchObject({ stdout: "1\n", stderr: expect.stringContaining("maxDatabaseBytes") });
});

test("a script that writes nothing leaves nothing on a disk", async () => {
  const root = project();
  const before = readdirSync(root);
  expect((await new Bash({ fs: new ReadWriteFs({ root }) }).exec("ls; cd /tmp; pwd")).stdout).toBe("/tmp\n");
  expect(readdirSync(root)).toEqual(before);
});

test("a sandbox streams its logs, takes @vercel/sandbox's forms, and stops what runs", async () => {
  const sandbox = await Sandbox.create();
  await sandbox.writeFiles([{ path: "run", content: Buffer.from("echo first; sleep 99"), mode: 0o755 }]);
  const command = await sandbox.runCommand({ cmd: "./run", detached: true });
  expect((await command.logs().next()).value).toMatchObject({ type: "stdout", data: "first\n" });
  await sandbox.stop();
  expect(command.exitCode).toBe(124);
  expect(`${await (await sandbox.readFile({ path: "run" })).toArray()}`).toBe("echo first; sleep 99");
  expect(await sandbox.readFile({ path: "none" })).toBeNull();
});

test("extendTimeout reaches a running command", async () => {
  const sandbox = await Sandbox.create({ timeoutMs: 1 });
  const starting = sandbox.runCommand("sleep 0.05");
  await sandbox.extendTimeout(60_000);
  expect((await starting).exitCode).toBe(0);
});

test("bash-tool takes a Bash", async () => {
  const { tools } = await createBashTool({ sandbox: new Bash(), files: { a: "text" } });
  expect(await tools.bash.execute({ command: "cat a" })).toMatchObject({ stdout: "text", exitCode: 0 });
});

test("an executor has inline tools and those of its setup, behind one approval", async () => {
  const { origin, asked } = await server();
  const operation = (operationId) => ({
    operationId,
    parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
    responses: {},
  });
  const spec = JSON.stringify({
    openapi: "3.0.0",
    paths: { "/pets/{id}": { get: operation("getPet"), delete: operation("dropPet") } },
  });
  const executor = await createExecutor({
    tools: { "math.add": { execute: ({ a, b }) => ({ sum: a + b }) } },
    setup: (sdk) =>
      sdk.sources.add({ kind: "openapi", name: "shop", spec, endpoint: origin, headers: { Authorization: "key" } }),
    onToolApproval: async ({ toolPath }) => ({ approved: !toolPath.endsWith("dropPet"), reason: "needs review" }),
  });
  const bash = new Bash({ customCommands: executor.commands });
  expect(
    await bash.exec("math add a=1 b=2; shop pets.get-pet id=7 | jq -r .key; shop pets.drop-pet id=7"),
  ).toMatchObject({
    stdout: '{"sum":3}\nkey\n',
    stderr: expect.stringContaining("needs review"),
    exitCode: 1,
  });
  expect(asked).toEqual(["/pets/7"]);
  await executor.sdk.sources.add({ kind: "openapi", name: "later", spec, endpoint: origin });
  expect(JSON.parse(await executor.invokeTool("later.pets.getPet", '{"id":8}')).url).toBe("/pets/8");
  expect((await executor.sdk.tools.list({ sourceId: "later", query: "drop" })).map(({ id }) => id)).toEqual([
    "later.pets.dropPet",
  ]);
  await executor.sdk.close();
});

test("a bundle for a browser needs nothing of Node's", async () => {
  const contents = 'export { Bash } from "@x/compat"; export { createTools } from "@x/compat/ai";';
  const resolveDir = fileURLToPath(new URL("..", import.meta.url));
  const { outputFiles } = await build({
    stdin: { contents, resolveDir },
    bundle: true,
    platform: "browser",
    format: "esm",
    write: false,
  });
  const bundled = await import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
  );
  expect((await new bundled.Bash().exec("echo '[1]' | jq '.[0]'")).stdout).toBe("1\n");
});

test.each([undefined, () => Promise.reject(new Error("not implemented"))])(
  "a filesystem that keeps no times or modes serves touch and tar",
  async (missing) => {
    const fs = Object.assign(new TheirFs({ "/d/a": { content: "x\n", mode: 0o755 } }), {
      utimes: missing,
      chmod: missing,
    });
    const script = "touch d/a d/b && tar cf t.tar d && rm -r d && tar xf t.tar && cp -p d/a c && cat c d/b";
    expect(await new Bash({ fs, cwd: "/" }).exec(script)).toMatchObject({ stdout: "x\n", stderr: "", exitCode: 0 });
  },
);

test("a script's link from a mounted filesystem may lead to any mount", async () => {
  const fs = new MountableFs({ mounts: [{ mountPoint: "/m", filesystem: new InMemoryFs() }] });
  const script = "echo 1 >/a; echo 2 >/m/b; ln -s /a /m/x; ln -s /m/b /m/y; cat /m/x /m/y";
  expect((await new Bash({ fs }).exec(script)).stdout).toBe("1\n2\n");
});
