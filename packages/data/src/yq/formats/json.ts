import { JsonError, type JsonValue, jsonToText, parseJsonValues } from "@x/jq";
import { patiently, TextBuilder, toTask } from "@x/kernel";
import { Failure } from "@x/utility";
import type { Heap } from "../nodes/heap.ts";
import { boolean, describe, mapping, Node, nothing, sequence, string } from "../nodes/node.ts";
import { realOf, spellReal, typeOf, wholeOf } from "../nodes/scalars.ts";
import type { Format } from "./format.ts";

/** The Go yq forgets how a number was written. Only a whole number that a double cannot hold keeps its digits here. */
function readNumber(text: string): Node {
  const value = Number(text);
  if (/^-?\d+$/.test(text)) return new Node("scalar", "!!int", text === "-0" ? "0" : text);
  const isWhole = Number.isInteger(value) && Math.abs(value) < 2 ** 63;
  return isWhole ? new Node("scalar", "!!int", `${BigInt(value)}`) : new Node("scalar", "!!float", spellReal(value));
}

function toNode(value: JsonValue, heap: Heap, depth: number): Node {
  heap.budget.require("maxNesting", depth);
  if (value === null) return nothing();
  if (typeof value === "string") return string(value);
  if (typeof value === "boolean") return boolean(value);
  const inner = (item: JsonValue): Node => heap.count(toNode(item, heap, depth + 1));
  if (Array.isArray(value)) return sequence(value.map(inner));
  if (value instanceof Map) return mapping([...value].map(([name, item]) => [name, inner(item)]));
  return readNumber(jsonToText(value, heap.budget));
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
  *decode(text, { heap }) {
    try {
      const values = yield* toTask(patiently(heap.budget, () => parseJsonValues(text, heap.budget)));
      return values.map((value) => toNode(value, heap, 0));
    } catch (error) {
      throw error instanceof JsonError ? new Failure(error.message) : error;
    }
  },

  encode(root, { heap, settings }) {
    if (root.kind === "scalar" && settings.unwraps) return `${root.text}\n`;
    const output = new TextBuilder(heap.budget);
    const step = " ".repeat(settings.indent);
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
