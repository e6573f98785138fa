import { type Budget, countCharacters, isLong, lengthy, sliceCharacters, stepByStep, widthAt } from "@x/kernel";
import type { Match, Regex } from "@x/pattern";
import { Failure } from "@x/utility";
import type { Machine } from "./machine.ts";

/** Cuts text into fields. `separators[n]` is set to what follows field `n`, and `separators[0]` to what leads. */
export interface Splitter {
  (text: string, separators?: string[]): string[];
  readonly seeker?: Seeker;
  readonly splitsAtBlanks?: boolean;
}

/** Finds a field without making the others. */
interface Seeker {
  /** Where the field starts that is `count` after the one at `from`. */
  skip(text: string, from: number, count: number): number;
  end(text: string, start: number): number;
}

function isBlank(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x09 || code === 0x0a);
}

/** Adds some of the fields from `from` on, and tells where to go on, or -1 at the end. */
type SplitStep = (text: string, from: number, fields: string[], separators: string[] | undefined) => number;

/** For long text this is `lengthy` work, which `key` tells apart from other ways of splitting. */
function splitBySteps(step: SplitStep, budget: Budget, ...key: unknown[]): Splitter {
  return (text, separators) => {
    if (isLong(text)) return splitLong(step, text, separators, budget, key);
    const fields: string[] = [];
    for (let from = text === "" ? -1 : 0; from >= 0; ) {
      from = step(text, from, fields, separators);
      budget.require("maxArrayElements", fields.length);
    }
    return fields;
  };
}

function splitLong(
  step: SplitStep,
  text: string,
  separators: string[] | undefined,
  budget: Budget,
  key: unknown[],
): string[] {
  const found = { fields: [] as string[], separators: separators && [] };
  let from = 0;
  const work = stepByStep(budget, () => {
    const start = from;
    from = step(text, from, found.fields, found.separators);
    budget.require("maxArrayElements", found.fields.length);
    budget.charge(Math.max(from - start, 0) >> 4);
    return from < 0 ? found : undefined;
  });
  const result = lengthy(budget, [...key, text, separators === undefined], work);
  if (separators) Object.assign(separators, result.separators);
  return result.fields;
}

const blankStep: SplitStep = (text, from, fields, separators) => {
  const { length } = text;
  let index = from;
  while (index < length && index - from < 2 ** 16) {
    const gap = index;
    while (index < length && isBlank(text.charCodeAt(index))) index++;
    if (separators && index > gap) separators[fields.length] = text.slice(gap, index);
    const start = index;
    while (index < length && !isBlank(text.charCodeAt(index))) index++;
    if (index > start) fields.push(text.slice(start, index));
  }
  return index < length ? index : -1;
};

/** By how many fields they skip. These never backtrack, and scan several times faster than a loop. */
const skippers: RegExp[] = [];

const blankSeeker: Seeker = {
  skip(text, from, count) {
    skippers[count] ??= new RegExp(`[ \t\n]*${"[^ \t\n]*[ \t\n]*".repeat(count)}`, "y");
    const skipper = skippers[count];
    skipper.lastIndex = from;
    skipper.test(text);
    return skipper.lastIndex;
  },
  end(text, start) {
    let end = start;
    while (end < text.length && !isBlank(text.charCodeAt(end))) end++;
    return end;
  },
};

function literalSeeker(separator: string): Seeker {
  const end = (text: string, start: number): number => {
    const found = text.indexOf(separator, start);
    return found < 0 ? text.length : found;
  };
  const skip = (text: string, from: number, count: number): number => {
    let start = from;
    for (let field = 0; field < count; field++) start = end(text, start) + separator.length;
    return start;
  };
  return { skip, end };
}

function literalSplitter(separator: string, budget: Budget): Splitter {
  const enough = Math.min(budget.limits.maxArrayElements + 1, 2 ** 31);
  return (text, separators) => {
    if (text === "") return [];
    const fields = separator === "" ? [...text.slice(0, 2 * enough)] : text.split(separator, enough);
    budget.require("maxArrayElements", fields.length);
    if (separators) for (let index = 1; index < fields.length; index++) separators[index] = separator;
    return fields;
  };
}

