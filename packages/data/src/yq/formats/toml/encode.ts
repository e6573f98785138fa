import { TextBuilder } from "@x/kernel";
import { Failure } from "@x/utility";
import { describe, type Node } from "../../nodes/node.ts";
import { realOf, typeOf } from "../../nodes/scalars.ts";
import type { Encoding } from "../format.ts";

function quote(text: string): string {
  return JSON.stringify(text).replaceAll("\x7f", "\\u007f");
}

function writeKey({ name }: Node): string {
  return /^[\w-]+$/.test(name) ? name : quote(name);
}

function writeInline(node: Node): string {
  if (node.kind === "seq") return `[${node.children.map(writeInline).join(", ")}]`;
  if (node.kind === "map")
    return `{ ${node.children.map((value) => `${writeKey(value)} = ${writeInline(value)}`).join(", ")} }`;
  switch (typeOf(node)) {
    case "!!null":
      return '""';
    case "!!bool":
      return `${node.isTruthy}`;
    case "!!float":
      return Number.isFinite(realOf(node))
        ? node.text
        : `${realOf(node)}`.slice(0, realOf(node) < 0 ? 4 : 3).toLowerCase();
    case "!!int":
    case "!!timestamp":
      return node.text;
    default:
      return node.tag === "" && node.text ? node.text : quote(node.text);
  }
}

function writeComment(comment: string, margin = ""): string {
  const write = (line: string): string => `${margin}${line.startsWith("#") ? "" : "# "}${line}\n`;
  return comment
    ? comment
        .split("\n")
        .map((line) => write(line.trim()))
        .join("")
    : "";
}

function writePair(value: Node): string {
  const start = `${value.kind === "map" ? "" : writeComment(value.head)}${writeKey(value)} = `;
  if (value.kind === "seq" && value.children.some(({ head }) => head)) {
    return `${start}[\n${value.children.map((item) => `${writeComment(item.head, "  ")}  ${writeInline(item)},\n`).join("\n")}]\n`;
  }
  return start + writeInline(value) + (value.side && value.kind !== "map" ? writeComment(value.side, "  ") : "\n");
}

function isTable({ kind, isInline, style }: Node): boolean {
  return kind === "map" && !isInline && style !== "flow";
}

function isTableArray({ kind, children }: Node): boolean {
  return kind === "seq" && children.length > 0 && children.every((item) => item.kind === "map");
}

/** The Go yq's layout, except that a table's own keys always come before its subtables, as TOML requires. */
export function encodeToml(root: Node, { heap }: Encoding): string {
  if (root.kind === "scalar") return `${root.text}\n`;
  if (root.kind !== "map")
    throw new Failure(`a TOML document must be a map, not a ${describe(root)}; use -o yaml or -o json`);
  const output = new TextBuilder(heap.budget);
  let needsGap = false;
  const writeTable = (table: Node, path: string, hasHeader: boolean): void => {
    const inner = table.children.filter((child) => isTable(child) || isTableArray(child));
    const pairs = table.children.filter((child) => !isTable(child) && !isTableArray(child));
    const isTop = table === root || (!hasHeader && pairs.length === 0 && inner.length > 0);
    if (!isTop && !hasHeader) {
      output.append(`${needsGap ? "\n" : ""}${writeComment(table.head)}[${path}]\n`);
      needsGap = false;
    }
    const mapsLast = (nodes: Node[]): Node[] =>
      isTop ? nodes : nodes.toSorted((left, right) => Number(left.kind === "map") - Number(right.kind === "map"));
    for (const pair of mapsLast(pairs)) {
      output.append(writePair(pair));
      needsGap ||= pair.kind !== "map";
    }
    for (const child of mapsLast(inner)) {
      const name = (path && `${path}.`) + writeKey(child);
      if (child.kind === "map") writeTable(child, name, false);
      for (const item of child.kind === "seq" ? child.children : []) {
        output.append(`[[${name}]]\n`);
        writeTable(item, name, true);
      }
    }
  };
  output.append(writeComment(root.head));
  writeTable(root, "", true);
  return output.text;
}
