import type { ApplyError, Shell } from "@x/shell";

/** A shell tells of its jobs by refusing to `apply`. No set of changes has this id, so nothing is ever applied. */
export function hasJobs(shell: Shell): Promise<boolean> {
  return shell.apply({ id: "none" }).then(
    () => false,
    ({ code }: ApplyError) => code === "busy",
  );
}
