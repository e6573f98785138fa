import { decode, noBytes, type Task } from "@x/kernel";
import { escapeControls } from "../listing.ts";
import { type Edit, formatHunks, formatPatch, maxComparedBytes, type Side } from "./patch.ts";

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
  return escapeControls(yield* formatPatch([edit], root, displayBody));
}

function* displayBody(old: Side | undefined, current: Side | undefined): Task<string> {
  // Node takes 10 ms to load what it knows of locales.
  const sizes = (): string =>
    [old, current].flatMap((side) => (side ? side.entry.size.toLocaleString("en") : [])).join(" -> ");
  if ([old, current].some((side) => side && side.entry.size > maxComparedBytes))
    return `Too large to show: ${sizes()} bytes\n`;
  const before = asText(old ? yield* old.entry.read() : noBytes);
  const after = asText(current ? yield* current.entry.read() : noBytes);
  if (after === undefined || (before === undefined && !current)) return `Binary file: ${sizes()} bytes\n`;
  const texts = [before ?? "[binary content]\n", after] as const;
  // Where every line ends as on Windows, to mark each would hide the marks that matter.
  const [left, right] = texts.some((text) => bareLineFeed.test(text))
    ? texts
    : texts.map((text) => text.replaceAll("\r\n", "\n"));
  const hunks = yield* formatHunks(old, current, left, right);
  return hunks || (old && current ? "Only the encoding has changed\n" : "Empty file\n");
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
