import { isDeepStrictEqual } from "node:util";
import { createScanner, getNodeValue, type Node, parseTree } from "jsonc-parser";
import { isTable, type Table } from "./setting.ts";

/**
 * Makes JSON with comments hold `wanted`, and leaves every other character as it is. The library's own `modify` moves
 * a comment that follows the last member, and deletes one that precedes a removed member.
 */
export function patchJsonc(text: string, wanted: Table): string {
  const style = { newline: /\r\n/.test(text) ? "\r\n" : "\n", indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  " };
  const treeOf = (source: string): Node | undefined => parseTree(source, [], { allowTrailingComma: true });
  let current = treeOf(text) ? text : `${text}${/[^\n]$/.test(text) ? style.newline : ""}{}${style.newline}`;
  for (;;) {
    const next = new Splicer(current, style).step(treeOf(current)!, wanted);
    if (next === undefined) return current;
    current = next;
  }
}

interface Style {
  readonly newline: string;
  readonly indent: string;
}

const endOf = ({ offset, length }: Node): number => offset + length;
const keyOf = (property: Node): string => property.children![0]!.value;

class Splicer {
  readonly #text: string;
  readonly #style: Style;

  constructor(text: string, style: Style) {
    this.#text = text;
    this.#style = style;
  }

  /** The text with the first difference mended, or `undefined` if there is none. */
  step(node: Node, wanted: unknown): string | undefined {
    if (node.type === "object" && isTable(wanted)) return this.#stepInObject(node, wanted);
    if (node.type === "array" && Array.isArray(wanted)) return this.#stepInArray(node, wanted);
    if (isDeepStrictEqual(getNodeValue(node), wanted)) return undefined;
    return splice(this.#text, node.offset, endOf(node), this.#spell(wanted, this.#marginAt(node.offset)));
  }

  #stepInObject(node: Node, wanted: Table): string | undefined {
    const unwanted = node.children!.find((property) => !Object.hasOwn(wanted, keyOf(property)));
    if (unwanted) return this.#remove(unwanted);
    for (const [key, value] of Object.entries(wanted)) {
      const property = node.children!.findLast((candidate) => keyOf(candidate) === key);
      const text = property
        ? this.step(property.children![1]!, value)
        : this.#append(node, `${JSON.stringify(key)}: `, value);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  #stepInArray(node: Node, wanted: readonly unknown[]): string | undefined {
    const items = node.children!;
    for (const [index, item] of items.entries()) {
      const text = index < wanted.length ? this.step(item, wanted[index]) : "";
      if (text !== undefined) return items.length > wanted.length ? this.#remove(item) : text;
    }
    return items.length < wanted.length ? this.#append(node, "", wanted[items.length]) : undefined;
  }

  /** The new member follows any comments, on a line of its own unless the others share one. */
  #append(container: Node, label: string, value: unknown): string {
    const last = container.children!.at(-1);
    const inside = this.#text.slice(container.offset, endOf(container) - 1);
    const end = container.offset + inside.trimEnd().length;
    const hasLines = inside.includes("\n");
    const { newline, indent } = this.#style;
    const outer = this.#marginAt(container.offset);
    const margin = last && this.#startsLine(last) ? this.#marginAt(last.offset) : outer + indent;
    const onNewLine = newline + margin + label + this.#spell(value, margin);
    if (!last) return splice(this.#text, end, end, onNewLine + (hasLines ? "" : newline + outer));
    const member = hasLines ? onNewLine : ` ${label}${this.#spell(value)}`;
    if (this.#commaAfter(last) !== undefined) return splice(this.#text, end, end, `${member},`);
    return splice(splice(this.#text, end, end, member), endOf(last), endOf(last), ",");
  }

  #remove(member: Node): string {
    const container = member.parent!;
    const own = this.#commaAfter(member);
    const previous = container.children!.at(-2);
    const comma = own ?? (previous && this.#commaAfter(previous));
    // What follows on the same line must not end up in a comment above.
    const endsLine = /^\s*,?[ \t]*\r?\n/.test(this.#text.slice(endOf(member)));
    const isAlone = endsLine || !this.#startsLine(member);
    const start = isAlone ? this.#text.slice(0, member.offset).trimEnd().length : member.offset;
    const cuts = [[start, endOf(member)], ...(comma === undefined ? [] : [[comma, comma + 1]])];
    const text = cuts.sort((a, b) => b[0]! - a[0]!).reduce((rest, [from, to]) => splice(rest, from!, to!), this.#text);
    const inside = container.offset + 1;
    return text.slice(0, inside) + text.slice(inside).replace(/^\s+(?=[\]}])/, "");
  }

  #commaAfter(member: Node): number | undefined {
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(endOf(member));
    scanner.scan();
    return this.#text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  /** Without a `margin` it takes one line, as a list of words always does. */
  #spell(value: unknown, margin?: string): string {
    if (Array.isArray(value)) return `[${value.map((item) => this.#spell(item)).join(", ")}]`;
    if (!isTable(value)) return JSON.stringify(value);
    const inner = margin === undefined ? undefined : margin + this.#style.indent;
    const gap = (at: string | undefined): string => (at === undefined ? " " : this.#style.newline + at);
    const members = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${this.#spell(item, inner)}`);
    return `{${members.map((member) => gap(inner) + member).join(",")}${gap(margin)}}`;
  }

  #lineUpTo(offset: number): string {
    return this.#text.slice(this.#text.lastIndexOf("\n", offset) + 1, offset);
  }

  #marginAt(offset: number): string {
    return /^[ \t]*/.exec(this.#lineUpTo(offset))![0];
  }

  #startsLine({ offset }: Node): boolean {
    return this.#lineUpTo(offset).trim() === "";
  }
}

function splice(text: string, start: number, end: number, insertion = ""): string {
  return text.slice(0, start) + insertion + text.slice(end);
}
