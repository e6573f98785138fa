import { counted, escapeControls } from "@x/review/listing";
import type { ApplyError, Shell } from "@x/shell";
import type { Workspace } from "@x/workspace";
import { Failure } from "../failure.ts";
import { type FlagValues, toggle } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { tell } from "../output.ts";
import type { WorkspaceFlags } from "../workspace/flags.ts";

export const reviewFlags = {
  diff: toggle(["--diff"], "print the changes as a patch, after the script's output"),
  apply: toggle(["--apply"], "write the changes to the disk if the script succeeds"),
};

export function refuseReviewClashes({
  diff,
  apply,
  write,
  readOnly,
  virtual,
  mount,
}: FlagValues<typeof reviewFlags> & WorkspaceFlags): void {
  if (!diff && !apply) return;
  const flag = apply ? "--apply" : "--diff";
  if (write || readOnly)
    throw new Failure(`${flag} cannot go with ${write ? "--write" : "--read-only"}, which leaves no change pending`);
  if (apply && virtual !== undefined && mount.length === 0)
    throw new Failure("--apply cannot go with --virtual, which has no disk to write to");
}

/** A saved session or a mount can send writes straight to the disk too, and a review of none would mislead. */
export function requireStaging({ diff, apply }: FlagValues<typeof reviewFlags>, { layout }: Workspace): void {
  const project = layout.mounts.find(({ point }) => point === layout.project);
  if ((diff || apply) && project?.writes === "direct")
    throw new Failure(
      `${apply ? "--apply" : "--diff"}: writes to ${project.point} go straight to the disk, which leaves no change pending`,
    );
}

/** What would work instead, by the code of an `ApplyError`. */
type Remedies = Partial<Record<ApplyError["code"], string>>;

const remedies: Remedies = {
  conflict:
    "; nacre apply --force overwrites them, --discard PATH keeps the disk's, and nacre apply PATH writes others",
  outdated: "; read nacre diff, and apply again",
  "unknown-path": "; nacre diff --list names those that there are",
};

/** Gives a handler that words an `ApplyError` as a failure. */
export function refusing(advice: Remedies): (error: ApplyError) => never {
  return (error) => {
    throw error.name === "ApplyError"
      ? new Failure(escapeControls(error.message) + (advice[error.code] ?? ""), 1)
      : error;
  };
}

/** Says how many changes were applied, or why none was. There is a remedy only if they are kept. */
export async function reportApplied(applying: Promise<number>, isKept: boolean, launch: Launch): Promise<void> {
  const count = await applying.catch(refusing(isKept ? remedies : {}));
  await tell(launch, `applied ${counted(count, "change")}`);
}

export function applyChanges(workspace: Workspace, id: string | undefined, launch: Launch): Promise<void> {
  const applying = workspace.apply({ id }).then(({ files, git }) => files.length + git.length);
  return reportApplied(applying, workspace.session !== undefined, launch);
}

/** Jobs end with the program, and must have ended before their changes are looked at. */
export async function endJobs(shell: Shell, launch: Launch): Promise<void> {
  const jobs = shell.countJobs();
  shell.dispose();
  if (jobs > 0) await tell(launch, `ended ${counted(jobs, "job")} still running; use \`wait\` to let jobs finish`);
}

/** Applies what a script has left pending, or says what has become of it. */
export async function conclude(
  workspace: Workspace,
  { apply, diff }: FlagValues<typeof reviewFlags>,
  exitCode: number,
  launch: Launch,
): Promise<void> {
  if (apply && exitCode === 0) return applyChanges(workspace, undefined, launch);
  const count = diff && !apply ? 0 : await workspace.countChanges();
  if (count === 0) return;
  const changes = `${counted(count, "change")} ${count === 1 ? "was" : "were"}`;
  let note = `${changes} not saved; use --diff to see, or --apply to write`;
  if (workspace.session) note = `${counted(count, "change")} pending; give this --session to nacre diff or nacre apply`;
  if (apply) note = `${changes} not applied, because the script failed`;
  await tell(launch, note);
}
