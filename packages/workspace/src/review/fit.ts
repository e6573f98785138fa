/** A short line takes as much of a reader's room as one of this many characters. */
export const lineCost = 32;
const maxLineLength = 1000;
const cutMark = /^\[… (\d+) MORE LINES? NOT SHOWN\]\n$/;

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

function costOf(line: string): number {
  return Math.max(lineCost, Math.min(line.length, maxLineLength));
}

/** The start of a text that fits in this much room, and a line that says what is left out. It can be cut again. */
export function cut(text: string, room: number): string {
  if (room === Infinity) return text;
  const lines = linesOf(text);
  const [, gone = "0"] = cutMark.exec(lines.at(-1)!) ?? [];
  if (gone !== "0") lines.pop();
  let kept = 1;
  for (let left = room - costOf(lines[0]!); kept < lines.length && left >= costOf(lines[kept]!); kept++)
    left -= costOf(lines[kept]!);
  const rest = Number(gone) + lines.length - kept;
  const mark = rest > 0 ? `[… ${rest} MORE ${rest === 1 ? "LINE" : "LINES"} NOT SHOWN]\n` : "";
  return lines.slice(0, kept).map(shorten).join("") + mark;
}

function shorten(line: string): string {
  if (line.length <= maxLineLength) return line;
  const start = line.slice(0, maxLineLength - 50).replace(/[\ud800-\udbff]$/, "");
  return `${start}[… ${line.length - start.length - 1} MORE CHARACTERS NOT SHOWN]\n`;
}

export function isLong(text: string): boolean {
  const lines = linesOf(text);
  return lines.length > 200 || cutMark.test(lines.at(-1)!);
}

/** Cuts the longest texts, and only those, to one length at which all fit. So no text hides another. */
export function fit(texts: readonly string[], room: number): string[] {
  const costs = texts.map((text) => linesOf(text).reduce((sum, line) => sum + costOf(line), 0)).sort((a, b) => a - b);
  let share = room;
  let left = room;
  for (const [index, cost] of costs.entries()) {
    share = left / (costs.length - index);
    if (cost > share) return texts.map((text) => cut(text, share - lineCost));
    left -= cost;
  }
  return texts.map((text) => cut(text, room));
}
