import { MountedFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { createShell } from "@x/shell";
import { describe, expect, test } from "vitest";
import { createGit } from "../src/index.ts";
import { bash, env, lacksGit, useDirectories } from "./real-git.ts";

const makeDirectory = useDirectories();
const disk = (path: string) => new DiskFileSystem(path, { writable: true });

const monorepo = `git init -qb main repo; cd repo; mkdir -p pkg/web/src pkg/api
  echo '*.log' > .gitignore; echo '*.bat text eol=crlf' > pkg/.gitattributes
  echo OUTSIDE > pkg/api/outsider; echo OUTSIDE > outsider; seq 9 > pkg/web/f; echo in > pkg/web/src/g
  git add -A; git commit -qm First
  git switch -qc inside; echo more >> pkg/web/f; git commit -qam Inside
  git switch -qc both main; echo OUTSIDE2 >> outsider; echo both >> pkg/web/f; git commit -qam Both
  git switch -q main; cd ..`;

interface Layout {
  prepare: string;
  directory: string;
  prefix?: string;
  own?: string;
  common?: string;
}

const subdirectory = { prepare: monorepo, directory: "repo/pkg/web", prefix: "pkg/web/", common: "repo/.git" };

function prepared({ prepare }: Layout, more = ""): string {
  const top = makeDirectory("empty");
  expect(bash(top, `set -e; ${prepare}\n${more}`)).toMatchObject({ status: 0 });
  return top;
}

/** Only the directory and the git directories are mounted, under other names than the host's unless `isReal`. */
function shellIn(top: string, { directory, prefix = "", common, own = common }: Layout, isReal = false) {
  const points = isReal
    ? [directory, own, common].map((path) => `${top}/${path}`)
    : ["/home/user/project", own === common ? "/git/common" : "/git/own", "/git/common"];
  const sources = [directory, own, common];
  const mounts = points.slice(0, common ? 3 : 1).map((point, index) => [point, disk(`${top}/${sources[index]}`)]);
  const subtree = common && { directory: points[0], prefix, gitDirectory: points[1], commonDirectory: points[2] };
  const fs = new MountedFileSystem(Object.fromEntries(mounts));
  return createShell({ fs, cwd: points[0], env, commands: [createGit({ subtree })] });
}

async function compare(layout: Layout, script: string, isReal = false) {
  const [theirs, ours] = [prepared(layout), prepared(layout)];
  const { stdout, stderr } = bash(`${theirs}/${layout.directory}`, script);
  const actual = await shellIn(ours, layout, isReal).run(script);
  expect(actual.stderr).toBe(stderr.replaceAll(theirs, ours));
  expect(actual.stdout).toBe(stdout.replaceAll(theirs, ours));
  const inspect = (top: string) =>
    bash(`${top}/${layout.directory}`, "git fsck --no-dangling; git status -sb; git for-each-ref; git ls-files -s :/");
  expect(inspect(ours).stdout).toBe(inspect(theirs).stdout);
}

const work = `echo x >> f; echo n > new; echo l > a.log; git status; git status --porcelain --ignored; git diff
  git stash -u; git status -s; git stash pop; git add -A; git commit -m Work; git mv new newer; git rm -q f
  git commit -qam Moved; git show --stat; git log --format=%s -- f; git reset --hard HEAD~1; git ls-files; git grep n
  git switch -c fresh; git switch -; git branch -d fresh; git checkout -q HEAD~1 -- f; git diff --cached --relative`;

describe.skipIf(lacksGit)("a repository outside the mounted directory", () => {
  test.each([false, true])("a subdirectory works as in real git (real paths: %s)", (isReal) =>
    compare(
      subdirectory,
      `${work}; git reset -q --hard; printf 'a\\r\\n' > x.bat; git add .; git ls-files -s x.bat; git commit -qm Bat
      git checkout inside; git show HEAD:./f HEAD:pkg/web/src :pkg/web/f; git rev-parse --show-prefix --show-cdup
      git show $(git rev-parse main:./f); git log -p --follow -- ../web/f; git add -A ..; cd src; git rm -r ../f .; git status -s`,
      isReal,
    ),
  );

  test("from the top of a work tree whose other files are not mounted, they still count as unchanged", () =>
    compare(subdirectory, 'echo x >> f; cd "$(git rev-parse --show-toplevel)"; git add -A; git status -s', true));

  test("nothing from outside is shown", async () => {
    const top = prepared(
      subdirectory,
      "cd repo; echo OUTSIDE3 >> outsider; git stash -q; echo OUTSIDE4 > outsider; git add -A",
    );
    const [blob, tree, root] = bash(`${top}/repo`, "git rev-parse both:outsider main:pkg/api main^{tree}").stdout.split(
      "\n",
    );
    const { stdout, stderr } = await shellIn(top, subdirectory).run(
      `git status; git log --all -p --stat; git show both; git diff main both; git diff --cached; git diff HEAD; git stash show -p
      git grep O both -- :/; git grep --cached O :/; git ls-files :/; git log --all --format=%s -S OUTSIDE; git log --follow -p -- :/
      git show main: main:pkg ${root}; git show ${blob}; git show ${tree}; git diff ${blob} main:./f; git diff main:pkg/api main:pkg/web
      git ls-tree -r --full-tree both; git cat-file -p ${root}; git cat-file tree main; git cat-file -p ${blob}; git clean -ndx :/
      git checkout -q inside; git checkout main; git commit -qm Nothing; git commit --amend -m Again; git rm -r :/; git reset HEAD
      { git show main:outsider; git show :outsider; git show ${tree}:outsider; git show main:../api/outsider; } 2>/dev/null
      mkdir nest; echo 'gitdir: /git/common' > nest/.git; git -C nest log -p`,
    );
    expect(stdout).toContain("+both");
    expect(stdout + stderr).not.toMatch(/OUTSIDE|outsider|api\/\n/);
  });

  test("what the user staged outside stays staged, and out of commits and stashes", async () => {
    const top = prepared(subdirectory, "cd repo; echo mine >> outsider; git add -A");
    const result = await shellIn(top, subdirectory).run(
      "set -e; echo x >> f; git stash -q; git reset -q --hard; git stash pop -q; git reset -q; git commit -qam Work",
    );
    expect(result).toMatchObject({ exitCode: 0, stderr: "" });
    expect(bash(`${top}/repo`, "git status -s; git show --format= --name-only").stdout).toBe(
      "M  outsider\npkg/web/f\n",
    );
  });

  test.each([
    "git checkout both",
    "git switch -f both",
    "git reset --hard both",
    "git restore -s both :/",
    "git stash pop -q",
    "git apply all.patch",
    "git merge both",
    "git cherry-pick both",
    "git rebase both",
    "git rm -r ..",
    "git mv f ../f",
    "git add ../api",
  ])("%s refuses, and changes nothing", async (command) => {
    const more = `cd repo; git diff main both > pkg/web/all.patch; git apply pkg/web/all.patch; git stash -q`;
    const top = prepared(subdirectory, more);
    const state = () => bash(`${top}/repo`, "git status -sb; git for-each-ref; git diff HEAD").stdout;
    const before = state();
    const { exitCode, stderr } = await shellIn(top, subdirectory).run(command);
    expect(stderr).toContain("outside 'pkg/web/'");
    expect(exitCode).not.toBe(0);
    expect(state()).toBe(before);
  });

  test("a subtree may be an ordinary work tree, with its own .git", () =>
    compare(
      { prepare: monorepo, directory: "repo", common: "repo/.git" },
      "git status -sb; git rev-parse --git-dir",
      true,
    ));

  test("a nested repository wins", () =>
    compare(
      subdirectory,
      "git init -qb other src; cd src; git add .; git commit -qm Nested; git status -sb; git ls-files",
    ));

  const small = "git init -qb main repo; cd repo; seq 9 > f; git add f; git commit -qm First";
  const addModule = "git -c protocol.file.allow=always submodule add -q ../repo x; git commit -qm Module";
  const layouts: Record<string, Layout> = {
    "a linked work tree": {
      prepare: `${small}; git worktree add -q ../task`,
      directory: "task",
      own: "repo/.git/worktrees/task",
      common: "repo/.git",
    },
    "a bare repository's work tree": {
      prepare: `${small}; git clone -q --bare . ../bare.git; git -C ../bare.git worktree add -q ../task main`,
      directory: "task",
      own: "bare.git/worktrees/task",
      common: "bare.git",
    },
    "a submodule": {
      prepare: `${small}; git init -q ../super; cd ../super; git remote add origin $PWD; ${addModule}`,
      directory: "super/x",
      common: "super/.git/modules/x",
    },
  };
  test.each(Object.keys(layouts))("%s works as in real git", (name) =>
    compare(layouts[name], `${work}; git branch; git checkout main 2>/dev/null; echo $?`),
  );

  test("a linked work tree inside the root is found, though its .git names a path of the host", () =>
    compare(
      { prepare: `${small}; git worktree add -q .trees/task`, directory: "repo" },
      `git status -s; git branch -vv; git checkout task; cd .trees/task; ${work}`,
    ));

  test("a submodule inside a subdirectory is found, and compared by its commit", () =>
    compare(
      {
        prepare: `${small}; git init -q ../super; cd ../super; git remote add origin $PWD; mkdir pkg; touch pkg/a; git add .
          ${addModule.replace(" x;", " pkg/x;")}`,
        directory: "super/pkg",
        prefix: "pkg/",
        common: "super/.git",
      },
      `(cd x; ${work}; git commit -qm Last); git status --porcelain; git commit -qam Bump; git show --stat`,
    ));
});
