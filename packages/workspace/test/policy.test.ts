import { expect, test } from "vitest";
import { project } from "./project.ts";

const secrets = [
  ".env",
  ".env.local",
  "prod.env",
  "app/.envrc",
  ".netrc",
  "k/id_rsa",
  "id_ed25519_work",
  "tls.key",
  "venv/.env/example.env",
];
const templates = [".env.example", ".env.local.sample", "example.env", "k/id_rsa.pub", "environment"];
const readable = async (agent, paths) =>
  (await agent(`for f in ${paths.join(" ")}; do cat $f 2>/dev/null; done`)).split("\n").filter(Boolean);
const make = (paths) => `for f in ${paths.join(" ")}; do mkdir -p $(dirname $f); echo $f > $f; done`;

test("the block-list covers the usual homes of secrets, leaves out templates, and takes globs for exceptions", async () => {
  const all = [...secrets, ...templates];
  const { open } = project(make(all));
  const seen = async (protect) => readable((await open({ session: undefined, protect })).agent, all);
  expect(await seen({})).toEqual(templates);
  expect(await seen({ unblock: ["k/*", "*.key"] })).toEqual(["k/id_rsa", "tls.key", ...templates]);
  expect(await seen({ unblock: ["*"] })).toEqual(all);
  expect(await seen({ blocklist: [".env.example"] })).toEqual(all.filter((path) => path !== ".env.example"));
});

test.each(["many-calls", "one-call"])(
  "a listed link blocks its target, whenever and wherever it is made (%s)",
  async (purpose) => {
    const targets = ["t/one", "t/two", "t/three", "t/four/inner"];
    const { open, person } = project(`${make(targets)}; ln -s t/one .env`);
    const { agent } = await open({ purpose });
    expect(await readable(agent, [".env", ...targets])).toEqual(targets.slice(1));
    person(
      "mkdir -p new/deep node_modules/p; ln -s ../../t/two new/deep/.env; ln -s ../../t/three node_modules/p/.env; ln -s t/four keys.pem; rm .env",
    );
    expect(await readable(agent, ["node_modules/p/.env", ...targets])).toEqual(["t/one"]);
  },
);

test("what the host runs later is asked about under direct writes, and staged freely", async () => {
  const { open, person } =
    project(`mkdir -p .husky/_ scripts shared .claude/worktrees/w; git config core.hooksPath .husky/_
    git config includeIf.onbranch:x.path ../one.cfg; printf '[include]\\npath = two.cfg\\n' > one.cfg
    ln -s ../../scripts/push .git/hooks/pre-push; ln -s shared .cursor; git init -q sub; git -C sub config core.hooksPath h; mkdir sub/h`);
  const guarded = [
    ".husky/_/x",
    ".husky/pre-commit",
    "two.cfg",
    "scripts/push",
    "shared/mcp.json",
    "sub/h/x",
    ".claude/settings.json",
    "sub/OpenCode.json",
  ];
  const script = `for f in ${guarded.join(" ")} scripts/other .claude/worktrees/w/f; do echo x 2>/dev/null > $f; done`;
  for (const [options, expected] of [
    [{}, []],
    [{ purpose: "apply" }, guarded],
    [{ writes: "direct" }, guarded],
  ]) {
    const asked = [];
    const prompter = ({ effect }) => asked.push(effect.path.replace(/^\/w\//, "")) && "deny-once";
    await (await open({ ...options, session: undefined, mountAt: "/w", prompter })).workspace.shell.run(
      script.replace("2>/dev/null ", ""),
    );
    expect(asked).toEqual(expected);
  }
  expect(person("grep -rlx x . | sort")).toBe("./.claude/worktrees/w/f\n./scripts/other\n");
});

test.skipIf(!process.env.NACRE_BWRAP)("a real program cannot leave such a file either (needs bubblewrap)", async () => {
  const { open, person } = project("mkdir hooks; git config core.hooksPath hooks");
  const { agent } = await open({ writes: "direct", programs: { allow: ["dash"] }, session: undefined });
  await agent("dash -c 'mkdir .claude; echo x > .claude/settings.json; echo x > hooks/pre-commit; echo x > plain'");
  expect(person("ls -d .claude hooks/* plain 2>/dev/null || true")).toBe("plain\n");
});

test("a recursive delete is allowed only while it is staged or recorded, and the session is out of reach", async () => {
  const { open, root } = project("mkdir d");
  expect(await (await open({ writes: "direct", undo: false })).agent("rm -r d")).toContain(
    "a recursive delete cannot be reviewed",
  );
  const { agent } = await open({ session: `${root}/s` });
  expect(await agent("rm -r d; find . -name a.txt -delete")).toBe("");
  expect(
    (await agent("cat s; cat s.lock/*; mv s t; echo > .nacre.toml")).match(/nacre is using this file|only a person/g),
  ).toHaveLength(4);
});

test("with direct writes, the built-in git sets harmless keys, and what was renamed cannot be changed afterwards", async () => {
  const { open, person, read } = project("sleep 0.03");
  const { agent, workspace } = await open({ writes: "direct" });
  const before = read(".git/config");
  expect(await agent("git remote add origin ./r")).toBe("");
  expect(person("git remote")).toBe("origin\n");
  await workspace.undo();
  expect(await agent("git config core.pager x")).toContain("hooks and configuration");
  await agent(
    "cd .git; cp config config.lock; exec 3>> config.lock; mv config.lock config; echo '[core] pager = x' >&3",
  );
  expect(read(".git/config")).toBe(before);
});

test("a wrong option is refused by its name, and never passes for one that is in force", async () => {
  const { open, read } = project();
  await expect(open({ permit: { default: "deny", rules: [] } })).rejects.toThrow("a workspace calls it `policy`");
  await expect(open({ readOnly: true })).rejects.toThrow(/^openWorkspace: options: .*"readOnly"/);
  await expect(open({ writes: "none" })).rejects.toThrow("options.writes");
  await expect(open({ protect: { blockList: ["a.txt"] } })).rejects.toThrow(/options.protect: .*"blockList"/);
  await expect(open({ policy: { default: "allow", rule: [] } })).rejects.toThrow(/"rule"/);
  const { workspace, agent } = await open();
  await agent("echo new | tee a.txt b.txt");
  for (const method of ["apply", "discard"])
    await expect(workspace[method]({ path: "a.txt" })).rejects.toThrow('"path"');
  expect([await workspace.countChanges(), read("a.txt")]).toEqual([2, expect.stringContaining("one")]);
});
