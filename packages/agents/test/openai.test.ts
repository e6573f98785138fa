import {
  Agent,
  applyPatchTool,
  Runner,
  setTraceProcessors,
  setTracingDisabled,
  shellTool,
  Usage,
} from "@openai/agents";
import { createShell } from "@x/shell";
import { expect, test } from "vitest";
import { createOpenAIEditor, createOpenAIShell } from "../src/adapters/openai.ts";

setTracingDisabled(true);
setTraceProcessors([]);

const run = (commands, limits = {}) => ({ type: "shell_call", action: { commands, ...limits } });
const patch = (type, path, rest = {}) => ({ type: "apply_patch_call", operation: { type, path, ...rest } });

/** Has a model make each call in turn, and gives what it was told of each. */
async function drive(shell, calls) {
  const requests = [];
  const done = { type: "message", role: "assistant", content: [{ type: "output_text", text: "done" }] };
  const model = {
    async getResponse(request) {
      const item = calls[requests.push(request) - 1] ?? done;
      return { usage: new Usage(), output: [{ ...item, callId: `call${requests.length}`, status: "completed" }] };
    },
  };
  const tools = [shellTool({ shell: createOpenAIShell(shell) }), applyPatchTool({ editor: createOpenAIEditor(shell) })];
  await new Runner({ tracingDisabled: true }).run(new Agent({ name: "test", model, tools }), "work", { maxTurns: 20 });
  return requests.at(-1).input.filter(({ type }) => type?.endsWith("_output"));
}

test("an agent runs commands, each from the root and within its limits", async () => {
  const [plain, slow, long] = await drive(createShell(), [
    run(["cd /tmp; pwd; echo e >&2; exit 3", "pwd"]),
    run(["echo so far; sleep 100", "echo never"], { timeoutMs: 20 }),
    run(["seq 9999"], { maxOutputLength: 2000 }),
  ]);
  expect(plain.output).toEqual([
    { stdout: "/tmp\n", stderr: "e\n", outcome: { type: "exit", exitCode: 3 } },
    { stdout: "/home/user\n", stderr: "", outcome: { type: "exit", exitCode: 0 } },
  ]);
  expect(slow.output).toMatchObject([{ stdout: "so far\n", outcome: { type: "timeout" } }]);
  expect(long).toMatchObject({
    maxOutputLength: 2000,
    output: [{ stdout: expect.stringMatching(/^1\n.{1,1990}\n9999\n$/s) }],
  });
});

test("an agent edits files, one in each operation", async () => {
  const shell = createShell({ files: { dos: "one\r\ntwo\r\n", old: "", kept: "kept\n" } });
  const told = await drive(shell, [
    patch("create_file", "d/new", { diff: "+a\n+b" }),
    patch("update_file", "dos", { diff: "@@\n one\n-two\n+2\n*** End Patch\n", moveTo: "moved" }),
    patch("delete_file", "old"),
    patch("update_file", "kept", { diff: "-other\n" }),
    patch("create_file", "x", { diff: "+a\n*** Delete File: kept\n" }),
    patch("delete_file", "moved\n*** Delete File: kept"),
  ]);
  expect(told.map(({ status }) => status)).toEqual([...Array(3).fill("completed"), ...Array(3).fill("failed")]);
  expect(told[3].output).toContain("kept does not have these lines:\nother");
  expect((await shell.run("ls; cat d/new moved kept")).stdout).toBe("d\nkept\nmoved\na\nb\none\r\n2\r\nkept\n");
});

test("a workspace's notes follow standard error", async () => {
  const shell = createShell();
  const run = async (...args) => ({ ...(await shell.run(...args)), notes: ["a.txt has changed"] });
  const { output } = await createOpenAIShell({ facts: () => shell.facts(), run }).run({ commands: ["printf e >&2"] });
  expect(output[0].stderr).toBe("e\n[a.txt has changed]\n");
});
