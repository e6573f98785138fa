import { MemoryFileSystem, MountedFileSystem, OverlayFileSystem, StoreFileSystem } from "@x/fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createShell } from "./index.ts";

const mtime = new Date("2024-01-15T12:00:00Z");

/** An object store that answers on a later turn of the event loop, and notes its calls. */
function bucket(files, { sizes = true, searches = false } = {}) {
  const objects = new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
  const seen = { calls: [], underWay: 0, mostUnderWay: 0 };
  const slowly = (name, answer) => async (path, more) => {
    seen.calls.push(`${name} ${path}`);
    seen.mostUnderWay = Math.max(seen.mostUnderWay, ++seen.underWay);
    await new Promise(setImmediate);
    seen.underWay--;
    return answer(path, more);
  };
  const under = (path) => [...objects.keys()].filter((key) => key.startsWith(path === "/" ? path : `${path}/`));
  const stat = (path) => {
    if (objects.has(path)) return { type: "file", size: objects.get(path).length, mtime };
    return under(path).length > 0 ? { type: "directory" } : undefined;
  };
  const list = (path) =>
    [...new Set(under(path).map((key) => key.slice(path.length).replace(/^\//, "").split("/")[0]))].map((name) => {
      const found = stat(`${path === "/" ? "" : path}/${name}`);
      return sizes ? { name, ...found } : { name, type: found.type };
    });
  const holding = (path, text) => under(path).filter((key) => `${objects.get(key)}`.toLowerCase().includes(text));
  const store = {
    stat: slowly("stat", stat),
    list: slowly("list", list),
    read: slowly("read", (path) => objects.get(path)),
    write: slowly("write", (path, bytes) => objects.set(path, Buffer.from(bytes))),
    remove: slowly("remove", (path) => objects.delete(path)),
    ...(searches && { filesHolding: slowly("search", holding) }),
  };
  const called = (name) => seen.calls.filter((call) => call.startsWith(name));
  return { objects, store, seen, called };
}

const shellOn = (fileSystem, options) =>
  createShell({ fs: new MountedFileSystem({ "/d": fileSystem }), cwd: "/d", ...options });

const documents = Object.fromEntries(
  Array.from({ length: 120 }, (_, index) => [`/${index % 12}/${index}.md`, index % 40 === 7 ? "a Needle\n" : "hay\n"]),
);

describe.each([
  ["grep -rl Needle . | wc -l", "3\n"],
  ["rg -l Needle . | wc -l", "3\n"],
  ["cat */* | wc -l", "120\n"],
  ["wc -l */* | tail -1", "120 total\n"],
  ["awk 'END { print NR }' */*", "120\n"],
])("%s", (script, stdout) => {
  test.each([
    ["a store", (fileSystem) => fileSystem],
    ["an overlay on one", (fileSystem) => new OverlayFileSystem(fileSystem)],
  ])("takes one call a file in %s, and overlaps them", async (_, wrap) => {
    const { store, seen, called } = bucket(documents);
    expect((await shellOn(wrap(new StoreFileSystem(store))).run(script)).stdout.trimStart()).toBe(stdout);
    expect(called("read")).toHaveLength(120);
    expect(seen.calls.length).toBeLessThan(140);
    expect(seen.mostUnderWay).toBeGreaterThanOrEqual(32);
  });
});

test.each(["ls -lR", "find . -size +1c", "du -a", "find . -type f | xargs cat"])(
  "%s asks about no file twice where a listing has no sizes",
  async (script) => {
    const { store, seen, called } = bucket(documents, { sizes: false });
    expect((await shellOn(new StoreFileSystem(store)).run(script)).exitCode).toBe(0);
    const stats = called("stat").filter((call) => call.endsWith(".md"));
    expect(stats).toHaveLength(120);
    expect(seen.mostUnderWay).toBeGreaterThanOrEqual(32);
  },
);

describe("where a listing has no sizes", () => {
  test.each([
    ["grep -rl Needle . | wc -l", "3\n"],
    ["rg -l Needle . | wc -l", "3\n"],
    ["cat */* | wc -l", "120\n"],
  ])("%s reads each file without examining it", async (script, stdout) => {
    const { store, seen, called } = bucket(documents, { sizes: false });
    expect((await shellOn(new StoreFileSystem(store)).run(script)).stdout).toBe(stdout);
    expect(called("read")).toHaveLength(120);
    expect(seen.calls.length).toBeLessThan(140);
    expect(seen.mostUnderWay).toBeGreaterThanOrEqual(32);
  });

  test("modes bind, and an open file's stat is true", async () => {
    const { store } = bucket({ "/a": "1\n", "/b": "2\n", "/c": "3\n" }, { sizes: false });
    const script = "cp -p * /tmp; date -r /tmp/b +%Y; cat * >> c; chmod 200 b; cat *; grep -r 2 .";
    expect(await shellOn(new StoreFileSystem(store)).run(`mkdir -p /tmp; ${script}`)).toMatchObject({
      stdout: "2024\n1\n3\n1\n2\n./c:2\n",
      stderr: "cat: c: input file is output file\ncat: b: Permission denied\ngrep: ./b: Permission denied\n",
    });
  });

  test("a command that examines what it reads has the rest examined ahead", async () => {
    const { store, seen } = bucket({ "/a": "1", "/b": "1", "/c": "1", "/d": "1" }, { sizes: false });
    await shellOn(new StoreFileSystem(store)).run("sed -i s/1/2/ *");
    expect(seen.calls.indexOf("stat /d")).toBeLessThan(seen.calls.indexOf("write /b"));
  });

  test("of large files that follow small ones, only those under way are fetched in vain", async () => {
    const mixed = Array.from({ length: 200 }, (_, index) => [`/${100 + index}`, "x".repeat(index < 100 ? 1 : 200_000)]);
    const { store, called } = bucket(Object.fromEntries(mixed), { sizes: false });
    const shell = shellOn(new StoreFileSystem(store, { concurrency: 8 }), { limits: { maxMemoryBytes: 2 ** 24 } });
    expect((await shell.run("cat * | wc -c")).stdout).toBe("20000100\n");
    expect(called("read").length).toBeLessThanOrEqual(208);
  });

  test("few large files are fetched at once, and the rest are examined first", async () => {
    const large = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`/${index}`, "x".repeat(300_000)]));
    const { store, called } = bucket(large, { sizes: false });
    let [reading, most] = [0, 0];
    const read = (path) => {
      most = Math.max(most, ++reading);
      return store.read(path).finally(() => reading--);
    };
    const shell = shellOn(new StoreFileSystem({ ...store, read }), { limits: { maxMemoryBytes: 16 * 2 ** 20 } });
    expect((await shell.run("cat * | wc -c")).stdout).toBe("12000000\n");
    expect(most).toBeLessThanOrEqual(6);
    expect(called("read").length).toBeLessThanOrEqual(44);
  });
});

