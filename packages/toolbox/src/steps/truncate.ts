/** A line costs as much as several if it is longer than this. */
const charactersPerLine = 200;

/** Keeps the start and the end of a text that has too many lines, or too many characters for that many. */
export function truncate(text: string, maxLines: number): string {
  const maxCharacters = maxLines * charactersPerLine;
  const headEnd = Math.min(endOfLines(text, Math.ceil(maxLines / 2)), maxCharacters / 2);
  const tailStart = Math.max(startOfLastLines(text, Math.floor(maxLines / 2)), text.length - maxCharacters / 2);
  if (endOfLines(text, maxLines) === text.length && text.length <= maxCharacters) return text;
  const head = text.slice(0, headEnd).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(tailStart).replace(/^[\udc00-\udfff]/, "");
  const cut = text.slice(head.length, text.length - tail.length);
  const notice = `[${countLines(cut)} lines, ${cut.length} characters, were cut here]\n`;
  return head + (head.endsWith("\n") ? "" : "\n") + notice + tail;
}

function endOfLines(text: string, lines: number): number {
  let end = 0;
  for (let line = 0; line < lines && end < text.length; line++) end = text.indexOf("\n", end) + 1 || text.length;
  return end;
}

function startOfLastLines(text: string, lines: number): number {
  let start = text.length;
  for (let line = 0; line < lines && start > 0; line++) start = start < 2 ? 0 : text.lastIndexOf("\n", start - 2) + 1;
  return start;
}

function countLines(text: string): number {
  let lines = 0;
  for (let end = 0; end < text.length; lines++) end = text.indexOf("\n", end) + 1 || text.length;
  return lines;
}
