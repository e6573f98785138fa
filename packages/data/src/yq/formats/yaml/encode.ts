import type { Budget } from "@x/kernel";
import { eachField, Failure } from "@x/utility";
import type { Node } from "../../nodes/node.ts";
import type { Encoding, Settings } from "../format.ts";
import { Page } from "./page.ts";
import { chooseStyle, doubleQuote, visibleTag } from "./quoting.ts";

type Role = "root" | "item" | "key" | "value";

const longestSimpleKey = 128;

/** Lays a document out as the Go yq does. A comment waits until the layout comes to a place for its kind. */
class Writer {
  readonly #page: Page;
  readonly #budget: Budget;
  readonly #step: number;
  readonly #hangsDashes: boolean;
  #depth = 0;
  #inFlow = false;
  #head = "";
  #side = "";
  #foot = "";
  /** The foot comment of the last key, which follows that key's value. */
  #tail = "";
  /** A comment beside a key, which follows the colon or the value. */
  #keySide = "";

  constructor(budget: Budget, { indent, compactSequences }: Settings) {
    this.#page = new Page(budget);
    this.#budget = budget;
    this.#step = indent === 0 ? 4 : indent < 2 || indent > 9 ? 2 : indent;
    this.#hangsDashes = compactSequences;
  }

  /** The root's foot comment is left to the caller. */
  document(root: Node): string {
    this.#meet(root);
    this.#foot = "";
    this.#writeHead();
    this.#write(root, "root");
    this.#page.footIndent = -1;
    this.#page.startLine();
    return this.#page.text;
  }