test("a size that is listed without its time is not taken for the whole truth", async () => {
  const { store } = bucket({ "/a": "1", "/b": "22" });
  const list = async (path) => (await store.list(path)).map(({ mtime: _, ...entry }) => entry);
  const { stdout } = await shellOn(new StoreFileSystem({ ...store, list })).run("find * . -name b -printf '%s %TY\n'");
  expect(stdout).toBe("2 2024\n2 2024\n");
});

test("concurrency bounds the calls under way", async () => {
  for (const concurrency of [1, 4]) {
    const { store, seen } = bucket(documents, { sizes: false });
    await shellOn(new StoreFileSystem(store, { concurrency })).run("grep -r Needle .; ls -lR");
    expect(seen.mostUnderWay).toBe(concurrency);
  }
});

test("nothing is fetched ahead that a rule refuses or asks about, or that the search leaves out", async () => {
  const { store, called } = bucket({ "/a.md": "x", "/b.md": "x", "/c.txt": "x", "/key": "x", "/private/d.md": "x" });
  const rules = [
    { action: "deny", match: { kind: "path", access: "read", glob: "/d/private/**" } },
    { action: "ask", match: { kind: "path", access: "read", glob: "/d/key" } },
  ];
  const shell = shellOn(new StoreFileSystem(store), { permit: { default: "allow", rules } });
  await shell.run("grep -r --exclude='*.txt' x .; cat a.md key private/d.md");
  expect(new Set(called("read"))).toEqual(new Set(["read /a.md", "read /b.md"]));
});

test("large files are not fetched ahead beyond a share of the limit on memory", async () => {
  const large = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`/${index}`, "x".repeat(100_000)]));
  const { store, seen } = bucket(large);
  const shell = shellOn(new StoreFileSystem(store), { limits: { maxMemoryBytes: 16 * 2 ** 20 } });
  expect((await shell.run("cat * | wc -c")).stdout).toBe("4000000\n");
  expect(seen.mostUnderWay).toBeGreaterThan(1);
  expect(seen.mostUnderWay).toBeLessThanOrEqual(7);
});

test("more operands than are fetched at once are each read once", async () => {
  const many = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`/${index % 3}/${index}`, "x"]));
  const { store, called } = bucket(many);
  expect((await shellOn(new StoreFileSystem(store)).run("cat */* | wc -c")).stdout).toBe("600\n");
  expect(called("read")).toHaveLength(600);
});

