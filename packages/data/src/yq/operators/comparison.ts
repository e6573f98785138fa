import { type Budget, compareText } from "@x/kernel";
import { Failure } from "@x/utility";
import {
  computing,
  each,
  type Filter,
  finding,
  identity,
  type Library,
  looking,
  onlyLooking,
  paired,
  pairedOrMissing,
  type Scope,
} from "../language/scope.ts";
import { boolean, describe, type Node } from "../nodes/node.ts";
import { isNumeric, realOf, typeOf, wholeOf } from "../nodes/scalars.ts";
import { readTime } from "../nodes/time.ts";
import { refuse } from "./numbers.ts";
import { itemsOf, matcher } from "./paths.ts";
import { isTime, timeOf } from "./times.ts";

/** A text that two nodes share if they have the same type and spelling throughout, in whatever order of keys. */
export function identityOf(node: Node, budget: Budget, depth = 0): string {
  budget.require("maxNesting", depth);
  budget.charge(2);
  if (!node.isCollection) return node.isNull ? "null" : `${typeOf(node)} ${JSON.stringify(node.text)}`;
  const inner = (child: Node): string => identityOf(child, budget, depth + 1);
  if (node.kind === "seq") return `[${node.children.map(inner)}]`;
  return `{${node.children.map((value) => `${inner(value.keyNode)}:${inner(value)}`).sort()}}`;
}

function verdict(owner: Node | undefined, value: boolean): Node {
  return owner ? owner.derive(boolean(value)) : boolean(value);
}

/** Scalars are compared as text, so `7 == "7"`. Collections are never equal. */
function isEqual(left: Node | undefined, right: Node | undefined, budget: Budget): boolean {
  if (!left || !right || left.isNull) return (left?.isNull ?? true) && (right?.isNull ?? true);
  return left.kind === "scalar" && right.kind === "scalar" && matcher(right.text, budget)(left.text);
}

function difference<T extends number | bigint>(left: T, right: T): number {
  return left < right ? -1 : left > right ? 1 : left === right ? 0 : Number.NaN;
}

function compareNumbers(left: Node, right: Node): number {
  const areWhole = typeOf(left) === "!!int" && typeOf(right) === "!!int";
  return areWhole ? difference(wholeOf(left), wholeOf(right)) : difference(realOf(left), realOf(right));
}

/** The order of `<`, which is NaN if just one side is null. */
function compare(left: Node, right: Node, scope: Scope): number {
  if (left.isCollection || right.kind !== "scalar") refuse("compare", left, right);
  if (left.tag === "!!timestamp" || (typeOf(left) === "!!str" && readTime(left.text, scope.timeLayout))) {
    return difference(timeOf(left, scope).nanoseconds, timeOf(right, scope).nanoseconds);
  }
  if (isNumeric(left) && isNumeric(right)) return compareNumbers(left, right);
  if (typeOf(left) === "!!str" && typeOf(right) === "!!str") return compareText(left.text, right.text);
  if (left.isNull || right.isNull) return left.isNull && right.isNull ? 0 : Number.NaN;
  return refuse("compare", left, right);
}

/** The order of `sort`: nulls, booleans, and then the rest, as text unless both are numbers or times. */
export function compareForSorting(left: Node, right: Node, scope: Scope): number {
  const rank = (node: Node): number => (node.isNull ? 0 : typeOf(node) === "!!bool" ? 1 + Number(node.isTruthy) : 3);
  if (rank(left) < 3 || rank(right) < 3) return rank(left) - rank(right);
  if (isNumeric(left) && isNumeric(right)) return compareNumbers(left, right) || 0;
  const [first, second] = [left, right].map((node) => isTime(node, scope) && readTime(node.text, scope.timeLayout));
  return first && second ? difference(first.nanoseconds, second.nanoseconds) : compareText(left.text, right.text);
}

