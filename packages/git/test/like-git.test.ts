import { readdirSync, readFileSync } from "node:fs";
import { MountedFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { createShell } from "@x/shell";
import { describe, expect, test } from "vitest";
import { git } from "../src/index.ts";
import { bash, env, lacksGit, useDirectories } from "./real-git.ts";

const makeDirectory = useDirectories();
const scripts = new URL("scripts/", import.meta.url);
const inspection = `git fsck --strict --no-dangling; echo $?; git status --porcelain -b --ignored -uall; git for-each-ref
  git ls-files -s; git diff; git stash list; git config -l; git log -g --format=%H`;

/** Each line is echoed and followed by its status. One that starts with `~` may word its errors in its own way. */
function trace(line: string): string {
  const title = `'$ ${line.replaceAll("'", "'\\''")}'`;
  const command = line.startsWith("~") ? `{ ${line.slice(1)}; } 2>/dev/null` : line;
  return `printf '%s\\n' ${title}; printf '%s\\n' ${title} >&2; ${command}; echo "[$?]"`;
}

async function compare(lines: string[], start: "fixture" | "empty") {
  const script = lines.map(trace).join("\n");
  const [theirs, ours] = [makeDirectory(start), makeDirectory(start)];
  const fs = new MountedFileSystem({ "/project": new DiskFileSystem(ours, { writable: true }) });
  const actual = await createShell({ fs, cwd: "/project", env, commands: [git] }).run(script);
  const expected = bash(theirs, script);
  expect.soft(actual.stdout).toBe(expected.stdout.replaceAll(theirs, "/project"));
  expect.soft(actual.stderr).toBe(expected.stderr.replaceAll(theirs, "/project"));
  const state = bash(ours, inspection).stdout;
  expect(state).toMatch(/^0\n/);
  expect(state).toBe(bash(theirs, inspection).stdout);
}

describe.skipIf(lacksGit)("the same as real git", () => {
  for (const name of readdirSync(scripts)) {
    const lines = readFileSync(new URL(name, scripts), "utf8").split("\n").filter(Boolean);
    test(name, () => compare(lines, name.startsWith("new") ? "empty" : "fixture"));
  }

  test("a message that git did not tidy is shown as git shows it", async () => {
    const directory = makeDirectory();
    const message = String.raw`\n \nFirst (line).  \nsecond\r\n \t\n\nBody\t語\tend \n\n`;
    const script = "for f in oneline short medium '%s|%f|%b'; do git log -1 --format=$f; done";
    const { stdout } = bash(
      directory,
      `printf '${message}' | git commit -q --allow-empty --cleanup=verbatim -F -; ${script}`,
    );
    const fs = new MountedFileSystem({ "/p": new DiskFileSystem(directory) });
    expect(stdout).toContain("First (line). second|");
    expect((await createShell({ fs, cwd: "/p", commands: [git] }).run(script)).stdout).toBe(stdout);
  });

  test.each([
    [
      "notes",
      "git notes add -m one -m two; git notes add -m old HEAD~2",
      "git log -4; git log -3 --graph; git show --stat -p HEAD~2; git log -1 --oneline; git log -1 --pretty; git log -1 --no-notes",
    ],
    [
      "many notes",
      "for i in $(seq 150); do git commit -q --allow-empty -m $i; git notes add -m note$i; done; git ls-tree -d notes/commits | grep -q . || exit",
      "git log -5 HEAD~100",
    ],
    [
      "replaced commits",
      "git replace --graft HEAD~; git pack-refs --all",
      `git log --format='%h %p %s'; git --no-replace-objects rev-list --count HEAD; git rev-list --count HEAD
       git cat-file -p HEAD~; git show --stat HEAD~; git blame -s README`,
    ],
    [
      "the oldest commits of a shallow clone",
      "git clone -q --depth 1 file://$PWD shallow",
      "cd shallow; git show --stat; git rev-parse -q --verify HEAD~; git log --format=%p; git blame -s README",
    ],
    [
      "settings without a value",
      String.raw`printf '[a]\n\tb\n' >> .git/config`,
      "git config a.b; git config --bool a.b; git config --get-regexp ^a; git -c a.c -c a.b=2 config -l | grep ^a",
    ],
  ])("%s are shown as git shows them", async (_, prepare, script) => {
    const directory = makeDirectory();
    const { stdout } = bash(directory, `${prepare}\n${script}`);
    const fs = new MountedFileSystem({ "/p": new DiskFileSystem(directory) });
    const actual = await createShell({ fs, cwd: "/p", env, commands: [git] }).run(script);
    expect(actual).toMatchObject({ stdout, stderr: "", exitCode: 0 });
  });

  test("a file that is replaced by another is refused", async () => {
    const directory = makeDirectory();
    bash(directory, "git replace HEAD:README HEAD:numbers");
    const fs = new MountedFileSystem({ "/p": new DiskFileSystem(directory) });
    const result = await createShell({ fs, cwd: "/p", commands: [git] }).run("git show HEAD:README");
    expect(result).toMatchObject({ stdout: "", stderr: expect.stringContaining("--no-replace-objects") });
  });

  test.each([
    ["a file that git was told not to watch", "git update-index --assume-unchanged README; echo mine >> README"],
    ["a file that git was told to skip", "git update-index --skip-worktree README; echo mine >> README"],
  ])("edits to %s are not overwritten", async (_, prepare) => {
    const directory = makeDirectory();
    bash(directory, prepare);
    const fs = new MountedFileSystem({ "/project": new DiskFileSystem(directory, { writable: true }) });
    const script =
      "for verb in merge cherry-pick rebase checkout; do git $verb side > /dev/null; echo $?; done; tail -1 README";
    const { stdout } = await createShell({ fs, cwd: "/project", env, commands: [git] }).run(script);
    expect(stdout).toBe("2\n128\n1\n1\nmine\n");
  });

  let seed = 7;
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };

  test("random edits give the same hunks and merges", () => {
    const words = ["", "", "}", "  }", "  if (x) {", "    call();", "void f() {", "  return;"];
    const line = () => words[random(11)] ?? `  unique${random(1000)};`;
    const edit = (lines: string[]) =>
      lines.flatMap((old) => (random(9) ? [old] : Array.from({ length: random(4) }, line)));
    const bases = Array.from({ length: 40 }, () => Array.from({ length: 5 + random(50) }, line));
    const write = (files: string[][]) =>
      files.map((lines, index) => `printf '${lines.join("\\n")}\\n' > f${index}`).join("; ");
    const first = ["git init -qb main", write(bases), "git add .; git commit -qm base", write(bases.map(edit))];
    return compare(
      [
        ...first,
        "git diff",
        "git diff --stat",
        "git diff --histogram",
        "git stash",
        write(bases.map(edit)),
        "git commit -qam ours",
        "git stash pop",
        "cat f*",
      ],
      "empty",
    );
  });

  test("a random history gives the same graph", async () => {
    let stream = "";
    for (let mark = 1; mark <= 60; mark++) {
      const parents =
        mark === 1 ? [] : Array.from({ length: random(3) ? 1 : 2 }, () => Math.max(1, mark - 1 - random(9)));
      const links = [...new Set(parents)].map((parent, index) => `${index ? "merge" : "from"} :${parent}\n`).join("");
      stream += `commit refs/heads/b${mark}\nmark :${mark}\ncommitter A <a@example.com> ${1e9 + mark} +0000\ndata 2\nm\n${links}\n`;
    }
    const directory = makeDirectory("empty");
    const script =
      "git log --graph --all --oneline; git log --graph b60 b59 b57; git log --oneline b50..b60; git log --graph --format=%h b40..b58";
    const { stdout } = bash(directory, `git init -q; printf '${stream}' | git fast-import --quiet; ${script}`);
    expect(stdout).toContain("|\\");
    expect(
      (
        await createShell({
          fs: new MountedFileSystem({ "/p": new DiskFileSystem(directory) }),
          cwd: "/p",
          commands: [git],
        }).run(script)
      ).stdout,
    ).toBe(stdout);
  });
});
