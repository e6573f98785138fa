import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { project } from "./client.ts";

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
