import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MountedFileSystem, TracedFileSystem } from "@x/fs";
import { createGit } from "@x/git";
import { DiskFileSystem } from "@x/host-node";
import { runTaskSync } from "@x/kernel";
import { createShell } from "@x/shell";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DiskKnowledge } from "../src/disk/knowledge.ts";
import { Roster } from "../src/disk/roster.ts";
import { lacksSandbox, project } from "./project.ts";

const words = ["alpha", "BRAVO", "gamma", "delta"];
const directories = ["one", "two", "one/deep"];
const files = directories.flatMap((directory) => [`${directory}/x.txt`, `${directory}/y.txt`]);
const longAgo = new Date(2001, 1, 1);

/** Among this many files, a second thread shares the comparing. */
const setUp = `mkdir -p ${directories.join(" ")} many; for f in ${files.join(" ")}; do echo alpha > $f; done
  git add -A; git commit -qm more; seq 1000 | (cd many; xargs touch)`;

const searchesFor = (word) =>
  `rg -c ${word} one two; grep -rli ${word} one two; git grep -l ${word}; find one two -type f -printf '%p %s %m %n %T@\\n'`;

/** What someone does to the disk. Each may fail, as when an earlier one has removed its file. */
const changes = {
  write: ({ file, word }) => fs.writeFileSync(file, `${word} ${word}\n`),
  keepSizeAndTime({ file, word }) {
    const { mtime } = fs.statSync(file);
    fs.writeFileSync(file, word, { flag: "r+" });
    fs.utimesSync(file, mtime, mtime);
  },
  renameOver({ file, word, top }) {
    fs.writeFileSync(`${top}/draft`, `${word}\n`);
    fs.utimesSync(`${top}/draft`, longAgo, longAgo);
    fs.renameSync(`${top}/draft`, file);
  },
  swapDirectories({ root, top }) {
    fs.renameSync(`${root}/one`, `${top}/aside`);
    fs.renameSync(`${root}/two`, `${root}/one`);
    fs.renameSync(`${top}/aside`, `${root}/two`);
  },
  replaceDirectory({ file, word }) {
    fs.rmSync(join(file, ".."), { recursive: true, force: true });
    fs.mkdirSync(join(file, ".."), { recursive: true });
    fs.writeFileSync(file, `${word}\n`);
  },
  writeThroughLink({ file, word, root }) {
    fs.rmSync(`${root}/twin`, { force: true });
    fs.linkSync(file, `${root}/twin`);
    fs.writeFileSync(`${root}/twin`, `${word}\n`);
  },
  remove: ({ file }) => fs.rmSync(file),
  hide: ({ file }) => fs.chmodSync(file, fs.statSync(file).mode ^ 0o400),
  close: ({ file }) => fs.chmodSync(join(file, ".."), fs.statSync(join(file, "..")).mode ^ 0o400),
  ignore: ({ file, word }) => fs.writeFileSync(join(file, "../.ignore"), word === "alpha" ? "" : "x.*\n"),
};

const steps = fc.record({
  file: fc.constantFrom(...files),
  word: fc.constantFrom(...words),
});

/** Files that have changed lately are simply read, which would hide any fault. */
function letAnHourPass() {
  const { now } = Date;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 3_600_000);
  onTestFinished(() => clock.mockRestore());
}

/** A process that has a file mapped, and writes a word at its start when told to. */
async function mapped(file) {
  const program = `import mmap, sys
with open(sys.argv[1], "r+b") as file, mmap.mmap(file.fileno(), 0) as memory:
    for line in iter(sys.stdin.buffer.readline, b""):
        memory[: len(line)] = line
        print(flush=True)`;
  const child = spawn("python3", ["-c", program, file], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => child.stdin.end());
  return (word) => child.stdin.write(`${word}\n`) && once(child.stdout, "data");
}

async function open(options, extra = "") {
  const place = project(`${setUp}\n${extra}`);
  letAnHourPass();
  const { workspace } = await place.open(options);
  // It has the same files, and no way to ask what is remembered of them.
  const blind = new TracedFileSystem(workspace.fileSystem, () => {});
  const uncached = createShell({ fs: blind, cwd: workspace.layout.project, commands: [createGit()] });
  const run = async (script) => (await workspace.shell.run(script)).stdout;
  const compare = async (script, note = script) => {
    const [remembered, fresh] = [await run(`{ ${script}; } 2>&1`), await uncached.run(`{ ${script}; } 2>&1`)];
    expect(remembered, note).toBe(fresh.stdout);
    return remembered;
  };
  await run("rg alpha");
  return { ...place, workspace, run, compare };
}

