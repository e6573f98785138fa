import type { LineChange } from "@x/diff";
import { type Process, type Task, turn } from "@x/kernel";
import { characterWidth } from "@x/utility";
import type { Sides } from "./hunk-formats.ts";
import type { DiffOptions } from "./options.ts";

const gutter = 3;

/** A stretch of both files, which is either a change or what lies between two. */
export interface Stretch extends LineChange {
  readonly isCommon: boolean;
}

export function* stretches(changes: readonly LineChange[], { before, after }: Sides): Generator<Stretch> {
  let beforeStart = 0;
  let afterStart = 0;
  for (const change of [...changes, undefined]) {
    const beforeEnd = change?.beforeStart ?? before.length;
    const afterEnd = change?.afterStart ?? after.length;
    if (beforeEnd > beforeStart || afterEnd > afterStart) {
      yield { beforeStart, beforeEnd, afterStart, afterEnd, isCommon: true };
    }
    if (!change) return;
    yield { ...change, isCommon: false };
    beforeStart = change.beforeEnd;
    afterStart = change.afterEnd;
  }
}

export function* printSideBySide(
  process: Process,
  options: DiffOptions,
  sides: Sides,
  changes: readonly LineChange[],
): Task<void> {
  process.budget.require("maxStringSize", options.width);
  const columns = new Columns(options);
  for (const { beforeStart, beforeEnd, afterStart, afterEnd, isCommon } of stretches(changes, sides)) {
    if (isCommon && options.suppressesCommon) continue;
    const lefts = sides.before.slice(beforeStart, beforeEnd);
    const rights = isCommon && options.leftColumn ? [] : sides.after.slice(afterStart, afterEnd);
    const [both, leftOnly, rightOnly] = isCommon ? " ()" : "|<>";
    for (let index = 0; index < Math.max(lefts.length, rights.length); index++) {
      const mark = index >= lefts.length ? rightOnly : index >= rights.length ? leftOnly : both;
      if (process.budget.tick(options.width >> 2)) yield turn;
      yield* process.stdout.write(columns.row(lefts[index], mark!, rights[index]));
    }
  }
}

class Columns {
  readonly #options: DiffOptions;
  readonly #halfWidth: number;
  readonly #rightStart: number;

  constructor(options: DiffOptions) {
    const stop = options.expandsTabs ? 1 : options.tabSize;
    const offset = Math.floor((options.width + stop + gutter) / (2 * stop)) * stop;
    this.#options = options;
    this.#halfWidth = Math.max(0, Math.min(offset - gutter, options.width - offset));
    this.#rightStart = this.#halfWidth > 0 ? offset : options.width;
  }

  row(left: string | undefined, mark: string, right: string | undefined): string {
    const leftEnds = left?.endsWith("\n") === true;
    const rightEnds = right?.endsWith("\n") === true;
    let { text, column } = this.#half(left ?? "", 0);
    if (mark !== " ") {
      const middle = (this.#halfWidth + this.#rightStart - 1) >> 1;
      const uneven = leftEnds ? "/" : "\\";
      text += this.#pad(column, middle) + (mark === "|" && leftEnds !== rightEnds ? uneven : mark);
      column = middle + 1;
    }
    if (right && right !== "\n") text += this.#pad(column, this.#rightStart) + this.#half(right, this.#rightStart).text;
    return leftEnds || rightEnds ? `${text}\n` : text;
  }

  #pad(from: number, to: number): string {
    const { expandsTabs, tabSize } = this.#options;
    const tabs = expandsTabs ? 0 : Math.floor(to / tabSize) - Math.floor(from / tabSize);
    return tabs > 0 ? "\t".repeat(tabs) + " ".repeat(to % tabSize) : " ".repeat(Math.max(0, to - from));
  }

  /** As much of a line as fits in one column, and how wide that is. */
  #half(line: string, indent: number): { text: string; column: number } {
    const { expandsTabs, tabSize } = this.#options;
    let text = "";
    let column = 0;
    let wanted = 0;
    const returns = line.includes("\r");
    for (const character of line) {
      if (character === "\n" || (wanted > this.#halfWidth && !returns)) break;
      if (character === "\r") {
        text += character + this.#pad(0, indent);
        column = wanted = 0;
        continue;
      }
      const isTab = character === "\t";
      const isCut = wanted !== column;
      wanted += isTab ? tabSize - (wanted % tabSize) : Math.max(0, characterWidth(character.codePointAt(0)!));
      if (isTab && expandsTabs && !isCut) {
        const stop = Math.min(wanted, this.#halfWidth);
        text += " ".repeat(stop - column);
        column = stop;
      } else if (isTab ? !isCut && wanted < this.#halfWidth : wanted <= this.#halfWidth) {
        text += character;
        column = wanted;
      }
    }
    return { text, column };
  }
}
