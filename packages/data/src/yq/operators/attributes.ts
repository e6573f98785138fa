import { Failure } from "@x/utility";
import { writeMargin } from "../formats/yaml/encode.ts";
import { computing, type Filter, finding, given, type Library, looking } from "../language/scope.ts";
import { boolean, integer, type Node, nothing, type Style, sequence, string } from "../nodes/node.ts";
import { wholeOf } from "../nodes/scalars.ts";
import { editAt } from "./edits.ts";

const styles: readonly Style[] = ["", "single", "double", "literal", "folded", "flow"];

type Setter = (node: Node, text: string) => void;

function setStyle(node: Node, name: string): void {
  const style = name === "tagged" ? "" : styles.find((known) => known === name);
  if (style === undefined) throw new Failure(`unknown style ${name}; use tagged${styles.join(", ")} or ""`);
  Object.assign(node, { style, showsTag: name === "tagged" });
}

function setAlias(node: Node, name: string): void {
  if (name) Object.assign(node, { kind: "alias", text: name, children: [], target: undefined });
}

const setters: readonly (readonly [RegExp, Setter])[] = [
  [/^style$/, setStyle],
  [/^(tag|type)$/, (node, tag) => Object.assign(node, { tag })],
  [/^anchor$/, (node, anchor) => Object.assign(node, { anchor })],
  [/^alias$/, setAlias],
  [/^line_?comment$/i, (node, side) => Object.assign(node, { side })],
  [/^head_?comment$/i, (node, head) => Object.assign(node, { head, preamble: "" })],
  [/^foot_?comment$/i, (node, foot) => Object.assign(node, { foot })],
  [/^comments$/, (node, text) => Object.assign(node, { head: text, side: text, foot: text, preamble: "" })],
];

/** The operator in `.a style = "double"`, if the word names an attribute. With `|=`, the value is worked out on each node. */
export function attributeSetters(
  word: string,
): ((subject: Filter, value: Filter, isRelative: boolean) => Filter) | undefined {
  const set = setters.find(([names]) => names.test(word))?.[1];
  if (!set) return undefined;
  return (subject, value, isRelative) => {
    const write = (fixed?: Node): Filter =>
      editAt(subject, function* (node, scope) {
        const [result] = isRelative ? yield* value([node], looking(scope)) : [fixed];
        set(node, result?.text ?? "");
      });
    return isRelative ? write() : given(value, write);
  };
}

function textual(read: (node: Node) => string): () => Filter {
  return () => computing((node) => string(read(node)));
}

function numeric(read: (node: Node) => number): () => Filter {
  return () => computing((node) => integer(read(node)));
}

function comment(read: (node: Node) => string): () => Filter {
  return textual((node) => read(node).replace(/^# /gm, ""));
}

/** A negative level counts from the root. */
function parent(level: number): Filter {
  return finding((node) => {
    const line = [node, ...node.ancestors];
    const found = line[level < 0 ? Math.max(line.length + level, 0) : level];
    return found ? [found] : [];
  });
}

export const attributeFunctions: Library = {
  "tag type/0": textual(({ tag }) => tag),
  "kind/0": textual(({ kind }) => kind),
  "style/0": textual(({ style, showsTag }) => (showsTag ? (style ? "<unknown>" : "tagged") : style)),
  "anchor/0": textual(({ anchor }) => anchor),
  "alias/0": textual(({ text }) => text),
  "line_comment/0": comment(({ side }) => side),
  "head_comment/0": comment(({ head, preamble }) =>
    preamble ? writeMargin(preamble, false).replace(/\n$/, "") : head,
  ),
  "foot_comment/0": comment(({ foot }) => foot),
  "line/0": numeric(({ line }) => line),
  "column/0": numeric(({ column }) => column),
  "filename/0": textual(({ root }) => root.origin.fileName),
  "file_index fi/0": numeric(({ root }) => root.origin.file),
  "document_index di/0": numeric(({ root }) => root.origin.document),
  "key/0": () => finding((node) => (node.key === undefined ? [] : [node.keyNode])),
  "is_key/0": () => computing(({ isKey }) => boolean(isKey)),
  "path/0": () =>
    computing(({ path }) => sequence(path.map((step) => (typeof step === "number" ? integer(step) : string(step))))),
  "parent/0": () => parent(1),
  "parent/1": (level) => given(level, (count = nothing()) => parent(Number(wholeOf(count)))),
  "root/0": () => parent(-1),
  "parents/0": () => finding(({ ancestors }, { heap }) => [heap.list(ancestors)]),
  "split_doc/0": () =>
    function* (nodes) {
      for (const [document, node] of nodes.entries())
        Object.assign(node, { parent: undefined, origin: { ...node.origin, document } });
      return nodes;
    },
};
