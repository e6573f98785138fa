import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createShell } from "@x/shell";
import { workspaceShellOptions } from "@x/workspace/internal";
import { afterAll, expect, test } from "vitest";
import { carryOver } from "./carry.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "nacre-rules-")));
afterAll(() => rmSync(root, { recursive: true }));
for (const directory of ["secrets", "docs/deep", "vault", ".git/hooks"])
  mkdirSync(join(root, directory), { recursive: true });
for (const file of ["a", "secrets/s", "vault/v", "docs/deep/n.md"]) writeFileSync(join(root, file), "text\n");
symlinkSync("vault", join(root, "linked"));
const programs = ["npm", "make", "aws", "docker"].map((name) => ({
  name,
  external: true,
  *run() {
    return 0;
  },
}));

function carry(files, options) {
  const read = ([name, text]) => ({
    name,
    path: join(root, name),
    text: typeof text === "string" ? text : JSON.stringify(text),
  });
  return carryOver(Object.entries(files).map(read), options);
}

/** Runs each script under the rules, with the project where scripts usually see it, and compares what it meets. */
async function expectOutcomes({ policyFor }, wanted) {
  const options = { root, mountAt: "/home/user/project", writes: "direct", policy: policyFor, commands: programs };
  const shell = createShell(await workspaceShellOptions(options));
  const got = { allow: [], ask: [], deny: [] };
  for (const script of Object.values(wanted).flat()) {
    const [denial] = (await shell.run(script)).denials;
    got[!denial ? "allow" : denial.message.includes("needs approval") ? "ask" : "deny"].push(script);
  }
  expect(got).toEqual({ allow: [], ask: [], deny: [], ...wanted });
}

const claude = (permissions, options) => carry({ ".claude/settings.json": { permissions } }, options);

test("Claude Code: a deny, then an ask, then an allow, however narrow and in whichever file", async () => {
  const rules = carry({
    ".claude/settings.json": { permissions: { deny: ["Bash(aws *)"], ask: ["Bash(npm run:*)"] } },
    ".claude/settings.local.json": {
      permissions: { allow: ["Bash(aws s3 ls)", "Bash(npm run test)", "Bash(npm *)", 'Bash(make "a b")'] },
    },
  });
  await expectOutcomes(rules, {
    allow: ["npm", "npm test", "make 'a b'", "ls"],
    ask: ["npm run test", "npm --silent run x", "make", "make 'a b' c"],
    deny: ["aws s3 ls", "echo s3 | xargs aws", "env aws"],
  });
  expect(rules.notes).toEqual([]);
});

test("Claude Code: patterns with paths, variables, redirections and pipes", async () => {
  const rules = claude({
    allow: ["Bash(CI=1 make *)", "Bash(./npm *)", "Bash(docker ps | head)"],
    deny: ["Bash(ls ~)", "Bash(ls $HOME*)", "Bash(echo * > out)", "Bash(cat * | sh)", "Bash(/usr/bin/tac *)"],
  });
  await expectOutcomes(rules, {
    allow: ["CI=1 make all", "echo a", "cat a", "sh -c :"],
    ask: ["make all", "npm test", "docker ps"],
    deny: ["ls ~", "ls $HOME/x", "echo a >out", "cat a | sh", "tac a"],
  });
  expect(rules.notes).toEqual([
    expect.stringMatching(/^\.claude\/settings\.json: left out, .*: Bash\(docker ps \| head\)$/),
    expect.stringMatching(/made stricter, .*: Bash\(cat \* \| sh\)$/),
  ]);
});

test("Claude Code: paths of the host hold where scripts see them, and lift no safeguard", async () => {
  const rules = claude({
    allow: ["Edit(/**)", "Edit", "Read(.env)"],
    ask: ["Edit(*.lock)", "Edit(/.git/**)"],
    deny: ["Read(./secrets/**)", `Edit(/${root}/docs/**)`, "Read(/linked/)"],
  });
  await expectOutcomes(rules, {
    allow: ["cat a docs/deep/n.md", "touch b"],
    ask: ["touch x.lock"],
    deny: [
      "cat secrets/s",
      "grep t secrets/s",
      "rm secrets/s",
      "touch docs/b",
      "cat linked/v",
      "touch .env .git/hooks/x",
    ],
  });
});

test("a rule that switches a whole tool off binds all but the server that replaces the tool", async () => {
  const permissions = { deny: ["Bash", "Read", "Edit", "Bash(tac *)", "WebSearch"] };
  await expectOutcomes(claude(permissions), { deny: ["ls", "echo"] });
  const served = claude(permissions, { replacesTools: true });
  await expectOutcomes(served, { allow: ["cat a", "touch b"], deny: ["tac a"] });
  expect(served.notes.map((note) => note.split(": ").at(-1))).toEqual(["Bash, Read, Edit", "WebSearch"]);
  const listed = { "opencode.json": { permission: { bash: { "*": "deny", "ls *": "allow" }, edit: "deny" } } };
  await expectOutcomes(carry(listed, { replacesTools: true }), { allow: ["ls >b"], deny: ["cat a"] });
});

