import { attempt, type Process, parentOf, SystemError, type Task, turn } from "@x/kernel";

/** Which names of a path have to exist. */
export type Existence = "all" | "parents" | "none";

/** Paths without a loop can need more links than the kernel follows at once. */
const maxLinks = 1000;

/** The absolute path with no `.` or `..`, and with no links unless they are kept. Throws a `SystemError`. */
export function* canonicalPath(process: Process, path: string, existence: Existence, keepLinks = false): Task<string> {
  if (path === "") throw new SystemError("ENOENT");
  const { files, budget } = process;
  if (!path.startsWith("/") && !(yield* files.probe(process.cwd))) throw new SystemError("ENOENT");
  const pending = path.split("/").reverse();
  const followed = new Set<string>();
  let resolved = path.startsWith("/") ? "/" : process.cwd;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (budget.tick(4 + (pending.length >> 2))) yield turn;
    if (name === "..") resolved = parentOf(resolved);
    if (name === "" || name === "." || name === "..") continue;
    const next = resolved === "/" ? `/${name}` : `${resolved}/${name}`;
    const target = keepLinks ? undefined : yield* attempt(files.readLink(next));
    if (typeof target === "string") {
      const state = `${next}\0${pending.join("/")}`;
      if (!followed.has(state) && followed.size < maxLinks) {
        followed.add(state);
        pending.push(...target.split("/").reverse());
        if (target.startsWith("/")) resolved = "/";
        continue;
      }
      if (existence !== "none") throw new SystemError("ELOOP");
    }
    resolved = next;
    if (existence === "none") continue;
    const isLast = pending.every((rest) => rest === "");
    const stat = yield* attempt(files.stat(pending.length > 0 ? `${next}/` : next));
    const mayBeMissing = existence === "parents" && (isLast || (keepLinks && !pending.includes("..")));
    if (stat instanceof SystemError && !(stat.code === "ENOENT" && mayBeMissing)) throw stat;
  }
  return resolved;
}
