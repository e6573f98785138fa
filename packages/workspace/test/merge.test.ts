import { describe, expect, test } from "vitest";
import { project } from "./project.ts";

/** With a watcher, by comparing `stat`s, and from the session's file. */
describe.each(["watched", "unwatched", "reopened"])("in step with the disk, %s", (mode) => {
  async function begin(setUp = "") {
    const place = project(setUp);
    const options = { purpose: mode === "watched" ? "many-calls" : "one-call" };
    let side = await place.open(options);
    const person = async (script) => {
      if (mode === "reopened") await side.workspace.close();
      const output = place.person(script);
      if (mode === "reopened") side = await place.open(options);
      return output;
    };
    return { ...place, person, agent: (script) => side.agent(script), workspace: () => side.workspace };
  }

  test.each([
    [
      "an edit elsewhere",
      "sed -i s/one/ONE/ a.txt",
      "sed -i s/five/FIVE/ a.txt",
      "head -1 a.txt; tail -1 a.txt",
      "ONE\nFIVE\n",
    ],
    [
      "an edit in place",
      "echo six >> a.txt",
      "printf ONE | dd of=a.txt conv=notrunc",
      "head -1 a.txt; tail -1 a.txt",
      "ONE\nsix\n",
    ],
    ["a new mode and an edit", "chmod +x a.txt", "echo new > a.txt", "stat -c %a a.txt; cat a.txt", "755\nnew\n"],
    ["an edit and a new mode", "echo new > a.txt", "chmod 600 a.txt", "stat -c %a a.txt; cat a.txt", "600\nnew\n"],
    ["a touch and an edit", "touch a.txt", "echo new > a.txt", "cat a.txt", "new\n"],
    ["an edit to what was moved", "mv a.txt m", "echo six >> a.txt", "tail -1 m; ls", "six\nb.txt\nd\nm\n"],
    [
      "an edit to what was moved and edited",
      "mv a.txt m; sed -i 1d m",
      "echo six >> a.txt",
      "cat m",
      "two\nthree\nfour\nfive\nsix\n",
    ],
    ["the source of a moved directory going", "mv d e", "rm -r d", "cat e/sub/x", "x\n"],
    ["a new file in a moved directory", "mv d e", "echo y > d/sub/y", "find d e -type f", "d/sub/y\ne/sub/x\n"],
    ["a new file in a removed directory", "rm -r d", "echo y > d/sub/y", "find d -type f", "d/sub/y\n"],
    ["a new file in a directory made again", "rm -r d; mkdir d; : > d/z", "echo y > d/y", "ls d", "y\nz\n"],
    ["a directory that both make", "mkdir n; : > n/a", "mkdir n; : > n/b", "ls n", "a\nb\n"],
    ["the parent of a new file going", ": > d/sub/new", "rm -r d", "find d -type f", "d/sub/new\n"],
    [
      "a directory swapped for another",
      "echo z >> d/sub/x",
      "cp -r d c; sed -i 1iw c/sub/x; mv d old; mv c d",
      "cat d/sub/x",
      "w\nx\nz\n",
    ],
    ["a file that is rewritten as it was", "rm a.txt", "cp a.txt t; mv t a.txt", "ls", "b.txt\nd\n"],
    [
      "text that is not UTF-8",
      "printf '\\351\\n' >> a.txt",
      "sed -i s/one/ONE/ a.txt",
      "head -1 a.txt; tail -1 a.txt | od -An -tx1",
      "ONE\n e9 0a\n",
    ],
    ["hard links", "ln a.txt h; echo six >> h", "echo more >> b.txt", "tail -1 a.txt; stat -c %h h", "six\n2\n"],
  ])("%s", async (_, first, second, look, seen) => {
    const { agent, person, workspace } = await begin("mkdir -p d/sub; echo x > d/sub/x");
    await agent(first);
    await person(second);
    expect((await agent(look)).replace(/^\[changed on disk.*\n/gm, "")).toBe(seen);
    await workspace().apply();
    expect(await person(look)).toBe(seen);
    expect(await workspace().countChanges()).toBe(0);
  });

  test("a clash keeps both, is told once, and stands until the agent changes those lines", async () => {
    const { agent, person, workspace, read } = await begin();
    await agent("sed -i s/two/agent/ a.txt");
    await person("sed -i 's/two/person/; s/five/FIVE/' a.txt");
    expect(await agent("sed -n 2p a.txt")).toMatch(/^agent\n\[a\.txt has changed on disk.*yours\nagent\n=+\nperson\n/s);
    expect(await agent("sed -i 1izero a.txt")).toBe("");
    expect(await agent("git commit -qam over")).toContain("first settle or discard: a.txt");
    await expect(workspace().apply()).rejects.toMatchObject({ code: "conflict" });
    await agent("sed -i s/agent/both/ a.txt");
    expect(await (await workspace().review()).text()).toContain(
      "! replaces lines that were changed on disk meanwhile: a.txt",
    );
    await workspace().apply();
    expect(read("a.txt")).toBe("zero\none\nboth\nthree\nfour\nFIVE\n");
  });

  test("a clash goes when the disk goes back", async () => {
    const { agent, person, workspace, read } = await begin();
    await agent("echo agent > b.txt");
    await person("echo person > b.txt");
    await agent(":");
    await person("git checkout b.txt");
    await workspace().apply();
    expect(read("b.txt")).toBe("agent\n");
  });

  test.each([
    ["rm a.txt", "echo six >> a.txt"],
    ["echo six >> a.txt", "rm a.txt"],
    ["echo agent > new", "echo person > new"],
    ["printf 'a\\0' > b.txt", "printf 'p\\0' > b.txt"],
    ["mkdir new; : > new/f", "echo person > new"],
    ["rm -r d; : > d", ": > d/other"],
  ])("%s clashes with %s", async (first, second) => {
    const { agent, person, workspace } = await begin("mkdir d; : > d/f");
    await agent(first);
    await person(second);
    const tree = "git status -suall; git diff";
    const before = await person(tree);
    expect(await agent(":")).toContain("clashes with");
    await expect(workspace().apply()).rejects.toMatchObject({ code: "conflict" });
    await workspace().discard();
    expect([await person(tree), await agent(tree)]).toEqual([before, before]);
  });

  test("to replace a file from an outdated reading is a clash, unless the agent has been told", async () => {
    const { agent, person } = await begin();
    await agent("cat a.txt b.txt");
    await person("echo person | tee -a a.txt b.txt");
    expect(await agent("echo agent > a.txt")).toMatch(
      /^\[a\.txt has changed.*\]\n\[changed on disk since you read it: b\.txt\]\n$/s,
    );
    expect(await agent("echo agent > b.txt")).toBe("");
  });
});

test("an edit on the disk in the middle of a call is merged, and a job goes on writing the merged file", async () => {
  const { open, person, read } = project();
  const { workspace, agent } = await open();
  const onStdout = () => void person("sed -i s/one/ONE/ a.txt");
  const script =
    "{ echo six; echo >&2; until [ -e /tmp/go ]; do sleep 0.01; done; echo seven; } >> a.txt & sleep 0.05; echo now";
  expect((await workspace.shell.run(script, { onStdout })).notes).toEqual([expect.stringContaining("merged")]);
  await workspace.apply();
  await agent(": > /tmp/go; wait");
  await workspace.apply();
  expect(read("a.txt")).toBe("ONE\ntwo\nthree\nfour\nfive\nsix\nseven\n");
});

test("a burst of events that overflows the kernel's queue hides no change", async () => {
  const { open, person } = project();
  const { agent } = await open();
  await agent("echo six >> a.txt");
  person("mkdir -p burst; seq 20000 | sed 's/^/f/' | xargs touch; sed -i s/one/ONE/ a.txt");
  expect(await agent("head -1 a.txt")).toMatch(/^ONE\n/);
});
