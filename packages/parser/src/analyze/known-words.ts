import { print } from "../format/print.ts";
import type { Assignment, Span, Word, WordPart } from "../tree.ts";

/** As much of a word as its text decides. */
export interface KnownWord extends Span {
  /** As written. */
  readonly text: string;
  /** Without quotes. Absent if an expansion, a pattern, braces or a tilde could change it. */
  readonly value?: string;
  /** What comes before the first such thing: `/tmp/` in `/tmp/$name`. */
  readonly prefix: string;
}

/** In the outline of a word, these stand for a quoted character and for an expansion. */
const QUOTED = "\x01";
const EXPANSION = "\0";

export function knownWord(word: Word | Assignment): KnownWord {
  const { start, end } = word;
  if (word.type === "Assignment") {
    const text = print(word);
    if (word.subscript) return { start, end, text, prefix: `${word.name}[` };
    const target = `${word.name}${word.append ? "+=" : "="}`;
    if (word.value.type !== "Word") return { start, end, text, prefix: target };
    const { prefix, whole } = readKnown(word.value.parts);
    return { start, end, text, ...(whole && { value: target + prefix }), prefix: target + prefix };
  }
  const { prefix, whole } = readKnown(word.parts);
  return { start, end, text: word.text, ...(whole && { value: prefix }), prefix };
}

function readKnown(parts: readonly WordPart[]): { prefix: string; whole: boolean } {
  let value = "";
  let outline = "";
  const add = (part: WordPart, quoted: boolean): void => {
    if (part.type === "DoubleQuoted") for (const inner of part.parts) add(inner, true);
    else if ("value" in part) {
      value += part.value;
      outline += part.type === "Literal" && !quoted ? part.value : QUOTED.repeat(part.value.length);
    } else outline += EXPANSION;
  };
  for (const part of parts) add(part, false);
  const open = firstOpenPlace(outline);
  return { prefix: value.slice(0, open), whole: open === outline.length };
}

/** Errs towards the unknown: `[` and `{` count whenever what would complete them comes later. */
function firstOpenPlace(outline: string): number {
  const bracket = outline.indexOf("[");
  const brace = outline.indexOf("{");
  const inBraces = outline.slice(brace, Math.max(0, outline.lastIndexOf("}")));
  const places = [
    outline.indexOf(EXPANSION),
    outline.search(/[*?]|[+@!]\(|(?<=^|[=:])~/),
    outline.lastIndexOf("]") > bracket ? bracket : -1,
    /,|\.\./.test(inBraces) ? brace : -1,
  ];
  return Math.min(outline.length, ...places.filter((place) => place >= 0));
}
