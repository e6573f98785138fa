import { execFileSync } from "node:child_process";
import { MemoryFileSystem, OverlayFileSystem } from "@x/fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { directoryWith, diskAt, shellOn, shellOver, treeOf } from "./trees.ts";

const seeds = { "a/a/a": "one\n", "a/a/b": "two\n", "a/b": "three", "b/a": "\0\x01", c: "four\nfive\n" };
const path = fc.array(fc.constantFrom("a", "b", "c"), { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
const templates = [
  "echo X > P",
  "echo X >> P",
  "printf 'X\\0' > P",
  ": > P",
  "mkdir P",
  "mkdir -p P",
  "rm P",
  "rm -r P",
  "rmdir P",
  "mv P Q",
  "mv -T P Q",
  "cp -r P Q",
  "ln P Q",
  "ln -s Q P",
  "chmod 755 P",
  "truncate -s 2 P",
  "sed -i s/o/0/ P",
  "cat P",
];
const command = fc
  .tuple(fc.constantFrom(...templates), path, path, fc.nat(9))
  .map(([template, first, second, word]) =>
    template.replace(/\b[PQX]\b/g, (letter) => ({ P: first, Q: second, X: word })[letter]),
  );
const script = fc
  .array(command, { maxLength: 25, size: "max" })
  .map((commands) => commands.map((one) => `${one}; echo $?`).join("\n"));
const listing = "find . -mindepth 1 -printf '%p %y %m %l\\n'; find . -type f -printf '%p %n\\n' -exec cat {} \\;";
const outcome = async (shell, text) => {
  const { stdout, stderr } = await shell.run(`${text}\n${listing}`);
  return { stdout, stderr };
};

test("memory, overlay and disk agree, and applying an overlay gives the tree that running on disk does", async () => {
  const property = fc.asyncProperty(script, fc.boolean(), async (text, throughSnapshot) => {
    const [direct, staged] = [directoryWith(seeds), directoryWith(seeds)];
    const expected = await outcome(shellOn(new MemoryFileSystem(seeds)), text);
    expect(await outcome(shellOn(diskAt(direct)), text)).toEqual(expected);
    expect(await outcome(shellOn(new OverlayFileSystem(new MemoryFileSystem(seeds))), text)).toEqual(expected);
    const before = treeOf(staged);
    let shell = shellOver(staged);
    expect(await outcome(shell, text)).toEqual(expected);
    expect(treeOf(staged)).toEqual(before);

    const { id } = await shell.changes();
    if (throughSnapshot) {
      const snapshot = await shell.snapshot();
      shell = shellOver(staged);
      await shell.restore(snapshot);
    }
    await shell.apply({ id });
    expect(treeOf(staged)).toEqual(treeOf(direct));
    expect((await shell.changes()).files).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 60) });
});

test("applying or discarding some changes leaves the others as they were", async () => {
  const property = fc.asyncProperty(script, fc.nat(), fc.nat(), async (text, first, second) => {
    const root = directoryWith(seeds);
    const shell = shellOver(root);
    await shell.run(text);
    const view = async () => (await shell.run(listing.replace(" %n", ""))).stdout;
    const pick = async (index) =>
      (await shell.changes()).files.map((change) => change.path).filter((_, at, all) => at === index % all.length);
    const before = await view();
    await shell.apply({ paths: await pick(first) });
    expect(await view()).toBe(before);
    const dropped = await pick(second);
    await shell.discard({ paths: dropped });
    expect((await shell.changes()).files.map((change) => change.path)).not.toContain(dropped[0]);
    const left = await view();
    await shell.apply();
    expect(await view()).toBe(left);
  });
  await fc.assert(property, { seed: 8, numRuns: Number(process.env.RUNS ?? 40) });
});

/** A patch has no directories, so only files and links are compared. */
async function expectGitToApply(files, text) {
  const [patched, staged] = [directoryWith(files), directoryWith(files)];
  const shell = shellOver(staged);
  await shell.run(text);
  const input = await (await shell.changes()).patch();
  execFileSync("git", ["apply", "--allow-empty", "--whitespace=nowarn"], { cwd: patched, input });
  await shell.apply();
  const withoutDirectories = (root) => treeOf(root).filter((line) => !line.endsWith("/"));
  expect(withoutDirectories(patched)).toEqual(withoutDirectories(staged));
  return input;
}

test("git applies the patch of any script", async () => {
  const property = fc.asyncProperty(script, async (text) => void (await expectGitToApply(seeds, text)));
  await fc.assert(property, { seed: 9, numRuns: Number(process.env.RUNS ?? 40) });
});

test("git applies odd names, long binary files, and text that is not UTF-8 or ends its lines otherwise", async () => {
  const files = {
    "a b": "1\r\n2\r\n",
    'q"\\': "x\n",
    "é\n": "y\n",
    big: Buffer.from(Array.from({ length: 5000 }, (_, index) => (index * index) % 251)),
    empty: "",
  };
  const patch = await expectGitToApply(
    files,
    `printf '3\\r\\n' >> 'a b'; mv 'a b' 'c d'; rm q* empty; mv é* ü; echo x >> big; printf 'caf\\xe9\\n' > latin; : > 'new one'`,
  );
  expect(patch).toContain('rename from "\\303\\251\\n"\n');
  expect(patch.match(/GIT binary patch/g)).toHaveLength(2);
});
