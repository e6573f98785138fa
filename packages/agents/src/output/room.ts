/** How much text one result may have. */
export interface Room {
  readonly characters: number;
  readonly lines: number;
  /** In UTF-8. */
  readonly bytes: number;
}

export const defaultRoom: Room = { characters: 30_000, lines: Infinity, bytes: Infinity };

/** For the remarks in brackets that a result may get, such as its exit status. */
const remarksLength = 500;

/** What is left for a tool's own text. */
export function beforeRemarks({ characters, lines, bytes }: Room): Room {
  const less = (size: number): number => Math.max(size - remarksLength, Math.ceil(size / 2));
  return { characters: less(characters), lines, bytes: less(bytes) };
}

export function countLines(text: string): number {
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Where a line begins, counted from 1. Past the last, it is the end of the text. */
export function offsetOfLine(text: string, line: number): number {
  let offset = 0;
  for (let passed = 1; passed < line && offset < text.length; passed++)
    offset = text.indexOf("\n", offset) + 1 || text.length;
  return offset;
}

export function endLine(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

/** The longest start of a text that fits, in whole lines unless its first is too long. */
export function startOf(text: string, room: Room): string {
  const start = text.slice(0, measure([...text.slice(0, room.characters + 1)], room));
  const lines = start.split(/(?<=\n)/);
  if (start.length < text.length && lines.length > 1 && !start.endsWith("\n")) lines.pop();
  return lines.slice(0, room.lines).join("");
}

function endOf(text: string, room: Room): string {
  const from = text.length - measure([...text.slice(-room.characters - 1)].reverse(), room);
  const lines = text.slice(from).split(/(?<=\n)/);
  if (from > 0 && lines.length > 1 && text[from - 1] !== "\n") lines.shift();
  return lines.slice(-room.lines).join("");
}

/** The length of as many of these characters as fit. */
function measure(characters: readonly string[], room: Room): number {
  let [length, bytes] = [0, 0];
  for (const character of characters) {
    const point = character.codePointAt(0)!;
    bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    if (bytes > room.bytes || length + character.length > room.characters) break;
    length += character.length;
  }
  return length;
}

export function fits(text: string, room: Room): boolean {
  if (text.length > room.characters || countLines(text) > room.lines) return false;
  return 3 * text.length <= room.bytes || measure([...text], room) === text.length;
}

/** Leaves out the middle of a text that does not fit, and says so. The `advice` tells how to get the rest. */
export function cutMiddle(text: string, room: Room, advice = "ask for less with grep, head or sed -n"): string {
  if (fits(text, room)) return text;
  const half = (size: number): number => Math.max(1, Math.floor(size / 2));
  const part = { characters: half(room.characters), lines: half(room.lines), bytes: half(room.bytes) };
  const head = startOf(text, part);
  const tail = endOf(text.slice(head.length), part);
  const first = countLines(head) + Number(head === endLine(head));
  const last = countLines(text.slice(0, text.length - tail.length));
  return `${endLine(head)}[… cut: lines ${first} to ${last} of ${countLines(text)}; ${advice} …]\n${tail}`;
}
