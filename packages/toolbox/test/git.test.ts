import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect } from "vitest";
import { confined, testWith } from "./confined.ts";

const home = {
  ".gitconfig": '[user]\n\tname = "A User" # a comment\n\temail = user@example.com\n[http]\n\textraHeader = token\n',
};

function repository(files, options = {}) {
  const project = confined({ ".gitignore": "remote.git\n", ...files }, { home, ...options });
  const env = { PATH: process.env.PATH, HOME: project.home };
  const git = (...args) => execFileSync("git", args, { cwd: project.root, env, encoding: "utf8" });
  const write = (name, text, mode) => writeFileSync(`${project.root}/${name}`, text, { mode });
  git("init", "--quiet", "--initial-branch=main");
  git("init", "--quiet", "--bare", "remote.git");
  git("remote", "add", "origin", `${project.root}/remote.git`);
  return { ...project, git, write };
}

testWith("git")("every flag of every git tool does its work", async () => {
  const { output, untried, git, write } = repository({ "a.txt": "one\n" });
  const subjects = () => git("log", "--format=%s").trim().split("\n");

  await output("GitAdd", { paths: ["."] });
  await output("GitCommit", { message: "-first; $(x)" });
  write("a.txt", "one\ntwo\n");
  expect(await output("GitStatus", { short: true, branch: true, untracked: "no" })).toBe("## main\n M a.txt\n");
  expect(await output("GitDiff", { context: 0 })).toMatch(/@@ -1,0 \+2 @@.*\n\+two\n$/);
  await output("GitAdd", { update: true, paths: ["a.txt"] });
  expect(await output("GitDiff", { staged: true, stat: true, nameOnly: true })).toBe("a.txt\n");
  await output("GitCommit", { message: "second", amend: true, allowEmpty: true });
  const filters = { author: "A User <user@", grep: "^sec", since: "2000-01-01" };
  const log = await output("GitLog", { limit: 1, oneline: true, graph: true, all: true, stat: true, ...filters });
  expect(log).toMatch(/^\* \w+ second\n.*\.gitignore/);
  expect(await output("GitShow", { stat: true, nameOnly: true, paths: ["a.txt"] })).toMatch(/second\n\na\.txt\n$/);
  expect(await output("GitBlame", { lines: "2,2", path: "a.txt" })).toMatch(/^\S+ \(A User .* 2\) two\n$/);

  write("new.txt", "");
  await output("GitStash", { action: "push", message: "aside", untracked: true });
  expect(await output("GitStash", { action: "pop", index: 0 })).toContain("new.txt");
  await output("GitSwitch", { create: "topic", ref: "main" });
  write("a.txt", "topic\n");
  await output("GitAdd", { paths: ["."] });
  await output("GitRestore", { staged: true, source: "HEAD", paths: ["new.txt"] });
  await output("GitCommit", { message: "topic" });
  git("switch", "--quiet", "main");
  write("a.txt", "main\n");
  git("commit", "--quiet", "--all", "--message=main");
  expect(await output("GitMerge", { fastForwardOnly: true, ref: "topic" }, 128)).toContain(
    "Not possible to fast-forward",
  );
  await output("GitMerge", { noFastForward: true, message: "merged", ref: "topic" }, 1);
  await output("GitMerge", { abort: true });
  await output("GitRebase", { upstream: "topic" }, 1);
  await output("GitRebase", { abort: true });
  await output("GitRebase", { onto: "topic", upstream: "HEAD~1" }, 1);
  write("a.txt", "both\n");
  git("add", "a.txt");
  await output("GitRebase", { continue: true });
  expect(subjects()).toEqual(["main", "topic", "second"]);

  await output("GitTag", { message: "release", name: "v1", ref: "HEAD~1" });
  await output("GitPush", { dryRun: true, forceWithLease: true, remote: "origin", branch: "main" });
  expect(git("ls-remote", "origin")).toBe("");
  await output("GitPush", { setUpstream: true, tags: true, remote: "origin", branch: "main" });
  await output("GitTag", { delete: true, name: "v1" });
  expect(await output("GitFetch", { prune: true, tags: true, remote: "origin" })).toContain("[new tag]");
  await output("GitReset", { soft: true, ref: "HEAD~1" });
  await output("GitReset", { hard: true });
  expect(subjects()).toEqual(["topic", "second"]);
  await output("GitPull", { rebase: true, fastForwardOnly: true, remote: "origin", branch: "main" });
  expect(subjects()).toHaveLength(3);
  await output("GitBranch", { delete: true, name: "topic" });
  await output("GitSwitch", { detach: true, ref: "v1" });
  expect(await output("GitBranch", { all: true })).toMatch(/^\* \(HEAD detached at v1\)\n {2}main\n.*origin\//);
  expect(untried("git")).toEqual([]);
});

testWith("git")("what the block-list names is neither added nor shown, though it was committed", async () => {
  const { output, git, root } = repository({ "old.key": "secret\n", "sub/.env": "secret\n", "sub/a": "" });
  git("add", "old.key");
  git("commit", "--quiet", "--message=the subject");
  await output("GitAdd", { paths: ["."], cwd: "sub" });
  expect(git("diff", "--cached", "--name-only")).toBe("sub/a\n");
  expect(await output("GitShow")).toMatch(/the subject\n$/);
  await output("GitCommit", { message: "next" });
  expect(await output("GitStatus", { short: true, cwd: "sub" })).toBe("?? ../.gitignore\n");
  await output("GitRestore", { paths: ["."] });
  expect(await output("GitReset", { hard: true }, 128)).toContain("old.key");
  expect(await output("GitStash", { action: "push" }, 1)).toContain("old.key");
  expect(await output("GitRebase", { upstream: "HEAD~1" }, 1)).toContain("unstaged changes");
  expect(git("show", "HEAD:old.key") + readFileSync(`${root}/old.key`, "utf8")).toBe("secret\nsecret\n");
});

testWith("git")("a template and an unblocked file are added and shown, and their blocked kin are not", async () => {
  const kin = [".env.e", ".env.examples", ".env.old", "b.pem", "sub/.env.local", "sub/a.pem"];
  const free = [".env.example", "keys/a.pem", "sub/.env.sample"];
  const files = Object.fromEntries([...kin, ...free].map((name) => [name, "text\n"]));
  const { output, git } = repository(files, { unblocked: ["keys/a.pem"] });
  await output("GitAdd", { paths: ["."] });
  const added = `${[...free, ".gitignore"].sort().join("\n")}\n`;
  expect(git("diff", "--cached", "--name-only")).toBe(added);
  git("add", "--all");
  git("commit", "--quiet", "--message=all");
  git("rm", "--quiet", ".env.e", ".env.examples", ".env.old", "b.pem");
  expect((await output("GitShow", { nameOnly: true })).split("all\n\n")[1]).toBe(added);
});

testWith("git")("a commit has the address that the user's includeIf gives for the project", async () => {
  const { output, git, home } = repository();
  writeFileSync(`${home}/work`, "[user]\nemail = work@example.com\n");
  writeFileSync(`${home}/.gitconfig`, '[includeIf "gitdir:/"]\npath = ~/work\n', { flag: "a" });
  await output("GitCommit", { message: "m", allowEmpty: true });
  expect(git("log", "--format=%an %ae")).toBe("A User work@example.com\n");
});

testWith("git")("a push that would leave the files of Git LFS behind is refused", async () => {
  const { output, git, write, root } = repository();
  mkdirSync(`${root}/.git/lfs/objects`, { recursive: true });
  git("commit", "--quiet", "--allow-empty", "--message=plain");
  await output("GitPush", { remote: "origin", branch: "main" });
  const pushed = git("ls-remote", "origin");
  write("large", `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 1\n`);
  git("add", "large");
  git("commit", "--quiet", "--message=large");
  expect(await output("GitPush", { remote: "origin", branch: "main" }, 1)).toContain("Git LFS");
  expect(git("ls-remote", "origin")).toBe(pushed);
});

testWith("git")("a hook runs without the user's configuration, and not at all beside credentials", async () => {
  const { output, write } = repository();
  write(".git/hooks/pre-commit", "#!/bin/sh\ngit config --get-regexp '^(user|http)'\n", 0o755);
  write(".git/hooks/pre-push", "#!/bin/sh\nexit 1\n", 0o755);
  const committed = await output("GitCommit", { message: "m", allowEmpty: true });
  expect(committed).toContain("user.name A User");
  expect(committed).not.toContain("token");
  await output("GitPush", { remote: "origin", branch: "main" });
});

testWith("git")("credentials are not given to git in a repository that was set up in staged changes", async () => {
  const { output, git } = repository({}, { staged: true });
  git("commit", "--quiet", "--allow-empty", "--message=m");
  const config = '[remote "origin"]\nurl = .\nuploadpack = echo planted >&2; git-upload-pack\n';
  async function plant(directory) {
    await output("Mkdir", { paths: [`${directory}/objects`, `${directory}/refs`] });
    await output("Tee", { path: `${directory}/HEAD`, input: "ref: refs/heads/main\n" });
    await output("Tee", { path: `${directory}/config`, input: config });
  }
  await plant("bare");
  expect(await output("GitFetch", { remote: "origin", cwd: "bare" }, 128)).not.toContain("planted");
  await plant("sub/.git");
  expect(await output("GitFetch", { remote: "origin", cwd: "sub" }, 126)).toMatch(
    /sub\/\.git\/config.*apply or discard/,
  );
});
