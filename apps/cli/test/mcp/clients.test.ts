import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { accept, project } from "./client.ts";

const pause = "until [ -e go ]; do sleep 0.01; done";

/** Makes a call until it no longer says that it is still running. On a busy machine any call may say so. */
async function patiently(call) {
  let heard = "";
  for (;;) {
    const text = await call();
    if (!text.includes("still running")) return heard + text;
    heard += text.replace(/\[.*still running.*/, "");
  }
}

test.each([{}, { mode: { pin: "2026-07-28" } }])(
  "a call that nears the client's limit goes on as a job (%j)",
  async (options) => {
    const { stdio, write } = project();
    const { bash, call } = await stdio(["--client-timeout", "0.4"], options);
    const first = await bash(`echo early; ${pause}; echo late | tee b; exit 3`);
    expect(first).toMatch(/\[still running, as job %1.*`wait %1`/);
    const edit = { path: "a.txt", old_string: "one", new_string: "1" };
    expect(await patiently(() => call("edit_file", edit))).toMatch(/^Replaced/);
    expect(first + (await bash("wait %1"))).toMatch(/early\n.*\[still running; run `wait %1` again for the rest\]$/s);
    write("go", "");
    expect(await patiently(() => bash("wait %1"))).toMatch(/late\n.*\[exit status 3\]/);
    expect(await call("changes", { patch: false })).toBe("modified a.txt\ncreated  b\n");
  },
);

test("a question of such a job waits for the next call", async () => {
  const config = '[[permit.rules]]\naction = "ask"\nmatch = { kind = "cmd-name", name = "seq" }\n';
  const { stdio, write, read } = project({ ".nacre.toml": config });
  const { bash, replies } = await stdio(["--client-timeout", "0.4", "--write"]);
  expect(await bash(`${pause}; : >asking; seq 2`)).toContain("as job %1");
  write("go", "");
  await expect.poll(() => read("asking")).toBe("");
  replies.push(accept("allow_once"));
  expect(await patiently(() => bash("wait %1"))).toMatch(/^1\n2\n/);
});

test("reading waits for a short call, but not for a long one", async () => {
  const { stdio, write } = project();
  const { bash, call } = await stdio();
  const [, read] = await Promise.all([bash("echo staged >b"), call("read_file", { path: "b" })]);
  expect(read).toBe("staged\n");
  const long = bash(`${pause}; echo late >b`);
  expect(await call("read_file", { path: "b" })).toBe("staged\n");
  write("a.txt", "the person's\n");
  expect(await call("grep", { pattern: "person|staged" })).toBe("a.txt:1:the person's\nb:1:staged");
  expect(await call("glob", { pattern: "*.txt" })).toBe("a.txt");
  expect(await call("changes")).toContain("+staged");
  write("go", "");
  expect(await long).toMatch(/^\[no output\]/);
});

test("Gemini CLI gets structured content, so that it does not take a number for some", async () => {
  const { client } = await project().stdio([], { name: "gemini-cli-mcp-client" });
  const result = await client.callTool({ name: "bash", arguments: { command: "echo 42" } });
  expect(result).toMatchObject({ content: [{ text: "42\n" }], structuredContent: {} });
});

test("output fits each client, unless the file says how much it takes", async () => {
  const script = "seq 3000 | sed 's/$/ äöü and some more text/'";
  const { stdio, write } = project();
  const sizeFor = async (name) => {
    const text = await (await stdio([], { name })).bash(script);
    expect(text).toMatch(/^1 .*nacre-output.*\n3000 /s);
    return { characters: text.length, bytes: Buffer.byteLength(text) };
  };
  const [usual, codex] = await Promise.all([sizeFor("test"), sizeFor("codex-mcp-client")]);
  expect(usual.characters).toSatisfy((size) => size > 29_000 && size <= 30_000);
  expect(codex.bytes).toSatisfy((size) => size > 8000 && size < 10_000);
  write(".nacre.toml", "[server]\nmax_output_chars = 40000\n");
  expect((await sizeFor("codex-mcp-client")).characters).toBeGreaterThan(39_000);
});

test("schemas have only what every provider takes, and descriptions are short enough for Claude Code", async () => {
  const { client } = await project().stdio(["--tools", "both", "--write"]);
  const { tools } = await client.listTools();
  const withoutNames = (key, value) => (key === "properties" ? Object.values(value) : value);
  for (const { inputSchema, description } of tools) {
    expect(JSON.stringify(inputSchema, withoutNames)).not.toMatch(
      /"(pattern|oneOf|anyOf|allOf|\$\w+)":|9007199254740991/,
    );
    expect(Buffer.byteLength(description)).toBeLessThan(2048);
  }
  expect(tools[0]._meta).toEqual({ "anthropic/alwaysLoad": true });
});

test.each([
  [{ version: "2025-06-18" }, { enum: ["deny", "apply"], enumNames: ["Leave them staged", "Apply these changes"] }],
  [{ name: "goose-cli" }, { enum: ["deny", "apply"], enumNames: expect.anything() }],
  [{}, { oneOf: expect.anything(), default: "deny" }],
])("a question has the choices that its client reads (%j)", async (options, choices) => {
  const { bash, call, replies } = await project().stdio([], options);
  await bash(": >b");
  let field;
  replies.push(({ requestedSchema }) => {
    field = requestedSchema.properties.decision;
    return accept("apply");
  });
  expect(await call("apply")).toBe("Applied 1 change.");
  expect(field).toEqual({ type: "string", title: "Decision", ...choices });
});

test("the project is found through the client, unless a flag names it", async () => {
  const { root, stdio } = project({ "sub/x": "", ".nacre.toml": '[sandbox]\npath_blocklist = ["a.txt"]\n' });
  const home = dirname(root);
  const roots = [`${home}/gone`, root].map((path) => pathToFileURL(path).href);
  const placeOf = async (flags, options) => (await stdio(flags, options)).bash("pwd");
  const places = await Promise.all([
    placeOf([], { cwd: home, variables: { CLAUDE_PROJECT_DIR: root } }),
    placeOf([], { cwd: `${root}/sub`, roots }),
    placeOf(["--project-root", `${root}/sub`], { cwd: home, roots }),
  ]);
  expect(places).toEqual([`${root}\n`, `${root}/sub\n`, `${root}/sub\n`]);
  expect(await (await stdio([], { cwd: home, roots })).bash("pwd; cat a.txt")).toMatch(/my project\n.*block-list/);

  await expect(placeOf([], { cwd: home, roots: [pathToFileURL(home).href] })).rejects.toThrow(
    "far more than a project",
  );
  await expect(placeOf([], { cwd: home })).rejects.toThrow();
});
