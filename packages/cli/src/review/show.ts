import { counted, describeChange, escapeControls, gitControls } from "@x/review/listing";
import type { Change, ChangeSet } from "@x/shell";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";

/** The patch goes to stdout, where `git apply` can take it, and what a patch cannot say goes to stderr. */
export async function showPatch(changes: ChangeSet, { streams }: Launch): Promise<void> {
  const patch = await changes.patch();
  await write(
    streams.stdout,
    "isTTY" in streams.stdout && streams.stdout.isTTY ? coloured(escapeControls(patch)) : patch,
  );
  const notes = [...changes.files.filter((change) => change.conflict), ...leftOut(changes)].map(
    (change) => `${change.conflict ? "conflict" : "not in the patch"}: ${describeChange(change, changes.root)}`,
  );
  if (changes.git.length > 0) notes.push(`not in the patch: ${counted(changes.git.length, "change")} under .git`);
  const controls = await changes.patch(gitControls(changes));
  if (controls) notes.push(`of those, these tell git what to run:\n${escapeControls(controls).trimEnd()}`);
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
