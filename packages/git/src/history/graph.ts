import { fatal } from "../failure.ts";
import type { Commit } from "./commits.ts";

const empty = -1;

/** What is drawn beside one commit. */
export interface Drawing {
  /** Beside the blank line above it. */
  readonly above: string;
  /** The commit's own row, and then those that fork and join lines. */
  readonly rows: readonly string[];
  /** Beside any further lines. */
  readonly below: string;
}

/** Where the lines go after one commit. */
interface Layout {
  /** The commit that each line leads to. */
  readonly lines: string[];
  /** For each character cell, the line that what is drawn there must end up as. */
  readonly cells: number[];
  width: number;
  /** Whether a merge's first parent is on a line to its left. */
  leansLeft: boolean;
  /** Whether a merge pushes the lines on its right aside. */
  widens: boolean;
}

/** Draws `git log --graph`, one commit at a time. */
export class Graph {
  #lines: readonly string[] = [];
  /** The last row drawn, if the next commit's row may continue its slopes. */
  #lastRow = "";

  draw({ id, parents }: Pick<Commit, "id" | "parents">, isSpaced: boolean): Drawing {
    if (parents.length > 2) throw fatal(`--graph cannot draw ${id}, a merge of more than two parents`);
    const known = this.#lines;
    const lines = known.includes(id) ? known : [...known, id];
    const place = lines.indexOf(id);
    const layout = layOut(lines, place, parents);
    const last = isSpaced ? "" : this.#lastRow;
    const marks = lines.map((_, index) => {
      if (index === place) return "*";
      if (index > place && layout.widens) return last[2 * index - 1] === "\\" ? "\\" : "|";
      return last[2 * index + 1] === "/" && (layout.cells[2 * index] ?? empty) < index ? "/" : "|";
    });
    const rows = [marks.join(" ")];
    if (parents.length > 1) rows.push(drawFork(lines, place, parents[0]!, layout));
    for (let { cells } = layout; cells.some((line, cell) => line !== empty && line !== cell >> 1); ) {
      const step = collapse(cells);
      rows.push(step.row);
      cells = step.cells;
    }
    this.#lines = layout.lines;
    this.#lastRow = rows.length > 1 ? rows.at(-1)! : "";
    const pad = (row: string): string => row.trimEnd().padEnd(layout.width);
    return { above: pad("| ".repeat(known.length)), rows: rows.map(pad), below: pad("| ".repeat(layout.lines.length)) };
  }
}

function layOut(lines: readonly string[], place: number, parents: readonly string[]): Layout {
  const cells = new Array<number>(2 * (lines.length + parents.length)).fill(empty);
  const layout: Layout = { lines: [], cells, width: 0, leansLeft: false, widens: false };
  for (const [index, id] of lines.entries()) {
    if (index === place && parents.length === 0) layout.width += 2;
    for (const [order, target] of (index === place ? parents : [id]).entries()) {
      if (!layout.lines.includes(target)) layout.lines.push(target);
      const line = layout.lines.indexOf(target);
      if (index === place && parents.length > 1 && order === 0) {
        layout.leansLeft = line < place;
        layout.widens = !layout.leansLeft;
      }
      if (index === place && layout.leansLeft && order === 0)
        cells[layout.width - Math.max(1, 2 * (place - line) - 3)] = line;
      else if (layout.widens && cells[layout.width - 2] === line) layout.widens = false;
      else {
        cells[layout.width] = line;
        layout.width += 2;
      }
    }
  }
  return layout;
}

function drawFork(lines: readonly string[], place: number, firstParent: string, { leansLeft, widens }: Layout): string {
  const joined = lines.indexOf(firstParent);
  const parts = lines.map((_, index) => {
    if (index === place) return leansLeft ? "/| " : widens ? "|\\ " : "|\\";
    if (index > place) return widens ? "\\ " : "| ";
    if (leansLeft && index === place - 1) return "|";
    return joined >= 0 && joined < index ? "|_" : "| ";
  });
  return parts.join("");
}

/** Moves each line that is out of place one step to the left. One of them may cross several others at once. */
function collapse(old: readonly number[]): { row: string; cells: number[] } {
  const cells = old.map(() => empty);
  let crossing: { line: number; from: number } | undefined;
  for (const [cell, line] of old.entries()) {
    if (line === empty) continue;
    if (line * 2 === cell) cells[cell] = line;
    else if (cells[cell - 1] !== line) {
      const isFree = cells[cell - 1] === empty;
      cells[isFree ? cell - 1 : cell - 2] = line;
      if (crossing) continue;
      crossing = { line, from: isFree ? cell : cell - 1 };
      for (let between = line * 2 + 3; between < cell - 2; between += 2) cells[between] = line;
    }
  }
  let row = "";
  for (const [cell, line] of cells.entries()) {
    if (line === empty || line * 2 === cell) row += line === empty ? " " : "|";
    else if (line === crossing?.line && cell !== crossing.from - 1) {
      if (cell !== line * 2 + 3) cells[cell] = empty;
      row += "_";
    } else {
      if (row.includes("_") && cell < crossing!.from) cells[cell] = empty;
      row += "/";
    }
  }
  return { row, cells };
}

/**
 * No parent comes before its children, and a merged branch stays together, unless `timeOf` is given to put the newest
 * first. Parents that are not listed are dropped.
 */
export function sortTopologically<Node extends Pick<Commit, "id" | "parents">>(
  nodes: readonly Node[],
  timeOf?: (node: Node) => number,
): Node[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const children = new Map<string, number>();
  for (const parent of nodes.flatMap(({ parents }) => parents)) children.set(parent, (children.get(parent) ?? 0) + 1);
  const ready = nodes.filter(({ id }) => !children.has(id)).reverse();
  const sorted: Node[] = [];
  for (let node = ready.pop(); node; node = ready.pop()) {
    const parents = node.parents.filter((parent) => byId.has(parent));
    sorted.push({ ...node, parents });
    for (const parent of parents) {
      if (children.set(parent, children.get(parent)! - 1).get(parent) !== 0) continue;
      const next = byId.get(parent)!;
      ready.splice(timeOf ? ready.findLastIndex((other) => timeOf(other) < timeOf(next)) + 1 : ready.length, 0, next);
    }
  }
  return sorted;
}
