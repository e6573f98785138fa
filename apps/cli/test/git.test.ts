import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { program } from "./machine.ts";

test("a commit stays pending, out of the patch, until it is applied with its files", () => {
  const root = mkdtempSync(join(tmpdir(), "nacre-git-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const cwd = join(root, "project");
  const session = ["--session", join(root, "session")];
  const real = (script) => execFileSync("bash", ["-ec", script], { cwd, encoding: "utf8" });
  const nacre = (...args) =>
    spawnSync(process.execPath, [program, ...args], { cwd, input: "", encoding: "utf8", detached: true });
  execFileSync("git", ["init", "-q", "-b", "main", cwd]);
  real("echo one > a; git add a; git -c user.name=A -c user.email=a@example.com commit -qm First; git gc -q");

  const script =
    "echo two >> a; git status -s; git config --global user.name B; git commit -qam Second; git config user.name C; git config core.pager x; echo $?";
  expect(nacre(...session, "-c", script).stdout).toBe(" M a\n255\n");
  const { stdout, stderr } = nacre("diff", ...session);
  expect(stdout.match(/^diff .*/gm)).toEqual(["diff --git a/a b/a"]);
  expect(stderr).toMatch(/main gains 1 commit.*commit \w+ Second.*\+\tname = C/s);
  expect(real("git log --format=%s")).toBe("First\n");

  expect(nacre("-c", "git bisect start").stderr).toMatch(/not supported.*\n.*--allow git/);

  expect(nacre("apply", ...session).status).toBe(0);
  expect(real("git fsck --strict; git config user.name; git status -s; git log --format='%an %s'; cat a")).toBe(
    "C\nB Second\nA First\none\ntwo\n",
  );
});