/** The offset after the character at `index`. */
function nextCharacter(text: string, index: number): number {
  return index + widthAt(text, index);
}

export function findNonEmpty(regex: Regex, text: string, from: number, budget: Budget): Match | undefined {
  let match = regex.exec(text, from, budget);
  while (match && match.end === match.start) {
    match = match.end < text.length ? regex.exec(text, nextCharacter(text, match.end), budget) : undefined;
  }
  return match;
}

export function regexSplitter(regex: Regex, budget: Budget): Splitter {
  const step: SplitStep = (text, from, fields, separators) => {
    const match = findNonEmpty(regex, text, from, budget);
    fields.push(text.slice(from, match?.start));
    if (match && separators) separators[fields.length] = text.slice(match.start, match.end);
    return match?.end ?? -1;
  };
  return splitBySteps(step, budget, "FS", regex);
}

/** For `FS`, and the third argument of `split`. Between paragraphs, a newline also parts what one character does. */
export function separatorSplitter(machine: Machine, separator: string, paragraphs = false): Splitter {
  if (separator === " ") {
    const split = splitBySteps(blankStep, machine.budget, blankStep);
    return Object.assign(split, { seeker: blankSeeker, splitsAtBlanks: true });
  }
  if (countCharacters(separator) > 1) return regexSplitter(machine.regex(separator), machine.budget);
  const split = literalSplitter(separator, machine.budget);
  if (separator === "") return split;
  if (paragraphs) return (text) => split(text.replaceAll("\n", () => separator));
  return Object.assign(split, { seeker: literalSeeker(separator) });
}

/** For `FPAT`: the fields are the matches. An empty one straight after a field does not count. */
export function patternSplitter(regex: Regex, budget: Budget): Splitter {
  const step: SplitStep = (text, from, fields, separators) => {
    let match = from < text.length ? regex.exec(text, from, budget) : undefined;
    if (match?.end === from && fields.length > 0) match = regex.exec(text, nextCharacter(text, from), budget);
    if (separators) separators[fields.length] = text.slice(from, match?.start);
    if (match) fields.push(text.slice(match.start, match.end));
    return match?.end ?? -1;
  };
  return splitBySteps(step, budget, "FPAT", regex);
}

/** For `FIELDWIDTHS`, whose words are `[SKIP:]WIDTH`; the last width may be `*`. */
export function widthSplitter(widths: string): Splitter {
  const columns = (widths.match(/\S+/g) ?? []).map((word, index, words) => {
    const [, skip = 0, width] = /^(?:(\d+):)?(0*[1-9]\d*|\*)$/.exec(word) ?? [];
    if (width === undefined || (width === "*" && index < words.length - 1)) {
      throw new Failure(`invalid FIELDWIDTHS value, for field ${index + 1}, near \`${word}'`);
    }
    return { skip: Number(skip), width: width === "*" ? Number.POSITIVE_INFINITY : Number(width) };
  });
  return (text) => {
    const fields: string[] = [];
    const length = countCharacters(text);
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
export function splitCsv(text: string, budget: Budget): string[] {
  return splitBySteps(csvStep, budget, csvStep)(text);
}

const csvStep: SplitStep = (text, from, fields) => {
  let field = "";
  let copied = from;
  let quoted = false;
  let index = from;
  for (; index < text.length && (quoted || text[index] !== ","); index++) {
    if (text[index] !== '"') continue;
    const next = text[index + 1] ?? ",";
    const toggles: boolean = quoted ? next === "," : index === from;
    if (!toggles && !(quoted && next === '"')) continue;
    field += text.slice(copied, index);
    copied = index + 1;
    if (toggles) quoted = !quoted;
    else index++;
  }
  fields.push(field + text.slice(copied, index));
  return index < text.length ? index + 1 : -1;
};
