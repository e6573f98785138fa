import { expect, test } from "vitest";
import { project } from "./project.ts";

const graph = "git fsck --no-dangling 2>&1; git log --branches --topo-order --format='%s%d' | sort; git status -sb";
const commit = "echo six >> a.txt; git commit -qam agent";
const theirs = "echo more >> b.txt; git commit -qam person";

test.each([
  ["gc", commit, "git gc -q --prune=now", "agent (HEAD -> main)\nstart (old)\n## main\n"],
  [
    "a commit on the same branch",
    commit,
    theirs,
    "agent (main-nacre)\nperson (HEAD -> main)\nstart (old)\n## main\nM  a.txt\n",
  ],
  [
    "a commit and a gc",
    commit,
    `${theirs}; git gc -q`,
    "agent (main-nacre)\nperson (HEAD -> main)\nstart (old)\n## main\nM  a.txt\n",
  ],
  [
    "an amend",
    commit,
    "git commit -q --amend -m person; git branch -qf old",
    "agent (main-nacre)\nperson (HEAD -> main, old)\nstart\n## main\nM  a.txt\n",
  ],
  ["a checkout", commit, "git checkout -q old", "agent (main)\nstart (HEAD -> old)\n## old\n"],
  [
    "a checkout, with more uncommitted",
    `${commit}; echo x >> b.txt`,
    "git checkout -q old",
    "agent (main)\nstart (HEAD -> old)\n## old\n M b.txt\n",
  ],
  [
    "a commit beside a new branch",
    `git switch -qc f; ${commit}`,
    "git commit -q --allow-empty -m person",
    "agent (HEAD -> f)\nperson (main)\nstart (old)\n## f\n",
  ],
  [
    "a checkout beside a detached commit",
    `git checkout -q --detach; ${commit}`,
    "git checkout -q old",
    "agent (detached-nacre)\nstart (HEAD -> old, main)\n## old\n",
  ],
  ["packing a branch that is deleted", "git branch -qd old", "git pack-refs --all", "start (HEAD -> main)\n## main\n"],
  [
    "a commit on a branch that is deleted",
    "git branch -qd old",
    `git checkout -q old; ${theirs}; git checkout -q main`,
    "person (old)\nstart (HEAD -> main)\n## main\n",
  ],
  [
    "adding another file",
    "echo six >> a.txt; git add a.txt",
    "echo x > n; git add n",
    "start (HEAD -> main, old)\n## main\nM  a.txt\nA  n\n",
  ],
])("the person's %s neither blocks apply nor is undone", async (_, first, second, outcome) => {
  for (const force of [false, true]) {
    const { open, person } = project("git branch old");
    const { workspace, agent } = await open();
    await agent(first);
    const { id } = (await workspace.review({ binding: true })).changes;
    person(second);
    await workspace.apply({ force });
    expect([person(graph), await workspace.countChanges(), id.length]).toEqual([outcome, 0, 64]);
  }
});

test("a reset on the disk is not undone by a commit that was made on top", async () => {
  const { open, person } = project("git commit -q --allow-empty -m unwanted");
  const { workspace, agent } = await open();
  await agent(commit);
  person("git reset -q --soft HEAD~1");
  expect(await agent("git log --format=%s")).toMatch(
    /^start\n\[main has moved on disk.*your commits are on main-nacre\]\n$/,
  );
  await workspace.apply();
  expect(person("git log --format=%s")).toBe("start\n");
});

test("the agent's next commit keeps the person's, even in the same file and the same call", async () => {
  const { open, person } = project();
  const { workspace } = await open();
  const onStdout = () => void person("sed -i s/one/ONE/ a.txt; echo n > n; git add -A; git commit -qm person");
  await workspace.shell.run("echo six >> a.txt; git add a.txt; echo now; sleep 0.01; git commit -qm agent", {
    onStdout,
  });
  await workspace.apply();
  expect(person("git status -s; git log --format=%s; git show --format= -U0 | grep '^[-+][a-z]'")).toBe(
    "agent\nperson\nstart\n+six\n",
  );
});

