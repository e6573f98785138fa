import { counted, escapeControls } from "@x/review/listing";
import type { ApplyOptions, Shell } from "@x/shell";
import { causeOf, Failure } from "../failure.ts";
import { type FlagValues, toggle } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";
import type { WorkspaceFlags } from "../workspace/flags.ts";
import type { Purpose, Workspace } from "../workspace/workspace.ts";

export const reviewFlags = {
  diff: toggle(["--diff"], "print the changes as a patch, after the script's output"),
  apply: toggle(["--apply"], "write the changes to the disk if the script succeeds"),
};

export function purposeOf({
  diff,
  apply,
  write,
  readOnly,
  virtual,
  mount,
}: FlagValues<typeof reviewFlags> & WorkspaceFlags): Purpose {
  if (!diff && !apply) return "none";
  const flag = apply ? "--apply" : "--diff";
  if (write || readOnly)
    throw new Failure(`${flag} cannot go with ${write ? "--write" : "--read-only"}, which leaves no change pending`);
  if (apply && virtual !== undefined && mount.length === 0)
    throw new Failure("--apply cannot go with --virtual, which has no disk to write to");
  return apply ? "apply" : "review";
}

/** A saved session or a mount can send writes straight to the disk too, and a review of none would mislead. */
export function requireStaging({ diff, apply }: FlagValues<typeof reviewFlags>, { layout }: Workspace): void {
  const project = layout.mounts.find(({ point }) => point === layout.project);
  if ((diff || apply) && project?.access === "rw")
    throw new Failure(
      `${apply ? "--apply" : "--diff"}: writes to ${project.point} go straight to the disk, which leaves no change pending`,
    );
}

export async function applyChanges(
  shell: Shell,
  workspace: Workspace,
  options: ApplyOptions,
  launch: Launch,
): Promise<void> {
  const { files, git } = await shell.apply(options).catch((error) => {
    const canRetry = error.code === "conflict" && workspace.session;
    const advice = canRetry ? "; nacre apply --force overwrites them, and --discard PATH keeps the disk's" : "";
    throw new Failure(escapeControls(causeOf(error)) + advice, 1);
  });
  await workspace.session?.save(shell, workspace.layout);
  await write(launch.streams.stderr, `nacre: applied ${counted(files.length + git.length, "change")}\n`);
}

/** Saves or applies what a script has left pending, or says that it is lost. */
export async function conclude(
  shell: Shell,
  workspace: Workspace,
  { apply, diff }: FlagValues<typeof reviewFlags>,
  exitCode: number,
  launch: Launch,
): Promise<void> {
  // This comes first, so that nothing is lost if applying is refused or interrupted.
  await workspace.session?.save(shell, workspace.layout);
  if (apply && exitCode === 0) return applyChanges(shell, workspace, {}, launch);
  const count = diff && !apply ? 0 : await workspace.countChanges();
  if (count === 0) return;
  const changes = `${counted(count, "change")} ${count === 1 ? "was" : "were"}`;
  let note = `${changes} not saved; use --diff to see, or --apply to write`;
  if (workspace.session) note = `${counted(count, "change")} pending; give this --session to nacre diff or nacre apply`;
  if (apply) note = `${changes} not applied, because the script failed`;
  await write(launch.streams.stderr, `nacre: ${note}\n`);
}