const modes = [
  ["staged", {}],
  ["direct", { writes: "direct" }],
  ...(lacksSandbox
    ? []
    : [
        ["live", { live: true }],
        ["live and direct", { live: true, writes: "direct" }],
      ]),
];

describe.each(modes)("what a %s workspace remembers", (_, options) => {
  test("is never stale, and follows the call's own writes", async () => {
    const { root, top, run, compare } = await open(options);
    const write = options.live ? "dash -c 'echo gamma > two/z.txt'" : "echo gamma > two/z.txt";
    const script = `rg -l gamma; ${write}; rg -l gamma; mv two/z.txt one; grep -rl gamma one; rm one/z.txt; rg -l gamma`;
    expect(await run(script)).toBe("two/z.txt\none/z.txt\n");
    const kinds = [...Object.keys(changes), "agent", "program"];
    for (const [index, { file, word }] of fc.sample(steps, { seed: 23, numRuns: 3 * kinds.length }).entries()) {
      const kind = kinds[index % kinds.length];
      const edit = `echo ${word} >> ${file}`;
      if (kind === "agent" || kind === "program")
        await run(kind === "program" && options.live ? `dash -c '${edit}'` : edit);
      try {
        changes[kind]?.({ file: join(root, file), word, root, top });
      } catch (error) {
        if (!["ENOENT", "EACCES"].includes(error.code)) throw error;
      }
      await compare(searchesFor(word), `step ${index}: ${kind} ${file} ${word}`);
    }
  });
});

