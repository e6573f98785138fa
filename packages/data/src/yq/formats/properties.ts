import { TextBuilder, turn } from "@x/kernel";
import { mapping, type Node, nothing } from "../nodes/node.ts";
import type { Decoding, Format } from "./format.ts";
import { Keys } from "./keys.ts";
import { Source } from "./source.ts";

const controls: Record<string, string> = { f: "\f", n: "\n", r: "\r", t: "\t" };

/** Reads up to the first character that `plain` does not match and no backslash protects. */
function readEscaped(source: Source, plain: RegExp): string {
  let text = source.take(plain)!;
  for (
    let code = source.take(/\\(?:u[\da-f]{4}|\n[ \t]*|.)?/iy);
    code;
    code = source.take(/\\(?:u[\da-f]{4}|\n[ \t]*|.)?/iy)
  ) {
    if (/^\\u./.test(code)) text += String.fromCharCode(Number.parseInt(code.slice(2), 16));
    else if (code[1] !== "\n") text += controls[code.slice(1)] ?? code.slice(1);
    text += source.take(plain)!;
  }
  return text;
}

function writeEscaped(text: string, special: RegExp): string {
  return text.replace(
    special,
    (character) => `\\${Object.keys(controls).find((key) => controls[key] === character) ?? character}`,
  );
}

/**
 * Finds or makes the node at a dotted key, where a number is an index. With both `a` and `a.b` the Go yq drops one.
 * Here `a.b` then stays one key, or `a` is given twice. In an edit, a number that would leave a gap is a key, since the
 * gap would be written out as nulls.
 */
function reach(root: Node, key: string, keys: Keys, { heap, edit }: Decoding): Node {
  const steps = key.split(".");
  heap.budget.require("maxNesting", steps.length);
  let [node, map, rest] = [root, root, steps];
  for (const [depth, step] of steps.entries()) {
    const isIndex = /^(0|[1-9]\d{0,8})$/.test(step) && !(edit && Number(step) > node.children.length);
    if (node.isNull)
      Object.assign(node, isIndex ? { kind: "seq", tag: "!!seq" } : { kind: "map", tag: "!!map" }, { text: "" });
    if (node.kind === "map") {
      [map, rest] = [node, steps.slice(depth)];
      node = keys.get(map, step) ?? keys.add(map, step, heap.count(nothing()));
    } else if (node.kind === "seq" && isIndex) {
      while (node.children.length <= Number(step)) heap.append(node, nothing());
      node = node.children[Number(step)]!;
    } else break;
    if (depth === steps.length - 1 && !node.isCollection) return node;
  }
  return map.adopt(heap.count(nothing()), rest.join("."));
}

function eachScalar(
  node: Node,
  path: string,
  join: (path: string, child: Node) => string,
  visit: (scalar: Node, path: string) => void,
): void {
  if (!node.isCollection) visit(node, path);
  for (const child of node.children) eachScalar(child, join(path, child), join, visit);
}

function commentOf({ head, side }: Node): string {
  return head.replace("#", "") + side.replace("#", "");
}

export const properties: Format = {
  *decode(text, decoding) {
    const { heap, onComment } = decoding;
    const [source, keys, root] = [new Source(text), new Keys(), mapping()];
    let comments: string[] = [];
    for (source.take(/\s*/y); !source.isDone; source.take(/\s*/y)) {
      if (heap.budget.tick(8)) yield turn;
      if (source.take(/[#!][ \t]*/y)) {
        comments.push(source.take(/.*/y)!);
        onComment?.(comments.at(-1)!);
        continue;
      }
      const node = reach(root, readEscaped(source, /[^\s:=\\]*/y), keys, decoding);
      source.take(/[ \t]*[:=]?[ \t]*/y);
      Object.assign(node, { tag: "!!str", text: readEscaped(source, /[^\n\\]*/y) });
      if (comments.join("")) (node.parent!.kind === "map" ? node.keyNode : node).head = `# ${comments.join("\n")}`;
      comments = [];
    }
    return text === "" ? [] : [root];
  },

  encode(root, { heap, settings }) {
    const preamble = root.preamble.replace(/^---\n/gm, "");
    if (root.kind === "scalar") return `${preamble}${root.text}\n`;
    const output = new TextBuilder(heap.budget);
    const join = (path: string, { name, key }: Node): string =>
      path === ""
        ? name
        : settings.propertyBrackets && typeof key === "number"
          ? `${path}[${name}]`
          : `${path}.${name}`;
    eachScalar(root, "", join, (scalar, path) => {
      const comment = commentOf(scalar.keyNode) + commentOf(scalar);
      if (comment) output.append(`${output.length > 0 ? "\n" : ""}#${comment.replaceAll("\n", "\n# ")}\n`);
      const text = settings.unwraps || !scalar.text.includes(" ") ? scalar.text : JSON.stringify(scalar.text);
      const [key, value] = [writeEscaped(path, /[\f\n\r\t\\ :=]/g), writeEscaped(text, /[\f\n\r\t\\]|^ /g)];
      output.append(`${key}${settings.propertySeparator}${value}\n`);
    });
    return preamble + output.text;
  },
};

/** Assignments that a shell can read. */
export const shell: Format = {
  encode(root, { heap, settings }) {
    const output = new TextBuilder(heap.budget);
    const join = (path: string, { name }: Node): string => {
      const word = name
        .normalize("NFKD")
        .replace(/[^ -~]/g, "")
        .replace(/\W/g, "_");
      return path === "" ? word.replace(/^(?![a-z_])/i, "_") : path + settings.shellSeparator + word;
    };
    eachScalar(root, "", join, ({ text }, path) => {
      const value = settings.unwraps || !/\W/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
      output.append(`${path || "value"}=${value}\n`);
    });
    return output.text;
  },
};
