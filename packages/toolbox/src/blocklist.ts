import { nameOf } from "@x/kernel";
import type { Rule } from "@x/permit";

export const defaultBlocklist: readonly string[] = [".env", ".env.*", "*.pem", "*.key", "*.p12", "*.pfx"];

/** As in `.gitignore`: a pattern with no slash inside matches at any depth, and one with a slash from the root. */
export function relativeGlob(pattern: string): string {
  const glob = pattern.replace(/\/+$/, "");
  if (/^(!|\.?$)|(^|\/)\.\.(\/|$)/.test(glob))
    throw new TypeError(
      `the block-list cannot hold ${JSON.stringify(pattern)}; give a glob within the project, with no "!"`,
    );
  return glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`;
}

/** The glob, in a permit's syntax, for exactly this directory and all under it. */
export function globUnder(directory: string, rest = "**"): string {
  return `${directory.replace(/[\\*?[\]{}()]/g, "\\$&").replace(/\/$/, "")}/${rest}`;
}

/**
 * Rules that keep what the block-list names, and all under it, from being read or written. A file that has one of the
 * `unblocked` names is excepted, unless it lies in a directory that is blocked.
 */
export function blocklistRules(
  root: string,
  blocklist: readonly string[] = defaultBlocklist,
  unblocked: readonly string[] = [],
): Rule[] {
  const when = (path: string): boolean => !unblocked.includes(nameOf(path));
  return blocklist.flatMap((pattern) => {
    const glob = globUnder(root, relativeGlob(pattern));
    const places = unblocked.length === 0 ? [{ glob: `${glob}/**` }] : [{ glob, when }, { glob: `${glob}/*/**` }];
    return (["read", "write"] as const).flatMap((access) =>
      places.map(
        (place): Rule => ({
          action: "deny",
          reason: `${pattern} is on the block-list`,
          match: { kind: "path", access, ...place },
        }),
      ),
    );
  });
}
