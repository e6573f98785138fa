import type { Expression, Of } from "../syntax/tree.ts";
import { getPath } from "../values/access.ts";
import type { Draft } from "../values/draft.ts";
import { operations } from "../values/operators.ts";
import { isTruthy, type Value } from "../values/value.ts";
import type { Compiler } from "./compiler.ts";
import { type Direct, extend, type Frame } from "./filter.ts";
import type { Scope } from "./scope.ts";

/** Computes the next state of a `reduce`, and may change the parts of the old one that the draft owns. */
type InPlace = (state: Value, frame: Frame, draft: Draft) => Value;

/**
 * jq counts references, and so builds up an array or an object in linear time. This does the same for the updates in
 * which it is plain that nothing else sees the old state. For any other it returns `undefined`.
 */
export function compileInPlace(compiler: Compiler, node: Expression, scope: Scope): InPlace | undefined {
  switch (node.kind) {
    case "identity":
      return (state) => state;
    case "assign":
      return compileAssignment(compiler, node, scope);
    case "binary": {
      if (node.operator !== "+" || node.left.kind !== "identity") return undefined;
      return compileAssignment(compiler, { ...node, kind: "assign" }, scope);
    }
    case "pipe": {
      const [left, right] = [node.left, node.right].map((side) => compileInPlace(compiler, side, scope));
      return left && right && ((state, frame, draft) => right(left(state, frame, draft), frame, draft));
    }
    case "if": {
      const test = compiler.compile(node.test, scope).direct;
      const [yes, no] = [node.yes, node.no].map((branch) => compileInPlace(compiler, branch, scope));
      return (
        test && yes && no && ((state, frame, draft) => (isTruthy(test(state, frame)) ? yes : no)(state, frame, draft))
      );
    }
    case "bind": {
      const [pattern, ...others] = node.patterns;
      if (!pattern?.name || others.length > 0) return undefined;
      const source = compileOperand(compiler, node.source, scope);
      const body = compileInPlace(compiler, node.body, scope.withSlot(pattern.name));
      return (
        source && body && ((state, frame, draft) => body(state, extend(frame, source(state, frame, draft)), draft))
      );
    }
    default:
      return undefined;
  }
}

function compileOperand(compiler: Compiler, node: Expression, scope: Scope): InPlace | undefined {
  const { direct } = compiler.compile(node, scope);
  if (!direct || ignoresInput(node)) return direct;
  return (state, frame, draft) => draft.share(direct(state, frame));
}

function ignoresInput(node: Expression): boolean {
  switch (node.kind) {
    case "constant":
    case "variable":
    case "string":
      return true;
    case "index":
      return ignoresInput(node.target);
    case "pipe":
      return ignoresInput(node.left);
    case "array":
      return ignoresInput(node.body);
    case "object":
      return node.entries.every((entry) => ignoresInput(entry.value));
    default:
      return false;
  }
}

/** The keys of a path such as `.a[$b]`. */
function compileKeys(compiler: Compiler, node: Expression, scope: Scope): Direct[] | undefined {
  if (node.kind === "identity") return [];
  if (node.kind !== "index" || node.optional || node.key.kind === "object") return undefined;
  const keys = compileKeys(compiler, node.target, scope);
  const key = compiler.compile(node.key, scope).direct;
  return keys && key && [...keys, key];
}

function compileAssignment(
  compiler: Compiler,
  { operator, left, right }: Of<"assign">,
  scope: Scope,
): InPlace | undefined {
  const { budget } = compiler.machine;
  const keys = compileKeys(compiler, left, scope);
  const operand = keys && compileOperand(compiler, right, scope);
  if (!keys || !operand) return undefined;
  const operation = operations[operator];
  return (state, frame, draft) => {
    const given = operator === "|" ? null : operand(state, frame, draft);
    const path = keys.map((key) => key(state, frame));
    const old = getPath(state, path, budget);
    if (operator === "|") return draft.set(state, path, operand(old, frame, draft));
    if (!operation) return draft.set(state, path, given);
    const appends = operator === "+" && typeof old === "object" && old?.constructor === given?.constructor;
    return draft.set(state, path, appends ? draft.add(old, given) : operation(draft.lend(old), given, budget));
  };
}
