import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { findRules } from "../permit/clients/find.ts";
import { parseJsonc } from "../permit/clients/jsonc.ts";
import { clientNames } from "../permit/clients/names.ts";
import { askForHosts } from "./hosts.ts";
import { Installation } from "./installation.ts";

let top;
let root;
beforeEach(() => {
  top = realpathSync(mkdtempSync(join(tmpdir(), "nacre-init-")));
  root = join(top, "project");
  mkdirSync(root);
  vi.stubEnv("RUSTUP_HOME", process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"));
  for (const name of Object.keys(process.env))
    if (/^(npm_config|uv|yarn|cargo)_/i.test(name)) vi.stubEnv(name, undefined);
  for (const name of ["HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "CARGO_HOME"]) vi.stubEnv(name, top);
  write("../bin/nacre", "");
  vi.stubEnv("PATH", `${top}/bin:${process.env.PATH}`);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(top, { recursive: true });
});

function write(name, text, mode?) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text, { mode });
}
const read = (name) => readFileSync(join(root, name), "utf8");
const plan = (name, ground = {}) => new Installation(name, root).toAdd({ root, answers: [], ...ground }, false);
const remove = (name) => new Installation(name, root).toRemove().carryOut();
async function add(name, ground = {}) {
  const made = await plan(name, ground);
  made.carryOut();
  return made.reasons.join("\n");
}

test.each(clientNames)("%s: a second run changes nothing, and removal leaves nothing", async (name) => {
  expect(await add(name)).toMatch(name === "codex" || name === "vscode" ? /^Writes go straight/ : /^Writes are staged/);
  expect((await plan(name)).edits).toEqual([]);
  expect((await findRules(name, root)).files).toEqual([]);
  remove(name);
  expect(readdirSync(root)).toEqual([]);
});

test.each([
  [
    "claude-code",
    ".claude/settings.json",
    '{\n  "permissions": {\n    "deny": [\n      "Bash"\n    ],\n    "allow": []\n  }\n}',
  ],
  [
    "codex",
    ".codex/config.toml",
    '# mine\r\n[features]\r\nshell_tool = true # why\r\n\r\n[mcp_servers.x]\r\ncommand = "x"\r\n',
  ],
  ["codex", ".codex/config.toml", 'mcp_servers = { x = { command = "x" } }\n[features]\napps = true\n# more to come\n'],
  ["gemini", ".gemini/settings.json", '\ufeff{\r\n\t// mine\r\n\t"tools": { "core": ["glob"] } // few\r\n}\r\n'],
  ["opencode", "opencode.jsonc", '{\n  "permission": {\n    "bash": { "git push *": "deny" }, // never\n  },\n}\n'],
  ["vscode", ".vscode/mcp.json", '{\n    "servers": {\n        // none yet\n    }\n}\n'],
])("%s: what was there is kept, and comes back from a file that has been edited since", async (name, file, text) => {
  write(file, text, 0o600);
  await add(name);
  expect(read(file)).toContain("nacre");
  expect(read(file).match(/(#|\/\/) \w+/g)).toEqual(text.match(/(#|\/\/) \w+/g));
  expect(/[^\r]\n/.test(read(file))).toBe(!text.includes("\r"));
  expect((await plan(name)).edits).toEqual([]);
  // The person goes on editing.
  write(file, `${read(file)}\n`);
  remove(name);
  expect(read(file).trimEnd()).toBe(text.trimEnd());
  expect(statSync(join(root, file)).mode & 0o777).toBe(0o600);
});

test.each([
  ["opencode", "opencode.json", '{"permission":"ask"}'],
  ["claude-code", ".mcp.json", ""],
  ["vscode", ".vscode/mcp.json", "// none"],
  ["codex", ".codex/config.toml", 'model = "m"'],
])("%s: an untouched file comes back to the byte", async (name, file, text) => {
  write(file, text);
  await add(name);
  remove(name);
  expect(read(file)).toBe(text);
});

test("the client gets its tools back even if the entry has been deleted by hand", async () => {
  await add("claude-code");
  rmSync(join(root, ".mcp.json"));
  remove("claude-code");
  expect(readdirSync(root)).toEqual([]);
});

test.each(["claude-code", "opencode"])("%s: it gets them back too if the entry has been made again", async (name) => {
  await add(name);
  const file = name === "opencode" ? "opencode.json" : ".mcp.json";
  write(file, JSON.stringify({ ...JSON.parse(read(file)), mcp: undefined, mcpServers: undefined }));
  await add(name);
  remove(name);
  expect(readdirSync(root)).toEqual([]);
});

test("a rule that the person has made since an abandoned setup is theirs", async () => {
  await add("claude-code");
  rmSync(join(root, ".mcp.json"));
  write(".claude/settings.json", '{"permissions": {"deny": ["Bash"]}}');
  await add("claude-code");
  remove("claude-code");
  expect(read(".claude/settings.json")).toBe('{"permissions": {"deny": ["Bash"]}}');
});

test.each([
  [["--allow=git", "--allow-host=a.test:443", "--write", "--permit-from=vscode"], ""],
  [["--sandbox", "readonly", "--allow", "git", "--net=on"], "--permit-from vscode"],
  [["--virtual", "--permit", "none"], ""],
])("an entry with %j gets no flag that loosens it or clashes with it", async (flags, added) => {
  write(".vscode/mcp.json", JSON.stringify({ servers: { nacre: { command: "n", args: ["mcp", ...flags] } } }));
  await add("vscode", { answers: [{ manager: "npm", hosts: ["a.test:443"] }] });
  const { args } = JSON.parse(read(".vscode/mcp.json")).servers.nacre;
  expect(args.slice(1 + flags.length).join(" ")).toBe(added);
});

test.each([
  [{ type: "remote", url: "http://127.0.0.1:6227/mcp" }, "does not start `nacre mcp`"],
  [{ command: ["sh", "-c", "nacre mcp --allow git"] }, "does not start `nacre mcp`"],
  [{ command: ["nacre", "mcp", "--alow", "git"] }, "unknown flag --alow"],
  [{ command: ["nacre", "mcp"], enabled: false }, "not enabled"],
])("the entry %j is neither replaced nor left as the only tool", async (nacre, cause) => {
  write("opencode.json", JSON.stringify({ mcp: { nacre } }));
  await expect(plan("opencode")).rejects.toThrow(new RegExp(`^opencode.json: mcp.nacre: .*${cause}`));
});

test("opencode's rules stay in force beneath the switches", async () => {
  write("opencode.json", '{"permission": {"bash": {"git push *": "deny"}}}');
  expect(await add("opencode")).toContain("hold in nacre too, from opencode.json");
  expect(Object.keys(parseJsonc(read("opencode.json")).permission).slice(0, 3)).toEqual(["bash", "bash*", "read"]);
  expect((await findRules("opencode", root)).count).toBe(1);
  write("opencode.json", '{"permission": "ask", "agent": {"build": {"permission": {"edit": "allow"}}}}');
  expect(await add("opencode")).toMatch(/^Writes go straight.*the agent build/);
  expect(parseJsonc(read("opencode.json")).permission).toMatchObject({ "*": "ask", bash: "deny" });
});

test("Gemini's saved approvals do not turn its switch into a ban on every command", async () => {
  write(
    "../.gemini/policies/saved.toml",
    '[[rule]]\ntoolName="run_shell_command"\ncommandPrefix="ls"\ndecision="allow"\npriority=950',
  );
  await add("gemini");
  expect((await findRules("gemini", root)).count).toBe(1);
});

test("an entry keeps the person's own flags and keys, and gets the hosts that it lacks", async () => {
  write(
    ".mcp.json",
    '{"mcpServers": {"nacre": {"command": "n", "args": ["mcp", "--allow", "git"], "env": {"A": "1"}}}}',
  );
  await add("claude-code", { answers: [{ manager: "npm", hosts: ["a.test:443"] }] });
  const args = ["mcp", "--allow", "git", "--allow-host", "a.test:443", "--permit-from", "claude-code"];
  expect(JSON.parse(read(".mcp.json")).mcpServers.nacre).toEqual({
    type: "stdio",
    command: "n",
    args,
    env: { A: "1" },
  });
});

test("without an overlay writes are direct, and without a sandbox the client keeps its shell", async () => {
  expect(await add("gemini", { noOverlay: "too old" })).toMatch(/^Writes go straight.*too old/);
  expect(read(".gemini/settings.json")).toContain("run_shell_command");
  await add("claude-code", { noSandbox: "no bwrap" });
  expect(JSON.parse(read(".mcp.json")).mcpServers.nacre.args).toEqual([
    "mcp",
    "--write",
    "--permit-from",
    "claude-code",
  ]);
  expect(existsSync(join(root, ".claude"))).toBe(false);
});

test("a file that is damaged, has changed or leads elsewhere is named, and nothing is written", async () => {
  const planned = await plan("claude-code");
  write(".claude/settings.json", '{"permissions": {"deny": "Bash"}}');
  expect(planned.carryOut).toThrow(".claude/settings.json has changed meanwhile");
  await expect(plan("claude-code")).rejects.toThrow(/settings.json: .*deny/);
  write(".claude/settings.json", "{\n,");
  expect(() => plan("claude-code")).toThrow(/^.claude\/settings.json: not JSON: .* line 2/);
  symlinkSync("../bin", join(root, ".codex"));
  expect(() => plan("codex")).toThrow("a link leads out of the project");
  expect(existsSync(join(root, ".mcp.json"))).toBe(false);
});

test("package managers name their hosts, without passwords", async () => {
  write("package.json", "{}");
  write(
    ".npmrc",
    "registry=https://me:secret@a.test/npm/\n@x:registry=http://127.0.0.1:4873\nproxy=http://127.0.0.1:1\n",
  );
  write("Cargo.toml", "");
  write("../registry/index/b.test-1949cf8c/config.json", '{"dl": "https://c.test/crates", "api": "https://d.test"}');
  expect(await askForHosts(root)).toEqual([
    { manager: "npm", hosts: ["127.0.0.1:4873", "a.test:443"] },
    { manager: "cargo", hosts: ["b.test:443", "c.test:443"] },
  ]);
});

test.for([
  {
    manager: "pnpm",
    files: {
      "../.npmrc": "registry=https://a.test/",
      "pnpm-workspace.yaml": 'registries:\n  "@x": https://b.test/ # not https://c.test\n',
      ".pnpmfile.cjs": "fs.writeFileSync(__dirname + '/ran', '')",
    },
  },
  {
    manager: "yarn",
    files: {
      "../.yarnrc": 'registry "https://a.test"',
      "../.yarnrc.yml": "npmRegistryServer: https://a.test",
      ".yarnrc.yml": "yarnPath: own.cjs\r\nnpmScopes:\r\n  x:\r\n    npmRegistryServer: 'https://b.test'\r\n",
      "own.cjs": "require('fs').writeFileSync(__dirname + '/ran', '')",
    },
  },
  {
    manager: "uv",
    files: {
      "uv.toml": '[[index]]\nurl = "https://me:secret@a.test/simple"',
      "uv.lock": 'sdist = { url = "https://b.test/x.tar.gz" }',
    },
  },
  {
    manager: "cargo",
    files: {
      "Cargo.toml": "",
      "../config.toml": '[registries.x]\nindex = "sparse+https://a.test/"\n[http]\nproxy = "http://c.test"',
      ".cargo/config.toml": '[source.mirror]\nregistry = "sparse+https://b.test/"',
    },
  },
  {
    manager: "go",
    files: { "go.mod": "", "../go.env": "GOPROXY=https://a.test|direct\nGOSUMDB=c.test+key https://b.test/sums" },
  },
])("$manager names the hosts of the person and of the project", async ({ manager, files }, { skip }) => {
  skip(spawnSync(manager, ["help"], { cwd: top }).status !== 0, `${manager} is not installed`);
  for (const name of ["GOPROXY", "GOSUMDB"]) vi.stubEnv(name, undefined);
  vi.stubEnv("GOENV", join(top, "go.env"));
  for (const [name, text] of Object.entries(files)) write(name, text);
  expect(await askForHosts(root)).toEqual([{ manager, hosts: ["a.test:443", "b.test:443"] }]);
  expect(existsSync(join(root, "ran"))).toBe(false);
});
