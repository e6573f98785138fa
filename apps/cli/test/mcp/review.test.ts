import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { accept, project } from "./client.ts";

const asksAboutSeq = {
  ".nacre.toml": '[[permit.rules]]\naction = "ask"\nmatch = { kind = "cmd-name", name = "seq" }\n',
};

test("a question waits for the person's terminal, and their answer for the agent", async () => {
  const place = project(asksAboutSeq);
  const { bash } = await place.stdio([], { elicits: false });
  expect(await bash("seq 1; seq 2")).toMatch(/^FAILED .*answer it with `nacre review`/s);
  expect(place.nacre("review").stdout).toBe("The agent asks for:\n  seq 1\n\nThe agent asks for:\n  seq 2\n\n");

  const terminal = place.terminal("review --watch");
  await terminal.answer(/seq 1.*\[y\]es/s, "y");
  await terminal.answer(/try again.*seq 2.*\[y\]es/s, "n");
  await terminal.answer(/Waiting/);
  expect(await bash("seq 1; seq 2")).toMatch(/^FAILED 1\n.*seq 2. The user said no/s);

  const again = bash("seq 1; seq 1 1");
  await terminal.answer(/seq 1.*\[y\]es/s, "a");
  expect(await again).toBe("1\n1\n");
});

const askingJob = "{ until [ -e go ]; do sleep 0.01; done; seq 1 >asked; } &";

test("a job's question outlasts short calls, and the person answers it while the agent is idle", async () => {
  const place = project(asksAboutSeq);
  const { bash } = await place.stdio(["--write", "--wait", "60"], { elicits: false });
  await bash(askingJob);
  place.write("go", "");
  await expect.poll(() => place.nacre("review").stdout, { timeout: 20_000 }).toContain("seq 1");
  expect(await bash("sleep 0.2")).toMatch(/a command waits for the user to approve: seq 1\. .*`nacre review`/);
  await place.terminal("review").answer(/seq 1.*\[y\]es/s, "y");
  await expect.poll(() => place.read("asked"), { timeout: 20_000 }).toBe("1\n");
  expect(await bash("wait")).not.toContain("approve");
});

test("a job's question leaves the terminal once the client has shown it", async () => {
  const place = project(asksAboutSeq);
  const { bash, replies } = await place.stdio(["--write"]);
  await bash(askingJob);
  place.write("go", "");
  await expect.poll(() => place.nacre("review").stdout, { timeout: 20_000 }).toContain("seq 1");
  replies.push(accept("allow_once"));
  expect(await bash("wait; cat asked")).toMatch(/^1\n/);
  expect(place.nacre("review").stdout).not.toContain("The agent asks");
});

test("a call that becomes a job while it asks says so, and the next is told of the refusal", async () => {
  const place = project(asksAboutSeq);
  const { bash } = await place.stdio(["--write", "--wait", "60", "--client-timeout", "2"], { elicits: false });
  expect(await bash("seq 1 || : >refused")).toMatch(/as job %1.*a command waits for the user to approve: seq 1/s);
  await place.terminal("review").answer(/seq 1.*\[y\]es/s, "n");
  await expect.poll(() => place.read("refused"), { timeout: 20_000 }).toBe("");
  expect(await bash("wait %1")).toContain("seq 1. The user said no");
});

test("a question that the client declines by itself waits too, out of the reach of scripts and programs", async () => {
  const place = project({ ...asksAboutSeq, "../.local/state/other": "" });
  const home = dirname(place.root);
  const { bash, replies } = await place.stdio(["--allow", "*", "--mount", `/data=${home}/.local:ro`]);
  replies.push({ action: "decline" }, () => sleep(1100, { action: "decline" }));
  expect(await bash("seq 1")).toContain("The question waits");
  expect(await bash("seq 2")).toContain("The user said no");
  expect(place.nacre("review").stdout).toBe("The agent asks for:\n  seq 1\n\n");

  const secret = `/data/state/nacre/questions/${readdirSync(`${home}/.local/state/nacre/questions`, { recursive: true })[1]}`;
  expect(await bash(`cat /data/state/other ${secret}`)).toMatch(/^FAILED .*nacre is using this file/s);
  const look = `[fs.existsSync("/data/state/other"), fs.existsSync("${secret}"), /@nacre-/.test(fs.readFileSync("/proc/net/unix"))]`;
  expect(await bash(`node -p '${look}'`)).toBe("[ true, false, false ]\n");
});

