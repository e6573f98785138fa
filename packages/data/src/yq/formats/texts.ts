import { changeText, decode, encode, piecesOf } from "@x/kernel";
import { Failure } from "@x/utility";
import { describe, type Node, string } from "../nodes/node.ts";
import { typeOf } from "../nodes/scalars.ts";
import type { Format } from "./format.ts";

function textToEncode(node: Node, format: string): string {
  if (typeOf(node) === "!!str") return node.text;
  throw new Failure(`cannot encode a ${describe(node)} as ${format}; make it a string first, with to_string or @json`);
}

/** A character for each byte. */
function toBinary(text: string): string {
  return [...piecesOf(text)]
    .map((piece) => Array.from(encode(piece), (byte) => String.fromCharCode(byte)).join(""))
    .join("");
}

function fromBinary(binary: string): Node[] {
  return [string(decode(new Uint8Array(binary.length).map((_, position) => binary.charCodeAt(position))))];
}

export const base64: Format = {
  *decode(text, { heap }) {
    heap.budget.charge(text.length >> 3);
    try {
      return fromBinary(atob(text.replace(/(?<![=\s])[=\s]+$/, "")));
    } catch {
      throw new Failure("this is not valid base64");
    }
  },
  encode(node, { heap }) {
    heap.budget.require("maxStringSize", node.text.length * (4 / 3));
    heap.budget.charge(node.text.length >> 2);
    return btoa(toBinary(textToEncode(node, "base64")));
  },
};

function escapeQuery(text: string): string {
  const write = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return toBinary(text)
    .replace(/[^\w .~-]/g, write)
    .replaceAll(" ", "+");
}

/** As in a query, a space is `+`. */
export const uri: Format = {
  *decode(text, { heap }) {
    heap.budget.charge(text.length >> 2);
    if (/%(?![\da-f]{2})/i.test(text)) throw new Failure("a % must be followed by two hexadecimal digits");
    const read = (code: string): string =>
      code === "+" ? " " : String.fromCharCode(Number.parseInt(code.slice(1), 16));
    return fromBinary(toBinary(text).replace(/\+|%../g, read));
  },
  encode: (node, { heap }) => changeText(textToEncode(node, "a URI"), escapeQuery, heap.budget),
};
