const unseen = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u200b\u2028\u2029\ufeff]/gu;

/** Spells out the characters that would drive a terminal, hide text or reorder it. */
export function visible(text: string): string {
  return text.replace(unseen, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

/** `visible`, on one line. */
export function visibleLine(text: string): string {
  return visible(text).replaceAll("\n", "↵");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
