import { type Budget, patiently, runTaskSync, type Task, toTask, turn } from "@x/kernel";
import { BoundedMap } from "../bounded-map.ts";
import { readConversion, type WrittenConversion } from "./conversion.ts";
import { expandEscapes, type Unescaped } from "./escapes.ts";

/** The `printf` that is built into bash, or the program from coreutils. */
export type PrintfDialect = "bash" | "gnu";

export type Piece =
  | ({ readonly kind: "literal" } & Unescaped)
  | ({ readonly kind: "conversion"; readonly timeFormat?: string } & WrittenConversion)
  /** A bare `%s`, which needs no formatting. */
  | { readonly kind: "string" }
  | { readonly kind: "warning" | "error"; readonly message: string };

const maxCachedLength = 1024;
const cached = /* @__PURE__ */ new BoundedMap<Piece[]>(256);

/** Splits a format into pieces. bash's are remembered, since scripts use a few formats over and over. */
export function compileFormat(
  format: string,
  dialect: PrintfDialect,
  bytewise: boolean,
  budget: Budget,
): Piece[] | Task<Piece[]> {
  if (dialect === "gnu" || format.length > maxCachedLength || (bytewise && /\\u/i.test(format))) {
    return split(format, dialect, bytewise, budget);
  }
  return cached.get(format) ?? cached.add(format, runTaskSync(split(format, dialect, bytewise, budget)));
}

function* split(format: string, dialect: PrintfDialect, bytewise: boolean, budget: Budget): Task<Piece[]> {
  const pieces: Piece[] = [];
  const withoutEscapes = (literal: string): Unescaped => expandEscapes(literal, `${dialect}-format`, bytewise, budget);
  for (let index = 0; index < format.length && pieces.at(-1)?.kind !== "error"; ) {
    budget.require("maxTokens", pieces.length);
    // A step is paid only by a format that is never cached, so that the count does not depend on earlier runs.
    if (format.length > maxCachedLength && budget.tick(4)) yield turn;
    const percent = findPercent(format, index, dialect);
    const doubled = format[percent + 1] === "%";
    const literal = format.slice(index, doubled ? percent + 1 : percent);
    if (literal !== "")
      pieces.push({ kind: "literal", ...(yield* toTask(patiently(budget, withoutEscapes, literal))) });
    if (doubled || percent === format.length) index = percent + 2;
    else
      index =
        dialect === "bash" ? addBashConversion(pieces, format, percent) : addGnuConversion(pieces, format, percent);
  }
  return pieces;
}

/** coreutils takes `\%` as it stands; in bash the `%` still starts a conversion. */
function findPercent(format: string, from: number, dialect: PrintfDialect): number {
  if (dialect === "bash") {
    const percent = format.indexOf("%", from);
    return percent < 0 ? format.length : percent;
  }
  let index = from;
  while (index < format.length && format[index] !== "%") index += format[index] === "\\" ? 2 : 1;
  return Math.min(index, format.length);
}

/** Returns where the format goes on. */
function addBashConversion(pieces: Piece[], format: string, start: number): number {
  const written = readConversion(format, start);
  const { letter, end } = written;
  if (letter === "(") return addTimeConversion(pieces, format, start, written);
  if (letter === "") pieces.push({ kind: "error", message: `\`${format.slice(start)}': missing format character` });
  else if (letter === "s" && end === start + 2) pieces.push({ kind: "string" });
  else if ("csbqQndiouxXeEfFgGaA".includes(letter)) pieces.push({ kind: "conversion", ...written });
  else pieces.push({ kind: "error", message: `\`${letter}': invalid format character` });
  return end;
}

function addTimeConversion(pieces: Piece[], format: string, start: number, written: WrittenConversion): number {
  let end = written.end;
  for (let depth = 1; end < format.length && depth > 0; end++) {
    if (format[end] === "(") depth++;
    if (format[end] === ")") depth--;
  }
  if (format[end] === "T") {
    pieces.push({
      kind: "conversion",
      ...written,
      letter: "T",
      timeFormat: format.slice(written.end, end - 1) || "%X",
    });
    return end + 1;
  }
  pieces.push(
    { kind: "warning", message: `warning: \`${format[end] ?? "\0"}': invalid time format specification` },
    { kind: "literal", text: "%", stopped: false, problems: [] },
  );
  return start + 1;
}

/** coreutils refuses the combinations that C leaves undefined. */
const gnuConversion =
  /^%([bq]|[-+ ]*(\*|[1-9]\d*)?[hjlLtz]*c|[-+ ]*(\*|[1-9]\d*)?(\.[*\d]*)?[hjlLtz]*s|[^#]*[diu]|[^']*[oxXeEaA]|.*[fFgG])$/;

function addGnuConversion(pieces: Piece[], format: string, start: number): number {
  const written = readConversion(format, start);
  const source = format.slice(start, written.end);
  if (gnuConversion.test(source)) pieces.push({ kind: "conversion", ...written });
  else pieces.push({ kind: "error", message: `${source}: invalid conversion specification` });
  return written.end;
}
