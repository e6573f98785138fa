import type { PatchBody } from "@x/diff";
import { decode, noBytes, type Task } from "@x/kernel";
import type { Entry } from "../compare/entry.ts";
import { escapeControls } from "../listing.ts";
import { type Edit, formatPatch, hunksOf, maxComparedBytes } from "./patch.ts";

const sampleBytes = 8000;
/** Tabs, line ends, form feeds and escapes are at home in text. */
const foreignToText = /[\0-\x08\x0e-\x1a\x1c-\x1f\x7f]/g;
/** bash runs the first lines of a file whatever follows them, so a file that starts as text is shown as text. */
const startOfText = /^(#!|(?!%PDF-|!<arch>)[\t -~]{8,}\r?\n)/;
const encodingsByMark = new Map([
  ["255,254", "utf-16le"],
  ["254,255", "utf-16be"],
]);
const bareLineFeed = /(?<!\r)\n/;

/** One file's patch for a person to read, and not for `git apply`. */
export function* displayEdit(edit: Edit, root: string): Task<string> {
  return escapeControls(
    yield* formatPatch([edit], root, function* (old, now) {
      return { body: yield* compareForReader(old, now) };
    }),
  );
}

function* compareForReader(old: Entry | undefined, now: Entry | undefined): Task<PatchBody> {
  const entries = [old, now].filter((entry) => entry !== undefined);
  const sized = (what: string): PatchBody => ({
    kind: "note",
    note: `${what}: ${entries.map(({ size }) => size.toLocaleString("en")).join(" -> ")} bytes`,
  });
  if (entries.some(({ size }) => size > maxComparedBytes)) return sized("Too large to show");
  const before = asText(old ? yield* old.read() : noBytes);
  const after = asText(now ? yield* now.read() : noBytes);
  if (after === undefined || (before === undefined && !now)) return sized("Binary file");
  const texts = [before ?? "[binary content]\n", after] as const;
  // Where every line ends as on Windows, to mark each would hide the marks that matter.
  const [left, right] = texts.some((text) => bareLineFeed.test(text))
    ? texts
    : texts.map((text) => text.replaceAll("\r\n", "\n"));
  const hunks = yield* hunksOf(left, right);
  if (hunks !== "") return { kind: "hunks", hunks };
  return { kind: "note", note: old && now ? "Only the encoding has changed" : "Empty file" };
}

/** `undefined` for a real binary. Text need not be UTF-8, and may have a stray control character. */
function asText(bytes: Uint8Array): string | undefined {
  const sample = decode(bytes.subarray(0, sampleBytes));
  const foreign = sample.match(foreignToText)?.length ?? 0;
  const isStray = foreign <= Math.max(sample.length / 50, Math.min(4, sample.length / 6));
  if (isStray || startOfText.test(sample)) return decode(bytes);
  const encoding = encodingsByMark.get(bytes.subarray(0, 2).join());
  return encoding && new TextDecoder(encoding).decode(bytes);
}
