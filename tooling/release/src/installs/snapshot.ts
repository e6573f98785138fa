import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { execute } from "../execute.ts";

/** Makes a repository of one commit out of the checkout as it stands, with what is not yet committed. */
export async function snapshotCheckout(directory: string): Promise<string> {
  const listed = await execute(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const path of listed.split("\0").filter(existsSync)) {
    cpSync(path, join(directory, path), { verbatimSymlinks: true });
  }
  const settings = ["user.name=nacre", "user.email=nacre@localhost", "commit.gpgSign=false"];
  const git = (...args: string[]) =>
    execute(["git", ...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd: directory });
  await git("init", "--initial-branch=main");
  await git("add", "--all");
  await git("commit", "--quiet", "--message=Snapshot");
  return directory;
}
