import { type Budget, type Eventually, isLong, type Task, turn } from "@x/kernel";

/** `text.split(separator)`, a field at a time. A separator that is a pattern must be global, and never match nothing. */
export function* eachField(text: string, separator: string | RegExp): Generator<string, void> {
  if (!isLong(text)) return yield* text.split(separator);
  let start = 0;
  if (typeof separator === "string") {
    for (let end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
      yield text.slice(start, end);
      start = end + separator.length;
    }
  } else {
    for (const gap of text.matchAll(separator)) {
      yield text.slice(start, gap.index);
      start = gap.index + gap[0].length;
    }
  }
  yield text.slice(start);
}

/** All the fields of `eachField`. Those of a long line are found in turns, and held to `maxArrayElements`. */
export function splitFields(text: string, separator: string | RegExp, budget: Budget): Eventually<string[]> {
  return isLong(text) ? gather(eachField(text, separator), budget) : text.split(separator);
}

function* gather(source: Iterable<string>, budget: Budget): Task<string[]> {
  const fields: string[] = [];
  for (const field of source) {
    budget.require("maxArrayElements", fields.push(field));
    if (budget.tick()) yield turn;
  }
  return fields;
}

/** What a line costs beyond its characters, with what is usually made of it. */
const lineOverhead = 64;

/** The lines of a text, each with its newline, if they fit in `maxMemoryBytes`. */
export function* splitIntoLines(text: string, budget: Budget): Task<string[]> {
  const lines: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    budget.require("maxMemoryBytes", lineOverhead * lines.push(text.slice(start, end)));
    start = end;
    if (budget.tick()) yield turn;
  }
  return lines;
}
