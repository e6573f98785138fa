import { createShell } from "@x/shell";
import { describe, expect, test } from "vitest";
import { git } from "../src/index.ts";
import { bash, env, lacksGit, useDirectories } from "./real-git.ts";

const makeDirectory = useDirectories();

describe.skipIf(lacksGit)("a date in an option", () => {
  test.each([
    ...["2.weeks", "1 week", "3 days", "24 hours", "1 month", "2.weeks.ago", "two weeks", "1 year 2 months ago"],
    ...["midnight", "noon", "yesterday", "yesterday noon", "last week", "3 days ago 10:00", "now"],
    ...["2024-01-02", "2024.01.02", "Jan 2 2024", "2024-01-02 00:00", "2024-01-02T03:04:05+0100"],
  ])("%s is read as git reads it", async (date) => {
    const script = `git init -q; git commit -q --allow-empty -m one --date='${date}'; git log --format=%at`;
    const { stdout } = await createShell({ env, commands: [git] }).run(script);
    const expected = Number(bash(makeDirectory("empty"), script).stdout);
    // The two read the clock at different moments.
    expect(Math.abs(Number(stdout) - expected)).toBeLessThan(60);
  });

  test("--since and --until look back", async () => {
    const { stdout } = await createShell({ commands: [git] }).run(`git init -q
      for age in 20 3; do GIT_COMMITTER_DATE=@$(date -d "$age days ago" +%s) git commit -q --allow-empty -m $age; done
      git log --format=%s --since=2.weeks; git log --format=%s --until=1.week`);
    expect(stdout).toBe("3\n20\n");
  });
});
