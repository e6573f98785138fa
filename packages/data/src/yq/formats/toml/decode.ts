import { type Task, turn } from "@x/kernel";
import { mapping, Node, sequence, string } from "../../nodes/node.ts";
import type { Decoding } from "../format.ts";
import { Keys } from "../keys.ts";
import { Source } from "../source.ts";

const escapes: Record<string, string> = {
  b: "\b",
  t: "\t",
  n: "\n",
  f: "\f",
  r: "\r",
  e: "\x1b",
  '"': '"',
  "\\": "\\",
};
const clock = "\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?";
/** A date has no tag, so that it is written without quotes in TOML and in YAML, and as a string in JSON. */
const literals: readonly (readonly [tag: string, RegExp])[] = [
  ["!!bool", /true|false/y],
  ["", new RegExp(`\\d{4}-\\d\\d-\\d\\d(?:[T ]${clock}(?:Z|[-+]\\d\\d:\\d\\d)?)?|${clock}`, "iy")],
  ["!!float", /[-+]?(?:inf|nan|\d[\d_]*(?:\.[\d_]+(?:[eE][-+]?[\d_]+)?|[eE][-+]?[\d_]+))/y],
  ["!!int", /0x[\da-fA-F_]+|0o[0-7_]+|0b[01_]+|[-+]?(?:0|[1-9][\d_]*)/y],
];

/** Reads TOML with its order, spelling and comments, which no library that gives plain values keeps. */
class Reader {
  readonly root = mapping();
  readonly #source: Source;
  readonly #decoding: Decoding;
  readonly #keys = new Keys();
  /** The tables that had a header, and the arrays that were written in brackets: neither may be opened again. */
  readonly #closed = new Set<Node>();
  #table = this.root;
  #comments: string[] = [];
  #values = 0;

  constructor(text: string, decoding: Decoding) {
    this.#source = new Source(text);
    this.#decoding = decoding;
    this.#skipLines();
    this.root.head = this.#takeComments();
  }

  /** Returns whether there is more. */
  readLine(): boolean {
    const source = this.#source;
    if (source.isDone) return false;
    const bracket = source.take(/\[\[?/y);
    const node = bracket ? this.#readHeader(bracket === "[[") : this.#readPair(this.#table, 0);
    node.side = this.#readComment() ?? "";
    if (!source.isDone && !source.take("\n")) source.fail("expected the end of the line");
    this.#skipLines();
    // The comments in a table that has no keys are that table's.
    if (bracket && (source.isDone || source.text[source.offset] === "[")) {
      node.head = [node.head, this.#takeComments()].filter(Boolean).join("\n");
    }
    return true;
  }

  #readComment(): string | undefined {
    this.#source.take(/[ \t]*/y);
    const comment = this.#source.take(/#.*/y);
    if (comment) this.#decoding.onComment?.(comment);
    return comment;
  }

  #skipLines(): void {
    do {
      const comment = this.#readComment();
      if (comment) this.#comments.push(comment);
      this.#decoding.heap.budget.charge(1);
    } while (this.#source.take(/\n+/y));
  }

  #takeComments(): string {
    return this.#comments.splice(0).join("\n");
  }

  /** Reads a dotted key, and gives its last part with the table that holds that. */
  #readKey(from: Node): [table: Node, name: string] {
    const source = this.#source;
    for (let table = from, depth = 0; ; depth++) {
      this.#decoding.heap.budget.require("maxNesting", depth);
      source.take(/[ \t]*/y);
      const name = source.take(/[\w-]+/y) ?? this.#readString() ?? source.fail("expected a key");
      source.take(/[ \t]*/y);
      if (!source.take(".")) return [table, name];
      const inner = this.#keys.get(table, name) ?? this.#add(table, name, mapping());
      table = inner.kind === "seq" && !this.#closed.has(inner) ? inner.children.at(-1)! : inner;
      if (table.kind !== "map" || table.isInline) source.fail(`${name} is not a table that can be added to`);
    }
  }

