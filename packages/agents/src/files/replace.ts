import { hasRawBytes } from "@x/kernel";
import { counted } from "@x/utility";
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
    refuseMixedEncodings(text, lines, path);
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
  refuseMixedEncodings(text, newText, path);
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

/** Each new line ends as the one in its place did, or else as the nearest does. */
function withLineEnds(newText: string, text: string, from: number, to: number): string {
  if (!newText.includes("\n")) return newText;
  const next = text.indexOf("\n", from);
  const nearest = text[(next < 0 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
  const ends = text.slice(from, to).match(/\r?\n/g) ?? [];
  let index = 0;
  return newText.replace(/\r?\n/g, (end) => (end === "\n" ? (ends[index++] ?? nearest) : end));
}

function refuseMixedEncodings(text: string, newText: string, path: string): void {
  const beyondAscii = /[^\p{ASCII}\p{Surrogate}]/u;
  if (beyondAscii.test(newText) && hasRawBytes(text) && !beyondAscii.test(text))
    throw new Error(`${path} is not in UTF-8, so only ASCII can be put in it; convert it with \`iconv\` in bash`);
}

function describeMiss(text: string, oldText: string, path: string): string {
  const squeeze = (some: string): string => some.replace(/\s+/g, "");
  const miss = `the text does not occur in ${path}`;
  if (oldText.includes("\ufffd") && hasRawBytes(text))
    return `${miss}, which is not in UTF-8; quote text without \ufffd, or convert the file with \`iconv\` in bash`;
  if (squeeze(oldText) !== "" && squeeze(text).includes(squeeze(oldText)))
    return `${miss}, except with other white space; read the file, and copy its tabs and spaces exactly`;
  return `${miss}; read the file again, and quote it exactly`;
}
