import type { Definition, Expression, Of } from "../syntax/tree.ts";
import type { Compiler } from "./compiler.ts";
import { type Activation, ancestor, type Closure, type Emit, type Filter, type Frame, streaming } from "./filter.ts";
import type { Machine } from "./machine.ts";
import type { Procedure, Scope } from "./scope.ts";

export function signatureOf({ name, parameters }: Definition): string {
  return `${name}/${parameters.length}`;
}

/** Compiles a definition, and returns the scope that follows it. */
export function define(compiler: Compiler, definition: Definition, outer: Scope): Scope {
  const { parameters } = definition;
  const procedure: Procedure = { parameters, body: undefined };
  const scope = outer.with(signatureOf(definition), { kind: "procedure", level: outer.level, procedure });
  const filterName = (parameter: string): string => parameter.replace("$", "");
  const inner = parameters.reduce(
    (sofar, parameter) => sofar.withSlot(`${filterName(parameter)}/0`),
    scope.withSlot(""),
  );
  // `def f($a): body` is `def f(a): a as $a | body`.
  const bindValue = (body: Expression, name: string): Expression => {
    const source: Expression = { kind: "call", name: filterName(name), args: [] };
    return name.startsWith("$") ? { kind: "bind", source, patterns: [{ name, parts: [] }], body } : body;
  };
  procedure.body = compiler.compile(parameters.reduceRight(bindValue, definition.body), inner);
  return scope;
}

/** Runs the filter that was passed for a parameter. */
export function argumentFilter(machine: Machine, distance: number): Filter {
  return streaming((input, trail, frame, emit) => {
    const closure = ancestor(frame, distance).slot as Closure;
    if (machine.mustUnwind()) machine.later(() => closure.filter.run(input, trail, closure.frame, emit));
    else closure.filter.run(input, trail, closure.frame, emit);
  });
}

/** Calls a procedure that was defined `distance` frames up. */
export function callFilter(
  compiler: Compiler,
  node: Of<"call">,
  scope: Scope,
  procedure: Procedure,
  distance: number,
): Filter {
  const { machine } = compiler;
  const forwarded = node.args.map((arg) => forwardedParameter(arg, scope));
  const args = node.args.map((arg) => compiler.compile(arg, scope));
  // A new closure keeps the caller's frame alive, so such a call adds to the depth even if it is a tail call.
  const canReplaceCaller = forwarded.every((slot) => slot !== undefined);
  return streaming((input, trail, frame, emit) => {
    const activation = activate(machine, frame.activation, emit, canReplaceCaller);
    let callee: Frame = { parent: ancestor(frame, distance), slot: null, activation };
    for (let position = 0; position < args.length; position++) {
      const slot = forwarded[position];
      const closure = slot === undefined ? { filter: args[position]!, frame } : ancestor(frame, slot).slot;
      callee = { parent: callee, slot: closure, activation };
    }
    const { run } = procedure.body!;
    if (machine.mustUnwind()) machine.later(() => run(input, trail, callee, activation.exit!));
    else run(input, trail, callee, activation.exit!);
  });
}

/** If an argument only passes on one of the caller's own parameters, how many frames up that is. */
function forwardedParameter(arg: Expression, scope: Scope): number | undefined {
  const meaning = arg.kind === "call" && arg.args.length === 0 ? scope.find(`${arg.name}/0`) : undefined;
  return meaning?.kind === "slot" ? scope.level - meaning.level : undefined;
}

/** Calls that keep the caller's frame alive cost little if they are tail calls, and count as a fraction of one. */
const tailCallDepth = 1 / 64;

function activate(machine: Machine, caller: Activation, emit: Emit, canReplaceCaller: boolean): Activation {
  const { budget } = machine;
  const isTailCall = emit === caller.exit;
  if (isTailCall) machine.countIteration(++caller.rounds);
  if (isTailCall && canReplaceCaller) return caller;
  const depth = caller.depth + (isTailCall ? tailCallDepth : 1);
  budget.require("maxCallDepth", depth);
  if (isTailCall) return { depth, exit: emit, rounds: caller.rounds };
  return {
    depth,
    exit: (value, trail) => (machine.mustUnwind() ? machine.later(() => emit(value, trail)) : emit(value, trail)),
    rounds: 0,
  };
}
