import { Budget, isWithin, nameOf } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { globForPath, type Rule } from "@x/permit";
import { directoriesAbove } from "../paths.ts";

export const defaultBlocklist: readonly string[] = [
  ...[".env", ".env.*", ".env~", "*.env", ".envrc", ".envrc.*", ".netrc"],
  ...["*.pem", "*.key", "*.p12", "*.pfx"],
  ...["id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "ssh_host_*_key", "**/.ssh/*"],
];

const isListedReason = " is on the block-list";

/** The default patterns leave out templates, what is public of SSH's, and source files that are named after keys. */
const harmless = [
  /^\.env(rc)?(\..+)?\.(example|sample|template|tmpl|dist)$/,
  /^(.+\.)?\.?(example|sample|template)\.env$/,
  /^((?!\.env).+\.pub|config|known_hosts|authorized_keys)$/,
  /^id_.+\.(c|h|cpp|go|java|js|ts|py|rb|rs|sh|md)$/,
];

/** As in `.gitignore`: a pattern with no slash inside matches at any depth, and one with a slash from the root. */
export function relativeGlob(pattern: string): string {
  const glob = pattern.replace(/\/+$/, "");
  if (/^(!|\.?$)|(^|\/)\.\.(\/|$)/.test(glob))
    throw new TypeError(
      `the block-list cannot hold ${JSON.stringify(pattern)}; give a glob within the project, with no "!"`,
    );
  return glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`;
}

/** The glob, in a permit's syntax, for what `rest` matches under exactly this directory. */
export function globUnder(directory: string, rest = "**"): string {
  return `${globForPath(directory).replace(/\/$/, "")}/${rest}`;
}

/** Tells whether a path under `root` is just what one of these patterns names. */
export function matcherOf(root: string, patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.map((pattern) => compileGlob(relativeGlob(pattern), { pathname: true }));
  return (path) => {
    const budget = new Budget();
    return (
      isWithin(path, root) && globs.some((glob) => glob.matches(path.slice(root.length).replace(/^\//, ""), budget))
    );
  };
}

/**
 * Rules that keep what the block-list names, and all under it, from being read or written. What `unblocked` names is
 * excepted, with all under it. In a blocked directory a bare name excepts nothing, so it takes a glob with a slash.
 */
export function blocklistRules(
  root: string,
  blocklist: readonly string[] = defaultBlocklist,
  unblocked: readonly string[] = [],
): Rule[] {
  const isUnblocked = matcherOf(root, unblocked);
  const isSingledOut = matcherOf(
    root,
    unblocked.filter((pattern) => /\/./.test(pattern)),
  );
  return blocklist.flatMap((pattern) => {
    const glob = globUnder(root, `${relativeGlob(pattern)}/**`);
    let isListed: ((path: string) => boolean) | undefined;
    const when = (path: string): boolean => {
      isListed ??= matcherOf(root, [pattern]);
      const way = [path, ...directoriesAbove(path)];
      const listed = way.findLastIndex(isListed);
      // Otherwise it is a link that would stand on the way to what is listed.
      if (listed < 0) return true;
      const isHarmless =
        listed === 0 && defaultBlocklist.includes(pattern) && harmless.some((name) => name.test(nameOf(path)));
      return !isHarmless && !way.slice(listed).some(isUnblocked) && !way.some(isSingledOut);
    };
    const reason = pattern + isListedReason;
    return denyAll(glob, reason, when);
  });
}

export function isBlocklistRule(rule: Rule | undefined): boolean {
  return rule?.reason?.endsWith(isListedReason) ?? false;
}

export function denyAll(glob: string, reason: string, when?: (path: string) => boolean): Rule[] {
  return (["read", "write"] as const).map((access) => ({
    action: "deny",
    reason,
    match: { kind: "path", access, glob, ...(when && { when }) },
  }));
}