test("a change is found though its event was lost in a flood", async () => {
  const { root, run, compare } = await open({});
  const capacity = Number(fs.readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
  // Linux folds an event into the one before it if the two are alike.
  for (let event = 0; event <= capacity; event++) fs.utimesSync(`${root}/many/${1 + (event % 2)}`, longAgo, longAgo);
  for (const file of files) changes.keepSizeAndTime({ file: `${root}/${file}`, word: "gamma" });
  expect(await run("rg -l gamma | wc -l")).toBe("6\n");
  changes.keepSizeAndTime({ file: `${root}/two/x.txt`, word: "delta" });
  await compare(searchesFor("delta"));
});

test("directories that trade places are told apart", async () => {
  const { root, top, run } = await open({}, "for f in one/[xy].txt one/deep/*; do echo gamma > $f; done");
  changes.swapDirectories({ root, top });
  expect(await run("rg -l gamma")).toBe("two/deep/x.txt\ntwo/deep/y.txt\ntwo/x.txt\ntwo/y.txt\n");
});

test("a write through a hard link that was made later, outside, is found at once", async () => {
  const { root, top, run } = await open({});
  fs.linkSync(`${root}/two/x.txt`, `${top}/outside`);
  fs.writeFileSync(`${top}/outside`, "gamma\n");
  expect(await run("rg -l gamma; git status --short two")).toBe("two/x.txt\n M two/x.txt\n");
});

test("a write through a memory mapping is found at once", async () => {
  const { root, run, person } = await open({});
  person("sync two/x.txt");
  await run("git status");
  await (await mapped(`${root}/two/x.txt`))("gamma");
  expect(await run("git status --short two; rg -l gamma")).toBe(" M two/x.txt\ntwo/x.txt\n");
});

test("so is a second write to a mapped page, though it leaves the file's times alone", async () => {
  const { root, open } = project(setUp);
  const write = await mapped(`${root}/two/x.txt`);
  await write("gamma");
  await sleep(60);
  const { agent } = await open();
  expect(await agent("rg -l gamma")).toBe("two/x.txt\n");
  await write("delta");
  expect(await agent("rg -l delta")).toBe("two/x.txt\n");
});

test("the second thread confirms the files that are unchanged in this look, and no others", async () => {
  const { root } = project(setUp);
  const known = fs.readdirSync(`${root}/many`).map((name) => {
    const { ino: inode, size, mtimeMs: mtime, ctimeMs: ctime } = fs.statSync(`${root}/many/${name}`);
    return { path: `${root}/many/${name}`, stat: { inode, size, mtime, ctime } };
  });
  const roster = new Roster(known);
  const unconfirmed = async (look) => {
    roster.beginLook(look);
    // Each miss at the start calls for the thread, and sends it on from there.
    await vi.waitUntil(() => roster.confirms(999) || known.some(() => roster.confirms(0)), { timeout: 20_000 });
    return [...known.keys()].slice(100).filter((slot) => !roster.confirms(slot));
  };
  fs.rmSync(known[200].path);
  expect(await unconfirmed(1)).toEqual([200]);
  fs.writeFileSync(known[300].path, "gamma");
  expect(await unconfirmed(2)).toEqual([200, 300]);
});

test("a search tells nothing of what a blocked file holds", async () => {
  const { workspace } = await open({}, "echo gamma > one/a.pem; echo gamma > one/closed; chmod 200 one/closed");
  for (const word of ["gamma", "delta"]) {
    const { stdout, stderr } = await workspace.shell.run(`grep -r ${word} one`);
    expect(stdout + stderr).toBe("grep: one/closed: Permission denied\ngrep: 1 blocked path not searched: one/a.pem\n");
  }
});

test("no file is passed over that a search would show", async () => {
  const extra = `printf '\\377\\376g\\0a\\0m\\0m\\0a\\0\\n\\0' > one/wide.txt; printf 'gamma\\0' > one/binary; echo Größe > one/ü
    { head -c 65533 /dev/zero | tr '\\0' .; echo gamma; } > one/long; echo gamma | gzip > one/packed.gz`;
  const { compare } = await open({}, extra);
  const scripts = [
    ...["-l gamma", "-al gamma", "-zl gamma", "-il GRÖSSE|größe", "-vc gamma", "--files-without-match gamma"].map(
      (words) => `rg ${words.replace("|", "\\|")} one`,
    ),
    ...[
      "-c --include-zero gamma",
      "-l 'gam+a|^zulu'",
      "-l '(?i)GAM(MA)?'",
      "-Ul 'alpha\\n'",
      "-l 'x?alpha(?:zulu)*'",
    ].map((words) => `rg ${words} one`),
    ...["-c gamma", "-L gamma", "-l -e zulu -e gamma", "-lP '(?<!zulu)alpha(?!zulu)'"].map(
      (words) => `grep -r ${words} one`,
    ),
    "rg zulu; echo $?",
    "git grep -L gamma",
  ];
  expect(await compare("rg -l gamma one")).toBe("one/long\none/wide.txt\n");
  for (const script of scripts) expect(await compare(script), script).not.toBe("");
});

test("grep finds what GNU grep does, far into a binary file and across its chunks", async () => {
  const fill = (size, byte) => `head -c ${size} /dev/zero | tr '\\0' '${byte}'`;
  const { person, run } = await open(
    {},
    `mkdir bin; { ${fill(1_300_000, "\\0")}; echo gamma; } > bin/late; { ${fill(131_069, "\\0")}; echo gamma; } > bin/across
    { ${fill(70_000, "\\0")}; ${fill(140_000, ".")}; echo gamma; } > bin/line; { ${fill(1_300_000, "\\n")}; echo gamma; } > bin/text`,
  );
  for (const words of ["-c gamma", "-c ^gamma", "-lI gamma", "-n gamma", "-ab ^gamma | cut -c-40"]) {
    const script = `grep -r ${words.replace(/ \||$/, " bin 2>&1$&")} | sort`;
    expect(await run(script), script).toBe(person(script));
  }
});

test("a synchronous run, which cannot wait for anything, goes to the disk", async () => {
  const { root, workspace } = await open({});
  const { value } = await workspace.call(async (shell) => {
    fs.writeFileSync(`${root}/two/x.txt`, "gamma\n");
    return shell.runSync("grep -rl gamma two");
  });
  expect(value.stdout).toBe("two/x.txt\n");
});

test("what is remembered is bounded, and gives way to a script that needs the memory", async () => {
  const source = new DiskFileSystem(project(setUp).root);
  const stat = (path) => runTaskSync(source.stat(path));
  const knowledge = new DiskKnowledge({
    root: source.directory,
    list: (path) => source.list(path),
    stat,
    open: (directory, name) => source.openListed(directory, name),
  });
  const disk = Object.assign(source, { survey: (path, surveyor) => knowledge.survey(path, surveyor) });
  const shell = createShell({
    fs: new MountedFileSystem({ "/project": disk }),
    cwd: "/project",
    limits: { maxMemoryBytes: 1_000_000 },
  });
  const held = () => knowledge.shrink(Number.POSITIVE_INFINITY);
  expect((await shell.run("rg -l alpha | wc -l")).stdout).toBe("6\n");
  expect(held()).toBeGreaterThan(200_000);
  expect(held()).toBeLessThan(260_000);
  expect((await shell.run("printf -v x %900000s; for i in {1..2000}; do :; done")).exitCode).toBe(0);
  expect(held()).toBeLessThan(100_000);
  expect((await shell.run("rg -l alpha | wc -l")).stdout).toBe("6\n");
});
