import { normalizeText } from "@x/kernel";

/** How many bytes of a character can lie on one side of a seam. */
const reach = 3;
const lastBytes = /[\udc80-\udcff]{0,3}$/u;
const firstBytes = /^[\udc80-\udcbf]{0,3}/;

/** Whether the text starts with a raw byte that could continue a character. */
export function startsMidCharacter(text: string): boolean {
  return text !== "" && (text.charCodeAt(0) & 0xffc0) === 0xdc80;
}

function endsInRawByte(text: string): boolean {
  return text !== "" && (text.charCodeAt(text.length - 1) & 0xff80) === 0xdc80;
}

/** `left + right`, where raw bytes that meet become the character they spell. Values are held so in every locale. */
export function joinText(left: string, right: string): string {
  // Reading a character of a string that is being built up copies all of it, so the shorter side is asked first.
  if ((left.length < right.length && !endsInRawByte(left)) || !startsMidCharacter(right)) return left + right;
  const tail = lastBytes.exec(left.slice(-reach - 1))![0];
  const head = firstBytes.exec(right)![0];
  return left.slice(0, left.length - tail.length) + normalizeText(tail + head) + right.slice(head.length);
}
