import type { WordPart } from "@x/parser";

/** Where a tilde counts: at the start; in a value, also after `:`; in a whole `name=value`, after `=` and `:`. */
export type Tildes = "none" | "start" | "value" | "assignment";

export interface TildePrefix {
  readonly start: number;
  readonly end: number;
}

const assignmentStart = /^[A-Za-z_]\w*(\[[^\]]*\])?\+?=/;
const tildePrefix = /~[^/:*?[ \t\n~]*(?=[/:]|$)/g;

export function looksLikeAssignment([first]: readonly WordPart[]): boolean {
  return first?.type === "Literal" && assignmentStart.test(first.value);
}

/** The tilde prefixes in one literal of a word. A prefix that runs on into quotes or an expansion is not one. */
export function findTildes(text: string, tildes: Tildes, first: boolean, last: boolean): TildePrefix[] {
  if (tildes === "none" || !text.includes("~")) return [];
  const valueStart = tildes === "assignment" ? assignmentStart.exec(text)?.[0].length : 0;
  const prefixes: TildePrefix[] = [];
  for (const { index: start, 0: prefix } of text.matchAll(tildePrefix)) {
    const end = start + prefix.length;
    const counts = (first && start === valueStart) || (tildes !== "start" && text[start - 1] === ":");
    if (counts && (last || end < text.length)) prefixes.push({ start, end });
  }
  return prefixes;
}
