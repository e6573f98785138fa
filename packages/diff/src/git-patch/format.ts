import { formatLiteral } from "./binary.ts";
import { quotePath } from "./quoting.ts";

interface PatchSide {
  readonly path: string;
  /** As git has it, such as `0o100644`. */
  readonly mode: number;
}

/** How a file's content has changed. */
export type PatchBody =
  | { readonly kind: "hunks"; readonly hunks: string }
  /** Without `contents` the patch cannot be applied. They are the new and, to go backwards, the old. */
  | { readonly kind: "binary"; readonly contents?: readonly Uint8Array[] | undefined }
  /** A line for a reader, in place of the content. */
  | { readonly kind: "note"; readonly note: string };

export interface FileChange {
  /** At least one side is there. */
  readonly old: PatchSide | undefined;
  readonly now: PatchSide | undefined;
  readonly move?: "rename" | "copy" | undefined;
  /** Of a move, in percent. */
  readonly similarity?: number | undefined;
  /** Those of the two blobs, as they are to be shown. */
  readonly ids?: readonly string[] | undefined;
  readonly body?: PatchBody | undefined;
}

export interface PatchStyle {
  readonly prefixes?: readonly string[];
  readonly quote?: (path: string) => string;
}

/** One file's part of a patch in git's format. It is empty if there is nothing to tell. */
export function formatGitPatch(
  change: FileChange,
  { prefixes = ["a/", "b/"], quote = quotePath }: PatchStyle = {},
): string {
  const { old, now, ids, body } = change;
  const names = [old ?? now!, now ?? old!].map(({ path }, side) => quote(prefixes[side] + path.replace(/^\//, "")));
  const notes = formatNotes(change, quote);
  const content = body ? formatBody(body, [old ? names[0]! : "/dev/null", now ? names[1]! : "/dev/null"]) : "";
  if (notes === "" && content === "") return "";
  const index = ids ? `index ${ids.join("..")}${old?.mode === now?.mode ? ` ${modeOf(old!)}` : ""}\n` : "";
  return `diff --git ${names.join(" ")}\n${notes}${index}${content}`;
}

function modeOf({ mode }: PatchSide): string {
  return mode.toString(8).padStart(6, "0");
}

function formatNotes({ old, now, move, similarity }: FileChange, quote: (path: string) => string): string {
  if (!old) return `new file mode ${modeOf(now!)}\n`;
  if (!now) return `deleted file mode ${modeOf(old)}\n`;
  let notes = old.mode === now.mode ? "" : `old mode ${modeOf(old)}\nnew mode ${modeOf(now)}\n`;
  if (similarity !== undefined) notes += `similarity index ${similarity}%\n`;
  return move ? `${notes}${move} from ${quote(old.path)}\n${move} to ${quote(now.path)}\n` : notes;
}

function formatBody(body: PatchBody, labels: readonly string[]): string {
  if (body.kind === "note") return `${body.note}\n`;
  if (body.kind === "binary") {
    const literals = body.contents?.map(formatLiteral).join("");
    return literals ? `GIT binary patch\n${literals}` : `Binary files ${labels.join(" and ")} differ\n`;
  }
  // A tab shows where a name with a space ends.
  const [from, to] = labels.map((label) => (label.includes(" ") ? `${label}\t` : label));
  return body.hunks && `--- ${from}\n+++ ${to}\n${body.hunks}`;
}
