import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { Quota } from "../src/server/quota.ts";
import { startServer } from "../src/server/server.ts";
import { call, say, scriptedModel, stalling } from "./model.ts";

const source = mkdtempSync(join(tmpdir(), "nacre-source-"));
const secrets = [".env", ".git/config", "notes.md", "apps/a/.env.js", "apps/a/key.pem", "apps/a/account.json"];
const files = { "docs/a.md": "public\n", ...Object.fromEntries(secrets.map((path) => [path, "SECRET\n"])) };
for (const [path, text] of Object.entries(files)) {
  mkdirSync(dirname(join(source, path)), { recursive: true });
  writeFileSync(join(source, path), text);
}
symlinkSync("../.env", join(source, "docs/link.md"));
afterAll(() => rmSync(source, { recursive: true }));

async function serve(stepOf, options = {}) {
  const model = scriptedModel(stepOf);
  const { url, close } = await startServer({ host: "127.0.0.1", port: 0, model, source, ...options });
  onTestFinished(close);
  const post = (init = {}) =>
    fetch(`${url}api/agent`, {
      method: "POST",
      headers: { origin: new URL(url).origin },
      body: '{"question":"why?"}',
      ...init,
    });
  const events = async () => (await (await post()).text()).match(/(?<=^data: ).*/gm).map((data) => JSON.parse(data));
  return { url, model, post, events };
}

test("the agent reads source but no secret, and its writes stay in memory", async () => {
  const steps = [
    call("bash", { command: "find . -type f -o -type l; grep -rs SECRET /nacre; cat docs/a.md; echo new >docs/a.md" }),
    call("read_file", { path: "docs/a.md" }),
    call("read_file", { path: ".env" }),
    say("Do", "ne"),
  ];
  const { model, events } = await serve((_, step) => steps[step]);
  const first = await events();
  expect(first).toMatchObject([
    { type: "call", tool: "bash" },
    { type: "result", output: "./docs/a.md\npublic\n", failed: false },
    { type: "call", tool: "read_file", input: "docs/a.md" },
    { type: "result", output: "new\n" },
    { type: "call" },
    { type: "result", failed: true },
    { type: "text", text: "Do" },
    { type: "text", text: "ne" },
    { type: "done" },
  ]);
  expect(await events()).toEqual(first);
  expect(readFileSync(join(source, "docs/a.md"), "utf8")).toBe("public\n");
  expect(model.doStreamCalls[0].tools.map(({ name }) => name)).toEqual(["bash", "read_file"]);
});

test("it stops after 20 steps", async () => {
  const { model, events } = await serve(() => call("bash", { command: "true" }));
  expect((await events()).at(-1)).toEqual({ type: "error", message: "stopped after 20 steps" });
  expect(model.doStreamCalls).toHaveLength(20);
});

test("a provider's failure goes to the log, and not to the page", async () => {
  const logged = [];
  const log = vi.spyOn(console, "error").mockImplementation((error) => logged.push(error.message));
  onTestFinished(() => log.mockRestore());
  const { events } = await serve(() => Promise.reject(new Error("private words")));
  expect(await events()).toEqual([{ type: "error", message: "the model gave no answer; the server's log says why" }]);
  expect(logged).toEqual(["private words"]);
});

test("the model's call is aborted when the client leaves", async () => {
  const { step, aborted } = stalling();
  const { post } = await serve((_, __, signal) => step(signal));
  const reader = (await post()).body.getReader();
  expect(new TextDecoder().decode((await reader.read()).value)).toContain("Thinking");
  await reader.cancel();
  await aborted;
});

test("a wrong request never reaches the model", async () => {
  const { url, model, post } = await serve(() => say("yes"), { origins: ["https://demo.example/page"] });
  const responses = await Promise.all([
    post({ headers: { origin: "https://other.example" } }),
    post({ headers: {} }),
    post({ method: "GET", body: undefined }),
    post({ body: "{" }),
    post({ body: '{"question":" "}' }),
    post({ body: JSON.stringify({ question: "x".repeat(17_000) }) }),
    fetch(`${url}package.json`),
  ]);
  expect(responses.map(({ status }) => status)).toEqual([403, 403, 405, 400, 400, 413, 404]);
  expect(model.doStreamCalls).toEqual([]);
  expect(await (await post({ headers: { origin: "https://demo.example" } })).text()).toContain("yes");
});

test("a client's eleventh question in a minute must wait", async () => {
  const { post, events } = await serve(() => say("yes"));
  for (let count = 0; count < 10; count++) await events();
  const { status, headers } = await post();
  expect([status, Number(headers.get("retry-after")) > 0]).toEqual([429, true]);
});

test("the quota also bounds all clients together, and recovers", async () => {
  const quota = new Quota();
  const nothing = async () => {};
  for (let client = 0; client < 60; client++) await quota.spend(`${client}`, nothing, 0);
  await expect(quota.spend("new", nothing, 59_000)).rejects.toThrow("ask again in 1 s");
  for (let count = 0; count < 4; count++) void quota.spend("new", () => new Promise(() => {}), 60_000);
  await expect(quota.spend("other", nothing, 60_000)).rejects.toThrow("at once");
});

test("the program listens on loopback, and without a key says how to set one", async () => {
  const program = fileURLToPath(new URL("../dist/server/main.js", import.meta.url));
  const child = spawn(process.execPath, [program, "--port", "0"], { env: {} });
  onTestFinished(() => void child.kill());
  const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(`${await once(child.stdout, "data")}`);
  const response = await fetch(`${origin}/api/agent`, {
    method: "POST",
    headers: { origin },
    body: '{"question":"a"}',
  });
  expect([response.status, (await response.json()).refusal]).toEqual([
    503,
    expect.stringContaining("ANTHROPIC_API_KEY="),
  ]);
});
