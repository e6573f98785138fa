/** A short line takes as much of a reader's room as one of this many characters. */
export const lineCost = 32;
const maxLineLength = 1000;

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

function costOf(line: string): number {
  return Math.max(lineCost, Math.min(line.length, maxLineLength));
}

/** The start of a text that fits in this much room, and a line that says what is left out. */
export function cut(text: string, room: number): string {
  if (room === Infinity) return text;
  const lines = linesOf(text);
  let kept = 0;
  for (let left = room; kept < lines.length && (left >= costOf(lines[kept]!) || kept === 0); kept++)
    left -= costOf(lines[kept]!);
  const shorten = (line: string): string =>
    line.length > maxLineLength
      ? `${line.slice(0, maxLineLength).replace(/[\ud800-\udbff]$/, "")}[… ${line.length - maxLineLength} MORE CHARACTERS NOT SHOWN]\n`
      : line;
  const rest = lines.length - kept;
  return (
    lines.slice(0, kept).map(shorten).join("") +
    (rest > 0 ? `[… ${rest} MORE ${rest === 1 ? "LINE" : "LINES"} NOT SHOWN]\n` : "")
  );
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
