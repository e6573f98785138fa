import { MountedFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { createShell } from "@x/shell";
import { describe, expect, test } from "vitest";
import { git } from "../src/index.ts";
import { bash, env, lacksGit, useDirectories } from "./real-git.ts";

const makeDirectory = useDirectories();
const rules = ["**/.env", "**/*.pem", "/project/vault/**", "/project/conf/private"].map((glob) => ({
  action: "deny",
  match: { kind: "path", access: "read", glob },
}));

const history = `git init -qb main; mkdir vault conf; seq 9 > a; echo public > conf/public
  (seq 20; echo SECRET1) > .env; echo SECRET2 > vault/k; echo 'SECRET3 ' > conf/private; git add -A; git commit -qm First
  git switch -qc other; echo SECRET4 >> .env; echo ten >> a; git commit -qam Other
  git switch -q main; echo SECRET5 >> .env; git commit -qam Main`;
const edits = "echo SECRET6 >> .env; echo SECRET7 > new.pem; rm vault/k";

function project(more = "") {
  const directory = makeDirectory("empty");
  expect(bash(directory, `${history}\n${more}`).status).toBe(0);
  const fs = new MountedFileSystem({ "/project": new DiskFileSystem(directory, { writable: true }) });
  const shell = createShell({ fs, cwd: "/project", env, commands: [git], permit: { default: "allow", rules } });
  return { run: (script: string) => shell.run(script), user: (script: string) => bash(directory, script).stdout };
}

describe.skipIf(lacksGit)("blocked files", () => {
  test("count as unchanged, and stay as they are", async () => {
    const { run, user } = project(edits);
    const before = user("cat .env new.pem; git status -s");
    const result = await run(`set -e; git status -s; git diff --exit-code; echo x >> a; echo b > b; git stash -qu
      git stash pop -q; git add -A; git commit -qam Work; git restore .; git checkout -qf; git stash -qa; git reset -q --hard
      git show --format= --name-only`);
    expect(result).toMatchObject({ exitCode: 0, denials: [], stdout: "?? new.pem\na\nb\n" });
    expect(result.stderr).toBe("warning: 1 blocked file not added: new.pem\n");
    expect(user("cat .env new.pem; git status -s")).toBe(before);
  });

  test.each(["checkout -q other", "switch -qf other", "reset -q --hard other", "checkout other -- ."])(
    "git %s leaves one alone, and says so",
    async (command) => {
      const { run, user } = project(edits);
      const result = await run(`git ${command}`);
      expect(result).toMatchObject({
        exitCode: 0,
        denials: [],
        stderr: expect.stringMatching(/not updated.*\.env\n$/),
      });
      expect(user("tail -qn1 .env a; git diff --cached other")).toBe("SECRET6\nten\n");
    },
  );

  test.each([
    ["git add new.pem", ""],
    ["git rm -f .env", ""],
    ["git rm -rf conf", ""],
    ["git mv .env free", ""],
    ["git mv conf free", "rm conf/private"],
    ["git mv -f a .env", ""],
    ["git restore -s other .env", ""],
    ["git grep SECRET .env", ""],
    ["git stash pop -q", "git stash -q"],
    ["git apply --cached p", "printf 'diff --git a/.env b/free\\ncopy from .env\\ncopy to free\\n' > p"],
    ["git apply --cached p", "git diff main other > p"],
    ["git merge other", ""],
    ["git cherry-pick other", ""],
    ["git revert HEAD", ""],
    ["git rebase other", ""],
    ["git blame .env", ""],
    ["git reset --hard", "rm a; mkdir a; echo SECRET > a/.env"],
  ])("%s refuses, and changes nothing", async (command, more) => {
    const { run, user } = project(`${edits}; ${more}`);
    const state = () => user("git status -s; git stash list; git ls-files -s; grep -r SECRET . --exclude-dir=.git");
    const before = state();
    const { exitCode, stderr, denials } = await run(command);
    expect(stderr).toContain("is blocked from being read");
    expect([exitCode > 0, denials, state()]).toEqual([true, [], before]);
  });

  test("their content is withheld at every revision", async () => {
    const { run, user } =
      project(`git merge -q other; echo SECRET8 >> .env; git commit -qam Merge; git tag blob HEAD:.env
      git mv .env moved; sed -i /SECRET/d moved; git commit -qam Move; git checkout -q HEAD~1 -- .env; git commit -qm Back
      echo SECRET9 >> .env; git add .env; echo SECRET10 >> .env; git stash -q; git stash apply -q --index`);
    const [blob, tree, staged] = user("git rev-parse other:.env HEAD:conf :.env").split("\n");
    const { stdout, stderr, denials } =
      await run(`git log --all -p; git log -p -R --binary; git log --check; git show HEAD~2
      git log -p --follow moved; git diff --cached; git diff other; git stash show -p; git grep SECRET other; git grep --cached SECRET
      for name in HEAD:.env :.env :0:.env HEAD:./.env HEAD:conf//private blob ${blob} ${staged} ${tree}:private HEAD^{tree}:.env
      do git show $name; git cat-file -p $name; git cat-file blob $name; echo $name | git cat-file --batch; git diff $name HEAD:a; done
      git grep SECRET ${tree}; git grep SECRET HEAD:conf; git diff HEAD:vault HEAD:conf; git checkout HEAD:conf -- .; git reset HEAD:conf -- .
      cat private; git show :private; (cd conf; git diff --relative 4b825dc642cb6eb9a060e54bf8d69288fbee4904 HEAD)
      mkdir nest; ln -s ../.git nest/.git; git -C nest show HEAD:conf/private`);
    expect(stdout).toContain("diff --cc .env\n");
    expect(stdout).toContain("+public\n");
    expect(stdout + stderr).not.toMatch(/SECRET|GIT binary patch/);
    expect(denials).toEqual([]);
    expect((await run("git log --all --oneline -S SECRET; git log --all --oneline -G SECRET")).stdout).toBe("");
  });

  test("an id that a script gives a submodule or HEAD does not lead to their content", async () => {
    const { run, user } = project();
    const [blob, tree] = user("git rev-parse HEAD:.env HEAD:vault").split("\n");
    const { stdout, stderr } = await run(`git init -q nest; echo ${blob} > nest/.git/HEAD; echo 'tree ${tree}' > fake
      git add nest fake; git commit -qm Nest; git show :nest; git show HEAD:nest; git show ${blob}
      git ls-files nest; git rev-parse :fake > id; cp id .git/HEAD; git log -p`);
    expect(stdout).toMatch(/^nest$/m);
    expect(stdout).not.toContain("SECRET");
    expect(stderr).toContain("is not a commit");
  });

  test("a merge carries none of them to another name, and clean leaves them", async () => {
    const { run, user } = project(`git switch -qc late; echo SECRET > conf/late.pem; git mv .env free
      sed -i /SECRET/d free; git add -A; git commit -qm Late; git switch -q main; git rm -q .env; git commit -qm Gone
      git switch -qc moved; git mv conf/public .; git rm -q conf/private; git commit -qm Moved; mkdir junk; touch junk/a junk/b.pem`);
    const { stdout, stderr } = await run("git merge late; git show :1:free; cat late.pem free; git clean -fd");
    expect(stdout + stderr).not.toContain("SECRET");
    expect(stderr).toContain("'conf/late.pem' is blocked");
    expect(user("git status -s -uall")).toBe("?? junk/b.pem\n");
  });

  test("what is staged for one stays staged through a stash", async () => {
    const { run, user } = project("echo SECRET >> .env; git add .env; git rm -q --cached vault/k");
    expect(await run("echo x >> a; git stash -qu; git stash show --name-only")).toMatchObject({
      stdout: "a\n",
      stderr: "",
    });
    expect(user("git status -s")).toBe("M  .env\nD  vault/k\n?? vault/\n");
  });

  test("other content is still shown, even by its id", async () => {
    const { run, user } = project();
    const script =
      "git show $(git rev-parse other:a) HEAD:conf HEAD:conf/public; git log --stat; git diff main other -- a";
    expect(await run(script)).toMatchObject({ stdout: user(script), stderr: "" });
  });

  test("one can be untracked, and one in conflict is not dropped", async () => {
    const { run, user } = project("echo SECRET >> .env; git stash -q; git checkout -q other; git stash pop; true");
    await run("git add -A; git commit -qam Resolved");
    expect(user("git status -s")).toBe("UU .env\n");
    expect(await run("git rm -q --cached .env && git commit -qm Untrack && git status -s")).toMatchObject({
      stdout: "?? .env\n",
    });
  });

  test("git diff --no-index passes over those in a directory", async () => {
    expect(await project("mkdir empty").run("git diff --no-index --name-only empty conf")).toMatchObject({
      stdout: "conf/public\n",
      stderr: "warning: 1 blocked file not compared: conf/private\n",
      denials: [],
    });
  });

  test("a checkout neither overwrites nor removes one that only one branch tracks", async () => {
    const { run, user } = project(`git switch -qc keys; echo old > k.pem; git add .; git commit -qm Key
      git switch -q main; echo SECRET > k.pem`);
    expect(await run("git switch -q keys && git switch -q main")).toMatchObject({ exitCode: 0, denials: [] });
    expect(user("cat k.pem; git status -s")).toBe("SECRET\n?? k.pem\n");
  });

  test("git grep passes over them with one note", async () => {
    const { run } = project();
    const stderr = "warning: 3 blocked files not searched: .env, conf/private, vault/k\n";
    expect(await run("git grep -l 9")).toMatchObject({ stdout: "a\n", stderr, exitCode: 0, denials: [] });
    expect(await run("git grep SECRET main other")).toMatchObject({ stdout: "", stderr, exitCode: 1 });
  });
});
