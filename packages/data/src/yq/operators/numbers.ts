import { Failure } from "@x/utility";
import { describe, type Node } from "../nodes/node.ts";
import { isNumeric, realOf, spellReal, spellWhole, typeOf, wholeOf } from "../nodes/scalars.ts";

export interface Operation {
  /** As in "cannot add". */
  readonly verb: string;
  readonly whole?: (left: bigint, right: bigint) => bigint;
  readonly real: (left: number, right: number) => number;
}

export function refuse(verb: string, left: Node, right: Node): never {
  throw new Failure(`cannot ${verb} a ${describe(left)} and a ${describe(right)}`);
}

/** A result keeps the comments, the style and the place of the left operand. */
export function withText(left: Node, text: string, tag: string = left.tag): Node {
  return Object.assign(left.shell(), { text, tag });
}

export function calculate(left: Node, right: Node, { verb, whole, real }: Operation): Node {
  if (!isNumeric(left) || !isNumeric(right) || left.kind !== "scalar" || right.kind !== "scalar")
    refuse(verb, left, right);
  if (whole && typeOf(left) === "!!int" && typeOf(right) === "!!int") {
    const result = whole(wholeOf(left), wholeOf(right));
    if (BigInt.asIntN(64, result) !== result)
      throw new Failure(`${result} does not fit in 64 bits; multiply by 1.0 first`);
    return withText(left, spellWhole(result, left.text));
  }
  return withText(left, spellReal(real(realOf(left), realOf(right))), left.tag.startsWith("!!") ? "!!float" : left.tag);
}
