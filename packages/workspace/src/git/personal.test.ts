import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { repositoryAt } from "../layout/repository.ts";
import { openWorkspace } from "../open.ts";
import { committedVersion } from "./committed-version.ts";

function projectOf(config) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "personal-")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "GIT_CONFIG_GLOBAL"]) vi.stubEnv(name, undefined);
  vi.stubEnv("HOME", home);
  const root = join(home, "work/project");
  mkdirSync(root, { recursive: true });
  writeFileSync(join(home, ".gitconfig"), `[user]\nname = Dev\nemail = home@example.com\n${config}`);
  writeFileSync(join(home, "other"), "[user]\nemail = work@example.com\n");
  const native = (script) => execFileSync("sh", ["-ec", script], { cwd: root, encoding: "utf8" });
  native("git init -qb main; git remote add origin https://git.test/our/project");
  return { root, native };
}

const commit = "git commit -q --allow-empty -m one; git log -1 --format='%an %ae'";

test.each([
  ["include", "work"],
  ['includeIf "gitdir:~/work/"', "work"],
  ['includeIf "gitdir:./work/"', "work"],
  ['includeIf "gitdir:project/.git"', "work"],
  ['includeIf "gitdir:~/Work/"', "home"],
  ['includeIf "gitdir/i:~/Work/"', "work"],
  ['includeIf "onbranch:ma*"', "work"],
  ['includeIf "onbranch:other"', "home"],
  ['includeIf "hasconfig:remote.*.url:https://git.test/our/**"', "work"],
])("the built-in git commits as the real one does under [%s]", async (heading, address) => {
  const { root, native } = projectOf(`[${heading}]\npath = other\n`);
  const workspace = await openWorkspace({ root });
  const { stdout } = await workspace.shell.run(commit).finally(() => workspace.close());
  expect([stdout, native(commit)]).toEqual(Array(2).fill(`Dev ${address}@example.com\n`));
});

test("the rest of the person's configuration is not shown, and a repository's own name wins", async () => {
  const { root, native } = projectOf("[http]\nextraHeader = SECRET\n");
  native("git config user.name Local");
  const workspace = await openWorkspace({ root });
  const { stdout } = await workspace.shell.run(`git config --list; ${commit}`).finally(() => workspace.close());
  expect(stdout).toMatch(/\nLocal home@example.com\n$/);
  expect(stdout).not.toContain("SECRET");
});

test("a file's committed version is that of the work tree's own HEAD, and a link has none", () => {
  const { root, native } = projectOf("");
  native(
    "mkdir t; echo one > t/a.pem; ln -s t/a.pem b.pem; git add -A; git commit -qm one; git worktree add -q ../linked",
  );
  native("echo two > t/a.pem; git commit -qam two; git gc -q; echo local > t/a.pem; echo new > c.pem; git add -A");
  const read = (top, name) => {
    const bytes = committedVersion(repositoryAt(top), join(top, name));
    return bytes && Buffer.from(bytes).toString();
  };
  expect(["t/a.pem", "b.pem", "c.pem", "t"].map((name) => read(root, name))).toEqual([
    "two\n",
    undefined,
    undefined,
    undefined,
  ]);
  expect(read(join(root, "../linked"), "t/a.pem")).toBe("one\n");
});