  /** A collection's other comments come up at its end. */
  #meet(node: Node): void {
    this.#head = node.head || this.#head;
    if (!node.isCollection) this.#meetEnd(node);
  }

  #meetEnd(node: Node): void {
    this.#side = node.side || this.#side;
    if (this.#depth > 0 && !node.isKey) this.#foot = node.foot || this.#foot;
  }

  #writeFootComment(comment: string): void {
    if (!comment) return;
    this.#page.startLine();
    this.#page.comment(comment);
    this.#page.footIndent = Math.max(this.#page.indent, 0);
  }

  #writeHead(): void {
    this.#writeFootComment(this.#tail);
    if (this.#head) {
      this.#page.startLine();
      this.#page.comment(this.#head);
    }
    this.#tail = this.#head = "";
  }

  #writeSideAndFoot(): void {
    if (this.#side) this.#page.comment(this.#side);
    this.#writeFootComment(this.#foot);
    this.#side = this.#foot = "";
  }

  /** Returns whether it wrote the comma that follows the node in a flow collection, as it must before a comment. */
  #write(node: Node, role: Role, isSimpleKey = false): boolean {
    const page = this.#page;
    this.#budget.charge(8);
    const name = node.kind === "alias" ? node.text : node.anchor;
    if (/[\s,[\]{}]/.test(name)) throw new Failure(`'${name}' cannot be the name of an anchor`);
    if (name) page.word((node.kind === "alias" ? "*" : "&") + name);
    const tag = visibleTag(node);
    if (tag) page.word(tag);
    if (node.kind === "scalar") this.#writeScalar(node, role, isSimpleKey);
    const needsComma = this.#inFlow && role !== "key" && !node.isCollection && Boolean(this.#side || this.#foot);
    if (needsComma) page.attach(",");
    if (role !== "key") this.#writeSideAndFoot();
    if (!node.isCollection) return needsComma;
    this.#budget.require("maxNesting", this.#depth);
    if (this.#inFlow || node.style === "flow" || node.children.length === 0) this.#writeFlow(node, role);
    else this.#writeBlock(node, role);
    return false;
  }

  /** Indents one level further for as long as `write` runs. */
  #nest(role: Role, isFlow: boolean, write: () => void, hang = 0): void {
    const page = this.#page;
    const outer = page.indent;
    if (outer < 0) page.indent = isFlow ? this.#step : 0;
    else if (role === "item" && !this.#inFlow) page.indent += 2;
    else page.indent = this.#step * Math.floor(outer / this.#step + 1) - hang;
    this.#depth++;
    write();
    this.#depth--;
    page.indent = outer;
  }

  #writeBlock(node: Node, role: Role): void {
    const page = this.#page;
    const hangs =
      this.#hangsDashes && node.kind === "seq" && role === "value" && (page.column === 0 || !page.isAtIndentation);
    const writeChildren = (): void => {
      for (const child of node.children) {
        if (node.kind === "map") this.#writeBlockEntry(child.keyNode, child);
        else {
          this.#meet(child);
          this.#writeHead();
          page.startLine();
          page.indicator("-");
          this.#write(child, "item");
        }
      }
      if (node.kind === "map") this.#writeHead();
    };
    this.#nest(role, false, writeChildren, hangs ? 2 : 0);
    this.#meetEnd(node);
  }

  #writeBlockEntry(key: Node, value: Node): void {
    const page = this.#page;
    this.#meet(key);
    this.#writeHead();
    page.startLine();
    [this.#keySide, this.#side] = [this.#side || this.#keySide, ""];
    this.#writeKey(key);
    this.#meet(value);
    const isBlock = value.isCollection && value.style !== "flow";
    if (value.kind === "scalar" && !this.#side) [this.#side, this.#keySide] = [this.#keySide, ""];
    else if (this.#keySide && isBlock && value.children.length > 0) {
      // The anchor and the tag must stay on the key's line, so the comment then follows them.
      if (value.anchor || visibleTag(value)) this.#side = this.#keySide;
      else page.comment(this.#keySide);
      this.#keySide = "";
    }
    this.#write(value, "value");
    if (this.#keySide && isBlock && value.children.length === 0) {
      page.comment(this.#keySide);
      this.#keySide = "";
    }
    this.#tail = key.foot;
  }

  /** Writes a key and its colon. */
  #writeKey(key: Node): void {
    const page = this.#page;
    const isSimple = key.children.length === 0 && key.text.length <= longestSimpleKey && !key.text.includes("\n");
    if (!isSimple) page.indicator("?");
    this.#write(key, "key", isSimple);
    if (isSimple) page.attach(key.kind === "alias" ? " :" : ":");
    else {
      if (!this.#inFlow) page.startLine();
      page.indicator(":");
    }
  }

  #writeFlow(node: Node, role: Role): void {
    const page = this.#page;
    const [isMap, wasInFlow] = [node.kind === "map", this.#inFlow];
    page.open(isMap ? "{" : "[");
    this.#nest(role, true, () => {
      this.#inFlow = true;
      let hasComma = true;
      for (const child of node.children) {
        if (!hasComma) page.attach(",");
        this.#meet(isMap ? child.keyNode : child);
        this.#writeHead();
        if (page.column === 0) page.startLine();
        if (isMap) {
          this.#writeKey(child.keyNode);
          this.#meet(child);
        }
        hasComma = this.#write(child, isMap ? "value" : "item");
        if (isMap) this.#tail = child.keyNode.foot;
      }
      if (isMap && !hasComma && (this.#head || this.#tail || (node.foot && role !== "root"))) page.attach(",");
      if (isMap) this.#writeHead();
      this.#inFlow = wasInFlow;
    });
    this.#meetEnd(node);
    if (page.column === 0 && !isMap) page.startLine();
    page.attach(isMap ? "}" : "]");
    this.#writeSideAndFoot();
  }

  #writeScalar(node: Node, role: Role, isSimpleKey: boolean): void {
    const { text } = node;
    const page = this.#page;
    this.#budget.charge(text.length >> 4);
    const style = chooseStyle(node, this.#inFlow, isSimpleKey);
    if (style === "double") page.word(doubleQuote(text));
    else if (style === "single") this.#nest(role, true, () => this.#writeSingleQuoted(text));
    else if (style) this.#nest(role, true, () => this.#writeBlockScalar(text, style === "folded"));
    else if (text) page.word(text);
    else page.attach("");
  }

  #writeSingleQuoted(text: string): void {
    const page = this.#page;
    page.word("'");
    const [first, ...rest] = text.replaceAll("'", "''").replace(/\n+/g, "$&\n").split("\n");
    page.attach(first!);
    for (const line of rest) {
      page.lineBreak();
      if (!line) continue;
      page.startLine();
      page.attach(line);
    }
    page.attach("'");
  }

  #writeBlockScalar(text: string, folds: boolean): void {
    const page = this.#page;
    const chomping = text === "\n" || text.endsWith("\n\n") ? "+" : text.endsWith("\n") ? "" : "-";
    const first = text[text.search(/[^\n]|$/)];
    page.word(`${folds ? ">" : "|"}${first === " " ? this.#step : ""}${chomping}`);
    if (this.#side) page.comment(this.#side.replaceAll("\n", " "));
    else page.lineBreak();
    this.#side = "";
    let isFirst = true;
    let mayFold = false;
    for (const line of eachField(text, "\n")) {
      this.#budget.charge(2);
      if (!isFirst) page.lineBreak();
      isFirst = false;
      if (!line) continue;
      // Between two lines that are not indented further, a folded scalar's first line break would not be read as one.
      const isFlush = folds && !/^[ \t]/.test(line);
      if (mayFold && isFlush) page.lineBreak();
      mayFold = isFlush;
      page.startLine();
      page.attach(line);
    }
    // The Go yq leaves a blank line here, which is not part of the value.
    if (mayFold && chomping === "") page.lineBreak();
  }
}

/** Comments that stand outside the document, with the `---` among them. */
export function writeMargin(text: string, separates: boolean): string {
  if (text === "") return "";
  const write = (line: string): string => {
    if (line === "---") return separates ? "---\n" : "";
    return line === "" || /^%|^\s*#/.test(line) ? `${line}\n` : `# ${line}\n`;
  };
  return text.replace(/\n$/, "").split("\n").map(write).join("");
}

export function encodeYaml(node: Node, { heap, settings }: Encoding): string {
  const preamble = writeMargin(node.preamble, !settings.noSeparators);
  if (node.kind === "scalar" && settings.unwraps)
    return node.preamble && !node.text ? preamble : `${preamble}${node.text}\n`;
  return preamble + new Writer(heap.budget, settings).document(node) + writeMargin(node.foot, true);
}
