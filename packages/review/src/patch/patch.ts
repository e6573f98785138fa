import { sha1 } from "@x/codecs";
import { type FileChange, formatGitPatch, unifiedDiff } from "@x/diff";
import {
  attempt,
  Budget,
  decode,
  defaultLimits,
  encode,
  hasRawBytes,
  isWithin,
  just,
  noBytes,
  SystemError,
  type Task,
} from "@x/kernel";
import { type Entry, streamEntry } from "../compare/entry.ts";

export interface Edit {
  readonly path: string;
  readonly from?: string;
  readonly before: Entry | undefined;
  readonly after: Entry | undefined;
}

/** One side of a file's patch. */
interface Side {
  readonly path: string;
  readonly mode: number;
  readonly entry: Entry;
}

/** Tells how the content of a file has changed. */
export type ContentComparer = (
  old: Entry | undefined,
  now: Entry | undefined,
) => Task<Pick<FileChange, "ids" | "body">>;

/** A file's old content is read only up to this size. `git apply` does not need it, except to go backwards. */
export const maxComparedBytes = 16 * 2 ** 20;

export function* formatPatch(
  edits: readonly Edit[],
  root: string,
  compare: ContentComparer = compareForGit,
): Task<string> {
  const sideOf = (path: string, entry: Entry | undefined): Side | undefined => {
    if (entry?.type !== "file" && entry?.type !== "symlink") return undefined;
    const fileMode = entry.mode & 0o100 ? 0o100755 : 0o100644;
    return {
      path: path.slice(root === "/" || !isWithin(path, root) ? 1 : root.length + 1),
      mode: entry.type === "symlink" ? 0o120000 : fileMode,
      entry,
    };
  };
  let patch = "";
  for (const { path, from = path, before, after } of edits) {
    const text = yield* attempt(formatFile(sideOf(from, before), sideOf(path, after), compare));
    if (text instanceof SystemError) throw new Error(`cannot show the change to ${path}: ${text.message}`);
    patch += text;
  }
  return patch;
}

function* formatFile(old: Side | undefined, now: Side | undefined, compare: ContentComparer): Task<string> {
  if (!old && !now) return "";
  if (old && now && old.entry.type !== now.entry.type)
    return (yield* formatFile(old, undefined, compare)) + (yield* formatFile(undefined, now, compare));
  const move = old && now && old.path !== now.path ? "rename" : undefined;
  if (old?.entry.hash === now?.entry.hash) return formatGitPatch({ old, now, move, similarity: move && 100 });
  return formatGitPatch({ old, now, move, ...(yield* compare(old?.entry, now?.entry)) });
}

function* compareForGit(old: Entry | undefined, now: Entry | undefined): ReturnType<ContentComparer> {
  const before = !old ? noBytes : old.size > maxComparedBytes ? undefined : yield* old.read();
  const after = now ? yield* now.read() : noBytes;
  const [beforeText, afterText] = [before && textOf(before), textOf(after)];
  const ids = [yield* blobName(old, before), yield* blobName(now, after)];
  // git applies a binary patch only to content whose whole name it is told.
  if (beforeText === undefined || afterText === undefined)
    return { ids, body: { kind: "binary", contents: before ? [after, before] : [after] } };
  return {
    ids: ids.map((id) => id.slice(0, 7)),
    body: { kind: "hunks", hunks: yield* hunksOf(beforeText, afterText) },
  };
}

export function hunksOf(before: string, after: string): Task<string> {
  const budget = new Budget({ ...defaultLimits, timeoutMs: Infinity, maxSteps: Number.MAX_SAFE_INTEGER });
  return unifiedDiff(before, after, budget);
}

/** What is not UTF-8 counts as binary, so that a patch survives being handled as text. */
function textOf(bytes: Uint8Array): string | undefined {
  const text = bytes.includes(0) ? undefined : decode(bytes);
  return text === undefined || hasRawBytes(text) ? undefined : text;
}

function* blobName(entry: Entry | undefined, bytes: Uint8Array | undefined): Task<string> {
  if (!entry) return "0".repeat(40);
  const hasher = sha1().update(encode(`blob ${entry.size}\0`));
  if (bytes) hasher.update(bytes);
  else yield* streamEntry(entry, (chunk) => just(void hasher.update(chunk)));
  return hasher.hex();
}
