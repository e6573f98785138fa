import { JsonError, type JsonValue, jsonToText, parseJsonValues } from "@x/jq";
import { type Budget, patiently, type Task, TextBuilder, toTask, turn } from "@x/kernel";
import { Failure } from "@x/utility";
import type { Heap } from "../nodes/heap.ts";
import { boolean, describe, mapping, Node, nothing, sequence, string } from "../nodes/node.ts";
import { realOf, spellReal, typeOf, wholeOf } from "../nodes/scalars.ts";
import type { Format } from "./format.ts";

/** The Go yq forgets how a number was written. Only a whole number that a double cannot hold keeps its digits here. */
function readNumber(text: string): Node {
  const value = Number(text);
  if (!(Math.abs(value) < Number.MAX_VALUE))
    throw new Failure("a number is NaN or infinite, which JSON does not allow");
  if (/^-?\d+$/.test(text)) return new Node("scalar", "!!int", text === "-0" ? "0" : text);
  const isWhole = Number.isInteger(value) && Math.abs(value) < 2 ** 63;
  return isWhole ? new Node("scalar", "!!int", `${BigInt(value)}`) : new Node("scalar", "!!float", spellReal(value));
}

function readScalar(value: JsonValue, budget: Budget): Node {
  if (value === null) return nothing();
  if (typeof value === "string") return string(value);
  return typeof value === "boolean" ? boolean(value) : readNumber(jsonToText(value, budget));
}

function* toNode(value: JsonValue, heap: Heap, depth: number): Task<Node> {
  heap.budget.require("maxNesting", depth);
  if (heap.budget.tick(2)) yield turn;
  if (!Array.isArray(value) && !(value instanceof Map)) return heap.count(readScalar(value, heap.budget));
  const node = heap.count(value instanceof Map ? mapping() : sequence());
  for (const [key, item] of value.entries()) {
    node.adopt(yield* toNode(item, heap, depth + 1), typeof key === "string" ? key : undefined);
  }
  return node;
}

const spelledOut: Record<string, string> = {
  "\\b": "\\u0008",
  "\\f": "\\u000c",
  "\u2028": "\\u2028",
  "\u2029": "\\u2029",
};

function quote(text: string): string {
  return JSON.stringify(text).replace(/\\[\\bf]|[\u2028\u2029]/g, (piece) => spelledOut[piece] ?? piece);
}

function writeScalar(node: Node): string {
  switch (typeOf(node)) {
    case "!!null":
      return "null";
    case "!!bool":
      return `${/^(y|yes|on|true)$/i.test(node.text)}`;
    case "!!int":
      return `${wholeOf(node)}`;
    case "!!float":
      if (!Number.isFinite(realOf(node))) throw new Failure(`JSON cannot hold ${node.text}, a ${describe(node)}`);
      return `${realOf(node)}`.replace(/e-(\d)$/, "e-0$1");
    default:
      return quote(node.text);
  }
}

export const json: Format = {
  *decode(text, { heap, edit }) {
    try {
      const values = yield* toTask(patiently(heap.budget, () => parseJsonValues(text, heap.budget)));
      if (edit) {
        const hasOneToALine = values.length > 1 && values.length === text.trim().split(/\n+/, values.length + 1).length;
        edit.isLines = hasOneToALine || /\.(jsonl|ndjson)$/i.test(edit.fileName);
      }
      return (yield* toNode(values, heap, 0)).children.map((root) =>
        Object.assign(root, { parent: undefined, key: undefined }),
      );
    } catch (error) {
      throw error instanceof JsonError ? new Failure(error.message) : error;
    }
  },

  encode(root, { heap, settings, edit }) {
    if (root.kind === "scalar" && settings.unwraps) return `${root.text}\n`;
    const output = new TextBuilder(heap.budget);
    const step = " ".repeat(edit?.isLines ? 0 : settings.indent);
    const write = (node: Node, margin: string): void => {
      heap.budget.charge(4 + (node.text.length >> 4));
      if (!node.isCollection) {
        output.append(node.kind === "alias" ? "null" : writeScalar(node));
        return;
      }
      const isMap = node.kind === "map";
      let before = isMap ? "{" : "[";
      for (const child of node.children) {
        output.append(before + margin + step + (isMap ? `${quote(child.name)}:${step && " "}` : ""));
        write(child, margin + step);
        before = ",";
      }
      output.append((before === "," ? margin : before) + (isMap ? "}" : "]"));
    };
    write(root, step && "\n");
    return `${output.text}\n`;
  },
};
