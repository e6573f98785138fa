import { type Budget, joinPath } from "@x/kernel";
import { compileGlob, hasGlobSyntax, unescapeGlob } from "@x/pattern";
import type { Disk } from "./scene.ts";

export const maxChoices = 5000;

/**
 * Every word that a pattern may become, itself included, or nothing if that is not certain. `onList` hears of each
 * directory that is read.
 */
export function matchesOf(
  pattern: string,
  cwd: string,
  disk: Disk,
  budget: Budget,
  onList: (directory: string) => void,
): string[] | undefined {
  const names = pattern.split("/");
  // Options of the shell decide what `**` and `.*` match, and its locale what `?` and brackets do.
  if (names.some((name) => /\*\*|[?[]|^\\?\.(?=.*\*)[\\.*]*$/.test(name))) return undefined;
  let found = [""];
  for (const [index, name] of names.entries()) {
    const slash = index < names.length - 1 ? "/" : "";
    const glob = hasGlobSyntax(name, false) ? compileGlob(name) : undefined;
    found = found.flatMap((head) => {
      if (!glob) return head + unescapeGlob(name) + slash;
      const directory = head.startsWith("/") ? head : joinPath(cwd, head);
      if (!disk.isDirectory(directory)) return [];
      onList(directory);
      const fits = (entry: string): boolean => (entry[0] !== "." || /^\\?\./.test(name)) && glob.matches(entry, budget);
      return disk.namesIn(directory).flatMap((entry) => (fits(entry) ? head + entry + slash : []));
    });
    if (found.length > maxChoices) return undefined;
  }
  // A name that is not UTF-8 cannot be spelt.
  return found.some((path) => path.includes("\ufffd")) ? undefined : [...found, unescapeGlob(pattern)];
}
