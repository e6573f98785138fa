import type { Of } from "../syntax/tree.ts";
import { describe, raise } from "../values/errors.ts";
import { type Operation, reserveText } from "../values/operators.ts";
import type { Fields, Value } from "../values/value.ts";
import type { Compiler } from "./compiler.ts";
import { combining, computed, directsOf, type Filter, gather, rootFrame, streaming } from "./filter.ts";
import type { Machine } from "./machine.ts";
import type { Scope } from "./scope.ts";

export function compileArray(compiler: Compiler, { body }: Of<"array">, scope: Scope): Filter {
  const { machine } = compiler;
  const items = (body.kind === "comma" ? body.items : [body]).map((item) => compiler.compile(item, scope));
  if (directsOf(items)) {
    return combining(machine, items, (values) => {
      machine.budget.charge(1 + (values.length >> 2));
      return values;
    });
  }
  return streaming((input, trail, frame, emit) =>
    gather(
      machine,
      (keep) => machine.count(items.length, (position) => items[position]!.run(input, undefined, frame, keep)),
      (values) => emit(values, trail),
    ),
  );
}

export function notAKey(key: Value): string {
  return `Cannot use ${describe(key)} as object key`;
}

export function asKey(key: Value): string {
  return typeof key === "string" ? key : raise(notAKey(key));
}

export function compileObject(compiler: Compiler, { entries }: Of<"object">, scope: Scope): Filter {
  const { machine } = compiler;
  for (const { key } of entries) {
    if (key.kind === "constant" && typeof key.value !== "string") compiler.report(notAKey(key.value));
  }
  const parts = entries.flatMap(({ key, value }) => [compiler.compile(key, scope), compiler.compile(value, scope)]);
  return combining(machine, parts, (values) => {
    const object: Fields = new Map();
    machine.budget.charge(2 + entries.length);
    for (let position = 0; position < values.length; position += 2)
      object.set(asKey(values[position]!), values[position + 1]!);
    return object;
  });
}

/** The last interpolation varies slowest. */
export function compileString(compiler: Compiler, { format, parts }: Of<"string">, scope: Scope): Filter {
  const { machine } = compiler;
  const formatter = compiler.builtin("format", [computed(() => format)])!.direct!;
  const filters = parts.toReversed().map((part) => {
    if (typeof part === "string") return computed(() => part);
    return combining(machine, [compiler.compile(part, scope)], ([value]) => formatter(value!, rootFrame));
  });
  return combining(machine, filters, (pieces) => {
    let length = 0;
    for (const piece of pieces) length += (piece as string).length;
    reserveText(length, machine.budget);
    return pieces.reverse().join("");
  });
}

/** The right operand varies slowest. */
export function operationFilter(machine: Machine, operation: Operation, left: Filter, right: Filter): Filter {
  const { budget } = machine;
  const [first, second] = directsOf([left, right]) ?? [];
  if (!first || !second)
    return combining(machine, [right, left], (values) => operation(values[1]!, values[0]!, budget));
  return computed((input, frame) => {
    const operand = second(input, frame);
    return operation(first(input, frame), operand, budget);
  });
}
