import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { unifiedDiff } from "@x/diff";
import {
  attempt,
  Budget,
  decode,
  defaultLimits,
  encode,
  hasRawBytes,
  noBytes,
  SystemError,
  type Task,
} from "@x/kernel";
import type { Entry } from "../compare/entry.ts";
import { formatBinaryLiteral } from "./binary.ts";
import { quotePath } from "./quote-path.ts";

export interface Edit {
  readonly path: string;
  readonly from?: string;
  readonly before: Entry | undefined;
  readonly after: Entry | undefined;
}

/** One side of a file's patch. */
interface Side {
  readonly name: string;
  readonly entry: Entry;
  readonly mode: string;
}

export function* formatPatch(edits: readonly Edit[], root: string): Task<string> {
  const sideOf = (path: string, entry: Entry | undefined): Side | undefined => {
    if (entry?.type !== "file" && entry?.type !== "symlink") return undefined;
    const fileMode = entry.mode & 0o100 ? "100755" : "100644";
    return {
      name: path.slice(root === "/" ? 1 : root.length + 1),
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
      const text = left || right ? yield* attempt(formatFile(left, right)) : "";
      if (text instanceof SystemError) throw new Error(`cannot show the change to ${path}: ${text.message}`);
      patch += text;
    }
  }
  return patch;
}

function* formatFile(old: Side | undefined, current: Side | undefined): Task<string> {
  const oldName = quotePath(`a/${(old ?? current)!.name}`);
  const newName = quotePath(`b/${(current ?? old)!.name}`);
  const heading = `diff --git ${oldName} ${newName}\n`;
  const notes = formatNotes(old, current);
  if (old?.entry.hash === current?.entry.hash) return notes && heading + notes;

  const before = old ? yield* old.entry.read() : noBytes;
  const after = current ? yield* current.entry.read() : noBytes;
  const [beforeText, afterText] = [textOf(before), textOf(after)];
  const isText = beforeText !== undefined && afterText !== undefined;
  // git applies a binary patch only to content whose whole name it is told.
  const length = isText ? 7 : 40;
  const range = `${blobName(old && before).slice(0, length)}..${blobName(current && after).slice(0, length)}`;
  const header = `${heading}${notes}index ${range}${old?.mode === current?.mode ? ` ${old!.mode}` : ""}\n`;
  if (!isText) return `${header}GIT binary patch\n${formatBinaryLiteral(after)}${formatBinaryLiteral(before)}`;

  const hunks = yield* unifiedDiff(
    beforeText,
    afterText,
    new Budget({ ...defaultLimits, timeoutMs: Infinity, maxSteps: Number.MAX_SAFE_INTEGER }),
  );
  if (hunks === "") return header;
  return `${header}--- ${old ? label(oldName) : "/dev/null"}\n+++ ${current ? label(newName) : "/dev/null"}\n${hunks}`;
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

function blobName(bytes: Uint8Array | undefined): string {
  return bytes
    ? bytesToHex(
        sha1
          .create()
          .update(encode(`blob ${bytes.length}\0`))
          .update(bytes)
          .digest(),
      )
    : "0".repeat(40);
}

/** A tab shows where a name with a space ends. */
function label(name: string): string {
  return name.includes(" ") ? `${name}\t` : name;
}
