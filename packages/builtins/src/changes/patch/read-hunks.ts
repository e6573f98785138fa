import { Failure } from "@x/utility";
import type { Format, Hunk, HunkLine } from "./hunk.ts";

/** An error that ends the whole run. */
export function fatal(message: string): Failure {
  return new Failure(`**** ${message}`);
}

/** The lines of a patch, as seen from within one file's part of it. */
export class PatchLines {
  /** How many lines have been taken. */
  position = 0;
  /** The white space by which this part is indented. */
  indent = "";
  stripsReturns = false;
  readonly lines: readonly string[];

  constructor(lines: readonly string[]) {
    this.lines = lines;
  }

  peek(): string | undefined {
    const raw = this.lines[this.position];
    const line = raw?.startsWith(this.indent) ? raw.slice(this.indent.length) : raw;
    return this.stripsReturns && line?.endsWith("\r\n") ? `${line.slice(0, -2)}\n` : line;
  }

  take(): string | undefined {
    const line = this.peek();
    if (line !== undefined) this.position++;
    return line;
  }

  /** The text of the line just taken, without its newline if the next line says so. */
  complete(text: string): string {
    if (!this.peek()?.startsWith("\\")) return text;
    this.position++;
    return text.slice(0, -1);
  }

  malformed(line: string | undefined): Failure {
    if (line === undefined) return fatal("unexpected end of file in patch");
    return fatal(`malformed patch at line ${this.position}: ${line}`);
  }
}

export const normalCommand = /^(\d+)(?:,(\d+))?([acd])(\d+)(?:,(\d+))?[ \t]*\r?\n/;

/** The next hunk of a file, if one follows. */
export function readHunk(source: PatchLines, format: Format): Hunk | undefined {
  const line = source.peek() ?? "";
  if (format === "unified") return line.startsWith("@@ -") ? readUnified(source) : undefined;
  if (format === "context") return line.startsWith("********") ? readContext(source) : undefined;
  return normalCommand.test(line) ? readNormal(source) : undefined;
}

function readUnified(source: PatchLines): Hunk {
  const header = source.take()!;
  const ranges = /^@@ -(\d+)(?:,(\d+))? ?\+(\d+)(?:,(\d+))? ?@(?:@( .*))?/.exec(header);
  if (!ranges) throw source.malformed(header);
  let oldCount = Number(ranges[2] ?? 1);
  let newCount = Number(ranges[4] ?? 1);
  const oldStart = Number(ranges[1]) + Number(oldCount === 0);
  const newStart = Number(ranges[3]) + Number(newCount === 0);
  const lines: HunkLine[] = [];
  let line: string | undefined = header;
  while (oldCount > 0 || newCount > 0) {
    // Mailers and editors drop blank lines at the end, and the space before a blank line or a tab.
    line = source.take() ?? (newCount <= 3 ? " \n" : undefined);
    if (line === undefined || !line.endsWith("\n")) throw source.malformed(line);
    if (line[0] === "\n" || line[0] === "\t") line = ` ${line}`;
    const mark = line[0];
    if (mark !== " " && mark !== "-" && mark !== "+") throw source.malformed(line);
    if (mark !== "+") oldCount--;
    if (mark !== "-") newCount--;
    if (oldCount < 0 || newCount < 0) throw source.malformed(line);
    lines.push({ mark, text: source.complete(line.slice(1)) });
  }
  if (lines.every(({ mark }) => mark === " ")) throw source.malformed(line);
  return { oldStart, newStart, heading: ranges[5] ?? "", lines };
}

interface ContextSide {
  readonly start: number;
  readonly lines: { readonly mark: string; readonly text: string }[];
}

function readContextSide(source: PatchLines, header: RegExp, marked: RegExp): ContextSide {
  const line = source.take();
  const range = header.exec(line ?? "");
  if (!range) throw source.malformed(line);
  const start = Number(range[1]);
  const count = Number(range[2] ?? start) - start + 1;
  const lines: ContextSide["lines"] = [];
  while (lines.length < count && marked.test(source.peek() ?? "")) {
    const next = source.take()!;
    lines.push({ mark: next[0]!.trim() || " ", text: source.complete(next.slice(2) || "\n") });
  }
  if (lines.length > 0 && lines.length < count) throw source.malformed(source.take());
  return { start, lines };
}

function readContext(source: PatchLines): Hunk {
  const heading = /^\*+(.*)/.exec(source.take()!)![1]!;
  const before = readContextSide(source, /^\*\*\* (\d+)(?:,(\d+))?/, /^(?:[-! ][ \t\n]|\n)/);
  const after = readContextSide(source, /^--- (\d+)(?:,(\d+))?/, /^[+! ][ \t\n]/);
  const lines: HunkLine[] = [];
  for (let left = 0, right = 0; left < before.lines.length || right < after.lines.length; ) {
    const one = before.lines[left];
    const other = after.lines[right];
    if (one && one.mark !== " ") lines.push({ mark: "-", text: before.lines[left++]!.text });
    else if (other && other.mark !== " ") lines.push({ mark: "+", text: after.lines[right++]!.text });
    else {
      lines.push({ mark: " ", text: (one ?? other)!.text });
      left++;
      right++;
    }
  }
  const oldStart = before.start + Number(lines.every(({ mark }) => mark === "+"));
  const newStart = after.start + Number(lines.every(({ mark }) => mark === "-"));
  return { oldStart, newStart, heading, lines };
}

function readNormal(source: PatchLines): Hunk {
  const [, oldFirst, oldLast = oldFirst, letter, newFirst, newLast = newFirst] = normalCommand.exec(source.take()!)!;
  const lines: HunkLine[] = [];
  const readSide = (sign: string, mark: HunkLine["mark"], count: number): void => {
    for (let index = 0; index < count; index++) {
      const line = source.take();
      if (line === undefined) throw fatal(`unexpected end of file in patch at line ${source.position}`);
      if (line[0] !== sign)
        throw fatal(`'${sign}' followed by space or tab expected at line ${source.position} of patch`);
      lines.push({ mark, text: source.complete(line.slice(2) || "\n") });
    }
  };
  if (letter !== "a") readSide("<", "-", Number(oldLast) - Number(oldFirst) + 1);
  if (letter === "c" && !source.take()?.startsWith("---"))
    throw fatal(`'---' expected at line ${source.position} of patch`);
  if (letter !== "d") readSide(">", "+", Number(newLast) - Number(newFirst) + 1);
  const oldStart = Number(oldFirst) + Number(letter === "a");
  return { oldStart, newStart: Number(newFirst) + Number(letter === "d"), heading: "", lines };
}
