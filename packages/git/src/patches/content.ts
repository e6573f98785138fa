import { parseBinaryLine, splitLines } from "@x/diff";
import { type Budget, decode, encode, type Task, turn } from "@x/kernel";
import { refusal } from "../failure.ts";
import { applyDelta, inflate } from "../repository/compression.ts";
import { idOf } from "../repository/objects.ts";
import type { FilePatch, Hunk } from "./read.ts";

export interface Leniency {
  /** A hunk with no context need not be at an end of the file. */
  readonly zeroContext: boolean;
  readonly ignoreSpace: boolean;
}

/** The content after a patch. Context must match exactly, but may have moved. */
export function* patchContent(
  patch: FilePatch,
  content: Uint8Array,
  leniency: Leniency,
  budget: Budget,
): Task<Uint8Array> {
  const path = (patch.old.path ?? patch.now.path)!;
  if (patch.isBinary) return yield* patchBinary(patch, path, content, budget);
  let lines = splitLines(decode(content));
  /** Lines that an earlier hunk made cannot be matched again. */
  let patched = lines.map(() => false);
  for (const hunk of patch.hunks) {
    const place = yield* locate(hunk, lines, patched, leniency, budget);
    if (place === undefined)
      throw refusal(`patch failed: ${path}:${hunk.oldStart}\nerror: ${path}: patch does not apply`);
    let end = place;
    const replacement = hunk.lines.flatMap((line) => {
      const old = line[0] === "+" ? undefined : lines[end++];
      return line[0] === "-" ? [] : [old ?? line.slice(1)];
    });
    lines = [...lines.slice(0, place), ...replacement, ...lines.slice(end)];
    patched = [...patched.slice(0, place), ...replacement.map(() => true), ...patched.slice(end)];
    if (budget.tick(lines.length >> 4)) yield turn;
  }
  return encode(lines.join(""));
}

function* locate(
  hunk: Hunk,
  lines: readonly string[],
  patched: readonly boolean[],
  { zeroContext, ignoreSpace }: Leniency,
  budget: Budget,
): Task<number | undefined> {
  const key = (line: string): string => (ignoreSpace ? line.replace(/[ \t\r\n]+/g, " ").trimEnd() : line);
  const wanted = hunk.lines.filter((line) => line[0] !== "+").map((line) => key(line.slice(1)));
  const last = lines.length - wanted.length;
  const isAtStart = hunk.oldStart === 0 || (hunk.oldStart === 1 && !zeroContext);
  const isAtEnd = !zeroContext && hunk.lines.at(-1)![0] !== " ";
  const expected = Math.max(0, Math.min(last, hunk.newStart - 1));
  for (let distance = 0; distance <= last; distance++) {
    for (const place of [expected + distance, expected - distance]) {
      if (place < 0 || place > last || (isAtStart && place > 0) || (isAtEnd && place < last)) continue;
      const mismatch = wanted.findIndex(
        (line, offset) => patched[place + offset] || key(lines[place + offset]!) !== line,
      );
      if (mismatch < 0) return place;
      if (budget.tick(1 + (mismatch >> 3))) yield turn;
    }
  }
  return undefined;
}

function* patchBinary({ old, now }: FilePatch, path: string, content: Uint8Array, budget: Budget): Task<Uint8Array> {
  const fail = (problem: string): never => {
    throw refusal(`${problem}\nerror: ${path}: patch does not apply`);
  };
  const hunk = now.binary ?? fail(`cannot apply binary patch to '${path}' without full index line`);
  if (old.path && old.id !== idOf("blob", content))
    fail(`the patch applies to '${path}' (${old.id}), which does not match the current contents.`);
  const data = yield* inflate(Uint8Array.from(hunk.lines.flatMap(parseBinaryLine)), budget, hunk.size);
  const result = hunk.isDelta ? applyDelta(content, data, budget) : data;
  if (now.path && now.id !== idOf("blob", result)) fail(`binary patch to '${path}' creates incorrect result`);
  return result;
}