test("stashes of both sides are kept", async () => {
  const { open, person } = project();
  const { workspace, agent } = await open();
  await agent("echo agent >> a.txt; git stash -q -m agent");
  person("echo person >> b.txt; git stash -q -m person");
  await workspace.apply();
  expect(person("git stash pop -q 'stash@{1}'; git stash pop -q; tail -qn1 a.txt b.txt")).toBe("agent\nperson\n");
});

test("a packed branch can be deleted, objects cannot, and a refreshed index is no change", async () => {
  const { open, person } = project("git branch topic/old; git pack-refs --all");
  const { workspace, agent, text } = await open();
  await agent("rm -rf .git/objects/??; git add -A");
  expect(await workspace.countChanges()).toBe(0);
  await agent("git branch -qd topic/old");
  expect(await text()).toContain("! git: the branch topic/old is deleted");
  person("git branch other; git pack-refs --all");
  await workspace.apply();
  expect(person("git fsck 2>&1; git branch")).toBe("* main\n  other\n");
});

test("the configuration is judged and merged by key", async () => {
  const { open, person } = project();
  const { workspace, agent } = await open();
  expect(await agent("git config remote.origin.url ../other; git config user.email a@example.com")).toBe("");
  for (const attempt of [
    "git config core.pager x",
    "git config remote.origin.url 'ext::sh -c x'",
    "git config include.path ../c",
    "cd .git; cp config config.lock; ln config.lock twin; mv config.lock config || { rm config.lock twin; false; }",
    "cp config config.lock; exec 3>>config.lock; mv config.lock config",
  ])
    expect(await agent(attempt)).toContain("git would later run");
  await agent("exec 3>&-");
  person("git config user.name Person");
  await workspace.apply();
  expect(person("git config --local -l | grep -v ^core; ls .git | grep lock || true")).toBe(
    "user.name=Person\nuser.email=a@example.com\nremote.origin.url=../other\n",
  );
});

test("a repository is deleted only after a review", async () => {
  const { open, person } = project();
  const { workspace, agent } = await open();
  await agent("rm -rf .git");
  await expect(workspace.apply()).rejects.toThrow("only a review can approve");
  expect(person("git log --format=%s")).toBe("start\n");
  const review = await workspace.review();
  expect(await review.text()).toContain("! git: the repository is deleted, with all its history");
  await workspace.apply({ id: review.changes.id });
  expect(person("ls -A")).toBe("a.txt\nb.txt\n");
});

const submodule =
  "git init -q ../lib; (cd ../lib; echo x > f; git add f; git commit -qm lib); git -c protocol.file.allow=always submodule -q add ../lib lib";
const places = [
  ["a linked worktree", "git worktree add -q ../task; cp b.txt ../task/f; git -C ../task add f", "../task", "."],
  ["a submodule", submodule, "lib", "."],
  ["a submodule inside the root", submodule, ".", "lib"],
  ["a worktree inside the root", "git worktree add -q inner; cp b.txt inner/f; git -C inner add f", ".", "inner"],
  [
    "a bare repository's worktree",
    "git clone -q --bare . ../bare; git -C ../bare worktree add -q ../task main; cp b.txt ../task/f; git -C ../task add f",
    "../task",
    ".",
  ],
  ["a subdirectory", "mkdir -p pkg/web; echo x > pkg/web/f; git add -A; git commit -qm web", "pkg/web", "."],
];
const hasSandbox = process.env.NACRE_BWRAP !== undefined;

