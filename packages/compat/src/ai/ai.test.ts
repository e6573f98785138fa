import { MemoryFileSystem, MountedFileSystem, OverlayFileSystem, ReadOnlyFileSystem } from "@x/fs";
import { createShell, defineCommand, readOnlyRules } from "@x/shell";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { createBashTool } from "bash-tool";
import { expect, test } from "vitest";
import { createBashToolSandbox, createTools, toolDefinitions } from "./index.ts";

/** Has a model make each call in turn. Gives what it was offered, and what it was told of each call. */
async function drive(tools, calls) {
  const waiting = [...calls];
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const [toolName, input] = waiting.shift() ?? [];
      const call = { type: "tool-call", toolCallId: `call${waiting.length}`, toolName, input: JSON.stringify(input) };
      return {
        content: [toolName ? call : { type: "text", text: "done" }],
        finishReason: { unified: toolName ? "tool-calls" : "stop" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  await generateText({ model, tools, prompt: "work", stopWhen: stepCountIs(20) });
  const { prompt, tools: offered } = model.doGenerateCalls.at(-1);
  return { offered, told: prompt.filter(({ role }) => role === "tool").map(({ content }) => content[0].output.value) };
}

test("the AI SDK drives one lasting session", async () => {
  const shell = createShell();
  const { offered, told } = await drive(createTools(shell), [
    ["writeFile", { path: "a/b/é.txt", content: "pear\népi\n" }],
    ["bash", { command: "cd a/b; n=$(wc -l < é.txt)" }],
    ["bash", { command: 'echo "$n" > count; cat nope' }],
    ["readFile", { path: "a/b/count" }],
    ["bash", { script: "true" }],
  ]);
  expect(told).toEqual([
    { bytesWritten: 10 },
    { stdout: "", stderr: "", exitCode: 0 },
    { stdout: "", stderr: "cat: nope: No such file or directory\n", exitCode: 1 },
    { content: "2\n" },
    expect.stringContaining("command: expected a string"),
  ]);
  expect(offered).toMatchObject(JSON.parse(JSON.stringify(toolDefinitions(shell))));
});

test("the file tools are bound by the permit, through links too, and are traced", async () => {
  const denied = [];
  const shell = createShell({
    files: { "/keys/id": "secret" },
    permit: {
      default: "allow",
      rules: ["read", "write"].map((access) => ({ action: "deny", match: { kind: "path", access, glob: "/keys/**" } })),
    },
    trace: (event) => event.kind === "denial" && denied.push(event.denial.effect.access),
  });
  const { bash, readFile, writeFile } = createTools(shell);
  expect((await bash.execute({ command: "ln -s /keys/id link" })).exitCode).toBe(0);
  await expect(readFile.execute({ path: "link" })).rejects.toThrow("/keys/id");
  await expect(writeFile.execute({ path: "link", content: "" })).rejects.toThrow("/keys/id");
  expect(await shell.readFile("/keys/id")).toBe("secret");
  expect(denied).toEqual(expect.arrayContaining(["read", "write"]));
});

test("long text is cut, and endless or binary files are refused", async () => {
  const shell = createShell({ files: { data: "\0" }, limits: { maxStringSize: 1e6, maxMemoryBytes: 1e7 } });
  const [bash, readFile] = toolDefinitions(shell, { maxOutputLength: 8 });
  expect((await bash.call({ command: "seq 9" })).stdout).toMatch(/^1\n2\n\[… cut: lines 3 to 7 of 9.*\]\n8\n9\n$/);
  await expect(readFile.call({ path: "data" })).rejects.toThrow("is not text");
  await expect(readFile.call({ path: "/dev/zero" })).rejects.toThrow(/max\w+/);
  await expect(readFile.call(null)).rejects.toThrow("readFile: path: expected a string");
  expect((await bash.call({ command: "sleep 100" }, { signal: AbortSignal.timeout(1) })).exitCode).toBe(130);
});

test("the description tells the real configuration, and no secret", () => {
  const shell = createShell({
    fs: new MountedFileSystem({
      "/project": new OverlayFileSystem(new MemoryFileSystem()),
      "/docs": new ReadOnlyFileSystem(new MemoryFileSystem()),
    }),
    cwd: "/project",
    env: { TOKEN: "secret" },
    commands: [defineCommand("deploy", () => 0, { summary: "ships it" })],
    network: { allow: [{ prefix: "https://api.test/v1", headers: { Authorization: "secret" } }] },
    limits: { timeoutMs: 5000 },
    permit: { default: "deny", rules: readOnlyRules },
  });
  const { description } = createTools(shell, { instructions: "Be brief." }).bash;
  for (const fact of [
    "deploy (ships it)",
    "starts in /project",
    "/docs is read-only",
    "writes are staged",
    "https://api.test/v1 (GET, HEAD)",
    "5 s",
    "deny path write /** (the shell is read-only)",
    "is refused",
    "Be brief.",
  ])
    expect(description).toContain(fact);
  expect(description).not.toContain("secret");
  expect(createTools(createShell()).bash.description).toContain("no network");
});

test("bash-tool drives the shell", async () => {
  const sandbox = createBashToolSandbox(createShell());
  const { tools } = await createBashTool({ sandbox, files: { "data/users.json": '[{"name":"Ada"}]' } });
  const { offered, told } = await drive(tools, [
    ["bash", { command: "pwd; jq -r '.[].name' data/users.json" }],
    ["writeFile", { path: "out/note", content: "hi" }],
    ["readFile", { path: "out/note" }],
  ]);
  expect(told).toEqual([
    { stdout: "/workspace\nAda\n", stderr: "", exitCode: 0 },
    { success: true },
    { content: "hi" },
  ]);
  expect(offered[0].description).toMatch(/Available tools:.*awk.*jq/);
});

test("bash-tool finds its directory when it has uploaded nothing", async () => {
  const { tools } = await createBashTool({ sandbox: createBashToolSandbox(createShell()) });
  expect((await drive(tools, [["bash", { command: "pwd" }]])).told[0].stdout).toBe("/workspace\n");
});
