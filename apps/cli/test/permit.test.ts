import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { program } from "./machine.ts";

const cwd = mkdtempSync(join(tmpdir(), "nacre-permit-"));
afterAll(() => rmSync(cwd, { recursive: true }));
const rules = [
  { action: "deny", reason: "no sorting", match: { kind: "cmd-name", name: "sort" } },
  { action: "ask", match: { kind: "cmd-name", name: "ls" } },
  { action: "allow", match: { kind: "path", access: "write", glob: "/**" } },
];
writeFileSync(join(cwd, "policy.json"), `\ufeff${JSON.stringify({ default: "allow", rules })}\r\n`);
const nacre = (...args) => spawnSync(process.execPath, [program, ...args], { cwd, input: "", encoding: "utf8" });

test("check gives a verdict for each command, and a status", () => {
  expect(nacre("check", "--permit", "policy.json", "cat f | sort")).toMatchObject({
    stdout:
      'allow   line 1: cat f\ndeny    line 1: sort  # sort: the rule "deny cmd-name sort" (policy.json) refuses it: no sorting\n',
    status: 1,
  });
  const { stdout, status } = nacre("check", "--json", "--permit", "policy.json", "ls");
  expect([JSON.parse(stdout).commands, status]).toMatchObject([[{ argv: ["ls"], action: "ask" }], 3]);
  expect([nacre("check", "rm -r x").status, nacre("check", "--permit", "none", "rm -r x").status]).toEqual([1, 0]);
});

test("a policy lies over the default rules, and the files in use cannot be written", () => {
  const script = "echo a >new; echo b >policy.json; rm log; true && sudo rm new; cat new";
  const { stdout, stderr } = nacre("--permit", "policy.json", "--trace", "log", "-c", script);
  expect(stdout).toBe("a\n");
  expect(stderr.match(/nacre is using this file|default rules/g)).toHaveLength(3);
  const events = readFileSync(join(cwd, "log"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(events.filter(({ kind }) => kind === "denial")).toHaveLength(3);
});

test("a wrong policy names the file and the field", () => {
  writeFileSync(join(cwd, "wrong.json"), '{"default":"allow","rules":[{"action":"block"}]}');
  const { stderr, status } = nacre("--permit", "wrong.json", "-c", "echo ran");
  expect([stderr, status]).toEqual([expect.stringContaining("wrong.json: permit.rules[0].action"), 2]);
});

test("questions are asked on the terminal", () => {
  const command = `'${process.execPath}' '${program}' --permit policy.json -c 'ls -d /; ls -d /tmp'`;
  const { stdout } = spawnSync("script", ["-qec", command, "/dev/null"], { cwd, input: "a\n", encoding: "utf8" });
  expect(stdout.match(/allow ls/g)).toHaveLength(1);
  expect(stdout).toContain("/\r\n/tmp\r\n");
});

test("a client's own rules are read, beneath a policy, and what is left out is named", () => {
  const permissions = { deny: ["Bash(tac *)", "Bash(ls *)", "WebSearch"] };
  writeFileSync(join(cwd, "settings.json"), `\ufeff// mine\r\n${JSON.stringify({ permissions })}`);
  const { stdout, stderr } = nacre("check", "--permit", "policy.json", "--permit", "settings.json", "tac; ls");
  expect(stdout).toMatch(/^deny .*\(settings\.json\).*Bash\(tac \*\)\nask /);
  expect(stderr).toBe("nacre: settings.json: left out, as nacre has no such tool: WebSearch\n");
});

test("check --read-only passes only what is certain to change nothing", () => {
  const statusOf = (script) => nacre("check", "--read-only", script).status;
  expect(["ls | xargs wc -l; git log -1", "sort -o f f", "sort $flags"].map(statusOf)).toEqual([0, 1, 3]);
});

test("the hook approves or is silent, and never blocks a call", () => {
  const hook = (input) => {
    const env = { ...process.env, CLAUDE_PROJECT_DIR: cwd };
    const { stdout, status } = spawnSync(process.execPath, [program, "hook"], { input, env, encoding: "utf8" });
    return [stdout && JSON.parse(stdout).hookSpecificOutput, status];
  };
  const call = (tool_input) => JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", cwd, tool_input });
  expect(hook(call({ command: "ls" }))).toMatchObject([
    { hookEventName: "PreToolUse", permissionDecision: "allow" },
    0,
  ]);
  expect(hook(call({ command: "ls > f" }))).toEqual(["", 0]);
  expect(hook(call({ command: "ls", dangerouslyDisableSandbox: true }))).toEqual(["", 0]);
  expect(hook("{")).toEqual(["", 1]);
});
