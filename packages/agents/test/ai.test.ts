import { createShell } from "@x/shell";
import { generateText, stepCountIs } from "ai";
import { expect, test } from "vitest";
import { createAiTools } from "../src/adapters/ai.ts";
import { createTools } from "../src/index.ts";
import { scriptedModel } from "./model.ts";

test("the AI SDK drives one lasting session", async () => {
  const shell = createShell();
  const { model, last, told } = scriptedModel([
    ["write_file", { path: "a/é.txt", content: "pear\n" }],
    ["edit_file", { path: "a/é.txt", old_string: "pear", new_string: "plum", replace_all: null }],
    ["bash", { command: "cd a; n=1" }],
    ["bash", { command: "cat *.txt; exit $n" }],
    ["grep", { pattern: "pl" }],
    ["read_file", { file: "a" }],
  ]);
  await generateText({ model, tools: createAiTools(shell), prompt: "work", stopWhen: stepCountIs(20) });
  expect(told().slice(2)).toEqual([
    { type: "text", value: "[no output]" },
    { type: "error-text", value: "plum\n[exit status 1]" },
    { type: "text", value: "a/é.txt:1:plum" },
    { type: "error-text", value: expect.stringContaining("wrong arguments") },
  ]);
  expect(last().tools).toMatchObject(JSON.parse(JSON.stringify(Object.values(createTools(shell)))));
});

test("to abort the generation stops the script", async () => {
  const shell = createShell();
  const { model } = scriptedModel([["bash", { command: ": >started; sleep 100" }]]);
  const stop = new AbortController();
  const generating = generateText({ model, tools: createAiTools(shell), prompt: "work", abortSignal: stop.signal });
  await expect.poll(() => shell.readFile("started")).toBe("");
  stop.abort();
  await generating.catch(() => {});
  expect(shell.countJobs()).toBe(0);
});
