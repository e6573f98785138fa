export interface HunkLine {
  readonly mark: " " | "-" | "+";
  /** With its newline, unless the patch says that it has none. */
  readonly text: string;
}

export interface Hunk {
  /** The first line of each side, from 1. For an empty side it is the line that would follow. */
  readonly oldStart: number;
  readonly newStart: number;
  readonly heading: string;
  readonly lines: readonly HunkLine[];
}

export type Format = "unified" | "context" | "normal";

export function oldLines({ lines }: Hunk): string[] {
  return lines.filter(({ mark }) => mark !== "+").map(({ text }) => text);
}

export function newLines({ lines }: Hunk): string[] {
  return lines.filter(({ mark }) => mark !== "-").map(({ text }) => text);
}

/** The lines in runs: each is one line of context, or a change with its removals first. */
export function runsOf(lines: readonly HunkLine[]): HunkLine[][] {
  const runs: HunkLine[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && line.mark !== " " && run[0]!.mark !== " ") run.push(line);
    else runs.push([line]);
  }
  return runs.map((run) => run.sort((one, other) => Number(one.mark === "+") - Number(other.mark === "+")));
}

const opposites = { " ": " ", "-": "+", "+": "-" } as const;

export function reverseHunk(hunk: Hunk): Hunk {
  const lines = hunk.lines.map(({ mark, text }) => ({ mark: opposites[mark], text }));
  return { ...hunk, oldStart: hunk.newStart, newStart: hunk.oldStart, lines };
}
