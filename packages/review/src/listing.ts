import { gitDirectoryControlledBy } from "@x/fs";
import type { Change, ChangeSet } from "./change-set.ts";

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A script must not be able to hide a line from the reviewer by moving the cursor or turning the text round. */
export function escapeControls(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `<U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}

export function describeChange({ kind, path, from, before, after, conflict }: Change, root: string): string {
  const spell = (name: string): string =>
    escapeControls(name.startsWith(`${root}/`) ? name.slice(root.length + 1) : name).replaceAll("\n", "\\n");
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
