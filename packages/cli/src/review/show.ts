import type { Change, ChangeSet } from "@x/shell";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A script must not be able to hide a line from the reviewer by moving the cursor or turning the text round. */
export function visible(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `<U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}

function describeChange({ kind, path, from, before, after, conflict }: Change, root: string): string {
  const spell = (name: string): string =>
    visible(name.startsWith(`${root}/`) ? name.slice(root.length + 1) : name).replaceAll("\n", "\\n");
  const slash = (after ?? before)!.type === "directory" ? "/" : "";
  const modes =
    before && after && before.type === after.type && before.mode !== after.mode
      ? ` (${before.mode.toString(8)} -> ${after.mode.toString(8)})`
      : "";
  const warning = conflict ? " (changed on disk since it was read)" : "";
  return `${kind.padEnd(8)} ${from === undefined ? "" : `${spell(from)} -> `}${spell(path)}${slash}${modes}${warning}`;
}

export function listChanges({ files, git, root }: ChangeSet): string {
  return [...files, ...git].map((change) => `${describeChange(change, root)}\n`).join("");
}

/** The patch goes to stdout, where `git apply` can take it, and what a patch cannot say goes to stderr. */
export async function showPatch(changes: ChangeSet, { streams }: Launch): Promise<void> {
  const patch = await changes.patch();
  await write(streams.stdout, "isTTY" in streams.stdout && streams.stdout.isTTY ? coloured(visible(patch)) : patch);
  const notes = [...changes.files.filter((change) => change.conflict), ...leftOut(changes)].map(
    (change) => `${change.conflict ? "conflict" : "not in the patch"}: ${describeChange(change, changes.root)}`,
  );
  if (changes.git.length > 0) notes.push(`not in the patch: ${counted(changes.git.length, "change")} under .git`);
  if (notes.length > 0) await write(streams.stderr, notes.map((note) => `nacre: ${note}\n`).join(""));
}

const colours: Readonly<Record<string, number>> = { "+": 32, "-": 31, "@": 36, d: 1 };

function coloured(patch: string): string {
  if (process.env.NO_COLOR || process.env.TERM === "dumb") return patch;
  return patch.replace(/^(?:[-+]|@@|diff ).*/gm, (line) => `\x1b[${colours[line[0]!]}m${line}\x1b[0m`);
}

function leftOut({ files }: ChangeSet): Change[] {
  const parents = new Set(
    files.flatMap(({ path, from = path }) => [path, from]).map((path) => path.slice(0, path.lastIndexOf("/"))),
  );
  return files.filter(({ kind, path, before, after, conflict }) => {
    const { type } = (after ?? before)!;
    if (conflict || type === "symlink") return false;
    if (type !== "file") return kind === "mode" || !parents.has(path);
    const changedBits = before && after && before.type === "file" ? before.mode ^ after.mode : 0;
    return changedBits !== 0 && (changedBits & ~0o111 || !(changedBits & 0o100));
  });
}

export async function toJson(changes: ChangeSet): Promise<object> {
  const { id, root, files, git } = changes;
  return { id, root, files, git, patch: await changes.patch() };
}