test("a read that fails ahead of time is reported in its turn", async () => {
  const { store } = bucket({ "/a": "1\n", "/b": "2\n", "/c": "3\n" });
  const error = new Error("503");
  const read = (path) => (path === "/b" ? Promise.reject(error) : store.read(path));
  const result = await shellOn(new StoreFileSystem({ ...store, read })).run("cat *");
  expect(result).toMatchObject({ stdout: "1\n3\n", exitCode: 1, errors: [error] });
});

test("the next command, and one that has slept, see what others changed in the store", async () => {
  const { store, objects } = bucket({ "/a": "1\n", "/b": "1\n" });
  const stat = (path) => {
    if (path === "/change") objects.set("/a", Buffer.from("22\n")).set("/late", Buffer.from("")).delete("/b");
    return store.stat(path);
  };
  const shell = shellOn(new StoreFileSystem({ ...store, stat }));
  expect((await shell.run("echo *; wc -c a; test -e change; echo *; wc -c a")).stdout).toBe("a b\n2 a\na late\n3 a\n");
  for (const script of [
    "until [ -e later ]; do :; done; cat later",
    "tail -F -s 0.01 later | { head -1; pkill tail; }",
  ]) {
    objects.delete("/later");
    setTimeout(() => objects.set("/later", Buffer.from("here\n")), 30);
    expect((await shell.run(script)).stdout).toBe("here\n");
  }
});

test("sed -i writes each file once, and a failed edit leaves the store alone", async () => {
  const { store, objects, called } = bucket({ "/a": "one\n", "/b": "one\n" });
  const shell = shellOn(new StoreFileSystem(store));
  expect((await shell.run("chmod 755 a; sed -i s/one/two/ a b; stat -c %a a b; ls -A")).stdout).toBe(
    "755\n644\na\nb\n",
  );
  expect((await shell.run("sed -i ':a;ba' a", { signal: AbortSignal.timeout(30) })).exitCode).not.toBe(0);
  expect([...called("write"), ...called("remove")]).toEqual(["write /a", "write /b"]);
  expect(`${objects.get("/a")}`).toBe("two\n");
});

test("a store's own search is asked once, and only its candidates are read", async () => {
  const { store, called } = bucket(documents, { searches: true });
  const shell = shellOn(new OverlayFileSystem(new StoreFileSystem(store)));
  const { stdout } = await shell.run("echo needle > 0/0.md; rg -il 'a? ?needle' . | sort");
  expect(stdout).toBe("./0/0.md\n./11/47.md\n./3/87.md\n./7/7.md\n");
  expect(called("search")).toEqual(["search /"]);
  expect(called("read")).toHaveLength(3);
  expect((await shell.run("grep -rL Needle . | wc -l")).stdout).toBe("117\n");
});

test("any series of commands prints what it does in memory", async () => {
  const commands = fc.constantFrom(
    ...["cat * */*", "grep -rn 1 .", "wc -c */*", "find . -type f -size -3c", "ls -R", "rg -c . ."],
    ...["sed -i s/1/22/ * */*", "sed -i.old 1d a a", "echo 1 >> a", "cp -r s t", "mv s u", "rm -r s", "cp a b s"],
    ...["cat a b >> b2", "mv a s", "tar -cf - s | tar -xf - -C t", "sed -i '$r a' a b", "sort -o a a b", "rm *"],
    ...['awk \'{ print 1 > "b"; close("b") } 1\' a b', "tee b s/c < a"],
  );
  const files = { "/a": "1\n", "/b": "2\n1\n", "/s/c": "3\n", "/s/deep/d": "1\n" };
  const agree = fc.asyncProperty(fc.array(commands, { minLength: 6 }), fc.boolean(), async (series, sizes) => {
    const script = [...series, "grep -r '' ."].map((command) => `${command}; echo $?`).join("\n");
    const { store } = bucket(files, { sizes, searches: sizes });
    const [slow, memory] = [new StoreFileSystem(store), new MemoryFileSystem(files)].map((fs) => shellOn(fs));
    expect((await slow.run(script)).stdout).toBe((await memory.run(script)).stdout);
  });
  await fc.assert(agree, { seed: 23, numRuns: 20 });
});

test("a file whose name changes only in case survives in a store that ignores case", async () => {
  const { store, objects } = bucket({ "/readme": "text" });
  const folding = Object.entries(store).map(([name, call]) => [name, (path, more) => call(path.toLowerCase(), more)]);
  const { exitCode } = await shellOn(new StoreFileSystem(Object.fromEntries(folding))).run("mv readme README");
  expect([exitCode, `${objects.get("/readme")}`]).toEqual([0, "text"]);
});
