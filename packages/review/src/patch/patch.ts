import { sha1 } from "@x/codecs";
import { unifiedDiff } from "@x/diff";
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
import { formatBinaryLiteral } from "./binary.ts";
import { quotePath } from "./quote-path.ts";

export interface Edit {
  readonly path: string;
  readonly from?: string;
  readonly before: Entry | undefined;
  readonly after: Entry | undefined;
}

/** One side of a file's patch. */
export interface Side {
  readonly name: string;
  readonly entry: Entry;
  readonly mode: string;
}

/** What stands in a file's patch after the lines that give its names and modes. */
export type BodyWriter = (old: Side | undefined, current: Side | undefined) => Task<string>;

/** A file's old content is read only up to this size. `git apply` does not need it, except to go backwards. */
export const maxComparedBytes = 16 * 2 ** 20;

export function* formatPatch(
  edits: readonly Edit[],
  root: string,
  formatBody: BodyWriter = formatForGit,
): Task<string> {
  const sideOf = (path: string, entry: Entry | undefined): Side | undefined => {
    if (entry?.type !== "file" && entry?.type !== "symlink") return undefined;
    const fileMode = entry.mode & 0o100 ? "100755" : "100644";
    return {
      name: path.slice(root === "/" || !isWithin(path, root) ? 1 : root.length + 1),
      entry,
      mode: entry.type === "symlink" ? "120000" : fileMode,
    };
  };
  let patch = "";
  for (const { path, from = path, before, after } of edits) {
    const [old, current] = [sideOf(from, before), sideOf(path, after)];
    const retyped = old && current && old.entry.type !== current.entry.type;
    for (const [left, right] of retyped
      ? [
          [old, undefined],
          [undefined, current],
        ]
      : [[old, current]]) {
      const text = left || right ? yield* attempt(formatFile(left, right, formatBody)) : "";
      if (text instanceof SystemError) throw new Error(`cannot show the change to ${path}: ${text.message}`);
      patch += text;
    }
  }
  return patch;
}

function* formatFile(old: Side | undefined, current: Side | undefined, formatBody: BodyWriter): Task<string> {
  const heading = `diff --git ${quotePath(`a/${(old ?? current)!.name}`)} ${quotePath(`b/${(current ?? old)!.name}`)}\n`;
  const notes = formatNotes(old, current);
  if (old?.entry.hash === current?.entry.hash) return notes && heading + notes;
  return heading + notes + (yield* formatBody(old, current));
}

function* formatForGit(old: Side | undefined, current: Side | undefined): Task<string> {
  const before = !old ? noBytes : old.entry.size > maxComparedBytes ? undefined : yield* old.entry.read();
  const after = current ? yield* current.entry.read() : noBytes;
  const [beforeText, afterText] = [before && textOf(before), textOf(after)];
  const isText = beforeText !== undefined && afterText !== undefined;
  // git applies a binary patch only to content whose whole name it is told.
  const names = [yield* blobName(old?.entry, before), yield* blobName(current?.entry, after)];
  const range = names.map((name) => name.slice(0, isText ? 7 : 40)).join("..");
  const header = `index ${range}${old?.mode === current?.mode ? ` ${old!.mode}` : ""}\n`;
  if (isText) return header + (yield* formatHunks(old, current, beforeText, afterText));
  return `${header}GIT binary patch\n${formatBinaryLiteral(after)}${before ? formatBinaryLiteral(before) : ""}`;
}

/** The lines that name the two sides, and the hunks. It is empty if the texts are equal. */
export function* formatHunks(
  old: Side | undefined,
  current: Side | undefined,
  before: string,
  after: string,
): Task<string> {
  const budget = new Budget({ ...defaultLimits, timeoutMs: Infinity, maxSteps: Number.MAX_SAFE_INTEGER });
  const hunks = yield* unifiedDiff(before, after, budget);
  return hunks && `--- ${label("a", old)}\n+++ ${label("b", current)}\n${hunks}`;
}

function formatNotes(old: Side | undefined, current: Side | undefined): string {
  if (!old) return `new file mode ${current!.mode}\n`;
  if (!current) return `deleted file mode ${old.mode}\n`;
  const modes = old.mode === current.mode ? "" : `old mode ${old.mode}\nnew mode ${current.mode}\n`;
  if (old.name === current.name) return modes;
  const similarity = old.entry.hash === current.entry.hash ? "similarity index 100%\n" : "";
  return `${modes}${similarity}rename from ${quotePath(old.name)}\nrename to ${quotePath(current.name)}\n`;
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

/** A tab shows where a name with a space ends. */
function label(prefix: string, side: Side | undefined): string {
  const name = side ? quotePath(`${prefix}/${side.name}`) : "/dev/null";
  return name.includes(" ") ? `${name}\t` : name;
}