function ordering(holds: (order: number) => boolean): Library[string] {
  return (left, right) =>
    pairedOrMissing(left, right, (first, second, scope) =>
      verdict(
        first ?? second,
        holds(first && second ? compare(first, second, scope) : first === second ? 0 : Number.NaN),
      ),
    );
}

function equality(wanted: boolean): Library[string] {
  return (left, right) =>
    pairedOrMissing(left, right, (first, second, { budget }) =>
      verdict(first ?? second, isEqual(first, second, budget) === wanted),
    );
}

/** `and` is decided by a left side that is false, and `or` by one that is true. */
function connective(decisive: boolean): Library[string] {
  const decide = (first: Node | undefined): Node | undefined =>
    Boolean(first?.isTruthy) === decisive ? verdict(first, decisive) : undefined;
  return (left, right) =>
    onlyLooking(
      pairedOrMissing(left, right, (first, second) => verdict(first ?? second, Boolean(second?.isTruthy)), decide),
    );
}

function contains(whole: Node, part: Node, budget: Budget, depth = 0): boolean {
  budget.require("maxNesting", depth);
  budget.charge(1 + (whole.text.length >> 6));
  if (whole.kind === "seq") {
    const wanted = part.kind === "seq" ? part.children : [part];
    return wanted.every((item) => whole.children.some((own) => contains(own, item, budget, depth + 1)));
  }
  if (whole.kind !== part.kind) return false;
  if (whole.kind === "map") {
    return part.children.every((value) => {
      const key = identityOf(value.keyNode, budget);
      const own = whole.children.find(({ keyNode }) => identityOf(keyNode, budget) === key);
      return own !== undefined && contains(own, value, budget, depth + 1);
    });
  }
  return (
    whole.tag === part.tag &&
    (whole.isNull || (whole.tag === "!!str" ? whole.text.includes(part.text) : whole.text === part.text))
  );
}

/** `any` looks for a true item, and `all` for a false one. An item for which the test gives nothing is left out. */
function quantifier(sought: boolean): (test?: Filter) => Filter {
  return (test = identity) =>
    each(function* (node, scope) {
      if (node.kind !== "seq")
        throw new Failure(`${sought ? "any" : "all"} only supports arrays, not a ${describe(node)}`);
      for (const item of node.children) {
        const [result] = yield* test([item], looking(scope));
        if (result?.isTruthy === sought) return [verdict(node, sought)];
      }
      return [verdict(node, !sought)];
    });
}

function extreme(sign: number): () => Filter {
  return () =>
    finding((node, scope) => {
      const items = itemsOf(node, scope);
      return items.length === 0
        ? []
        : [items.reduce((best, item) => (sign * compare(item, best, scope) > 0 ? item : best))];
    });
}

export const comparisonOperators: Library = {
  "==": equality(true),
  "!=": (left, right) => onlyLooking(equality(false)(left, right)),
  "<": ordering((order) => order < 0),
  "<=": ordering((order) => order <= 0),
  ">": ordering((order) => order > 0),
  ">=": ordering((order) => order >= 0),
  and: connective(false),
  or: connective(true),
  "//": (left, right) =>
    pairedOrMissing(
      left,
      right,
      (first, second) => second ?? first,
      (first) => (first?.isTruthy ? first : undefined),
    ),
};

export const comparisonFunctions: Library = {
  "not/0": () => computing((node) => boolean(!node.isTruthy)),
  "any/0": quantifier(true),
  "any_c/1": quantifier(true),
  "all/0": quantifier(false),
  "all_c/1": quantifier(false),
  "min/0": extreme(-1),
  "max/0": extreme(1),
  "contains/1": (part) =>
    onlyLooking(
      paired(identity, part, (left, right, { budget }) => {
        if (left.kind !== right.kind || left.kind === "alias") {
          throw new Failure(`cannot look for a ${describe(right)} in a ${describe(left)}; both must be of one kind`);
        }
        return verdict(left, contains(left, right, budget));
      }),
    ),
};
