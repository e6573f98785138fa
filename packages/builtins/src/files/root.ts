import type { Task } from "@x/kernel";
import { quoteName } from "@x/utility";
import { isSameFile } from "./names.ts";
import type { Reporter } from "./reporter.ts";

/** The check behind `--preserve-root`: reports a path that leads to `/`, and tells whether it did. */
export function* refuseRoot(reporter: Reporter, path: string, follow: boolean): Task<boolean> {
  const { files } = reporter.process;
  if (!isSameFile(yield* files.probe(path, follow), yield* files.probe("/"))) return false;
  const name = path === "/" ? "'/'" : `${quoteName(path)} (same as '/')`;
  yield* reporter.fail(`it is dangerous to operate recursively on ${name}`);
  yield* reporter.fail("use --no-preserve-root to override this failsafe");
  return true;
}
