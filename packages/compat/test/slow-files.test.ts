import { expect, test } from "vitest";
import { Bash, InMemoryFs } from "../src/index.ts";

/** The embedder's own filesystem, whose calls about `/d` are noted and take a turn of the event loop. */
function slow(files, without) {
  const inner = new InMemoryFs(files);
  const seen = { calls: [], underWay: 0, mostUnderWay: 0 };
  const fs = new Proxy(inner, {
    get(_, name) {
      if (name === without || typeof inner[name] !== "function") return undefined;
      return async (...args) => {
        if (`${args[0]}`.startsWith("/d/")) seen.calls.push(`${name} ${args[0]}`);
        seen.mostUnderWay = Math.max(seen.mostUnderWay, ++seen.underWay);
        await new Promise(setImmediate);
        seen.underWay--;
        return inner[name](...args);
      };
    },
  });
  return { inner, seen, bash: new Bash({ fs, cwd: "/d" }) };
}

const documents = Object.fromEntries(Array.from({ length: 80 }, (_, index) => [`/d/${index}.md`, `${index}\n`]));

test.each([
  [undefined, 80],
  ["readdirWithFileTypes", 160],
])("a search overlaps its calls, and repeats none (lacking %s)", async (without, calls) => {
  const { bash, seen } = slow(documents, without);
  expect((await bash.exec("grep -r 77 .")).stdout).toBe("./77.md:77\n");
  expect(seen.calls).toHaveLength(calls);
  expect(new Set(seen.calls).size).toBe(calls);
  expect(seen.mostUnderWay).toBeGreaterThanOrEqual(32);
});

test("a mode that forbids reading binds a search and a glob", async () => {
  const { bash } = slow({ "/d/a": "1\n", "/d/b": "1\n" });
  expect(await bash.exec("chmod 200 a; mv a c; cat *; grep -r 1 .")).toMatchObject({
    stdout: "1\n./b:1\n",
    stderr: "cat: c: Permission denied\ngrep: ./c: Permission denied\n",
  });
});

test("sed -i leaves no draft, keeps a mode, and puts a file in the place of a link", async () => {
  const { bash, seen, inner } = slow({ "/d/a": { content: "1\n", mode: 0o555 }, "/d/b": "1\n" });
  const { stdout } = await bash.exec("ln -s b link; sed -i s/1/2/ a link; stat -c '%a %F' a link; cat a link b");
  expect(stdout).toBe("555 regular file\n644 regular file\n2\n2\n1\n");
  expect(seen.calls.join()).not.toContain("draft");
  expect(await inner.readdir("/d")).toEqual(["a", "b", "link"]);
});