test("the agent's apply is settled file by file, and what changes unseen is shown again", async () => {
  const place = project({ "old/x": "", "old/y": "" });
  const { bash, call } = await place.stdio();
  const terminal = place.terminal("review --watch");
  await terminal.answer(/Waiting/, "a");
  await bash("echo two >>a.txt; mkdir new; echo b >new/b; rm -r old; echo z >z");
  const applying = call("apply");
  await terminal.answer(/\[f\]ile by file/, "f");
  await terminal.answer(/\+two.*4 left/s, "a");
  await terminal.answer(/\+b.*3 left/s, "s");
  await terminal.answer(/old\/x.*old\/y.*2 left/s, "d");
  await terminal.answer(/\+z.*1 left/s, "q");
  expect(await applying).toMatch(/^The user applied 1 change and dropped 3; 3 still staged.\n.*discarded.*old]$/);
  expect(["a.txt", "new/b", "old/x"].map(place.read)).toEqual(["one\ntwo\n", undefined, ""]);

  const second = place.terminal("review");
  await second.answer(/\[a\]pply all/);
  await bash("echo unseen >z");
  await second.answer(/^/, "a");
  await second.answer(/nothing was applied.*Enter/s, "");
  await second.answer(/\+unseen.*\[a\]pply all/s, "a");
  await second.answer(/Applied 3 changes/);
  expect(place.read("z")).toBe("unseen\n");
});

test("under --write, files are kept or undone", async () => {
  const place = project();
  place.nacre("--write", "-c", "echo two >>a.txt; echo b >b");
  const terminal = place.terminal("review");
  await terminal.answer(/\[k\]eep all/, "f");
  await terminal.answer(/\+two.*2 left/s, "u");
  await terminal.answer(/\+b.*1 left/s, "k");
  await terminal.answer(/Kept 1 change, and undid 1/);
  expect(["a.txt", "b"].map(place.read)).toEqual(["one\n", "b\n"]);
});

test("a client's rules leave other programs to --allow, unless its mode refuses them", async () => {
  const place = project();
  const run = async (permissions, ...flags) => {
    place.write(".claude/settings.json", JSON.stringify({ permissions }));
    const { bash } = await place.stdio(["--allow", "*", "--permit-from", "claude-code", ...flags]);
    return bash("node -p 1; node -e 2");
  };
  const ask = ["Bash(node -e *)"];
  expect(await run({ allow: ["Bash(npm test)"], ask })).toMatch(/^FAILED 1\n.*not approved: node -e/s);
  expect(await run({ ask, defaultMode: "bypassPermissions" }, "--net", "on")).toContain("not approved: node -p");
  expect(await run({ defaultMode: "dontAsk" })).toContain("node: the permit's default refuses it");
});

test("init asks first, and what it writes starts a server that holds the client's rules", async () => {
  const place = project({ ".claude/settings.local.json": '{"permissions": {"deny": ["Bash(seq *)"]}}' });
  expect(place.nacre("init")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/\+\+\+ .mcp.json.*Give --yes/s),
  });
  expect(place.read(".mcp.json")).toBeUndefined();
  expect(place.nacre("init", "claude-code", "--yes").status).toBe(0);
  const { args } = JSON.parse(place.read(".mcp.json")).mcpServers.nacre;
  const { bash } = await place.stdio(args.slice(args.indexOf("mcp") + 1));
  expect(await bash("echo two >>a.txt; cat a.txt; echo 1 | xargs seq")).toMatch(/^FAILED one\ntwo\n.*Bash\(seq \*\)/s);
});
