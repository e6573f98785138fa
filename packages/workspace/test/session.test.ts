import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findStagedWork, openStagedWork } from "../src/sessions.ts";
import { project } from "./project.ts";

test("a call appends what it changed, and a copy of the file is a whole session", async () => {
  const { open, session, person, top } = project();
  const { agent } = await open();
  await agent(
    "mkdir gen; for i in {1..2000}; do echo $i > gen/$i; done; x=kept; echo scratch > /tmp/t; ln -s gen l; mv b.txt gen",
  );
  const before = statSync(session).size;
  await agent("echo six >> a.txt");
  expect(statSync(session).size - before).toBeLessThan(8000);
  person("cp ../session ../copy; rm b.txt");
  const copy = await open({ session: join(top, "copy") });
  expect(await copy.agent("echo $x; cat /tmp/t l/2000 l/b.txt; tail -1 a.txt")).toMatch(
    /^kept\nscratch\n2000\nbee\nsix\n\[this session goes on/,
  );
});

test("what is no longer staged leaves the file", async () => {
  const { open, session } = project();
  const { agent, workspace } = await open();
  for (let round = 0; round < 12; round++) await agent(`seq ${round} 100000 > big`);
  expect(statSync(session).size).toBeLessThan(3e6);
  await workspace.discard();
  expect(statSync(session).size).toBeLessThan(1e4);
});

test("damage anywhere is an error that leaves the file as it is, and never a wrong file", async () => {
  const { open, session, read } = project();
  const first = await open();
  await first.agent("echo CONTENT > new");
  await first.agent("echo six >> a.txt");
  await first.workspace.close();
  const sound = readFileSync(session);
  const flipped = (at) => Buffer.concat([sound.subarray(0, at), Buffer.from("~"), sound.subarray(at + 1)]);
  for (const bytes of [
    sound.subarray(0, 20),
    sound.subarray(0, -1),
    flipped(3),
    flipped(40),
    flipped(sound.length - 5),
  ]) {
    writeFileSync(session, bytes);
    await expect(open()).rejects.toMatchObject({ code: "damaged" });
    expect(readFileSync(session).equals(bytes)).toBe(true);
  }
  writeFileSync(session, sound.toString("latin1").replace("nacre-session 2", "nacre-session 3"), "latin1");
  await expect(open()).rejects.toThrow("upgrade");
  writeFileSync(session, "");
  await expect(openStagedWork(session).apply()).rejects.toThrow("no session has been saved there");

  writeFileSync(session, flipped(sound.indexOf("CONTENT")));
  const { workspace, agent } = await open();
  expect(await agent("cat new")).toContain("damaged");
  await expect(workspace.apply()).rejects.toThrow("damaged");
  await workspace.apply({ paths: ["a.txt"] });
  expect(read("a.txt")).toContain("six");
  expect(await workspace.discard({ paths: ["new"] })).toBe(1);
});

test.each(["truncated", "removed"])("a session's file that is %s while it is open is written again", async (how) => {
  const { open, session, person } = project();
  const { agent, workspace } = await open();
  await agent("echo one > new");
  if (how === "truncated") truncateSync(session);
  else person("rm ../session");
  expect(await agent("echo two > other")).toBe("");
  await workspace.close();
  expect(await (await open()).agent("cat new other")).toMatch(/^one\ntwo\n/);
});

test.skipIf(process.getuid?.() !== 0)(
  "on a full disk a call says that it is not saved, and nothing is lost (needs root)",
  async () => {
    const { open, top, person, read } = project();
    person("mkdir ../small; mount -t tmpfs -o size=256k none ../small");
    onTestFinished(() => void spawnSync("umount", ["-l", join(top, "small")]));
    const session = join(top, "small/session");
    const { agent, workspace } = await open({ session });
    await agent("echo early > early");
    person("head -c 1M /dev/zero > ../small/filler || true");
    expect(await agent("seq 9000 > late")).toMatch(/NOT SAVED \(no space left on device\)/);
    await workspace.apply({ paths: ["early"] });
    expect(read("early")).toBe("early\n");
    person("rm ../small/filler");
    expect(await agent(":")).toBe("");
    await workspace.close();
    expect(await (await open({ session })).agent("tail -1 late")).toMatch(/^9000\n/);
  },
);

test("a second owner is refused, and the person works through the first, even in mid-call", async () => {
  const { open, session, read } = project();
  const { agent } = await open();
  await expect(open()).rejects.toMatchObject({ code: "in-use" });
  const work = openStagedWork(session);
  const call = agent(
    "echo good > a.txt; echo bad > b.txt; until [ $(cat b.txt) = bee ]; do sleep 0.01; done; echo late > c",
  );
  await expect.poll(async () => (await work.show({ format: "list" })).output).toBe("modified a.txt\nmodified b.txt\n");
  expect(await work.discard({ paths: ["b.txt"] })).toBe(1);
  expect(await call).toBe("[the user has discarded your changes to b.txt]\n");
  await expect(work.apply()).rejects.toMatchObject({ code: "outdated", paths: [expect.stringMatching(/\/c$/)] });
  expect(await work.apply({ paths: ["a.txt"] })).toBe(1);
  expect([read("a.txt"), read("b.txt")]).toEqual(["good\n", "bee\n"]);
});

test("owners that are there for one call take turns", async () => {
  const { open } = project();
  const add = async (line) => {
    const { workspace, agent } = await open({ purpose: "one-call" });
    const output = await agent(`echo ${line} >> log; sleep 0.02; wc -l < log`);
    await workspace.close();
    return output;
  };
  expect((await Promise.all([1, 2, 3].map(add))).sort()).toEqual(["1\n", "2\n", "3\n"]);
});

test("a project's sessions are kept apart, resumed, found from beneath, and cleared away", async () => {
  const { open, root, top } = project("mkdir sub");
  vi.stubEnv("XDG_STATE_HOME", join(top, "state"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const [first, second] = [await open({ session: {} }), await open({ session: {} })];
  await first.agent("echo first > one");
  expect(await second.agent("ls one")).toContain("No such file");
  await first.workspace.close();
  const third = await open({ session: {} });
  expect(await third.agent("cat one")).toMatch(/^first\n\[this session goes on.*1 change staged\]\n$/);
  await third.workspace.close();
  const [{ file }, another] = await findStagedWork(join(root, "sub"));
  expect([file, another]).toEqual([first.workspace.session, undefined]);
  await openStagedWork(file).apply();
  expect([existsSync(file), await findStagedWork(root)]).toEqual([false, []]);
});

test.each(["run", "server"])("a session of format 1, from a %s, opens whole", async (name) => {
  const { open, root, session, person } = project(
    "mkdir d; echo x > d/x; GIT_COMMITTER_DATE='1700000000 +0000' git commit -q --amend --no-edit --date='1700000000 +0000'",
  );
  const sample = readFileSync(new URL(`samples/${name}-1.session`, import.meta.url), "latin1");
  writeFileSync(session, sample.replace(/"host":"[^"]*"/, `"host":${JSON.stringify(root)}`), "latin1");
  person("echo person >> b.txt");
  const look = "echo $x; f; pwd | sed 's|.*/||'; cat x /tmp/t ../link; stat -c %a ../run; git log --format=%s";
  const seen = "kept\nfunction\ne\nx\nscratch\nx\n755\nagent\nstart\n";
  const first = await open({ session: { file: session, keepLayout: true }, purpose: "one-call" });
  expect(await first.agent(look)).toMatch(new RegExp(`^${seen}\\[b\\.txt has changed on disk`));
  await first.workspace.close();
  expect(readFileSync(session, "latin1")).toMatch(/^nacre-session 2 /);
  const { workspace, agent } = await open({ session: { file: session, keepLayout: true }, purpose: "one-call" });
  expect(await agent(look)).toBe(seen);
  await workspace.discard({ paths: ["b.txt"] });
  await workspace.apply();
  expect(person("git log --format=%s; git status -s; tail -1 a.txt")).toBe(
    "agent\nstart\n M b.txt\n?? e/\n?? link\n?? run\nsix\n",
  );
});
