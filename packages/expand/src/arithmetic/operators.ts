import { andThen, isTask, type Task } from "@x/kernel";
import type { ExpandContext, Integer } from "../context.ts";
import { type Continuation, type Evaluator, type Frame, follow } from "./evaluator.ts";
import { add, type Operation, operations, plainInteger, subtract } from "./integers.ts";
import type { Expression, Link } from "./parser.ts";
import type { Variable } from "./scanner.ts";
import { Fault } from "./source.ts";
import { compileKey, type Place, readVariable, writeVariable } from "./variables.ts";

export function compileExpression(node: Expression, source: string): Evaluator {
  switch (node.kind) {
    case "number": {
      const { value } = node;
      return () => value;
    }
    case "hole":
      return (_, { holes }) => {
        const value = holes[node.index] ?? 0;
        return typeof value === "number" ? value : (plainInteger(value) ?? 0);
      };
    case "variable": {
      const { name } = node;
      if (node.subscript === undefined) return (context, frame) => readVariable(name, undefined, context, frame);
      return atPlace(node, (place, context, frame) => readVariable(name, place, context, frame));
    }
    case "unary":
      return follow(compileExpression(node.operand, source), unaryOperations[node.operator]!);
    case "chain":
      return compileChain(compileExpression(node.first, source), node.links, source);
    case "choice": {
      const yes = compileExpression(node.yes, source);
      const no = compileExpression(node.no, source);
      return follow(compileExpression(node.test, source), (test, context, frame) => (test ? yes : no)(context, frame));
    }
    case "step":
      return compileStep(node.target, node.amount, node.postfix);
    case "assignment":
      return node.link.operator === ""
        ? compileAssignment(node.target, compileExpression(node.link.operand, source))
        : compileUpdate(node.target, compileLink(node.link, source));
  }
}

const unaryOperations: Readonly<Record<string, (value: Integer) => Integer>> = {
  "+": (value) => value,
  "-": (value) => subtract(0, value),
  "!": (value) => (value === 0 ? 1 : 0),
  "~": (value) => subtract(-1, value),
};

function truth(value: Integer): Integer {
  return value === 0 ? 0 : 1;
}

function compileChain(first: Evaluator, links: readonly Link[], source: string): Evaluator {
  const steps = links.map((link) => compileLink(link, source));
  if (steps.length === 1) return follow(first, steps[0]!);
  return (context, frame) => {
    let value = first(context, frame);
    for (let index = 0; index < steps.length; index++) {
      if (typeof value === "object") return finishChain(value, steps.slice(index), context, frame);
      value = steps[index]!(value, context, frame);
    }
    return value;
  };
}

function* finishChain(
  pending: Task<Integer>,
  steps: readonly Continuation<Integer>[],
  context: ExpandContext,
  frame: Frame,
): Task<Integer> {
  let value = yield* pending;
  for (const step of steps) {
    const next = step(value, context, frame);
    value = isTask(next) ? yield* next : next;
  }
  return value;
}

/** Compiles an operator and its right side to a function of the left side. */
function compileLink({ operator, operand, blame }: Link, source: string): Continuation<Integer> {
  const right = compileExpression(operand, source);
  if (operator === "&&" || operator === "||") {
    const rightTruth = follow(right, truth);
    if (operator === "&&") return (left, context, frame) => (left === 0 ? 0 : rightTruth(context, frame));
    return (left, context, frame) => (left === 0 ? rightTruth(context, frame) : 1);
  }
  const operation = operations[operator]!;
  if (operand.kind === "number" && operand.value > 0) {
    const { value } = operand;
    return (left) => operation(left, value);
  }
  const checked = checkRange(operator, right, source, blame);
  return (left, context, frame) => {
    const value = checked(context, frame);
    return typeof value === "object" ? applyLater(operation, left, value) : operation(left, value);
  };
}

function* applyLater(operation: Operation, left: Integer, right: Task<Integer>): Task<Integer> {
  return operation(left, yield* right);
}

function checkRange(operator: string, right: Evaluator, source: string, blame: number): Evaluator {
  const isPower = operator === "**";
  if (!isPower && operator !== "/" && operator !== "%") return right;
  const fault = new Fault(source, isPower ? "exponent less than 0" : "division by 0", blame);
  return follow(right, (value, _, frame) => {
    if (isPower ? value < 0 : value === 0) throw fault.toError(frame.holes);
    return value;
  });
}

/** Evaluates the variable's subscript, if it has one, and passes on the place that it names. */
function atPlace({ name, subscript }: Variable, use: Continuation<Place>): Evaluator {
  if (subscript === undefined) return (context, frame) => use(undefined, context, frame);
  return follow(compileKey(name, subscript), use);
}

function compileAssignment({ name, subscript }: Variable, value: Evaluator): Evaluator {
  if (subscript === undefined)
    return follow(value, (result, context) => writeVariable(name, undefined, result, context));
  const key = compileKey(name, subscript);
  return follow(value, (result, context, frame) =>
    andThen(key(context, frame), (place) => writeVariable(name, place, result, context)),
  );
}

function compileUpdate(target: Variable, update: Continuation<Integer>): Evaluator {
  const { name } = target;
  return atPlace(target, (place, context, frame) => {
    const value = andThen(readVariable(name, place, context, frame), update, context, frame);
    if (typeof value === "object") return writeLater(name, place, value, context);
    return writeVariable(name, place, value, context);
  });
}

function* writeLater(name: string, place: Place, value: Task<Integer>, context: ExpandContext): Task<Integer> {
  return writeVariable(name, place, yield* value, context);
}

function compileStep(target: Variable, amount: number, postfix: boolean): Evaluator {
  const { name } = target;
  const step = (old: Integer, place: Place, context: ExpandContext): Integer => {
    const value = writeVariable(name, place, add(old, amount), context);
    return postfix ? old : value;
  };
  return atPlace(target, (place, context, frame) =>
    andThen(readVariable(name, place, context, frame), step, place, context),
  );
}
