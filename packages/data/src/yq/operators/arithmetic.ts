import { Failure } from "@x/utility";
import { type Filter, type Library, onlyLooking, paired, pairedOrMissing, type Scope } from "../language/scope.ts";
import { assignAttributes } from "../nodes/assign.ts";
import type { Node } from "../nodes/node.ts";
import { typeOf, wholeOf } from "../nodes/scalars.ts";
import { add, subtract } from "./addition.ts";
import { updateWith } from "./edits.ts";
import { merge } from "./merge.ts";
import { calculate, withText } from "./numbers.ts";
import { splitText } from "./strings.ts";

function operator(combine: (left: Node, right: Node, scope: Scope) => Node): (left: Filter, right: Filter) => Filter {
  return (left, right) => onlyLooking(paired(left, right, combine));
}

function repeat(left: Node, text: Node, times: Node, { budget }: Scope): Node {
  const count = Number(wholeOf(times));
  if (count < 0) throw new Failure(`cannot repeat a string ${count} times`);
  budget.require("maxStringSize", text.text.length * count);
  const result = withText(left, text.text.repeat(count));
  assignAttributes(result, text, {});
  return result;
}

function multiply(left: Node, right: Node, flags: string, scope: Scope): Node {
  if (right.isNull) return scope.heap.copy(left);
  if (right.isCollection && (left.isNull || left.kind === right.kind)) {
    const { head, preamble } = left.head || left.preamble ? left : right;
    return merge(Object.assign(scope.heap.copy(left), { head, preamble }), right, flags, scope);
  }
  const types = `${typeOf(left)} ${typeOf(right)}`;
  if (types === "!!str !!int") return repeat(left, left, right, scope);
  if (types === "!!int !!str") return repeat(left, right, left, scope);
  return calculate(left, right, { verb: "multiply", whole: (a, b) => a * b, real: (a, b) => a * b });
}

export function multiplication(flags: string): (left: Filter, right: Filter) => Filter {
  return operator((left, right, scope) => multiply(left, right, flags, scope));
}

function divide(left: Node, right: Node, { heap, budget }: Scope): Node {
  if (typeOf(left) !== "!!str" || typeOf(right) !== "!!str") {
    return calculate(left, right, { verb: "divide", real: (a, b) => a / b });
  }
  const list = Object.assign(left.shell(), { kind: "seq", tag: "!!seq", text: "" });
  return heap.fill(list, splitText(left.text, right.text, budget));
}

function remainder(left: bigint, right: bigint): bigint {
  if (right === 0n) throw new Failure("cannot modulo by 0");
  return left % right;
}

/** A side that is missing adds nothing. */
function plus(left: Filter, right: Filter): Filter {
  const sum = pairedOrMissing(left, right, (first, second, scope) => {
    const only = first ?? second;
    return first && second ? add(first, second, scope) : only && scope.heap.copy(only);
  });
  const strictSum = paired(left, right, add);
  return onlyLooking((nodes, scope) => (nodes.length > 0 ? sum : strictSum)(nodes, scope));
}

export const arithmeticOperators: Library = {
  "+": plus,
  "-": operator(subtract),
  "/": operator(divide),
  "%": operator((left, right) => calculate(left, right, { verb: "divide", whole: remainder, real: (a, b) => a % b })),
  "+=": updateWith(plus),
  "-=": updateWith(operator(subtract)),
};
