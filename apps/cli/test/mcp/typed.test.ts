import { expect, test } from "vitest";
import { accept, project } from "./client.ts";

test("typed tools share the shell's staged files and its policy", async () => {
  const config =
    '[server]\nmax_output_lines = 4\n[[permit.rules]]\naction = "ask"\nmatch = { kind = "cmd-name", name = "wc" }\n';
  const { stdio, read } = project({ ".env": "hush", ".nacre.toml": config });
  const { client, bash, call, replies, questions } = await stdio(["--tools", "both"]);
  const { tools } = await client.listTools();
  expect(tools.find(({ name }) => name === "Cat")).toMatchObject({ annotations: { readOnlyHint: true } });

  await bash("echo two >>a.txt; seq 9 >long");
  expect(await call("Sed", { script: "s/two/2/", inPlace: true, paths: ["a.txt"] })).toBe("[no output]");
  expect(await bash("cat a.txt")).toBe("one\n2\n");
  expect(await call("Cat", { paths: ["long"] })).toMatch(/^1\n2\n\[… cut: lines 3 to 7 of 9; the whole is in /);
  expect(await call("Cat", { paths: [".env"] })).toMatch(/^FAILED Cat: .*block-list/);
  expect(await call("Tee", { path: ".mcp.json", input: "{}" })).toMatch(/^FAILED .*only a person/s);
  expect(questions).toEqual([]);

  const steps = [
    { tool: "Rm", input: { paths: ["long"] } },
    { tool: "Wc", input: { paths: ["a.txt"] } },
  ];
  replies.push(accept("deny"));
  expect(await call("RunChain", { steps, join: "and" })).toMatch(/^FAILED Nothing was run/);
  expect(await bash("ls long")).toBe("long\n");
  expect(read("a.txt")).toBe("one\n");
});

test("a typed tool that writes straight through is asked about", async () => {
  const { stdio, read } = project();
  const { client, call, replies, questions, resource } = await stdio(["--tools", "typed", "--write"]);
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("bash");
  replies.push(accept("allow_once"), accept("allow_session"));
  for (const path of ["b", "c", "d"]) expect(await call("Tee", { path, input: path })).toBe(path);
  expect(questions).toHaveLength(2);
  expect(read("d")).toBe("d");
  expect(await call("Rm", { paths: ["d"] })).toContain("did not answer");
  expect((await resource("policy://sandbox")).approved.tools).toEqual(["Tee"]);
});
