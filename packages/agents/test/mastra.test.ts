import { Agent } from "@mastra/core/agent";
import { Workspace } from "@mastra/core/workspace";
import { createShell } from "@x/shell";
import { expect, test, vi } from "vitest";
import { createMastraFileTools, createMastraSandbox } from "../src/adapters/mastra.ts";
import { scriptedModel } from "./model.ts";

vi.hoisted(() => {
  process.env.MASTRA_TELEMETRY_DISABLED = "1";
});

const execute = "mastra_workspace_execute_command";

test("a Mastra agent runs commands in the sandbox, beside the file tools", async () => {
  const shell = createShell({ files: { "d/f": "pear\n" } });
  const { model, last, told } = scriptedModel([
    ["edit_file", { path: "d/f", old_string: "pear", new_string: "plum" }],
    [execute, { command: "cat f | tr a-z A-Z", cwd: "d" }],
    [execute, { command: "pwd; echo e >&2; exit 3" }],
    [execute, { command: "sleep 100", timeout: 1 / 50 }],
  ]);
  const workspace = new Workspace({ sandbox: createMastraSandbox(shell) });
  const tools = createMastraFileTools(shell);
  const agent = new Agent({ id: "test", name: "test", instructions: "work", model, workspace, tools });
  await agent.generate("work", { maxSteps: 9 });
  expect(told().map(({ value }) => value)).toEqual([
    "Replaced 1 occurrence in d/f, at line 1.",
    "PLUM\n",
    expect.stringMatching(/\/home\/user\n.*\ne\n.*Exit code: 3$/s),
    expect.stringMatching(/timeoutMs \(20\).*Exit code: 124$/s),
  ]);
  expect(last().tools.find(({ name }) => name === "edit_file").inputSchema.required).toContain("old_string");
  expect(JSON.stringify(last().prompt)).toContain("The session starts in /home/user.");
});

test("arguments and variables stay text, and output streams", async () => {
  const { executeCommand } = createMastraSandbox(createShell());
  const args = ["", "a b", "$(echo x)", "it's", "~", "#", "*", "{a,b}", "\n"];
  let heard = "";
  const options = { env: { X: "$y", Y: undefined }, onStdout: (text) => (heard += text) };
  const result = await executeCommand('printf "[%s]" "$X"', args, options);
  expect(result).toMatchObject({
    success: true,
    killed: false,
    stdout: ["$y", ...args].map((arg) => `[${arg}]`).join(""),
  });
  expect(heard).toBe(result.stdout);
  expect(await executeCommand("sleep 100", [], { abortSignal: AbortSignal.timeout(1) })).toMatchObject({
    killed: true,
  });
});
