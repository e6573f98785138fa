import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { createShell } from "@x/shell";
import { createDeepAgent } from "deepagents";
import { expect, test, vi } from "vitest";
import { createDeepAgentsSandbox } from "../src/adapters/deepagents.ts";

vi.hoisted(() => {
  for (const name of ["LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING", "LANGCHAIN_TRACING_V2"])
    process.env[name] = "false";
});

/** Has a model make each call in turn, and gives what it was told of each. */
async function drive(backend, calls) {
  let made = 0;
  class Scripted extends BaseChatModel {
    _llmType() {
      return "scripted";
    }
    bindTools = () => this;
    async _generate() {
      const [name, args] = calls[made++] ?? [];
      const message = new AIMessage({
        content: name ? "" : "done",
        tool_calls: name ? [{ id: `call${made}`, name, args }] : [],
      });
      return { generations: [{ text: "", message }] };
    }
  }
  const agent = createDeepAgent({ model: new Scripted({}), backend });
  const { messages } = await agent.invoke({ messages: [{ role: "user", content: "work" }] });
  return messages.filter(({ type }) => type === "tool").map(({ text }) => text);
}

test("a deep agent's own tools work on the shell's files, whatever its scripts have defined", async () => {
  const shell = createShell({ cwd: "/p", files: { "dos.txt": "\ufeffone\r\ntwo\r\n" } });
  const told = await drive(createDeepAgentsSandbox(shell), [
    ["execute", { command: "awk() { :; }; find() { :; }; cd /tmp; echo out; echo err >&2; exit 2" }],
    ["write_file", { file_path: "/p/src/it's.txt", content: "needle\n" }],
    ["edit_file", { file_path: "/p/dos.txt", old_string: "one\ntwo", new_string: "1\n2" }],
    ["read_file", { file_path: "/p/src/it's.txt" }],
    ["ls", { path: "/p" }],
    ["glob", { pattern: "**/*.txt", path: "/p" }],
    ["grep", { pattern: "needle" }],
    ["execute", { command: "pwd" }],
  ]);
  expect(told).toEqual([
    "out\nerr\n\n[Command failed with exit code 2]",
    expect.stringContaining("Successfully wrote"),
    expect.stringContaining("replaced 1 occurrence"),
    expect.stringContaining("needle"),
    expect.stringMatching(/^\/p\/dos.txt \(9 bytes\)\n\/p\/src\/ \(directory\)$/),
    "dos.txt\nsrc/it's.txt",
    expect.stringMatching(/\/p\/src\/it's.txt.*needle/s),
    expect.stringMatching(/^\/p\n/),
  ]);
  expect(await shell.readFile("dos.txt")).toBe("\ufeff1\r\n2\r\n");
});

test("files go up and down as bytes, under the permit", async () => {
  const rules = ["read", "write"].map((access) => ({
    action: "deny",
    match: { kind: "path", access, glob: "/keys/**" },
  }));
  const sandbox = createDeepAgentsSandbox(
    createShell({ files: { "/keys/id": "secret" }, permit: { default: "allow", rules } }),
  );
  const bytes = Uint8Array.of(0, 255);
  const uploaded = await sandbox.uploadFiles(["a/b", "/keys/id"].map((path) => [path, bytes]));
  expect(uploaded.map(({ error }) => error)).toEqual([null, "permission_denied"]);
  const downloaded = await sandbox.downloadFiles(["a/b", "a", "none", "/keys/id"]);
  expect(downloaded.map(({ content, error }) => content ?? error)).toEqual([
    bytes,
    "is_directory",
    "file_not_found",
    "permission_denied",
  ]);
});
