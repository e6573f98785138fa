import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";

export const lacksGit = !process.env.CI && spawnSync("git", ["--version"]).status !== 0;

export const env = {
  GIT_AUTHOR_NAME: "Author",
  GIT_AUTHOR_EMAIL: "author@example.com",
  GIT_AUTHOR_DATE: "2024-03-04T05:06:07+0100",
  GIT_COMMITTER_NAME: "Author",
  GIT_COMMITTER_EMAIL: "author@example.com",
  GIT_COMMITTER_DATE: "2024-03-05T05:06:07+0000",
  GIT_EDITOR: "true",
  GIT_CONFIG_NOSYSTEM: "1",
  HOME: "/nonexistent",
  LC_ALL: "C.UTF-8",
  TZ: "UTC",
};

export function bash(cwd: string, script: string) {
  const settings = { cwd, env: { ...env, PATH: process.env.PATH }, input: "", encoding: "utf8" } as const;
  return spawnSync("bash", ["-c", `umask 022; ${script}`], settings);
}

/** Gives a way to make copies of the fixture, or empty directories, which last as long as the file's tests. */
export function useDirectories(): (kind?: "fixture" | "empty") => string {
  let root: string;
  beforeAll(() => {
    root = realpathSync(mkdtempSync(join(tmpdir(), "nacre-git-")));
    if (!lacksGit)
      bash(root, `mkdir fixture empty; cd fixture\n${readFileSync(new URL("fixture.sh", import.meta.url), "utf8")}`);
  });
  afterAll(() => rmSync(root, { recursive: true }));
  return (kind = "fixture") => {
    const directory = mkdtempSync(join(root, "copy-"));
    bash(root, `cp -a ${kind}/. ${directory}`);
    return directory;
  };
}
