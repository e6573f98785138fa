import { CST } from "../../../yaml.ts";
import type { Heap } from "../../nodes/heap.ts";
import { mapping, type Node, nothing, type Style } from "../../nodes/node.ts";
import { inferTag } from "../../nodes/scalars.ts";
import { malformed } from "../source.ts";
import { Comments, type Take, type Token } from "./comments.ts";

const indicators: Partial<Record<CST.SourceToken["type"], Token["kind"]>> = {
  "seq-item-ind": "dash",
  "map-value-ind": "colon",
  "explicit-key-ind": "other",
  comma: "comma",
  anchor: "other",
  tag: "other",
  "doc-start": "marker",
  "flow-seq-end": "other",
  "flow-map-end": "other",
};
const styles: Record<string, Style> = { '"': "double", "'": "single", "|": "literal", ">": "folded" };

function takeAll(node: Node): (take: Take) => void {
  return (take) => Object.assign(node, { head: take("head"), side: take("side"), foot: take("foot") });
}

function takeLast(node: Node): (take: Take) => void {
  return (take) => Object.assign(node, { side: take("side"), foot: take("foot") });
}

/** In a map, a foot comment belongs to the key of the entry that it is under. */
function moveFeetToKeys(map: Node): void {
  let previous: Node | undefined;
  for (const value of map.children) {
    const key = value.keyNode;
    if (map.style !== "flow" && key.foot && previous) [previous.foot, key.foot] = [key.foot, ""];
    if (!key.foot) [key.foot, value.foot] = [value.foot, ""];
    previous = key;
  }
  if (map.style !== "flow" && map.foot && previous) [previous.foot, map.foot] = [map.foot, ""];
}

/** At the top of a file, the comments that a blank line parts from the first key are the document's. */
function liftTitle(root: Node): void {
  const first = root.kind === "map" ? root.children[0]?.keyNode : root.children[0];
  const end = `${first?.head}\n`.lastIndexOf("\n\n");
  if (first && end >= 0) [root.head, first.head] = [first.head.slice(0, end) + root.head, first.head.slice(end + 2)];
}

/** Turns the library's concrete syntax, which it has checked, into nodes. */
export class Composition {
  readonly #text: string;
  readonly #heap: Heap;
  readonly #comments: Comments;
  readonly #anchors = new Map<string, Node>();
  readonly #documents: Node[] = [];
  #isOpen = false;
  #indent = 0;
  #inFlow = false;
  /** The end of the last token. */
  #reached: number;
  #line = 1;
  #lineStart: number;
  #lineEnd: number;

  /** Lines are counted from `start`. */
  constructor(text: string, start: number, heap: Heap) {
    this.#text = text;
    this.#heap = heap;
    this.#comments = new Comments(text, start, heap.budget);
    this.#reached = this.#lineStart = start;
    this.#lineEnd = text.indexOf("\n", start);
  }

  add(token: CST.Token): void {
    if (token.type === "doc-end" || token.type === "directive") this.#endDocument(token.offset, token.source.length);
    if (token.type !== "document") return;
    const marker = token.start.find(({ type }) => type === "doc-start");
    if (marker) this.#endDocument(marker.offset, marker.source.length);
    const before = token.start.filter((other) => other !== marker);
    this.#documents.push(this.#node(before, token.value));
    this.#isOpen = true;
  }

