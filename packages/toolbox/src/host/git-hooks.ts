import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Grant } from "./grants.ts";

/** Git LFS uploads from a hook, so without this the remote would get pointers to files that it lacks. */
const prePush = `#!/bin/sh
test -d "$(git rev-parse --git-common-dir)/lfs/objects" || exit 0
while read -r _ commit _; do
  case $commit in *[!0]*) ;; *) continue ;; esac
  found=$(git log -1 -s --format=%h --text --no-textconv -G'^oid sha256:' "$commit" --not --remotes="$1") || exit
  test -z "$found" && continue
  echo "nacre: commit $found has files in Git LFS, which this tool cannot upload; ask the user to push it" >&2
  exit 1
done
`;

/**
 * Settings for a git that has credentials. A hook may be, or may run, a file of the project, which the agent can write.
 * So may a bare repository's `config`. The only hook is therefore nacre's own, kept under `directory`.
 */
export function distrustOfProject(directory: string): Grant {
  const hooks = join(directory, "hooks");
  const draft = join(directory, `pre-push.${process.pid}`);
  mkdirSync(hooks, { recursive: true });
  writeFileSync(draft, prePush, { mode: 0o755 });
  renameSync(draft, join(hooks, "pre-push"));
  const env = {
    GIT_CONFIG_COUNT: "2",
    GIT_CONFIG_KEY_0: "core.hooksPath",
    GIT_CONFIG_VALUE_0: hooks,
    GIT_CONFIG_KEY_1: "safe.bareRepository",
    GIT_CONFIG_VALUE_1: "explicit",
  };
  return { binds: [{ host: hooks }], env };
}
