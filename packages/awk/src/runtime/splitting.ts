import type { Budget } from "@x/kernel";
import type { Match, Regex } from "@x/pattern";
import { Failure } from "@x/utility";
import type { Machine } from "./machine.ts";
import { charactersOf, sliceCharacters } from "./values.ts";

/** Cuts text into fields. `separators[n]` is set to what follows field `n`, and `separators[0]` to what leads. */
export type Splitter = (text: string, separators?: string[]) => string[];

function isBlank(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x09 || code === 0x0a);
}

function splitAtBlanks(text: string, separators?: string[]): string[] {
  const fields: string[] = [];
  const { length } = text;
  for (let index = 0; index < length; ) {
    const gap = index;
    while (index < length && isBlank(text.charCodeAt(index))) index++;
    if (separators && index > gap) separators[fields.length] = text.slice(gap, index);
    const start = index;
    while (index < length && !isBlank(text.charCodeAt(index))) index++;
    if (index > start) fields.push(text.slice(start, index));
  }
  return fields;
}

function literalSplitter(separator: string): Splitter {
  return (text, separators) => {
    if (text === "") return [];
    const fields = separator === "" ? [...text] : text.split(separator);
    if (separators) for (let index = 1; index < fields.length; index++) separators[index] = separator;
    return fields;
  };
}

/** The offset after the character at `index`. */
export function nextCharacter(text: string, index: number): number {
  return index + ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1);
}

export function findNonEmpty(regex: Regex, text: string, from: number, budget: Budget): Match | undefined {
  let match = regex.exec(text, from, budget);
  while (match && match.end === match.start) {
    match = match.end < text.length ? regex.exec(text, nextCharacter(text, match.end), budget) : undefined;
  }
  return match;
}

export function regexSplitter(regex: Regex, budget: Budget): Splitter {
  return (text, separators) => {
    if (text === "") return [];
    const fields: string[] = [];
    let from = 0;
    for (let match = findNonEmpty(regex, text, 0, budget); match; match = findNonEmpty(regex, text, from, budget)) {
      budget.require("maxArrayElements", fields.push(text.slice(from, match.start)));
      if (separators) separators[fields.length] = text.slice(match.start, match.end);
      from = match.end;
    }
    fields.push(text.slice(from));
    return fields;
  };
}

/** For `FS`, and the third argument of `split`. Between paragraphs, a newline also parts what one character does. */
export function separatorSplitter(machine: Machine, separator: string, paragraphs = false): Splitter {
  if (separator === " ") return splitAtBlanks;
  if (charactersOf(separator).length > 1) return regexSplitter(machine.regex(separator), machine.budget);
  const split = literalSplitter(separator);
  return paragraphs && separator !== "" ? (text) => split(text.replaceAll("\n", () => separator)) : split;
}

/** For `FPAT`: the fields are the matches. An empty one straight after a field does not count. */
export function patternSplitter(regex: Regex, budget: Budget): Splitter {
  return (text, separators) => {
    const fields: string[] = [];
    let from = 0;
    while (from < text.length) {
      let match = regex.exec(text, from, budget);
      if (match?.end === from && fields.length > 0) match = regex.exec(text, nextCharacter(text, from), budget);
      if (!match) break;
      if (separators) separators[fields.length] = text.slice(from, match.start);
      budget.require("maxArrayElements", fields.push(text.slice(match.start, match.end)));
      from = match.end;
    }
    if (separators && text !== "") separators[fields.length] = text.slice(from);
    return fields;
  };
}

/** For `FIELDWIDTHS`, whose words are `[SKIP:]WIDTH`; the last width may be `*`. */
export function widthSplitter(widths: string): Splitter {
  const columns = splitAtBlanks(widths).map((word, index, words) => {
    const [, skip = 0, width] = /^(?:(\d+):)?(0*[1-9]\d*|\*)$/.exec(word) ?? [];
    if (width === undefined || (width === "*" && index < words.length - 1)) {
      throw new Failure(`invalid FIELDWIDTHS value, for field ${index + 1}, near \`${word}'`);
    }
    return { skip: Number(skip), width: width === "*" ? Number.POSITIVE_INFINITY : Number(width) };
  });
  return (text) => {
    const fields: string[] = [];
    const { length } = charactersOf(text);
    let from = 0;
    for (const { skip, width } of columns) {
      if (from >= length) break;
      fields.push(sliceCharacters(text, from + skip, from + skip + width));
      from += skip + width;
    }
    return fields;
  };
}

/** For `--csv`. Unlike the kit's reader it refuses nothing: as in gawk, a stray quote is part of its field. */
export function splitCsv(text: string): string[] {
  if (text === "") return [];
  const fields = [""];
  let quoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index]!;
    const next = text[index + 1] ?? ",";
    if (character === "," && !quoted) fields.push("");
    else if (character === '"' && (quoted ? next === "," : index === 0 || text[index - 1] === ",")) quoted = !quoted;
    else {
      if (character === '"' && quoted && next === '"') index++;
      fields[fields.length - 1] += character;
    }
  }
  return fields;
}
