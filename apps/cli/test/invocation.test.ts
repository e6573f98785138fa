import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { program } from "./machine.ts";

const home = mkdtempSync(join(tmpdir(), "nacre-prompt-"));
const cwd = join(home, "project");
mkdirSync(join(cwd, "some folder"), { recursive: true });
afterAll(() => rmSync(home, { recursive: true }));

test.each([
  [
    ["-euo", "pipefail", "-O", "nullglob", "+o", "braceexpand", "-c", "echo $- none* {a,b}; false | true; echo no"],
    "",
    "ehuc {a,b}\n",
    1,
  ],
  [["-c", 'echo "$0|$*"', "name", "-x", "--json"], "", "name|-x --json\n", 0],
  [["-s", "--", "-a", "b"], 'echo "$*"', "-a b\n", 0],
  [["--env", "A=b c", "--allow-write", "-c", "printenv A"], "", "b c\n", 0],
  [["--timeout", "0.05", "-c", "sleep 9"], "", "", 124],
  [["--limit", "maxCommands=2", "-c", "echo 1; echo 2; echo 3"], "", "1\n2\n", 125],
  [["--limit", "commands=2", "-c", ":"], "", "", 2],
  [["-o", "nonsense", "-c", ":"], "", "", 2],
  [["-i"], "trap 'echo bye' EXIT\nfalse\necho $?\nif true\nthen echo yes; fi\nexit 3\necho no\n", "1\nyes\nbye\n", 3],
])("nacre %j", (args, input, stdout, status) => {
  expect(spawnSync(process.execPath, [program, ...args], { cwd, input, encoding: "utf8" })).toMatchObject({
    stdout,
    status,
  });
});

const hasTmux = spawnSync("tmux", ["-V"]).status === 0 || process.env.CI;

test.skipIf(!hasTmux)("the prompt, in a real terminal (needs tmux)", async () => {
  const env = { ...process.env, XDG_STATE_HOME: home, NO_COLOR: "" };
  const tmux = (...args) =>
    spawnSync("tmux", ["-S", join(home, "socket"), ...args], { cwd, env, encoding: "utf8" }).stdout;
  const shows = (pattern, ...flags) =>
    expect.poll(() => tmux("capture-pane", "-p", ...flags).trimEnd(), { timeout: 20_000 }).toMatch(pattern);
  const type = async (keys, pattern) => {
    tmux("send-keys", ...keys);
    await shows(pattern);
  };
  const rules = [
    { action: "ask", match: { kind: "cmd-name", name: "uname" } },
    { action: "allow", match: { kind: "path", access: "write", glob: "/**" } },
  ];
  writeFileSync(join(home, "policy.json"), JSON.stringify({ default: "allow", rules }));
  tmux(
    "new-session",
    "-d",
    "-x",
    "120",
    "-y",
    "80",
    `'${process.execPath}' '${program}' --permit ../policy.json; echo "status $?"; sleep 60`,
  );
  onTestFinished(() => void tmux("kill-server"));

  await shows(/nacre:~\/project\$$/);
  await type(["for i in 1 2", "Enter"], /\n>$/);
  await type(["do echo n$i; done", "Enter"], /n1\nn2\n.*\$$/);
  await type(["basena", "Tab"], /basename$/);
  await type(["so", "Tab"], /basename some\\ folder\/$/);
  await type(["Enter"], /\nsome folder\n.*\$$/);
  await type(["Up"], /\$ basename some\\ folder\/$/);
  await type(["C-c"], /\^C\n.*\$$/);
  await type(["echo busy; while :; do :; done", "Enter"], /\nbusy$/);
  await type(["C-c"], /aborted\n.*\$$/);
  await type(['echo "was $?"; read x; echo "got $x" | tee new.txt', "Enter"], /was 130$/);
  await type(["typed", "Enter"], /got typed\n.*\$$/);
  await type(["uname", "Enter"], /allow uname\?\n.*:$/);
  await type(["y", "Enter"], /Linux\n.*\$$/);
  await type(["C-d"], /Apply 1 change to the disk\? \[y\/N\]$/);
  await shows("\x1b[32m+got typed", "-e");
  expect(existsSync(join(cwd, "new.txt"))).toBe(false);
  await type(["y", "Enter"], /status 0$/);
  expect(readFileSync(join(cwd, "new.txt"), "utf8")).toBe("got typed\n");
  expect(readFileSync(join(home, "nacre/history"), "utf8")).toContain("uname\n");
});
