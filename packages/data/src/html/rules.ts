import type TurndownService from "turndown";

/** The most columns that HTML allows. */
const widestSpan = 1000;

/** Markdown has no spans, so each place that another cell covers gets an empty cell. */
interface Grid {
  readonly widths: readonly number[];
  /** For each cell, how many places just before it are covered from above. */
  readonly gaps: ReadonlyMap<Element, number>;
}

const grids = new WeakMap<Element, Grid>();

function spanOf(cell: Element, name: "colspan" | "rowspan"): number {
  return Math.min(Math.max(Number.parseInt(cell.getAttribute(name) ?? "", 10) || 1, 1), widestSpan);
}

function gridOf(table: HTMLTableElement): Grid {
  if (grids.has(table)) return grids.get(table)!;
  const gaps = new Map<Element, number>();
  /** For each column, the first row that no cell above covers. */
  const freeFrom: number[] = [];
  const widths = Array.from(table.rows, (row, index) => {
    let column = 0;
    for (const cell of Array.from(row.children)) {
      const start = column;
      while (column < widestSpan && freeFrom[column]! > index) column++;
      gaps.set(cell, column - start);
      for (const end = column + spanOf(cell, "colspan"); column < end; )
        freeFrom[column++] = index + spanOf(cell, "rowspan");
    }
    return column;
  });
  grids.set(table, { widths, gaps });
  return { widths, gaps };
}

/** Markdown needs a header as wide as the widest row, so the first row is made into one. */
function formatTable(content: string, table: HTMLElement): string {
  const lines = content.split("\n").filter((line) => line !== "");
  const { widths } = gridOf(table as HTMLTableElement);
  const first = lines.findIndex((line) => line.startsWith("|"));
  if (first < 0 || widths.length === 0) return content;
  const width = widths.reduce((widest, next) => Math.max(widest, next));
  const header = lines[first] + " |".repeat(width - widths[0]!);
  const body = [header, `|${" --- |".repeat(width)}`, ...lines.slice(first + 1)];
  return `\n\n${lines.slice(0, first).join("\n")}\n\n${body.join("\n")}\n\n`;
}

/** The text of preformatted content, in which a `br` ends a line. */
function codeOf(node: Node): string {
  if (node.nodeName === "BR") return "\n";
  return node.nodeType === node.TEXT_NODE ? node.nodeValue! : Array.from(node.childNodes, codeOf).join("");
}

/** Tables, strike-through and task lists as GitHub writes them, and lists with one space after the marker. */
export function addRules(service: TurndownService): void {
  service.remove(["script", "style", "noscript", "template", "title"]);
  service.addRule("table", { filter: "table", replacement: formatTable });
  service.addRule("section", { filter: ["thead", "tbody", "tfoot"], replacement: (content) => content });
  service.addRule("row", { filter: "tr", replacement: (content) => `\n|${content}\n` });
  service.addRule("cell", { filter: ["th", "td"], replacement: formatCell });
  service.addRule("struck", { filter: ["del", "s"], replacement: (content) => `~~${content}~~` });
  service.addRule("task", {
    filter: (node) => node.nodeName === "INPUT" && node.getAttribute("type") === "checkbox",
    replacement: (_, node) =>
      (node.hasAttribute("checked") ? "[x]" : "[ ]") + (/^\s/.test(node.nextSibling?.textContent ?? "") ? "" : " "),
  });
  service.addRule("preformatted", {
    filter: "pre",
    replacement(_, node, { fence = "```" }) {
      const code = codeOf(node).replace(/\n$/, "");
      const language = /language-(\S+)/.exec(node.querySelector("code")?.className ?? "")?.[1] ?? "";
      const longest = (code.match(/`+|~+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), 3);
      return `\n\n${fence[0]!.repeat(longest)}${language}\n${code}\n${fence[0]!.repeat(longest)}\n\n`;
    },
  });
  service.addRule("item", { filter: "li", replacement: formatItem });
}

function formatCell(content: string, cell: HTMLElement): string {
  const lines = content
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
  const table = cell.closest("table");
  const gap = (table && gridOf(table).gaps.get(cell)) ?? 0;
  return `${" |".repeat(gap)} ${lines.join("<br>").replaceAll("|", "\\|")}${" |".repeat(spanOf(cell, "colspan"))}`;
}

const itemNumbers = new WeakMap<Node, number>();

function formatItem(content: string, item: HTMLElement, { bulletListMarker }: TurndownService.Options): string {
  const list = item.parentNode as HTMLElement;
  const number = itemNumbers.get(list) ?? Number.parseInt(list.getAttribute("start") ?? "1", 10);
  itemNumbers.set(list, number + 1);
  const marker = list.nodeName === "OL" ? `${Number.isNaN(number) ? 1 : number}. ` : `${bulletListMarker} `;
  return `${marker}${content.trim().replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`)}\n`;
}
