import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { reportPaths } from "./api-report.ts";
import type { Package } from "./workspace.ts";

/** A report's latest change needs a changeset for its package, made with it or since. Its first version needs none. */
export function checkChangeset(root: string, owner: Package): string[] {
  return reportPaths(owner).flatMap((report) => checkReport(root, owner, report));
}

function checkReport(root: string, owner: Package, report: string): string[] {
  const git = (...args: string[]): string[] =>
    execFileSync("git", args, { cwd: root, encoding: "utf8" }).split("\n").filter(Boolean);
  const [lastChange] = git("log", "-1", "--format=%H", "--diff-filter=M", "--", report);
  const uncommitted = git("diff", "--name-only", "--diff-filter=M", "HEAD", "--", report).length > 0;
  if (!uncommitted && !lastChange) return [];

  // A release turns changesets into the changelog.
  const changelog = `${owner.directory}/CHANGELOG.md`;
  const written = [
    ...git("diff", "--name-only", uncommitted ? "HEAD" : `${lastChange}^`, "--", ".changeset", changelog),
    ...git("ls-files", "--others", "--exclude-standard", "--", ".changeset", changelog),
  ].filter((file) => existsSync(join(root, file)));
  const naming = new RegExp(`^["']${owner.manifest.name}["']:`, "m");
  if (written.some((file) => file === changelog || naming.test(readFileSync(join(root, file), "utf8")))) return [];
  return [`${report} changed with no changeset for ${owner.manifest.name}; run \`pnpm changeset\``];
}