  #add(table: Node, name: string, value: Node): Node {
    if (this.#keys.get(table, name)) this.#source.fail(`${name} is defined twice`);
    return this.#decoding.heap.count(this.#keys.add(table, name, value));
  }

  #readHeader(isArray: boolean): Node {
    const [parent, name] = this.#readKey(this.root);
    if (!this.#source.take(isArray ? "]]" : "]")) this.#source.fail("the header is not closed");
    const node = this.#keys.get(parent, name) ?? this.#add(parent, name, isArray ? sequence() : mapping());
    if (node.kind !== (isArray ? "seq" : "map") || node.isInline || this.#closed.has(node)) {
      this.#source.fail(`${name} is defined twice`);
    }
    this.#table = isArray ? node.adopt(this.#decoding.heap.count(mapping())) : node;
    this.#closed.add(this.#table);
    return Object.assign(this.#table, { head: this.#takeComments() });
  }

  #readPair(from: Node, depth: number): Node {
    const head = this.#takeComments();
    const [table, name] = this.#readKey(from);
    if (!this.#source.take(/=[ \t]*/y)) this.#source.fail("expected =");
    return this.#add(table, name, Object.assign(this.#readValue(depth), { head }));
  }

  #readValue(depth: number): Node {
    const source = this.#source;
    const { budget } = this.#decoding.heap;
    budget.require("maxNesting", depth);
    budget.require("maxTokens", 4 * ++this.#values);
    budget.charge(8);
    const text = this.#readString();
    if (text !== undefined) return string(text);
    if (source.take("[")) {
      const list = sequence();
      this.#closed.add(list);
      this.#readItems("]", () => {
        const head = this.#takeComments();
        list.adopt(this.#readValue(depth + 1)).head = head;
      });
      return list;
    }
    if (source.take("{")) {
      const table = mapping();
      this.#readItems("}", () => this.#readPair(table, depth + 1));
      return Object.assign(table, { isInline: true });
    }
    for (const [tag, pattern] of literals) {
      const literal = source.take(pattern);
      if (literal) return new Node("scalar", tag, literal);
    }
    return source.fail("expected a value");
  }

  #readItems(bracket: string, readItem: () => void): void {
    for (this.#skipLines(); !this.#source.take(bracket); this.#skipLines()) {
      readItem();
      this.#skipLines();
      if (this.#source.take(bracket)) break;
      if (!this.#source.take(",")) this.#source.fail(`expected , or ${bracket}`);
    }
    this.#comments = [];
  }

  #readString(): string | undefined {
    const source = this.#source;
    const quote = source.take(/"""|'''|["']/y);
    if (!quote) return undefined;
    const isLong = quote.length === 3;
    if (isLong) source.take("\n");
    const [plain, closing] = quote[0] === '"' ? [/[^"\\\n]*/y, /"{3,5}/y] : [/[^'\n]*/y, /'{3,5}/y];
    for (let text = source.take(plain)!; ; text += source.take(plain)!) {
      this.#decoding.heap.budget.charge(2);
      const end = source.take(isLong ? closing : quote);
      if (end) return text + end.slice(quote.length);
      if (source.take("\\")) text += isLong && source.take(/[ \t]*\n\s*/y) ? "" : this.#readEscape();
      else text += (isLong && source.take(/["'\n]/y)) || source.fail("the string is never closed");
    }
  }

  #readEscape(): string {
    const code = this.#source.take(/x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[btnfre"\\]/y);
    if (!code) this.#source.fail("this is not one of TOML's escapes");
    return escapes[code] ?? String.fromCodePoint(Number.parseInt(code.slice(1), 16));
  }
}

export function* decodeToml(text: string, decoding: Decoding): Task<Node[]> {
  const reader = new Reader(text, decoding);
  while (reader.readLine()) if (decoding.heap.budget.tick()) yield turn;
  return reader.root.children.length > 0 ? [reader.root] : [];
}
