import { lstatSync } from "node:fs";
import { gitDirectoryControlledBy } from "@x/fs";
import type { Rule } from "@x/shell";

/**
 * Refuses writes that git would later run on the host. A repository that the script makes is its own to set up; where
 * its writes are staged, none that is on the disk can be.
 */
export function guardRepositories(
  hostPathOf: (path: string) => string | undefined,
  isStaged: (path: string) => boolean,
): Rule {
  const start = Date.now();
  const when = (path: string): boolean => {
    const directory = gitDirectoryControlledBy(path);
    if (directory === undefined) return false;
    const hostPath = hostPathOf(directory);
    return hostPath !== undefined && existedAt(hostPath, isStaged(directory) ? Infinity : start);
  };
  return {
    action: "deny",
    reason: "git would later run an existing repository's hooks and configuration on the host",
    match: { kind: "path", access: "write", glob: "/**/.[gG][iI][tT]/**", when },
  };
}

/** A disk that keeps no time of birth gives 0, which counts as old. Its clock may lag ours by a tick. */
function existedAt(hostPath: string, time: number): boolean {
  try {
    return lstatSync(hostPath).birthtimeMs < time - 10;
  } catch {
    return false;
  }
}
