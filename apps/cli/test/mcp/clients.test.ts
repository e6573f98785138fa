import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { accept, project } from "./client.ts";

const pause = "until [ -e go ]; do sleep 0.01; done";

test.each([{}, { mode: { pin: "2026-07-28" } }])(
  "a call that nears the client's limit goes on as a job (%j)",
  async (options) => {
    const { stdio, write } = project();
    const { bash, call } = await stdio(["--client-timeout", "1"], options);
    expect(await bash(`echo early; ${pause}; echo late | tee b; exit 3`)).toMatch(
      /^early\n\[still running, as job %1.*`wait %1`/,
    );
    expect(await call("edit_file", { path: "a.txt", old_string: "one", new_string: "1" })).toMatch(/^Replaced/);
    expect(await bash("wait %1")).toBe("[still running; run `wait %1` again for the rest]");
    write("go", "");
    expect(await bash("wait %1")).toMatch(/^FAILED late\n\[exit status 3\]/);
    expect(await call("changes", { patch: false })).toBe("modified a.txt\ncreated  b\n");
  },
);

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
  write("go", "");
  expect(await long).toMatch(/^\[no output\]/);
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
