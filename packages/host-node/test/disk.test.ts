import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { MountedFileSystem } from "@x/fs";
import { attempt, runTaskSync as run, SystemError } from "@x/kernel";
import { createShell } from "@x/shell";
import { expect, test } from "vitest";
import { wrapperLayout } from "../src/index.ts";
import { directoryWith, diskAt, shellOn, shellOver, treeOf } from "./trees.ts";

test("no link of the host carries a write outside, straight or through apply", async () => {
  const outside = directoryWith({ secret: "kept\n" });
  const before = treeOf(outside);
  for (const open of [(root) => shellOn(diskAt(root)), shellOver]) {
    const root = directoryWith();
    for (const name of ["appended", "moded", "touched"]) linkSync(join(outside, "secret"), join(root, name));
    symlinkSync(outside, join(root, "out"));
    const shell = open(root);
    const { stderr } = await shell.run(
      "echo more >> appended; chmod 600 moded; ln touched twin; echo > twin; echo > out/secret; mkdir out/d",
    );
    await shell.apply();
    expect(stderr.match(/No such file/g)).toHaveLength(2);
    expect(stderr).not.toContain(root);
    expect(readFileSync(join(root, "appended"), "utf8")).toBe("kept\nmore\n");
    expect(treeOf(outside)).toEqual(before);
  }
});

test("a directory that the host swaps for a link is neither written through nor looked through", async () => {
  const [root, outside] = [directoryWith({ "d/f": "in" }), directoryWith({ f: "outside", g: "" })];
  const before = treeOf(outside);
  const disk = diskAt(root);
  run(disk.stat("/d/f"));
  renameSync(join(root, "d"), join(root, "moved"));
  symlinkSync(outside, join(root, "d"));
  expect(run(disk.stat("/d/g"))).toBeUndefined();
  expect(run(disk.stat("/d/f"))).toBeUndefined();
  const writes = [
    () => disk.open("/d/f", "write"),
    () => disk.create("/d/n", { type: "file", mode: 0o644 }),
    () => disk.remove("/d/f"),
    () => disk.rename("/d/f", "/n"),
    () => disk.rename("/moved/f", "/d/f"),
    () => disk.link("/d/f", "/n"),
    () => disk.setAttributes("/d/f", { mode: 0 }),
  ];
  for (const write of writes) expect(run(attempt(write()))).toBeInstanceOf(SystemError);
  expect(treeOf(outside)).toEqual(before);
});

test("a directory that the host replaces between two synchronous runs is seen anew", async () => {
  const root = directoryWith({ "d/f": "one" });
  const shell = shellOn(diskAt(root));
  await shell.preload(["stat"]);
  expect(shell.runSync("stat -c %s d/f").stdout).toBe("3\n");
  renameSync(join(root, "d"), join(root, "e"));
  mkdirSync(join(root, "d"));
  writeFileSync(join(root, "d/f"), "three");
  expect(shell.runSync("stat -c %s d/f").stdout).toBe("5\n");
});

test.runIf(process.platform === "linux")(
  "a walk deeper than the directories that are held open sees every file, and holds none afterwards",
  async () => {
    const paths = Array.from({ length: 24 }, (_, depth) => `${"d/".repeat(depth)}z`);
    const root = directoryWith(Object.fromEntries(paths.map((path) => [path, path])));
    const { stdout } = await shellOn(diskAt(root)).run("find . -type f -printf '%s\\n'");
    expect(stdout).toBe(
      paths
        .map((path) => `${path.length}\n`)
        .reverse()
        .join(""),
    );
    const held = readdirSync("/proc/self/fd")
      .map((number) => `/proc/self/fd/${number}`)
      .filter(existsSync);
    expect(held.map((link) => readlinkSync(link)).filter((target) => target.startsWith(root))).toEqual([]);
  },
);

test("pipes and set-id programs are not made on a disk", async () => {
  const { stderr } = await shellOn(diskAt(directoryWith({ f: "" }))).run("mkfifo p; chmod u+s f");
  expect(stderr.match(/Operation not permitted/g)).toHaveLength(2);
});

test("files move and symbolic links lead across mounts", async () => {
  const [one, two] = [directoryWith({ "d/f": "text" }), directoryWith()];
  const shell = createShell({ fs: new MountedFileSystem({ "/one": diskAt(one), "/two": diskAt(two) }) });
  const { stdout, stderr } = await shell.run("mv /one/d /two; ln -s /two/d /one/l; cat /one/l/f; ln /two/d/f /one/h");
  expect([stdout, treeOf(one)]).toEqual(["text", ["l -> /two/d"]]);
  expect(stderr).toContain("Invalid cross-device link");
});

test("the wrapper layout makes its directories, and refuses one that is a link", async () => {
  const root = directoryWith();
  const { stdout } = await createShell({ fs: wrapperLayout(root), cwd: "/home/agent" }).run(
    "echo a > f; echo b > /tmp/g; ls / /home",
  );
  expect(stdout).toMatch(/\nhome\n.*\ntmp\n.*\/home:\nagent\n$/s);
  expect(treeOf(root).filter((line) => !line.endsWith("/"))).toEqual(["home/agent/f 644 a\n", "tmp/g 644 b\n"]);
  expect((await createShell({ fs: wrapperLayout(root, { "/w": "home/agent" }) }).run("cat /w/f")).stdout).toBe("a\n");
  rmSync(join(root, "home"), { recursive: true });
  symlinkSync("tmp", join(root, "home"));
  expect(() => wrapperLayout(root)).toThrow("a link leads to it");
});

test("a fork or a plan never writes to a disk, and a checkpoint of one is refused", async () => {
  const root = directoryWith({ a: "" });
  const shell = shellOn(diskAt(root));
  await shell.fork().run("rm a");
  const plan = await shell.plan("mv a b; : > /tmp/scratch");
  expect([treeOf(root), plan.changes.files.map(({ kind }) => kind)]).toEqual([["a 644 "], ["renamed"]]);
  await plan.apply();
  expect(treeOf(root)).toEqual(["b 644 "]);
  expect(() => shell.checkpoint()).toThrow("writes to /project cannot be taken back");
});
