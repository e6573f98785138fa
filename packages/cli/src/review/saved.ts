import { posix, resolve } from "node:path";
import { listChanges } from "@x/review/listing";
import { Failure } from "../failure.ts";
import { text, toggle } from "../flags/declare.ts";
import { parseFlags } from "../flags/parse.ts";
import type { Launch } from "../launch.ts";
import { findPending } from "../mcp/pending.ts";
import { write } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { workspaceFlags } from "../workspace/flags.ts";
import { Workspace } from "../workspace/workspace.ts";
import { applyChanges } from "./conclude.ts";
import { showPatch, toJson } from "./show.ts";

const sessionFlags = {
  session: text(
    ["--session"],
    "FILE",
    "the session, as an earlier call saved it; the default is what nacre mcp left here",
  ),
  root: workspaceFlags.root,
};

async function openSaved(
  flags: { session: string | undefined; root: string | undefined },
  launch: Launch,
): Promise<Workspace> {
  if (flags.session === undefined) return findPending(resolve(launch.cwd, flags.root ?? "."), launch);
  const workspace = new Workspace(
    { ...parseFlags(workspaceFlags, []).values, session: flags.session, root: flags.root },
    launch,
  );
  if (!workspace.session!.layout) throw workspace.session!.fail("no session has been saved there");
  return workspace;
}

export const diff = defineSubcommand({
  usage: ["diff [--session FILE] [FLAG...]"],
  description: "Prints a session's pending changes, as a patch that `git apply` accepts.",
  flags: {
    ...sessionFlags,
    list: toggle(["--list"], "print one line for each change instead"),
    json: toggle(["--json"], "print the changes, their id and the patch as JSON"),
  },

  async run(flags, operands, launch) {
    if (operands.length > 0) throw new Failure(`diff: unexpected ${operands[0]}; see nacre diff --help`);
    const changes = await (await (await openSaved(flags, launch)).openShell()).changes();
    if (flags.json) await write(launch.streams.stdout, `${JSON.stringify(await toJson(changes))}\n`);
    else if (flags.list) await write(launch.streams.stdout, listChanges(changes));
    else await showPatch(changes, launch);
    return 0;
  },
});

export const apply = defineSubcommand({
  usage: ["apply [--session FILE] [FLAG...] [PATH...]"],
  description: `Writes a session's pending changes to the disk: all, or those at or under each PATH of the project.
If a file there has changed since it was read, nothing is written and the status is 1.`,
  flags: {
    ...sessionFlags,
    id: text(["--id"], "ID", "only if the changes are still those that `nacre diff --json` gave this id"),
    force: toggle(["--force"], "overwrite files that have changed since they were read"),
    discard: toggle(["--discard"], "drop the changes instead"),
  },

  async run(flags, operands, launch) {
    const workspace = await openSaved(flags, launch);
    const { layout, session } = workspace;
    const paths = operands.length > 0 ? operands.map((path) => posix.resolve(layout.project, path)) : undefined;
    const shell = await workspace.openShell();
    if (flags.discard) {
      if (flags.id !== undefined || flags.force) throw new Failure("--discard cannot go with --id or --force");
      await shell.discard({ paths });
      await session!.save(shell, layout);
      return 0;
    }
    if (!layout.mounts.some(({ access }) => access === "overlay"))
      throw session!.fail("it has no directory of the host to apply changes to");
    await applyChanges(shell, workspace, { paths, id: flags.id, force: flags.force }, launch);
    return 0;
  },
});