test.each(
  places.flatMap((place) => [
    [...place, "built-in", undefined],
    [...place, "built-in", "/w"],
    ...(hasSandbox ? [[...place, "real", undefined]] : []),
  ]),
)("git works from %s (%#)", async (_, setUp, root, directory, kind, mountAt) => {
  const place = project(setUp);
  const env = { GIT_AUTHOR_NAME: "A", GIT_COMMITTER_NAME: "A", EMAIL: "a@example.com" };
  const programs = kind === "real" ? { allow: ["git"] } : undefined;
  const { workspace, agent, text } = await place.open({ root: `${place.root}/${root}`, mountAt, programs, env });
  expect(
    await agent(`cd ${directory}; git commit -qam first; echo y >> f; git status -s; git commit -qam agent`),
  ).toMatch(/ M f\n$/);
  expect(await agent('echo x > "$(git rev-parse --git-dir)/config.worktree"')).toContain("git would later run");
  expect(await text()).toMatch(/commit \w+ agent/);
  await workspace.apply();
  const look =
    "git fsck --no-dangling 2>&1; git status -s; git ls-files -v | grep -v ^H || git show --format=%s --stat | head -3";
  expect(place.person(`cd ${root}/${directory}; ${look}`)).toMatch(/^agent\n\n \S*f \| 1 \+\n$/);
});

test.each([
  [
    "a .git file that the repository does not point back at",
    'mkdir ../other; echo "gitdir: $PWD/.git" > ../other/.git',
    "../other",
  ],
  [
    "a copy of a worktree's .git file",
    "git worktree add -q ../task; mkdir ../other; cp ../task/.git ../other",
    "../other",
  ],
  ["a repository above that tracks nothing here", "mkdir a", "a"],
])("%s is not followed", async (_, setUp, root) => {
  const place = project(setUp);
  const { agent } = await place.open({ root: `${place.root}/${root}` });
  expect(await agent(`git log; cat ${place.root}/.git/HEAD`)).toMatch(/not a git repository.*No such file/s);
});

const diverged = `git switch -qc side; sed -i s/one/side/ a.txt; git commit -qam side; git mv b.txt c.txt; git commit -qm move
  git switch -q main; sed -i s/one/main/ a.txt; git commit -qam main`;
const operations = ["merge side", "cherry-pick ..side", "rebase main side"];
const resolve = "echo both > a.txt; git add a.txt";
const ending =
  "git fsck --no-dangling 2>&1; cat a.txt; ls; git status -s; ls .git | grep -E '^(MERGE|CHERRY|rebase|seq)' || true";

test.each(operations)(
  "a git %s that has stopped reaches the disk whole, and either git goes on with it",
  async (command) => {
    const goOn = `${resolve}; GIT_EDITOR=true git ${command.split(" ")[0]} --continue`;
    for (const finisher of ["person", "agent"]) {
      const { open, person } = project(diverged);
      const { workspace, agent } = await open();
      expect(await agent(`git ${command}`)).toContain("CONFLICT (content)");
      await workspace.apply();
      expect(person("git status -s a.txt")).toBe("UU a.txt\n");
      if (finisher === "person") person(goOn);
      else await agent(goOn).then(() => workspace.apply());
      expect(person(ending)).toBe("both\na.txt\nc.txt\n");
    }
  },
);

test.each(operations)("a git %s with direct writes is undone", async (command) => {
  const { open, person } = project(diverged);
  const { workspace, agent } = await open({ writes: "direct", session: undefined });
  const state = () => person(`${ending}; git log --all --format='%h%d'`);
  const before = state();
  await agent(`git ${command}`);
  await agent(`${resolve}; git ${command.split(" ")[0]} --continue; git tag -m One v1; git clean -fdx`);
  expect(person(`${ending}; git describe`)).toBe("both\na.txt\nc.txt\nv1\n");
  await workspace.undo({ since: "1" });
  expect(state()).toBe(before);
});

test.each(["staged", "direct"])("real git can give up a merge that stopped with %s writes", async (writes) => {
  const { open, person } = project(diverged);
  const { workspace, agent } = await open({ writes, session: undefined });
  expect(await agent("git merge side")).toContain("CONFLICT (content)");
  if (writes === "staged") await workspace.apply();
  expect(person(`git merge --abort; ${ending}`)).toBe("main\ntwo\nthree\nfour\nfive\na.txt\nb.txt\n");
});
