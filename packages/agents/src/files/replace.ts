import { counted, obstacleToEdit, type TextEdit } from "@x/utility";
import { countLines, endLine, offsetOfLine } from "../output/room.ts";
import type { FileCall } from "../tool.ts";
import { locate, readText } from "./text.ts";

export interface Replacement {
  readonly oldText: string;
  readonly newText: string;
  readonly all?: boolean | undefined;
}

/** Replaces text that occurs exactly once, or `all` of it, and keeps every other byte. Gives each place's first line. */
export async function replaceInFile(path: string, replacement: Replacement, call: FileCall): Promise<number[]> {
  let lines: number[] = [];
  await changeFile(path, call, (before) => {
    const after = replace(before, replacement, path);
    lines = after.lines;
    return after.text;
  });
  return lines;
}

/** Puts whole lines after this line of a file, or with 0 before its first. They end as the file's lines do. */
export function insertInFile(path: string, line: number, lines: string, call: FileCall): Promise<void> {
  return changeFile(path, call, (text) => {
    requireFit(text, { quoted: "", added: `${lines}\n` }, path);
    if (line > countLines(text)) throw new Error(`${path} has only ${counted(countLines(text), "line")}`);
    const at = line === 0 ? Number(text.startsWith("\ufeff")) : offsetOfLine(text, line + 1);
    const isAfterUnended = line > 0 && text[at - 1] !== "\n";
    const added = isAfterUnended ? `\n${lines}` : endLine(lines || "\n");
    return text.slice(0, at) + withLineEnds(added, text, at, at) + text.slice(at);
  });
}

function changeFile(path: string, { shell, root, signal }: FileCall, change: (text: string) => string): Promise<void> {
  const place = locate(path, root);
  return shell.withFiles(async (files) => files.writeFile(place, change(await readText(files, place))), { signal });
}

/** A model writes `\n` whatever the file has. One that writes `\r` in the old text means exactly what it writes. */
function replace(text: string, { oldText, newText, all }: Replacement, path: string) {
  if (oldText === "") throw new Error("the text to replace is empty; quote some of the file, or write all of it");
  if (oldText === newText) throw new Error("the old text and the new are the same");
  requireFit(text, { quoted: oldText, added: newText }, path);
  const isLiteral = oldText.includes("\r");
  const plain = isLiteral ? text : text.replaceAll("\r\n", "\n");
  const starts = find(plain, oldText, all ? oldText.length : 1);
  if (starts.length === 0) throw new Error(describeMiss(plain, oldText, path));
  const lines = linesAt(plain, starts);
  if (starts.length > 1 && !all) {
    const places = `${starts.length} times in ${path} (lines ${listLines(lines)})`;
    throw new Error(`the text occurs ${places}, so nothing was changed; quote more of what is around it`);
  }

  const offsetOf = isLiteral ? (offset: number) => offset : offsetsIn(text);
  let [result, done] = ["", 0];
  for (const start of starts) {
    const [from, to] = [offsetOf(start), offsetOf(start + oldText.length)];
    result += text.slice(done, from) + (isLiteral ? newText : withLineEnds(newText, text, from, to));
    done = to;
  }
  return { text: result + text.slice(done), lines };
}

function find(text: string, wanted: string, step: number): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + step)) starts.push(at);
  return starts;
}

function linesAt(text: string, offsets: readonly number[]): number[] {
  let line = 1;
  return offsets.map((offset, index) => (line += countLines(`${text.slice(offsets[index - 1] ?? 0, offset)}.`) - 1));
}

export function listLines(lines: readonly number[]): string {
  const distinct = [...new Set(lines)];
  return distinct.slice(0, 10).join(", ") + (distinct.length > 10 ? ", …" : "");
}

/** Turns rising offsets in the text without its carriage returns into offsets in the text. */
function offsetsIn(text: string): (offset: number) => number {
  const returns = find(text, "\r\n", 2);
  let passed = 0;
  return (offset) => {
    while (passed < returns.length && returns[passed]! < offset + passed) passed++;
    return offset + passed;
  };
}

/** A line that stays keeps its end. A new one ends as the one in its place did, or else as the nearest does. */
function withLineEnds(newText: string, text: string, from: number, to: number): string {
  if (!newText.includes("\n")) return newText;
  const next = text.indexOf("\n", from);
  const nearest = text[(next < 0 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
  const oldLines = [...text.slice(from, to).matchAll(/([^\n]*?)(\r?\n)/gy)];
  const endsOf = new Map<string, string[]>();
  for (const [, line = "", end = ""] of oldLines.toReversed()) {
    if (!endsOf.has(line)) endsOf.set(line, []);
    endsOf.get(line)!.push(end);
  }
  let index = 0;
  return newText.replace(/([^\n]*)\n/gy, (whole, line: string) => {
    const inPlace = oldLines[index++]?.[2];
    return line.endsWith("\r") ? whole : line + (endsOf.get(line)?.pop() ?? inPlace ?? nearest);
  });
}

function requireFit(text: string, edit: TextEdit, path: string): void {
  const obstacle = obstacleToEdit(text, edit);
  if (obstacle) throw new Error(`${path} ${obstacle} in bash`);
}

function describeMiss(text: string, oldText: string, path: string): string {
  const squeeze = (some: string): string => some.replace(/\s+/g, "");
  const miss = `the text does not occur in ${path}`;
  if (squeeze(oldText) !== "" && squeeze(text).includes(squeeze(oldText)))
    return `${miss}, except with other white space; read the file, and copy its tabs and spaces exactly`;
  return `${miss}; read the file again, and quote it exactly`;
}