  finish(): Node[] {
    this.#endDocument(this.#text.length, 0);
    this.#comments.distribute();
    if (this.#documents[0]) liftTitle(this.#documents[0]);
    return this.#documents;
  }

  #endDocument(offset: number, length: number): void {
    this.#pass("marker", offset, length);
    if (!this.#isOpen) return;
    this.#isOpen = false;
    const root = this.#documents.at(-1)!;
    this.#comments.offer(offset, (take) => {
      root.foot = [take("foot"), take("head"), root.foot].filter(Boolean).join("\n");
      take("side");
    });
  }

  #pass(kind: Token["kind"], start: number, length: number): void {
    this.#reached = start + length;
    this.#comments.pass({ kind, start, end: start + length, indent: this.#indent, inFlow: this.#inFlow });
  }

  #passAll(tokens: readonly CST.SourceToken[]): void {
    for (const { type, offset, source } of tokens) {
      const kind = indicators[type];
      if (kind) this.#pass(kind, offset, source.length);
    }
  }

  /** `before` has the indicators that lead up to the node, and then its anchor and tag. */
  #node(before: readonly CST.SourceToken[], token: CST.Token | null | undefined): Node {
    const anchor = before.find(({ type }) => type === "anchor");
    const tag = before.find(({ type }) => type === "tag");
    const dash = before.find(({ type }) => type === "seq-item-ind");
    this.#passAll(before);
    const node = this.#heap.count(nothing(""));
    const own = token?.type === "block-map" ? this.#startOfMap(token) : (token?.offset ?? this.#reached);
    this.#locate(node, Math.min(own, anchor?.offset ?? own, tag?.offset ?? own));
    if (anchor) {
      node.anchor = anchor.source.slice(1);
      this.#anchors.set(node.anchor, node);
    }
    if (dash && !anchor && !tag && (token?.type === "block-map" || token?.type === "block-seq")) {
      this.#comments.offer(dash.offset, (take) => Object.assign(node, { head: take("head") }));
    }
    if (token) this.#read(node, token);
    if (tag && tag.source !== "!") {
      node.tag = tag.source.replace(/^!<(.*)>$/, "$1").replace(/^tag:yaml\.org,2002:/, "!!");
      node.showsTag = true;
    }
    return node;
  }

  #startOfMap({ items: [first], offset }: CST.BlockMap): number {
    return first?.start.find(({ type }) => indicators[type])?.offset ?? first?.key?.offset ?? offset;
  }

  #locate(node: Node, offset: number): void {
    while (this.#lineEnd >= 0 && this.#lineEnd < offset) {
      this.#line++;
      this.#lineStart = this.#lineEnd + 1;
      this.#lineEnd = this.#text.indexOf("\n", this.#lineStart);
    }
    node.line = this.#line;
    node.column = offset - this.#lineStart + 1;
  }

  #read(node: Node, token: CST.Token): void {
    if (token.type === "flow-collection") this.#readFlow(node, token);
    else if (token.type === "block-map" || token.type === "block-seq") this.#readBlock(node, token);
    else if (token.type === "alias") {
      this.#pass("other", token.offset, token.source.length);
      const name = token.source.slice(1);
      Object.assign(node, { kind: "alias", tag: "", text: name, target: this.#anchors.get(name) });
      if (!node.target) throw malformed(this.#text, token.offset, `the alias *${name} has no anchor before it`);
      this.#comments.offer(token.offset, takeAll(node));
    } else if (CST.isScalar(token)) this.#readScalar(node, token);
  }

  #readScalar(node: Node, token: CST.FlowScalar | CST.BlockScalar): void {
    const { offset, source } = token;
    node.text = CST.resolveAsScalar(token, false, () => {}).value;
    node.style = token.type === "scalar" ? "" : styles[this.#text[offset]!]!;
    node.tag = node.style ? "!!str" : inferTag(node.text);
    if (token.type === "block-scalar") {
      const header = token.props.flatMap((piece) => ("source" in piece ? piece.source : [])).join("");
      // The library supplies the line break that a file's last line lacks.
      if (/\S/.test(source.slice(source.lastIndexOf("\n") + 1))) node.text = node.text.replace(/\n$/, "");
      this.#pass("block", offset, (header + source).trimEnd().length);
      if (header.includes("#")) this.#comments.addBeside(header.slice(header.indexOf("#")).replace(/\n$/, ""), offset);
    } else if (source === "") return;
    else this.#pass(node.style ? "other" : "bare", offset, source.length);
    this.#comments.offer(offset, takeAll(node));
  }

  #readBlock(node: Node, token: CST.BlockMap | CST.BlockSequence): void {
    const outer = this.#indent;
    const isMap = token.type === "block-map";
    Object.assign(node, isMap ? { kind: "map", tag: "!!map" } : { kind: "seq", tag: "!!seq" });
    this.#indent = token.indent;
    for (const item of token.items) {
      if (isEmpty(item)) continue;
      if (isMap) this.#readEntry(node, item);
      else node.adopt(this.#node(item.start, item.value));
    }
    this.#indent = outer;
    if (isMap) {
      this.#comments.offerAtEndOfBlock(token.indent, (take) => {
        takeLast(node)(take);
        moveFeetToKeys(node);
      });
    } else if (token.indent > outer) this.#comments.offerAtEndOfBlock(token.indent, () => {});
  }

  #readEntry(map: Node, { start, key, sep = [], value }: CST.CollectionItem): void {
    const name = this.#node(start, key);
    map.adopt(this.#node(sep, value), name);
  }

  #readFlow(node: Node, { start, items, end }: CST.FlowCollection): void {
    const isMap = start.source === "{";
    const wasInFlow = this.#inFlow;
    Object.assign(node, isMap ? { kind: "map", tag: "!!map" } : { kind: "seq", tag: "!!seq" }, { style: "flow" });
    this.#inFlow = true;
    this.#pass("other", start.offset, 1);
    this.#comments.offer(start.offset, takeAll(node));
    for (const item of items) {
      const isPair = item.sep?.some(({ type }) => type === "map-value-ind");
      if (isEmpty(item)) this.#passAll(item.start);
      else if (isMap) this.#readEntry(node, item.sep ? item : { start: item.start, key: item.value });
      else if (isPair) this.#readEntry(node.adopt(Object.assign(mapping(), { style: "flow" })), item);
      else node.adopt(this.#node(item.start, item.value ?? item.key));
    }
    this.#inFlow = wasInFlow;
    this.#passAll(end);
    this.#comments.offer(end[0]!.offset, (take) => {
      takeLast(node)(take);
      if (isMap) moveFeetToKeys(node);
    });
  }
}

/** The library makes an item of the comments, or the comma, at the end of a collection. */
function isEmpty({ start, key, sep, value }: CST.CollectionItem): boolean {
  return !key && !sep && !value && start.every(({ type }) => type === "comma" || !indicators[type]);
}
