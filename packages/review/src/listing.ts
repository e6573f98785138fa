import { gitDirectoryControlledBy } from "@x/fs/internal";
import { hasRawBytes } from "@x/kernel";
import type { Change, ChangeSet } from "./change-set.ts";

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A script must not be able to hide text from the reviewer by moving the cursor, turning it round or spelling it with
 * characters that leave no mark. A byte that is not UTF-8 is shown by its value.
 */
export function escapeControls(text: string): string {
  const invisible = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\p{Surrogate}]/gu;
  return text.replace(invisible, (character) => {
    const code = character.codePointAt(0)!;
    const digits = code.toString(16).toUpperCase().padStart(4, "0");
    return hasRawBytes(character) ? `<${digits.slice(2)}>` : `<U+${digits}>`;
  });
}

/** A path from `root`, on one line. */
export function spellPath(path: string, root: string): string {
  return escapeControls(path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path).replaceAll("\n", "\\n");
}

export function describeChange({ kind, path, from, before, after, conflict }: Change, root: string): string {
  const spell = (name: string): string => spellPath(name, root);
  const slash = (after ?? before)!.type === "directory" ? "/" : "";
  const modes =
    before && after && before.type === after.type && before.mode !== after.mode
      ? ` (${before.mode.toString(8)} -> ${after.mode.toString(8)})`
      : "";
  const warning = conflict ? " (changed on disk since it was read)" : "";
  return `${kind.padEnd(8)} ${from === undefined ? "" : `${spell(from)} -> `}${spell(path)}${slash}${modes}${warning}`;
}

/** The changes under a `.git` that can make git run something, whose content a reviewer must therefore see. */
export function gitControls({ git }: ChangeSet): Change[] {
  return git.filter(({ path, after }) => {
    if (after?.type !== "file") return after?.type === "symlink";
    return path.endsWith("/git-rebase-todo") || (!!gitDirectoryControlledBy(path) && !path.endsWith(".sample"));
  });
}

export function listChanges({ files, git, root }: ChangeSet): string {
  return [...files, ...git].map((change) => `${describeChange(change, root)}\n`).join("");
}
