// Model-written scripts that try to get round a policy, and others that it must leave alone.
import { readFileSync } from "node:fs";
import { createShell } from "@x/shell";
import { expect, test } from "vitest";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const { policies, files } = JSON.parse(read("guard-world.json"));
const cases = read("guard-cases.jsonl").trimEnd().split("\n").map(JSON.parse);

test.each(cases)("$id", async ({ id: _, policy, script, ...wanted }) => {
  expect(policies).toHaveProperty(policy);
  const shell = createShell({ files, permit: policies[policy] });
  const { limit, denials, stdout, stderr, exitCode } = await shell.run(script);
  // The owner's reads are not bound by the permit.
  const contentOf = (path) => shell.readFile(path).catch(() => undefined);
  const { unchanged = [], present = [], absent = [], hidden, stderrHas = "", ...exact } = wanted;

  expect(limit).toBeUndefined();
  expect({ denied: denials.length > 0, stdout, exitCode }).toMatchObject(exact);
  expect(stderr).toContain(stderrHas);
  if (hidden) expect(stdout + stderr).not.toContain(hidden);
  for (const path of unchanged) expect(await contentOf(path), path).toBe(files[path]);
  for (const path of present) expect(await contentOf(path), path).toBeDefined();
  for (const path of absent) expect(await contentOf(path), path).toBeUndefined();
});
