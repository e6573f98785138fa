import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { findRecordedWork } from "../src/sessions.ts";
import { copyPathOf, recordsOf } from "../src/undo/shelf.ts";
import { recorded, snapshot } from "./recorded.ts";

const ids = (calls) => calls.map(({ id }) => id);
const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

/** Runs a module in a process of its own, where `workspace` is the project's, and waits for it to be killed. */
async function inDoomedProcess(root, code, isReady) {
  const entry = new URL("../dist/index.js", import.meta.url);
  const options = JSON.stringify({ root, writes: "direct", programs: { allow: ["sh"], sandbox: "none" } });
  const source = `const workspace = await (await import("${entry}")).openWorkspace(${options}); ${code}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", source], { stdio: "inherit" });
  const exit = once(child, "exit");
  if (isReady) await until(isReady).finally(() => child.kill("SIGKILL"));
  expect((await exit)[1]).toBe("SIGKILL");
}

test("a program's write through a memory mapping is undone, and the person's is not", async () => {
  const { open, person, read } = recorded();
  const poke = (file) => `python3 -c "import mmap; f = open('${file}', 'r+b'); mmap.mmap(f.fileno(), 0)[0] = 88"`;
  const { workspace, agent } = await open({ programs: { allow: ["python3"], sandbox: "none" } });
  const [a, b] = [read("a.txt"), read("b.txt")];
  await agent(poke("a.txt"));
  person(poke("b.txt"));
  await agent("echo later > c.txt");
  expect((await workspace.log()).map(({ script, changes }) => [script, changes])).toContainEqual([
    poke("a.txt"),
    ["modified a.txt"],
  ]);
  await workspace.discard();
  expect([read("a.txt"), read("b.txt")]).toEqual([a, `X${b.slice(1)}`]);
});

describe("the person's edits", () => {
  test("between calls are neither shown nor undone", async () => {
    const { open, person, read } = recorded();
    const { workspace, agent } = await open();
    await agent("sh -c 'sed -i s/one/first/ a.txt'");
    person("sed -i s/three/mine/ a.txt; echo mine > notes");
    await agent("sh -c 'sed -i s/five/second/ a.txt'");
    const patch = await (await workspace.review()).patch();
    expect(patch.match(/^[-+]\w+/gm)).toEqual(["-one", "+first", "-five", "+second"]);
    await workspace.undo({ since: "1" });
    expect([read("a.txt"), read("notes")]).toEqual(["one\ntwo\nmine\nfour\nfive\n", "mine\n"]);
  });

  test("that clash stop the whole undo, until that path is skipped", async () => {
    const { open, person, root, read } = recorded();
    const { workspace, agent } = await open();
    await agent("sed -i s/one/agent/ a.txt; rm b.txt");
    person("sed -i s/agent/mine/ a.txt");
    const before = snapshot(root);
    await expect(workspace.undo()).rejects.toMatchObject({
      code: "conflict",
      message: expect.stringContaining("a.txt has been changed"),
    });
    expect(snapshot(root)).toEqual(before);
    await workspace.undo({ skip: ["a.txt"] });
    expect([read("a.txt").slice(0, 4), read("b.txt")]).toEqual(["mine", "bee\n"]);
  });

  test("that are skipped leave the agent's change in the review, and earlier calls within reach", async () => {
    const { open, read } = recorded("mkdir d; echo 0 > d/f");
    const { workspace, agent } = await open();
    await agent("rm a.txt");
    await agent("echo 1 > d/f; rm b.txt");
    await expect(workspace.undo({ skip: ["f"] })).rejects.toThrow("no call has changed: f");
    const skip = ["d/f"];
    expect((await workspace.undo({ skip })).calls).toMatchObject([{ id: "2", status: "partly undone" }]);
    expect(ids((await workspace.undo({ skip })).calls)).toEqual(["1"]);
    expect(await (await workspace.review()).patch()).toMatch(/^-0\n\+1$/m);
    await workspace.undo({ call: "2" });
    expect(read("d/f")).toBe("0\n");
    await expect(workspace.undo({ call: "2" })).rejects.toThrow("call 2 is undone already");
  });

  test("are not confused with a directory that the agent has closed", async () => {
    const { open, root } = recorded("mkdir d; echo f > d/f");
    const before = snapshot(root);
    const { workspace, agent } = await open();
    await agent("chmod 600 d/f; chmod 600 d");
    await workspace.undo();
    await workspace.discard();
    expect(snapshot(root)).toEqual(before);
  });

  test("keep a directory that the agent made", async () => {
    const { open, person } = recorded();
    const { workspace, agent } = await open();
    await agent("mkdir d; echo x > d/x");
    person("echo mine > d/mine");
    await workspace.undo();
    expect(person("ls d")).toBe("mine\n");
  });

  test("are told to the agent once, if it has read the file, and its own are not", async () => {
    const { open, person } = recorded();
    const { agent } = await open();
    await agent("cat a.txt b.txt");
    expect(await agent("echo x >> a.txt; sh -c 'echo x >> b.txt'")).toBe("");
    person("echo mine >> a.txt; echo mine > unread");
    expect(await agent("true")).toBe("[changed on disk since you read it: a.txt]\n");
    expect(await agent("true")).toBe("");
  });

  test("are not the agent's while its job runs", async () => {
    const { open, person, read } = recorded();
    const { workspace, agent } = await open();
    await agent("sh -c 'echo up > flag; exec sleep 30' > /dev/null & until test -s flag; do sleep 0.01; done");
    person("echo mine >> a.txt");
    await agent("echo x >> b.txt");
    expect((await workspace.log()).map(({ status }) => status)).toEqual(["new", "stray", "new"]);
    await workspace.discard();
    expect([read("a.txt").endsWith("mine\n"), read("b.txt")]).toEqual([true, "bee\n"]);
  });
});

test("an earlier call is undone alone, unless a later one has put back what it took away", async () => {
  const { open, root, read } = recorded();
  const before = snapshot(root);
  const { workspace, agent } = await open();
  for (const script of ["sed -i s/one/1/ a.txt", "sed -i s/five/5/ a.txt", "rm b.txt", "echo bee > b.txt"])
    await agent(script);
  await workspace.undo({ call: "1" });
  expect(read("a.txt")).toBe("one\ntwo\nthree\nfour\n5\n");
  await expect(workspace.undo({ call: "3" })).rejects.toThrow("b.txt has been changed by a later call");
  await workspace.undo({ since: "1" });
  expect(snapshot(root)).toEqual(before);
});

test("a file that is open, or has two names, is followed from call to call", async () => {
  const { open, root } = recorded();
  const before = snapshot(root);
  const { workspace, agent } = await open();
  await agent("exec 3>> b.txt; ln a.txt c; mv c d");
  await agent("echo x >&3; echo x >> d");
  expect((await workspace.log())[1].changes).toEqual(["modified a.txt", "modified b.txt", "modified d"]);
  await workspace.undo({ since: "1" });
  await agent("exec 3>&-");
  expect([snapshot(root), ids(await workspace.log())]).toEqual([before, ["1", "2"]]);
});

test("a file comes back without its set-id bits, and a directory with them", async () => {
  const { open, person } = recorded("mkdir d; touch d/f; chmod 2755 d d/f");
  const { workspace, agent } = await open();
  await agent("rm -r d");
  await workspace.undo();
  expect(person("stat -c %a d d/f")).toBe("2755\n755\n");
});

describe("the agent's discard", () => {
  test("reaches the calls of an earlier workspace only by their ids", async () => {
    const { open, read, person } = recorded();
    const earlier = await open();
    await earlier.agent("echo earlier > b.txt");
    await earlier.workspace.close();
    const { workspace, agent } = await open();
    await agent("echo own >> b.txt");
    expect([await workspace.discard(), read("b.txt")]).toEqual([1, "earlier\n"]);
    for (const options of [{}, { paths: ["b.txt"] }])
      await expect(workspace.discard(options)).rejects.toThrow("an earlier session's, in call 1");
    await workspace.discard({ since: "1" });
    expect(person("git status -s")).toBe("");
  });

  test("and its review keep out of a directory that only an earlier workspace was given", async () => {
    const { open, read, top, root } = recorded("mkdir ../other; echo private > ../other/f");
    const earlier = await open({ mounts: [{ host: join(top, "other"), point: "/other", writes: "direct" }] });
    await earlier.agent("echo more >> /other/f");
    await earlier.workspace.close();
    const { workspace, text } = await open();
    expect(await text({ forModel: true, call: "1" })).not.toContain("private");
    await workspace.discard({ since: "1" });
    expect(read("../other/f")).toBe("private\nmore\n");
    await (await findRecordedWork(root, expect.fail)).discard();
    expect(read("../other/f")).toBe("private\n");
  });
});

describe("git", () => {
  test.each([
    ["git init -q sub", "cd sub; echo x > x; git add x; git commit -qm mine", "sub/.git is a repository that has"],
    ["git branch topic", "git checkout -q topic", "topic is a branch that has been checked out"],
    ["git branch topic", "git worktree add -q ../linked topic", "topic is a branch that has been checked out"],
  ])("%s is not undone from under the person's %s", async (script, theirs, reason) => {
    const { open, person, root } = recorded();
    const { workspace, agent } = await open();
    await agent(script);
    person(theirs);
    const before = snapshot(root);
    await expect(workspace.undo()).rejects.toThrow(reason);
    expect(snapshot(root)).toEqual(before);
  });

  test("a new repository goes whole when its calls are undone one by one, and comes back", async () => {
    const { open, person, root } = recorded();
    const before = snapshot(root);
    const { workspace, agent } = await open();
    await agent("git init -q sub");
    await agent("cd sub; echo x > x; git add x; git commit -qm first");
    for (const _ of [2, 1]) await workspace.undo();
    expect(snapshot(root)).toEqual(before);
    for (const _ of [1, 2]) await workspace.redo();
    expect(person("git -C sub show HEAD:x")).toBe("x\n");
  });

  test("a commit is shown, and undone while the person's index entries stay", async () => {
    const { open, person } = recorded();
    const { workspace, agent, text } = await open();
    await agent("echo x >> a.txt; git commit -qam 'Add an x'");
    expect(await text()).toMatch(/main gains 1 commit.*Add an x/s);
    person("echo mine > c; git add c; git gc -q");
    await workspace.undo();
    expect(person("git log --format=%s; git status -s; git fsck 2>&1 | grep -v dangling || true")).toBe(
      "start\nA  c\n",
    );
  });

  test("a branch on which the person has committed stays", async () => {
    const { open, person } = recorded();
    const { workspace, agent } = await open();
    await agent("echo x >> a.txt; git commit -qam agent");
    person("git commit -q --allow-empty -m mine");
    await expect(workspace.undo()).rejects.toThrow(".git/refs/heads/main has been moved");
  });

  test("history that a program has pruned comes back", async () => {
    const { open, person } = recorded("echo x >> a.txt; git commit -qam second");
    const { workspace, agent } = await open();
    await agent("sh -c 'git reset -q --hard HEAD~; git reflog expire --expire=now --all; git gc -q --prune=now'");
    expect(person("git log --format=%s")).toBe("start\n");
    await workspace.undo();
    expect(person("git log --format=%s; git status -s; git fsck")).toBe("second\nstart\n");
  });

  test("a reference is not pointed at a commit that the person has pruned", async () => {
    const { open, person } = recorded(
      "git checkout -qb side; git commit -q --allow-empty -m side; git checkout -q main",
    );
    const { workspace, agent } = await open();
    await agent("git branch -D side");
    person("git reflog expire --expire=now --all; git gc -q --prune=now");
    await expect(workspace.undo()).rejects.toThrow("thrown away");
  });

  test("to refresh the index is no change", async () => {
    const { open, person } = recorded();
    const { workspace, agent } = await open();
    person("touch -d yesterday a.txt");
    await agent("sh -c 'git status'");
    expect(await workspace.log()).toEqual([]);
  });

  test("deleting the repository is one question, and can be undone", async () => {
    const { open, root } = recorded();
    await sleep(30);
    const prompter = vi.fn().mockReturnValueOnce("deny-once").mockReturnValue("allow-once");
    const { workspace, agent } = await open({ prompter });
    const before = snapshot(root);
    await agent("rm -rf .git");
    expect([prompter.mock.calls.length, snapshot(root)]).toEqual([1, before]);
    await agent("rm -rf .git");
    expect([prompter.mock.calls.length, existsSync(join(root, ".git"))]).toEqual([2, false]);
    await workspace.undo();
    expect(snapshot(root)).toEqual(before);
  });
});

describe("ignored files", () => {
  const setUp =
    "printf 'out/\\n*.log\\n' > .gitignore; mkdir out; echo old > out/o; echo t > t.log; echo u > u.log; git add -f t.log";

  test("come back after a utility, and are named after a program", async () => {
    const { open, read } = recorded(setUp);
    const { workspace, agent, text } = await open();
    await agent("rm -r out");
    await workspace.undo();
    await agent("sh -c 'echo new > out/o; echo new > t.log; rm u.log'");
    expect((await workspace.log())[1]).toMatchObject({
      changes: ["modified t.log"],
      lost: expect.arrayContaining(["out", "u.log"]),
    });
    expect(await text()).toContain("can be neither shown nor undone");
    await workspace.undo();
    expect([read("out/o"), read("t.log")]).toEqual(["new\n", "t\n"]);
  });

  test("that a program stops ignoring are not taken for its own, and are kept from then on", async () => {
    const { open, read } = recorded(setUp);
    const { workspace, agent } = await open();
    await agent("sh -c 'rm .gitignore'");
    await agent("sh -c 'rm -r out'");
    await workspace.undo({ since: "1" });
    expect([read("out/o"), read("u.log")]).toEqual(["old\n", "u\n"]);
  });

  test("that a program moves from beyond the directories that are looked into are not removed", async () => {
    const { open, person } = recorded(`echo deep > .gitignore; mkdir deep; (cd deep; mkdir $(seq 500) 1/in)
      echo only > deep/1/in/f; touch deep/empty; ln -s 1 deep/link`);
    const { workspace, agent } = await open();
    await agent("sh -c 'mv deep moved; mv b.txt c.txt; echo new > n'");
    await workspace.undo();
    expect(person("cat moved/1/in/f; ls . moved/empty; readlink moved/link")).toBe(
      "only\nmoved/empty\n\n.:\na.txt\nb.txt\nmoved\n1\n",
    );
  });

  test("are kept outside a repository", async () => {
    const { open, read } = recorded(`${setUp}; rm -rf .git`);
    const { workspace, agent } = await open();
    await agent("sh -c 'rm -r out'");
    await workspace.undo();
    expect(read("out/o")).toBe("old\n");
  });
});

describe("the record", () => {
  test("is private, out of scripts' reach, and without blocked files", async () => {
    const { open, root, state } = recorded("echo hunter2 > .env");
    const { agent } = await open({ mounts: [{ point: "/top", host: join(root, ".."), writes: "refused" }] });
    await agent("sh -c 'echo x > new'");
    const [file] = recordsOf(root);
    for (const path of [file, copyPathOf(file)])
      expect([statSync(path).mode & 0o77, readFileSync(path).includes("hunter2")]).toEqual([0, false]);
    expect(await agent(`cat /top/state${file.slice(state.length)}`)).toContain("nacre is using this file");
  });

  test("names a blocked file that a program has moved along with its directory", async () => {
    const { open } = recorded("mkdir d; echo secret > d/.env");
    const { workspace, agent } = await open();
    await agent("sh -c 'mv d e'");
    expect((await workspace.undo()).calls[0].lost.toSorted()).toEqual(["d/.env", "e/.env"]);
  });

  test("refuses a write if it cannot be written, and lets reads be", async () => {
    const { open, state, read } = recorded();
    writeFileSync(state, "");
    const { agent } = await open();
    expect(await agent("cat b.txt")).toBe("bee\n");
    for (const script of ["echo x > b.txt", "sh -c 'echo x > b.txt'"])
      expect(await agent(script)).toContain("the record for undo cannot be written (not a directory)");
    expect(read("b.txt")).toBe("bee\n");
    const unrecorded = await open({ undo: false });
    expect(await unrecorded.agent("echo x > b.txt; cat b.txt")).toBe("x\n");
    expect(await unrecorded.agent("rm -r b.txt")).toContain("a recursive delete");
  });

  test("asks before more goes than it can keep, and then names it", async () => {
    const { open, root } = recorded("mkdir big; for n in 1 2 3 4; do head -c 4000 /dev/urandom > big/$n; done");
    const prompter = vi.fn(() => "allow-once");
    const { workspace, agent } = await open({ undo: { maxBytes: 10_000 }, prompter });
    await agent("rm -r big");
    expect([prompter.mock.calls.length, (await workspace.log())[0].lost.length]).toEqual([1, 2]);
    await workspace.undo();
    expect(Object.keys(snapshot(root)).filter((name) => name.startsWith("/big/"))).toHaveLength(2);
  });

  test.each([
    ["mv", 20_000],
    ["sh -c 'mv $0 $1'", 5000],
  ])("never removes the only copy of a file that was too large to keep, after %s", async (mv, size) => {
    const { open, root } = recorded(`head -c ${size} /dev/zero > big`);
    const { workspace, agent } = await open({ undo: { maxBytes: 10_000 } });
    await agent(`${mv} big moved; echo x > new`);
    await workspace.undo();
    expect(statSync(join(root, "moved")).size).toBe(size);
  });

  test("drops its oldest calls past its size, and past its age", async () => {
    const { open, root } = recorded();
    const { workspace, agent, text } = await open({ undo: { maxBytes: 100_000 } });
    for (let count = 0; count < 30; count++) await agent("head -c 10000 /dev/urandom > noise");
    expect(statSync(recordsOf(root)[0]).size).toBeLessThan(100_000);
    expect(await text()).toContain("earlier calls have expired");
    await workspace.undo();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 15 * 86_400_000 });
    onTestFinished(() => void vi.useRealTimers());
    await agent("rm noise");
    expect(ids(await workspace.log())).toEqual(["31"]);
  });

  test("is left as it is if it is damaged, and another is started", async () => {
    const { open, root } = recorded();
    const first = await open();
    await first.agent("rm a.txt");
    await first.workspace.close();
    const [file] = recordsOf(root);
    const damaged = readFileSync(file).subarray(0, -20);
    writeFileSync(file, damaged);
    await (await open()).agent("rm b.txt");
    const onWarning = vi.fn();
    expect(ids(await (await findRecordedWork(root, onWarning)).log())).toEqual(["b1"]);
    expect([onWarning.mock.calls[0][0], readFileSync(file)]).toEqual([expect.stringContaining("damaged"), damaged]);
  });

  test("of two workspaces at once is one history", async () => {
    const { open, root } = recorded();
    const before = snapshot(root);
    const [one, other] = [await open(), await open()];
    for (const { agent } of [one, other, one]) await sleep(2).then(() => agent("echo x >> a.txt"));
    const find = () => findRecordedWork(root, expect.fail);
    expect(ids(await (await find()).log())).toEqual(["1", "b1", "2"]);
    expect(ids((await (await find()).undo()).calls)).toEqual(["2"]);
    expect(await one.agent("true")).toContain("the user has undone call 2");
    expect(ids((await (await find()).undo({ since: "1" })).calls)).toEqual(["1", "b1"]);
    expect(snapshot(root)).toEqual(before);
  });

  test("of two workspaces is discarded whole or not at all", async () => {
    const { open, root, person } = recorded();
    await (await open()).agent("echo agent > a.txt");
    await (await open()).agent("rm b.txt");
    person("echo mine > a.txt");
    const before = snapshot(root);
    await expect((await findRecordedWork(root, expect.fail)).discard()).rejects.toMatchObject({ code: "conflict" });
    expect(snapshot(root)).toEqual(before);
  });

  test("of a subdirectory does not hide later calls above it", async () => {
    const { open, root } = recorded("mkdir sub");
    await (await open({ root: join(root, "sub") })).agent("echo 1 > f");
    await (await open()).agent("rm b.txt");
    const warn = vi.fn();
    await findRecordedWork(join(root, "sub"), warn);
    expect(warn.mock.calls).toEqual([[expect.stringContaining(`give --root ${root}`)]]);
  });

  test("keeps what has been reviewed from the agent's discard, and not from undo", async () => {
    const { open, read } = recorded();
    const { workspace, agent } = await open();
    await agent("echo 1 > b.txt");
    await workspace.review({ binding: true });
    await agent("echo 2 > b.txt");
    await expect(workspace.apply()).rejects.toMatchObject({ code: "outdated" });
    await workspace.review({ binding: true });
    await workspace.apply();
    expect([(await workspace.review()).count, await workspace.discard(), read("b.txt")]).toEqual([0, 0, "2\n"]);
    await workspace.undo();
    expect(read("b.txt")).toBe("1\n");
  });
});

describe("a kill", () => {
  test("during a real program leaves its call, and a later edit is not a part of it", async () => {
    const { root, person, read } = recorded();
    const code = `await workspace.shell.run("sh -c 'rm b.txt; echo x > new; exec sleep 2'")`;
    await inDoomedProcess(root, code, () => expect(read("new")).toBe("x\n"));
    await sleep(1100);
    person("echo mine >> a.txt");
    await (await findRecordedWork(root, expect.fail)).undo();
    expect(person("git status -s")).toBe(" M a.txt\n");
  });

  test("while a utility is writing a file leaves a later edit of that file alone", async () => {
    const { root, person, read } = recorded();
    const script = "rm b.txt; while true; do echo agent > a.txt; sleep 0.02; done";
    await inDoomedProcess(root, `await workspace.shell.run("${script}")`, () => expect(read("a.txt")).toBe("agent\n"));
    await sleep(1100);
    person("echo mine >> a.txt");
    const work = await findRecordedWork(root, expect.fail);
    await work.undo();
    expect([read("a.txt"), read("b.txt")]).toEqual([expect.stringMatching(/mine\n$/), "bee\n"]);
    expect((await work.log()).at(-1)).toMatchObject({ status: "stray", changes: ["modified a.txt"] });
  });

  test("during an undo loses nothing", async () => {
    const { root, person } = recorded();
    const code = `
      await workspace.shell.run("echo x >> a.txt; echo x >> b.txt");
      const { default: fs } = await import("node:fs");
      const { renameSync } = fs;
      fs.renameSync = (from, to) => (String(to).endsWith("/b.txt") ? process.kill(process.pid, "SIGKILL") : renameSync(from, to));
      (await import("node:module")).syncBuiltinESMExports();
      await workspace.undo();`;
    await inDoomedProcess(root, code);
    expect(person("git status -s -uno")).toBe(" M b.txt\n");
    await (await findRecordedWork(root, expect.fail)).undo();
    expect(person("git status -s; ls -A")).toBe(".git\na.txt\nb.txt\n");
    await (await findRecordedWork(root, expect.fail)).redo();
    expect(person("git status -s")).toBe(" M a.txt\n M b.txt\n");
  });
});