test("Codex: the strictest rule decides", async () => {
  const text = `# rules
    PUSH = ["push", 'login']
    prefix_rule(pattern = ["docker", PUSH], decision = "forbidden", justification = "ask \\"ops\\"", match = [["docker", "push"]],)
    prefix_rule(["docker", "push", "mine"])
    prefix_rule(pattern=["npm"], decision="prompt")
    prefix_rule(pattern=["npm", "test"], decision="allow")`;
  await expectOutcomes(carry({ "default.rules": text }), {
    allow: ["docker ps", "make"],
    ask: ["npm test"],
    deny: ["docker push mine", "docker login"],
  });
});

test("Gemini: the highest priority decides, and patterns see the arguments as JSON", async () => {
  const rule = (decision, priority, ...fields) =>
    ["[[rule]]", `decision = "${decision}"`, `priority = ${priority}`, ...fields, ""].join("\n");
  const shell = 'toolName = "run_shell_command"';
  const rules = carry({
    "policy.toml": [
      rule("allow", 200, shell, 'commandPrefix = ["docker ps", "make "]'),
      rule("deny", 100, shell, 'commandPrefix = "docker"'),
      rule("deny", 300, shell, 'commandRegex = "make (clean|install)"'),
      rule("deny", 300, shell, 'commandRegex = "^tac a$"'),
      rule("ask_user", 1, 'toolName = "read_file"', "argsPattern = 'secrets/'"),
      rule("allow", 999, 'toolName = "*"', 'modes = ["yolo"]'),
    ].join(""),
    ".gemini/settings.json": { tools: { allowed: ["run_shell_command(npm test)"], exclude: ["ShellTool(aws)"] } },
  });
  await expectOutcomes(rules, {
    allow: ["docker ps -a", "make", "npm test", "cat a"],
    ask: ["npm ci", "cat secrets/s"],
    deny: ["docker rm x", "make install", "tac a", "aws"],
  });
  expect(rules.notes).toEqual([expect.stringContaining("another mode")]);
});

test("opencode: the last match decides, and a star crosses directories", async () => {
  const text = `{ // mine
    "permission": {
      "bash": { "npm test *": "deny", "npm *": "allow", "docker *": "deny", "docker p?": "ask", },
      "edit": { "*": "deny", "docs/*.md": "allow", "*/private.md": "ask" },
    },
    "agent": { "build": { "permission": { "bash": { "aws *": "ask" } } } },
  }`;
  await expectOutcomes(carry({ "opencode.jsonc": text }), {
    allow: ["npm test", "make", "touch docs/x.md docs/deep/n.md"],
    ask: ["docker ps", "aws", "touch docs/deep/private.md"],
    deny: ["docker", "touch b", "touch docs/x.txt"],
  });
});

test("VS Code: false asks, and comes before true", async () => {
  const settings = {
    "chat.tools.terminal.autoApprove": {
      "npm run": true,
      "/^docker (ps|images)\\b/": true,
      "/--force/i": false,
      tac: false,
      make: null,
      "/aws/": { approve: true, matchCommandLine: true },
    },
    "chat.tools.edits.autoApprove": { "**/*": true, "**/*.{lock,sum}": false },
  };
  await expectOutcomes(carry({ ".vscode/settings.json": settings }), {
    allow: ["npm run x", "docker ps", "touch b"],
    ask: ["npm run x --FORCE", "docker rm", "tac a", "make", "aws", "touch go.sum"],
  });
});

test.each([
  ["a.rules", 'for name in ["rm"]:\n  prefix_rule([name], "forbidden")', /line 1: only calls/],
  ["a.rules", '\nprefix_rule(pattern = ["rm"], decision = "never")', /line 2: prefix_rule.decision/],
  ["a.rules", 'prefix_rule(pattern = ["rm"', /not the end/],
  ["a.toml", 'model = "x"', /policy.rule/],
  ["a.toml", '[[rule]]\ndecision = "deny"\ncommandRegex = "("', /Invalid regular expression/],
  ["a.json", '{ "permissions": { "deny": "Bash" } }', /settings.permissions.deny/],
  ["a.json", '{ "permissions": { "deny": ["Bash(rm"] } }', /expected TOOL/],
  ["a.json", '{\n"permission": ', /not JSON: .* line 2/],
  ["a.json", "[]", /expected a policy/],
])("a file that cannot be read whole is refused: %s %j", (name, text, message) => {
  expect(() => carry({ [name]: text })).toThrow(message);
});
