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

/** Rules that keep what the block-list names, and all under it, from being read or written. */
export function blocklistRules(root: string, blocklist: readonly string[] = defaultBlocklist): Rule[] {
  return blocklist.flatMap((pattern) =>
    (["read", "write"] as const).map((access) => ({
      action: "deny" as const,
      reason: `${pattern} is on the block-list`,
      match: { kind: "path" as const, access, glob: globUnder(root, `${relativeGlob(pattern)}/**`) },
    })),
  );
}
