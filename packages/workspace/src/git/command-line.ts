import { normalizePath } from "@x/kernel";

/** Passes over git's own options, and gives the subcommand, its arguments and the directory that it runs in. */
export function readGitArguments(
  words: readonly string[],
  cwd = "/",
): { subcommand?: string; args: string[]; directory: string } {
  const rest = [...words];
  let directory = cwd;
  while (rest[0]?.startsWith("-")) {
    const [option, value = "."] = rest.splice(0, /^-[cC]$/.test(rest[0]) ? 2 : 1);
    if (option === "-C") directory = normalizePath(value, directory);
  }
  return { subcommand: rest.shift(), args: rest, directory };
}
