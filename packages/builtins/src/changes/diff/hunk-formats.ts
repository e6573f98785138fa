import { formatLine, formatUnifiedHunk, type Hunk, type LineChange, type LineList } from "@x/diff";
import type { Budget } from "@x/kernel";
import { expandTabs } from "./equivalence.ts";
import type { DiffOptions } from "./options.ts";

export interface Sides {
  readonly before: LineList;
  readonly after: LineList;
}

const defaultPalette = "rs=0:hd=1:ad=32:de=31:ln=36";

/** The range as the normal, context and ed formats show it. An empty one is the line before it. */
function range(start: number, end: number): string {
  return end > start + 1 ? `${start + 1},${end}` : `${end}`;
}

function letterOf(change: LineChange): string {
  if (change.beforeStart === change.beforeEnd) return "a";
  return change.afterStart === change.afterEnd ? "d" : "c";
}

/** Writes hunks in each of the formats that show only what changed. */
export class HunkFormats {
  readonly #options: DiffOptions;
  readonly #budget: Budget;
  readonly #colors = new Map<string, string>();

  constructor(options: DiffOptions, budget: Budget) {
    this.#options = options;
    this.#budget = budget;
    if (options.color !== "always") return;
    for (const [, part, code] of `${defaultPalette}:${options.palette}`.matchAll(/(\w\w)=([^:]*)/g)) {
      this.#colors.set(part!, `\x1b[${code}m`);
    }
  }

  /** Colours the first line of `text`. */
  paint(part: string, text: string): string {
    const color = this.#colors.get(part);
    return color ? color + text.replace(/\n|$/, (end) => this.#colors.get("rs") + end) : text;
  }

  #line(mark: string, gap: string, line: string, part = ""): string {
    const { initialTab, expandsTabs, tabSize, suppressesBlank } = this.#options;
    const lead = initialTab ? `${gap === "" ? mark.trim() : mark}\t` : mark + gap;
    const text = expandsTabs ? expandTabs(line, tabSize, this.#budget) : line;
    return this.paint(part, formatLine(suppressesBlank && line === "\n" ? mark.trim() : lead, text));
  }

  #lines(mark: string, lines: LineList, start: number, end: number, part?: string): string {
    let text = "";
    for (const line of lines.slice(start, end)) text += this.#line(mark, " ", line, part);
    return text;
  }

  normal(hunk: Hunk, { before, after }: Sides): string {
    const { beforeStart, beforeEnd, afterStart, afterEnd } = hunk;
    const letter = letterOf(hunk);
    return [
      this.paint("ln", `${range(beforeStart, beforeEnd)}${letter}${range(afterStart, afterEnd)}\n`),
      this.#lines("<", before, beforeStart, beforeEnd, "de"),
      letter === "c" ? "---\n" : "",
      this.#lines(">", after, afterStart, afterEnd, "ad"),
    ].join("");
  }

  unified(hunk: Hunk, { before, after }: Sides, heading: string | undefined): string {
    const format = (mark: string, line: string): string =>
      this.#line(mark, "", line, mark === " " ? "" : mark === "-" ? "de" : "ad");
    const text = formatUnifiedHunk(hunk, before, after, { heading, format });
    return this.#colors.size === 0 ? text : text.replace(/^@@.*?@@/, (ranges) => this.paint("ln", ranges));
  }

  copied(hunk: Hunk, sides: Sides, heading: string | undefined): string {
    return [
      `***************${heading === undefined ? "" : ` ${heading}`}\n`,
      this.paint("ln", `*** ${range(hunk.beforeStart, hunk.beforeEnd)} ****\n`),
      this.#copiedSide(hunk, sides.before, "before"),
      this.paint("ln", `--- ${range(hunk.afterStart, hunk.afterEnd)} ----\n`),
      this.#copiedSide(hunk, sides.after, "after"),
    ].join("");
  }

  #copiedSide(hunk: Hunk, lines: LineList, side: "before" | "after"): string {
    const [start, end] = [`${side}Start`, `${side}End`] as const;
    if (hunk.changes.every((change) => change[start] === change[end])) return "";
    const [mark, part] = side === "before" ? ["-", "de"] : ["+", "ad"];
    let text = "";
    let next = hunk[start];
    for (const change of hunk.changes) {
      text += this.#lines(" ", lines, next, change[start], part);
      text += this.#lines(letterOf(change) === "c" ? "!" : mark, lines, change[start], change[end], part);
      next = change[end];
    }
    return text + this.#lines(" ", lines, next, hunk[end], part);
  }

  ed(hunk: Hunk, { after }: Sides): string {
    let text = `${range(hunk.beforeStart, hunk.beforeEnd)}${letterOf(hunk)}\n`;
    let isInserting = hunk.afterEnd > hunk.afterStart;
    for (const line of after.slice(hunk.afterStart, hunk.afterEnd)) {
      if (!isInserting) text += "a\n";
      // A lone dot would end the insertion, so it goes in doubled and is then mended.
      isInserting = line !== ".\n";
      text += isInserting ? line : "..\n.\ns/.//\n";
    }
    return isInserting ? `${text}.\n` : text;
  }

  rcs({ beforeStart, beforeEnd, afterStart, afterEnd }: Hunk, { after }: Sides): string {
    const removal = beforeEnd > beforeStart ? `d${beforeStart + 1} ${beforeEnd - beforeStart}\n` : "";
    const addition = afterEnd > afterStart ? `a${beforeEnd} ${afterEnd - afterStart}\n` : "";
    return removal + addition + after.slice(afterStart, afterEnd).join("");
  }
}
