const NAMED_ESCAPES = new Map([
  ["\n", "\\n"],
  ["\t", "\\t"],
  ["\r", "\\r"],
  ["\\", "\\\\"],
  ["'", "\\'"],
]);

/** A word that stands for exactly this text. */
export function quote(text: string): string {
  return /^[\w./:,+-]+$/.test(text) ? text : inApostrophes(text);
}

export function inApostrophes(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** `$'…'`. A lone surrogate from U+DC80 on stands for a byte. */
export function inAnsiQuotes(text: string): string {
  const escaped = text.replace(/[^ -~\u0080-\u{10ffff}]|['\\]|[\udc80-\udcff]/gu, (character) => {
    return NAMED_ESCAPES.get(character) ?? `\\${(character.charCodeAt(0) & 0xff).toString(8).padStart(3, "0")}`;
  });
  return `$'${escaped}'`;
}

export function inBackquotes(text: string, inDoubleQuotes: boolean): string {
  const special = inDoubleQuotes ? /`|\\(?=[$`\\\n"]|$)/g : /`|\\(?=[$`\\\n]|$)/g;
  return `\`${text.replace(special, "\\$&")}\``;
}
