import type { LineChange, LineList } from "@x/diff";
import { type Process, type Task, turn } from "@x/kernel";
import { formatInteger } from "@x/utility";
import type { Sides } from "./hunk-formats.ts";
import { type DiffOptions, ifdefFormats } from "./options.ts";
import { type Stretch, stretches } from "./side-by-side.ts";

/** `%%`, `%c'x'`, a number with its letter, the start of a condition, or any one character with or without a `%`. */
const piece =
  /%c'(?:\\(?<octal>[0-7]{1,3})|(?<literal>[^\\']))'|%(?<flags>[-'0]*)(?<width>\d{0,6})(?:\.(?<precision>\d{1,6}))?(?<base>[doxX])(?<variable>[eflmnEFLMN])|%\((?<left>\d+|[eflmnEFLMN])=(?<right>\d+|[eflmnEFLMN])\?|%[%<>=lL]|./gs;

type Piece = RegExpMatchArray;

function groupFormats(options: DiffOptions): Record<"old" | "new" | "changed" | "unchanged", string> {
  const {
    oldGroup: old,
    newGroup: added,
    changedGroup: changed,
    unchangedGroup: unchanged,
  } = options.ifdef === undefined ? options : ifdefFormats(options.ifdef);
  return {
    old: old ?? changed ?? "%<",
    new: added ?? changed ?? "%>",
    changed: changed ?? (old ?? "%<") + (added ?? "%>"),
    unchanged: unchanged ?? "%=",
  };
}

/** The value of a number, or of a letter that tells where a stretch lies: small for the old file, capital for the new. */
function evaluate(word: string, stretch: Stretch): number {
  const isOld = word === word.toLowerCase();
  const start = isOld ? stretch.beforeStart : stretch.afterStart;
  const end = isOld ? stretch.beforeEnd : stretch.afterEnd;
  return [start, start + 1, end, end + 1, end - start]["eflmn".indexOf(word.toLowerCase())] ?? Number(word);
}

/** The text of a piece that stands for no lines. */
function render({ 0: whole, groups = {} }: Piece, numberOf: (variable: string) => number): string {
  const { octal, literal, flags = "", width, precision, base, variable } = groups;
  if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
  if (!base || !variable) return literal ?? (whole === "%%" ? "%" : whole);
  const conversion = {
    flags,
    width: Number(width),
    precision: precision ? Number(precision) : undefined,
    letter: base,
  };
  return formatInteger(numberOf(variable), conversion);
}

/** Drops the branch of each `%(A=B?T:E)` that does not hold. */
function decide(pieces: readonly Piece[], stretch: Stretch): Piece[] {
  const conditions: { holds: boolean; closer: string }[] = [];
  let failing = 0;
  return pieces.filter((each) => {
    const { left, right } = each.groups ?? {};
    const inner = conditions.at(-1);
    if (left && right) {
      const holds = evaluate(left, stretch) === evaluate(right, stretch);
      conditions.push({ holds, closer: ":" });
      failing += Number(!holds);
    } else if (each[0] !== inner?.closer) return failing === 0;
    else if (inner.closer === ")") failing -= Number(!conditions.pop()!.holds);
    else {
      failing += inner.holds ? 1 : -1;
      inner.holds = !inner.holds;
      inner.closer = ")";
    }
    return false;
  });
}

/** Prints both files as one, through the formats of `-D`, `--line-format` and their kin. */
export function* printMerged(
  process: Process,
  options: DiffOptions,
  sides: Sides,
  changes: readonly LineChange[],
): Task<void> {
  const split = (format = options.anyLine ?? "%l\n"): Piece[] => [...format.matchAll(piece)];
  const groups = new Map(Object.entries(groupFormats(options)).map(([kind, format]) => [kind, split(format)]));
  const lineFormats = new Map([
    ["%<", split(options.oldLine)],
    ["%>", split(options.newLine)],
    ["%=", split(options.unchangedLine)],
  ]);
  for (const stretch of stretches(changes, sides)) {
    const { beforeStart, beforeEnd, afterStart, afterEnd, isCommon } = stretch;
    const kind = beforeStart === beforeEnd ? "new" : afterStart === afterEnd ? "old" : "changed";
    for (const each of decide(groups.get(isCommon ? "unchanged" : kind)!, stretch)) {
      if (process.budget.tick(4)) yield turn;
      const format = lineFormats.get(each[0]);
      if (!format) yield* process.stdout.write(render(each, (variable) => evaluate(variable, stretch)));
      else if (each[0] === "%>") yield* printLines(process, format, sides.after, afterStart, afterEnd);
      else yield* printLines(process, format, sides.before, beforeStart, beforeEnd);
    }
  }
}

function* printLines(
  process: Process,
  format: readonly Piece[],
  lines: LineList,
  start: number,
  end: number,
): Task<void> {
  for (let index = start; index < end; index++) {
    const line = lines.at(index)!;
    for (const each of format) {
      if (process.budget.tick(1 + (line.length >> 6))) yield turn;
      const text = each[0] === "%l" ? line.replace(/\n$/, "") : each[0] === "%L" ? line : render(each, () => index + 1);
      yield* process.stdout.write(text);
    }
  }
}
