import { posix } from "node:path";
import type { MountOptions, Writes } from "@x/workspace";
import { projectPath } from "@x/workspace/internal";
import { Failure } from "../failure.ts";
import { type Flag, type FlagValues, text, toggle } from "../flags/declare.ts";

const writesByAccess: Readonly<Record<string, Writes>> = { ro: "refused", overlay: "staged", rw: "direct" };

const mount: Flag<readonly MountOptions[]> = {
  spellings: ["--mount"],
  placeholder: "GUEST=HOST[:ro|overlay|rw]",
  help: "show one more directory of the host; it can be given many times",
  initial: [],
  read(argument, previous) {
    const [, point, host, access] = /^(\/[^=]*)=(.+?)(?::(ro|overlay|rw))?$/s.exec(argument) ?? [];
    if (!point || !host)
      throw new Failure(`--mount ${argument}: expected GUEST=HOST[:ro|overlay|rw], as in /data=../data:ro`);
    return [...previous, { point: posix.resolve(point), host, writes: writesByAccess[access ?? ""] }];
  },
};

const virtual: Flag<string | undefined> = {
  ...text(
    ["--virtual"],
    "[SEED.json]",
    "use no directory of the host; the seed, a file or the JSON itself, maps paths to text",
  ),
  takes: (word) => /\.json\w*$|^\s*\{/i.test(word),
};

export const workspaceFlags = {
  root: text(["--root"], "DIR", "the directory to work on; the default is the current one"),
  mountAt: text(
    ["--mount-at"],
    "PATH",
    `where scripts see it; the default is ${projectPath}, or with --allow '*' its real path`,
  ),
  cwd: text(["--cwd"], "PATH", "the directory to start in, as scripts spell it"),
  write: toggle(["--write"], "write straight to the disk, and record each call for nacre undo"),
  noUndo: toggle(["--no-undo"], "keep no record of what is written straight to the disk"),
  readOnly: toggle(["--read-only"], "refuse every write to the host's directories"),
  virtual,
  sandbox: toggle(["--sandbox"], "with --root DIR, work in DIR/home/agent and DIR/tmp; or with --virtual, in memory"),
  mount,
  session: text(["--session"], "FILE", "keep the shell's state and pending changes in FILE, from one call to the next"),
};

export type WorkspaceFlags = FlagValues<typeof workspaceFlags>;
