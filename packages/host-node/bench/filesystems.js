// Times a fork, start-up and a walk, over 100,000 files. Each figure is a median.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { createShell } from "@x/shell";
import { DiskFileSystem } from "../dist/index.js";

const paths = Array.from({ length: 100_000 }, (_, index) => `d${index % 1000}/f${index}`);

/** The subjects take turns, so that a busy machine slows them alike. */
async function compare(title, rounds, subjects) {
  const times = new Map(Object.keys(subjects).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, work] of Object.entries(subjects)) {
      const start = performance.now();
      await work();
      times.get(name).push(performance.now() - start);
    }
  }
  const medians = [...times].map(([name, all]) => `${name} ${all.sort((a, b) => a - b)[rounds >> 1].toFixed(3)} ms`);
  console.log(`${title}: ${medians.join(", ")}`);
}

function shellOver(root) {
  const overlay = new OverlayFileSystem(new DiskFileSystem(root, { writable: true }));
  return createShell({ fs: new MountedFileSystem({ "/project": overlay }), cwd: "/project" });
}

const inMemory = createShell({ files: Object.fromEntries(paths.map((path) => [path, "text"])) });
await inMemory.run("x=1; f() { :; }; echo > d1/f1");
await compare("in memory", 101, {
  fork: () => inMemory.fork(),
  "fork and write": () => inMemory.fork().run("echo > d2/f2"),
});

const [empty, full] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "nacre-bench-")));
try {
  for (let index = 0; index < 1000; index++) mkdirSync(join(full, `d${index}`));
  for (const path of paths) writeFileSync(join(full, path), "");
  await compare("start-up", 101, {
    empty: () => shellOver(empty).run("true"),
    full: () => shellOver(full).run("true"),
  });
  for (const script of ["find . -name x", "find . -size +1"]) {
    await compare(script, 3, {
      nacre: () => shellOver(full).run(script),
      GNU: () => execFileSync("sh", ["-c", script], { cwd: full }),
    });
  }
} finally {
  for (const root of [empty, full]) rmSync(root, { recursive: true });
}
