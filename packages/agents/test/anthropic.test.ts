import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import Anthropic from "@anthropic-ai/sdk";
import { createShell } from "@x/shell";
import { expect, onTestFinished, test } from "vitest";
import { createAnthropicTools } from "../src/adapters/anthropic.ts";

const editor = "str_replace_based_edit_tool";

/** Has the SDK's tool runner talk to a server that makes each call in turn. */
async function drive(tools, calls) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const [name, input] = calls[requests.push(await json(request)) - 1] ?? [];
    const content = [
      name ? { type: "tool_use", id: `call${requests.length}`, name, input } : { type: "text", text: "done" },
    ];
    const message = {
      id: `message${requests.length}`,
      type: "message",
      role: "assistant",
      content,
      stop_reason: name ? "tool_use" : "end_turn",
      usage: {},
    };
    response.setHeader("content-type", "application/json").end(JSON.stringify(message));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const client = new Anthropic({
    baseURL: `http://127.0.0.1:${server.address().port}`,
    apiKey: "none",
    authToken: null,
  });
  await client.beta.messages.toolRunner({
    model: "mock",
    max_tokens: 9,
    tools,
    messages: [{ role: "user", content: "work" }],
  });
  const results = requests.slice(1).map(({ messages }) => messages.at(-1).content[0]);
  return {
    offered: requests[0].tools,
    told: results.map(({ content, is_error }) => (is_error ? "FAILED " : "") + content),
  };
}

test("the tool runner drives bash and the text editor", async () => {
  const shell = createShell({ files: { "dos.txt": "\ufeffone\r\ntwo", "a/b/c/deep": "", ".hidden/x": "" } });
  const { offered, told } = await drive(createAnthropicTools(shell), [
    [editor, { command: "view", path: "/home/user" }],
    [editor, { command: "create", path: "new/f", file_text: "1\n2\n3\n" }],
    [editor, { command: "str_replace", path: "new/f", old_str: "1\n" }],
    [editor, { command: "insert", path: "new/f", insert_line: 1, insert_text: "2b" }],
    [editor, { command: "view", path: "new/f", view_range: [2, -1] }],
    [editor, { command: "view", path: "new/f", view_range: [1, 1] }],
    [editor, { command: "insert", path: "dos.txt", insert_line: 0, insert_text: "zero\n" }],
    [editor, { command: "insert", path: "dos.txt", insert_line: 3, insert_text: "three\n" }],
    [editor, { command: "insert", path: "dos.txt", insert_line: 9, insert_text: "nine\n" }],
    [editor, { command: "create", path: "dos.txt" }],
    ["bash", { command: "x=1; seq 2; false" }],
    ["bash", { restart: true }],
    ["bash", { command: "echo $x." }],
  ]);
  expect(offered).toEqual([
    { type: "bash_20250124", name: "bash" },
    { type: "text_editor_20250728", name: editor },
  ]);
  expect(told[0]).toBe("/home/user/a\n/home/user/a/b\n/home/user/dos.txt\n");
  expect(told.slice(4, 6)).toEqual([
    "     2\t2b\n     3\t3\n",
    "     1\t2\n[lines 1 to 1 of 3; go on with view_range [2, -1]]",
  ]);
  expect(told.slice(8)).toEqual([
    expect.stringMatching(/^FAILED .*has only 4 lines/),
    expect.stringMatching(/^FAILED .*`create` needs `file_text`/),
    "FAILED Error: 1\n2\n[exit status 1]",
    "The shell has been restarted.",
    ".\n",
  ]);
  expect(await shell.readFile("dos.txt")).toBe("\ufeffzero\r\none\r\ntwo\r\nthree\r\n");
});
