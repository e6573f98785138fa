import { type Budget, changeText, TextBuilder, toLowerCase, toUpperCase } from "@x/kernel";
import { eachField, Failure } from "@x/utility";
import { encodeYaml } from "../formats/yaml/encode.ts";
import { computing, type Filter, finding, given, type Library, type Scope } from "../language/scope.ts";
import { describe, Node, sequence, string } from "../nodes/node.ts";
import { parseReal, parseWhole, typeOf } from "../nodes/scalars.ts";
import { atLeastOnce } from "./construction.ts";

export function textOf(node: Node, name: string): string {
  if (typeOf(node) === "!!str") return node.text;
  throw new Failure(`${name} only works on strings, not on a ${describe(node)}; use to_string, or |= instead of =`);
}

/** A collection is written as YAML. */
function show(node: Node, scope: Scope): string {
  return node.kind === "scalar" ? node.text : encodeYaml(node, scope).replace(/(?<!\n)\n+$/, "");
}

export function interpolate(pieces: readonly (string | Filter)[]): Filter {
  return atLeastOnce(function* (nodes, scope) {
    let text = "";
    for (const piece of pieces) {
      const [value] = typeof piece === "string" ? [string(piece)] : yield* piece(nodes, scope);
      text += value ? show(value, scope) : "";
      scope.budget.require("maxStringSize", text.length);
    }
    return [string(text)];
  });
}

export function splitText(text: string, separator: string, budget: Budget): Node[] {
  const pieces: Node[] = [];
  for (const piece of text === "" || separator === "" ? text : eachField(text, separator)) {
    budget.charge(2);
    budget.require("maxArrayElements", pieces.push(string(piece)));
  }
  return pieces;
}

function join(list: Node, separator: string, budget: Budget): Node {
  if (list.kind !== "seq") throw new Failure(`join only works on arrays of scalars, not on a ${describe(list)}`);
  const joined = new TextBuilder(budget);
  for (const item of list.children) joined.append((item.key === 0 ? "" : separator) + (item.isNull ? "" : item.text));
  return string(joined.text);
}

/** The result keeps the tag and the quotes. */
function respelling(name: string, change: (text: string, budget: Budget) => string): () => Filter {
  return () =>
    computing((node, { budget }) => {
      const result = new Node("scalar", node.tag, change(textOf(node, name), budget));
      result.takeStyle(node);
      return result;
    });
}

function toNumber(node: Node): Node {
  if (node.tag === "!!int" || node.tag === "!!float") return node;
  if (node.kind !== "scalar" || parseReal(node.text) === undefined) {
    throw new Failure(`cannot convert '${node.text}', a ${describe(node)}, to a number`);
  }
  return node.derive(new Node("scalar", parseWhole(node.text) === undefined ? "!!float" : "!!int", node.text));
}

export const stringFunctions: Library = {
  "trim/0": respelling("trim", (text) => text.trim()),
  "upcase ascii_upcase/0": respelling("upcase", (text, budget) => changeText(text, toUpperCase, budget)),
  "downcase ascii_downcase/0": respelling("downcase", (text, budget) => changeText(text, toLowerCase, budget)),
  "to_string/0": () =>
    computing((node, scope) =>
      Object.assign(string(show(node, scope)), { style: node.tag === "!!str" ? "" : "double" }),
    ),
  "to_number/0": () => finding((node) => [toNumber(node)]),
  "join/1": (separator) =>
    given(separator, (glue, { budget }) => computing((list) => join(list, glue?.text ?? "", budget))),
  "split/1": (separator) =>
    given(separator, (mark, { budget }) =>
      finding((node) =>
        node.isNull ? [] : [node.derive(sequence(splitText(textOf(node, "split"), mark?.text ?? "", budget)))],
      ),
    ),
};
