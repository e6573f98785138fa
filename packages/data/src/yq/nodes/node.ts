export type Kind = "scalar" | "seq" | "map" | "alias";
export type Style = "" | "single" | "double" | "literal" | "folded" | "flow";

/** Where a document came from. */
export interface Origin {
  readonly fileName: string;
  readonly file: number;
  readonly document: number;
}

const nowhere: Origin = { fileName: "", file: 0, document: 0 };

/** What yq's language works on: a value with its spelling, tag, style, comments, anchor and place. It is edited in place. */
export class Node {
  kind: Kind;
  tag: string;
  /** A scalar as it was spelt, without its quotes, or the name in an alias. */
  text: string;
  /** The items of a sequence, or the values of a map, which know their keys. */
  children: Node[] = [];
  /** What an alias stands for. */
  target: Node | undefined = undefined;
  anchor = "";
  style: Style = "";
  /** Whether the tag is written even where it could be inferred. */
  showsTag = false;
  /** Whether TOML writes this map on one line. */
  isInline = false;
  /** Under `-i`, how the file had this value, and an outline by which to tell whether it is still the same. */
  original: { readonly text: string; readonly outline: string } | undefined = undefined;
  /** Comments keep their `#`, unless an expression set them. */
  head = "";
  side = "";
  foot = "";
  /** The comments, blank lines and `---` before a file's first node. */
  preamble = "";
  /** A computed node has the parent and key of the node that it was computed from, without being that parent's child. */
  parent: Node | undefined = undefined;
  /** An index, or a key. A key that is no more than a string has no node until one is asked for, which halves a tree. */
  key: Node | string | number | undefined = undefined;
  isKey = false;
  line = 0;
  column = 0;
  /** Only a root's is read. */
  origin: Origin = nowhere;
  /** Set on the documents of `eval-all`, which an operator takes together instead of one by one. */
  isJoint = false;
  /** For the heap: in what order it was counted, and the last census that came to it. */
  serial = 0;
  census = 0;

  constructor(kind: Kind, tag: string, text = "") {
    this.kind = kind;
    this.tag = tag;
    this.text = text;
  }

  get isNull(): boolean {
    return this.tag === "!!null";
  }

  get isCollection(): boolean {
    return this.kind === "seq" || this.kind === "map";
  }

  get isTruthy(): boolean {
    return this.tag === "!!bool" && this.kind === "scalar" ? /^(y|yes|on|true)$/i.test(this.text) : !this.isNull;
  }

  /** The key as a node, for one that has a key. */
  get keyNode(): Node {
    if (this.key instanceof Node) return this.key;
    const node = typeof this.key === "string" ? string(this.key) : integer(this.key ?? 0);
    node.parent = this.parent;
    node.isKey = true;
    if (typeof this.key === "string") this.key = node;
    return node;
  }

  /** The key's text. */
  get name(): string {
    return this.key instanceof Node ? this.key.text : `${this.key ?? ""}`;
  }

  /** Its parent first, and its root last. */
  get ancestors(): Node[] {
    const ancestors: Node[] = [];
    for (let node = this.parent; node; node = node.parent) ancestors.push(node);
    return ancestors;
  }

  get root(): Node {
    return this.ancestors.at(-1) ?? this;
  }

  get path(): (string | number)[] {
    const path: (string | number)[] = [];
    for (let node: Node | undefined = this; node && (node.isKey || node.key !== undefined); node = node.parent) {
      if (node.isKey) path.push(node.text);
      else path.push(node.keyNode.tag !== "!!str" && /^-?\d{1,15}$/.test(node.name) ? Number(node.name) : node.name);
    }
    return path.reverse();
  }

  /** Makes a node that belongs to nothing else the last item, or with a key the last value. */
  adopt(child: Node, key?: Node | string): Node {
    if (key instanceof Node) {
      key.parent = this;
      key.key = undefined;
      key.isKey = true;
    }
    child.parent = this;
    child.key = key ?? this.children.length;
    child.isKey = false;
    this.children.push(child);
    return child;
  }

  /** Gives this node's place to one that was computed from it. */
  derive(result: Node): Node {
    result.parent = this.parent;
    result.key = this.isKey ? this : this.key;
    return result;
  }

  takeStyle(other: Node): void {
    this.style = other.style;
    this.showsTag = other.showsTag;
  }

  dropStyle(): void {
    this.style = "";
    this.showsTag = false;
  }

  /** A copy without the children. */
  shell(): Node {
    const copy = new Node(this.kind, this.tag, this.text);
    copy.target = this.target;
    copy.anchor = this.anchor;
    copy.takeStyle(this);
    copy.isInline = this.isInline;
    copy.original = this.original;
    copy.head = this.head;
    copy.side = this.side;
    copy.foot = this.foot;
    copy.preamble = this.preamble;
    copy.parent = this.parent;
    copy.key = this.key;
    copy.isKey = this.isKey;
    copy.line = this.line;
    copy.column = this.column;
    copy.origin = this.origin;
    copy.isJoint = this.isJoint;
    return copy;
  }
}

export function string(text: string): Node {
  return new Node("scalar", "!!str", text);
}

export function integer(value: number): Node {
  return new Node("scalar", "!!int", `${value}`);
}

export function boolean(value: boolean): Node {
  return new Node("scalar", "!!bool", `${value}`);
}

export function nothing(spelling = "null"): Node {
  return new Node("scalar", "!!null", spelling);
}

/** The items must belong to nothing else. */
export function sequence(items: Iterable<Node> = []): Node {
  const node = new Node("seq", "!!seq");
  for (const item of items) node.adopt(item);
  return node;
}

/** The values must belong to nothing else. */
export function mapping(entries: Iterable<readonly [string, Node]> = []): Node {
  const node = new Node("map", "!!map");
  for (const [name, value] of entries) node.adopt(value, name);
  return node;
}

/** A node's tag and place, for a message. */
export function describe(node: Node): string {
  const path = node.path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  const what = node.kind === "alias" ? `*${node.text} that explode has not replaced` : node.tag || node.kind;
  return path ? `${what} (${path})` : what;
}
