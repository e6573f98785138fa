import { MountedFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { createShell } from "@x/shell";
import { describe, expect, test } from "vitest";
import { git } from "../src/index.ts";
import { bash, env, lacksGit, useDirectories } from "./real-git.ts";

const makeDirectory = useDirectories();
const history = `git init -qb main; mkdir a b
  for i in 1 2; do for f in a/f b/f b/n$i cfg; do echo $i > $f; done; git add .; git commit -qm $i; done`;
const inspection = "git ls-files -sv; git log --format=%H; grep -r . * | sort; ls";
const sparse = "git sparse-checkout set a";
const edited = "git update-index --skip-worktree cfg; echo mine > cfg";

describe.skipIf(lacksGit)("files that git does not look at", () => {
  test.each([
    [sparse, "git reset HEAD~; git commit -am again"],
    [sparse, "git switch -c old HEAD~; git switch main"],
    [sparse, "git reset --hard HEAD~; git reset main; git commit -am again"],
    [sparse, "git reset --hard HEAD~; git merge ORIG_HEAD"],
    [sparse, "git revert --no-edit HEAD; git cherry-pick HEAD~"],
    [sparse, "git checkout HEAD~ -- b/f"],
    [sparse, "git restore -s HEAD~ ."],
    [sparse, "git rm b/f"],
    [sparse, "git rm -r ."],
    [`echo 3 > b/f; git stash -q; ${sparse}`, "git stash pop -q"],
    [`git switch -qc old HEAD~; git rm -q b/f; git commit -qm gone; ${sparse}`, "git merge main; ls b"],
    ["git sparse-checkout set --no-cone '/*' '!f'", "git switch -c old HEAD~"],
    [edited, "git reset HEAD~; git commit -am again"],
    [edited, "git reset --hard HEAD~"],
    [edited, "git reset --hard"],
    [edited, "git rm cfg"],
    ["git update-index --assume-unchanged cfg; echo mine > cfg", "git reset --hard HEAD~"],
    ["git update-index --skip-worktree cfg", "git switch -c old HEAD~"],
  ])("%s; %s", async (prepare, script) => {
    const [theirs, ours] = [makeDirectory("empty"), makeDirectory("empty")];
    for (const directory of [theirs, ours]) bash(directory, `${history}; ${prepare}`);
    const fs = new MountedFileSystem({ "/p": new DiskFileSystem(ours, { writable: true }) });
    const { exitCode } = await createShell({ fs, cwd: "/p", env, commands: [git] }).run(script);
    expect(exitCode).toBe(bash(theirs, script).status);
    expect(bash(ours, inspection).stdout).toBe(bash(theirs, inspection).stdout);
  });
});
